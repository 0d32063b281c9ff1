"""ID3, a whole decision tree learner in one file. Lesson 3 of the course explains it.

A row is a dictionary from the name of each column to its value. A tree is either a class, such as
"P", or a pair: the attribute to test, and a dictionary from each of its values to a smaller tree.
"""

from collections import Counter
from math import log2

GOLF = """\
Outlook   Temperature  Humidity  Windy  Class
Sunny     Hot          High      False  N
Sunny     Hot          High      True   N
Overcast  Hot          High      False  P
Rain      Mild         High      False  P
Rain      Cool         Normal    False  P
Rain      Cool         Normal    True   N
Overcast  Cool         Normal    True   P
Sunny     Mild         High      False  N
Sunny     Cool         Normal    False  P
Rain      Mild         Normal    False  P
Sunny     Mild         Normal    True   P
Overcast  Mild         High      True   P
Overcast  Hot          Normal    False  P
Rain      Mild         High      True   N"""


def entropy(rows):
    """Return the doubt about the class of one of these rows, in bits."""
    counts = Counter(row["Class"] for row in rows)
    shares = [count / len(rows) for count in counts.values()]
    return -sum(p * log2(p) for p in shares)


def divide(rows, attribute):
    """Return a dictionary from each value of the attribute to the rows that have that value."""
    parts = {}
    for row in rows:
        parts.setdefault(row[attribute], []).append(row)
    return parts


def gain(rows, attribute):
    """Return how much doubt a test of this attribute removes."""
    parts = divide(rows, attribute).values()
    return entropy(rows) - sum(len(part) / len(rows) * entropy(part) for part in parts)


def id3(rows, attributes):
    """Return a tree for these rows, which tests only these attributes."""
    classes = Counter(row["Class"] for row in rows)
    if len(classes) == 1 or not attributes:
        return max(classes, key=classes.get)  # a leaf, with the commonest class
    best = max(attributes, key=lambda attribute: gain(rows, attribute))
    others = [attribute for attribute in attributes if attribute != best]
    branches = {}
    for value, part in divide(rows, best).items():
        branches[value] = id3(part, others)
    return best, branches


def classify(tree, row):
    """Follow the row's branches down to a leaf, and return that leaf's class."""
    while not isinstance(tree, str):
        attribute, branches = tree
        tree = branches[row[attribute]]
    return tree


def show(tree, indent=""):
    """Print a tree that has at least one test, with a line for each branch."""
    attribute, branches = tree
    for value, subtree in branches.items():
        if isinstance(subtree, str):
            print(f"{indent}{attribute} = {value}: {subtree}")
        else:
            print(f"{indent}{attribute} = {value}")
            show(subtree, indent + "|   ")


names, *lines = [line.split() for line in GOLF.splitlines()]
golf = [dict(zip(names, line)) for line in lines]
golf_tree = id3(golf, ["Outlook", "Temperature", "Humidity", "Windy"])
show(golf_tree)
today = {"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Windy": "True"}
print("Today:", classify(golf_tree, today))

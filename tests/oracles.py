"""The searches as the thesis words them: try everything, and count afresh each time.

They share no code with mdtree.
"""

from collections import Counter
from itertools import combinations, pairwise
from math import log2, sqrt

CRITERIA = ["entropy", "gain-ratio", "gini", "variance", "misclassification", "weak-learning"]


def impurity(labels, criterion):
    shares = [count / len(labels) for count in Counter(labels).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    if criterion == "variance":
        return sum(p * q for p, q in combinations(shares, 2))
    if criterion == "misclassification":
        return 1 - max(shares)
    if criterion == "weak-learning":
        return sum(sqrt(p * (1 - p)) for p in shares)
    return -sum(p * log2(p) for p in shares)


def score(outcomes, labels, criterion):
    groups = {}
    for outcome, label in zip(outcomes, labels):
        if outcome is not None:
            groups.setdefault(outcome, []).append(label)
    known = [label for group in groups.values() for label in group]
    after = sum(len(group) * impurity(group, criterion) for group in groups.values()) / len(known)
    gain = len(known) / len(labels) * (impurity(known, criterion) - after)
    return gain / impurity(outcomes, "entropy") if criterion == "gain-ratio" else gain


def first_best(tests, labels, criterion, min_rows):
    """Of (name, outcomes) pairs: the first with the top score and, among those, the top gain."""
    best, record = None, None
    for name, outcomes in tests:
        sizes = Counter(outcome for outcome in outcomes if outcome is not None)
        classes = {label for outcome, label in zip(outcomes, labels) if outcome is not None}
        if sum(size >= min_rows for size in sizes.values()) < 2 or len(classes) < 2:
            continue
        merit = [
            round(score(outcomes, labels, c), 9) for c in dict.fromkeys([criterion, "entropy"])
        ]
        if record is None or merit > record:
            best, record = name, merit
    return best, record and record[0]


def literal_id3(rows, labels, criterion="entropy", min_rows=1):
    """The root test, as (attribute, threshold or None), and its score."""

    def tests():
        for attribute, column in enumerate(zip(*rows)):
            values = sorted(set(column) - {None})
            if values and isinstance(values[0], str):
                yield (attribute, None), column
                continue
            for low, high in pairwise(values):
                outcomes = [None if x is None else x <= low for x in column]
                yield (attribute, (low + high) / 2), outcomes

    return first_best(tests(), labels, criterion, min_rows)


def literal_je(rows, labels, criterion="entropy", min_rows=1):
    """The root test on numeric rows, as (attribute, attribute, corner), and its score."""
    columns = list(zip(*rows))
    values = [sorted(set(column) - {None}) for column in columns]

    def tests():
        for x, y in combinations([i for i, seen in enumerate(values) if len(seen) > 1], 2):
            corners = [(a, b) for a in values[x] for b in values[y]]
            corners.sort(
                key=lambda corner: (corner[0] == values[x][0]) + (corner[1] == values[y][0])
            )
            points = list(zip(columns[x], columns[y]))
            for a, b in corners:
                yield (x, y, (a, b)), [None if None in p else (p[0] < a, p[1] < b) for p in points]

    return first_best(tests(), labels, criterion, min_rows)

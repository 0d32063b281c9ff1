"""A whole decision tree learner on plain values: the solution to the `tree` set."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from mdtree.maths.impurity import entropy

Row = Sequence[Any]  # each attribute's value, a string or a number, and then the class
Rows = Sequence[Row]
Test = tuple[int, float | None]  # an attribute's position, and its threshold if it is numeric
Tree = dict[str, Any]  # see `grow`


def class_counts(rows: Rows) -> dict[str, int]:
    """Return the number of rows of each class that is present.

    >>> class_counts([("sun", 3, "yes"), ("rain", 1, "no"), ("sun", 2, "yes")])
    {'yes': 2, 'no': 1}
    """
    return dict(Counter(row[-1] for row in rows))


def commonest_class(rows: Rows) -> str:
    """Return the class that has the most rows. In a tie, take the first in the alphabet.

    >>> commonest_class([("sun", "yes"), ("rain", "no")])
    'no'
    """
    counts = class_counts(rows)
    return max(sorted(counts), key=lambda label: counts[label])


def branch_of(row: Row, test: Test) -> str:
    """Return the branch that a row takes: its value, or "<=" or ">" if there is a threshold.

    >>> [branch_of(("sun", 3, "yes"), test) for test in [(0, None), (1, 3), (1, 2.5)]]
    ['sun', '<=', '>']
    """
    value, threshold = row[test[0]], test[1]
    if threshold is None:
        return str(value)
    return "<=" if value <= threshold else ">"


def divide_rows(rows: Rows, test: Test) -> dict[str, list[Row]]:
    """Return the rows that take each branch, in their order. Leave out a branch with no rows.

    >>> divide_rows([(3, "yes"), (1, "no"), (4, "no")], (0, 2))
    {'>': [(3, 'yes'), (4, 'no')], '<=': [(1, 'no')]}
    """
    parts: dict[str, list[Row]] = {}
    for row in rows:
        parts.setdefault(branch_of(row, test), []).append(row)
    return parts


def gain_of(rows: Rows, test: Test) -> float:
    """Return a test's gain: the entropy of the rows, minus the weighted mean over its branches.

    >>> round(gain_of([(1, "no"), (2, "yes"), (3, "no")], (0, 1.5)), 4)
    0.2516
    """
    parts = divide_rows(rows, test).values()
    left = sum(len(part) * entropy(list(class_counts(part).values())) for part in parts)
    return entropy(list(class_counts(rows).values())) - left / len(rows)


def best_threshold(rows: Rows, attribute: int) -> float | None:
    """Return the threshold with the highest gain, or None if the attribute has only one value.

    Try the midpoint of each two neighbouring values. Compare gains rounded to 9 decimals, so that
    rounding error cannot break a tie, and in a tie take the lowest threshold.

    >>> best_threshold([(4, "yes"), (1, "no"), (2, "no"), (4, "yes")], 0)
    3.0
    """
    values = sorted({row[attribute] for row in rows})
    midpoints: list[float] = [(low + high) / 2 for low, high in pairwise(values)]
    return max(midpoints, key=lambda t: round(gain_of(rows, (attribute, t)), 9), default=None)


def best_test(rows: Rows) -> Test | None:
    """Return the test with the highest gain, even if that is 0, or None if none divides the rows.

    An attribute whose values are strings has the test (attribute, None). Compare gains rounded to
    9 decimals, and in a tie take the first attribute.

    >>> best_test([("sun", 1, "no"), ("rain", 2, "no"), ("sun", 4, "yes")])
    (1, 3.0)
    """
    tests = [
        (attribute, None if isinstance(value, str) else best_threshold(rows, attribute))
        for attribute, value in enumerate(rows[0][:-1])
        if len({row[attribute] for row in rows}) > 1
    ]
    return max(tests, key=lambda test: round(gain_of(rows, test), 9), default=None)


def grow(rows: Rows) -> Tree:
    """Return the tree for some rows. It is a leaf if they have one class, or no test divides them.

    Every node has the commonest "class" of its rows. A leaf has nothing else. Any other node also
    has its "test", and a tree for each of its "branches".

    >>> grow([("sun", "yes"), ("rain", "no")])["branches"]
    {'sun': {'class': 'yes'}, 'rain': {'class': 'no'}}
    """
    node = {"class": commonest_class(rows)}
    test = best_test(rows) if len(class_counts(rows)) > 1 else None
    if test is None:
        return node
    branches = {name: grow(part) for name, part in divide_rows(rows, test).items()}
    return {**node, "test": test, "branches": branches}


def classify(tree: Tree, row: Row) -> str:
    """Return the class that a tree gives to a row.

    If a node has no branch for the row, return that node's own class.

    >>> tree = {"class": "no", "test": (0, None), "branches": {"sun": {"class": "yes"}}}
    >>> classify(tree, ("sun",)), classify(tree, ("fog",))
    ('yes', 'no')
    """
    child = tree["branches"].get(branch_of(row, tree["test"])) if "test" in tree else None
    return classify(child, row) if child else str(tree["class"])


def accuracy(tree: Tree, rows: Rows) -> float:
    """Return the share of the rows whose class the tree gets right. With no rows, return 1.

    >>> accuracy({"class": "yes"}, [("sun", "yes"), ("rain", "no")])
    0.5
    """
    return sum(classify(tree, row) == row[-1] for row in rows) / len(rows) if rows else 1.0


def prune(tree: Tree, rows: Rows) -> Tree:
    """Return a tree after reduced-error pruning with rows that it was not grown from.

    First prune each branch, with the rows that take it. Then replace the node by a leaf with the
    node's own class, if that is more accurate on these rows. In a tie, keep the node.

    >>> tree = {"class": "no", "test": (0, None), "branches": {"sun": {"class": "yes"}}}
    >>> prune(tree, [("sun", "no")])
    {'class': 'no'}
    >>> prune(tree, [("sun", "no"), ("sun", "yes")]) == tree
    True
    """
    leaf = {"class": tree["class"]}
    if "test" not in tree:
        return leaf
    parts = divide_rows(rows, tree["test"])
    branches = {name: prune(child, parts.get(name, [])) for name, child in tree["branches"].items()}
    pruned = {**tree, "branches": branches}
    return leaf if accuracy(leaf, rows) > accuracy(pruned, rows) else pruned

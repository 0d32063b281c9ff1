"""The searches as the thesis words them: try everything, and count afresh each time.

They share no code with mdtree.
"""

from collections import Counter
from itertools import combinations, pairwise, product
from math import log2, sqrt

import numpy as np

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


def rectangle(points):
    return points.min(axis=0), points.max(axis=0)


def sides_of(points, a, b, c):
    """Which points are above a line, allowing for rounding."""
    heights = points @ [a, b] - c
    return heights > 1e-7 * (abs(a) + abs(b))


def lac1_lines(zeros, ones):
    """Figure 3.8's lines, as (a, b, c) for a·x + b·y ≤ c, given the points of the two classes."""
    corners = np.array([*rectangle(zeros), *rectangle(ones)])
    for x, y in product(set(corners[:, 0]), set(corners[:, 1])):
        if x or y:
            yield (y / x, 1, y) if x else (1, 0, 0)


def lac2_lines(zeros, ones):
    """Figure 4.10's six lines. Each inner point is found by bisection, not by a formula."""

    def inner(own, other):
        start, direction = own.mean(axis=0), other.mean(axis=0) - own.mean(axis=0)
        (low, high), inside, outside = rectangle(own), 0.0, 1e9
        for _ in range(120):
            middle = (inside + outside) / 2
            point = start + middle * direction
            is_inside = (low - 1e-12 <= point).all() and (point <= high + 1e-12).all()
            inside, outside = (middle, outside) if is_inside else (inside, middle)
        return start + inside * direction

    pivot = (inner(zeros, ones) + inner(ones, zeros)) / 2
    first, second = (np.angle((group - pivot) @ [1, 1j]) % (2 * np.pi) for group in (zeros, ones))
    extremes = [first.min(), first.max(), second.min(), second.max()]
    for angle in [(extremes[0] + extremes[3]) / 2, (extremes[2] + extremes[1]) / 2, *extremes]:
        slope = np.tan(angle)
        yield -slope, 1, pivot[1] - slope * pivot[0]


def literal_pairs(rows, labels, algorithm):
    """The highest gain of LAC1, LAC2 or NLAC at the root, on numeric rows with no gaps."""
    rows, classes = np.array(rows), list(dict.fromkeys(labels))
    outcomes = []
    for pair, chosen in product(combinations(range(rows.shape[1]), 2), classes):
        if len(classes) == 2 and chosen == classes[0]:
            continue
        points, is_one = rows[:, pair], np.array(labels) == chosen
        if algorithm == "nlac":
            x, y = points.T
            design = np.c_[x * x, y * y, x * y, x, y, np.ones(len(x))]
            outcomes.append(design @ np.linalg.lstsq(design, is_one, rcond=None)[0] > 0.5)
        else:
            lines = {"lac1": lac1_lines, "lac2": lac2_lines}[algorithm]
            outcomes += [sides_of(points, *line) for line in lines(points[~is_one], points[is_one])]
    return max(score(sides.tolist(), labels, "entropy") for sides in outcomes)

"""Judging a model by its answers for rows that it did not learn from.

Each measure takes the rows' actual labels, and the model's predictions in the same order.
"""

from bisect import bisect
from collections.abc import Hashable, Sequence
from itertools import accumulate
from math import cos, dist, fsum, pi, sqrt, tan

Labels = Sequence[Hashable]
Numbers = Sequence[float]


def accuracy(actual: Labels, predicted: Labels) -> float:
    """Return the share of the predictions that are right.

    >>> accuracy("PPPN", "PNNN")
    0.5
    """
    return sum(label == guess for label, guess in zip(actual, predicted)) / len(actual)


def precision(actual: Labels, predicted: Labels, label: Hashable) -> float | None:
    """Return the share of the predictions of a class that are right, or None if there are none.

    >>> precision("PPPN", "PNNN", "P"), precision("PPPN", "NNNN", "P")
    (1.0, None)
    """
    found = [own for own, guess in zip(actual, predicted) if guess == label]
    return found.count(label) / len(found) if found else None


def recall(actual: Labels, predicted: Labels, label: Hashable) -> float | None:
    """Return the share of a class's rows that are predicted to have it, or None if it has none.

    >>> recall("PPPPN", "PNNNN", "P")
    0.25
    """
    guesses = [guess for own, guess in zip(actual, predicted) if own == label]
    return guesses.count(label) / len(guesses) if guesses else None


def rmse(actual: Numbers, predicted: Numbers) -> float:
    """Return the root of the mean squared error.

    >>> rmse([10, 20, 30, 40], [10, 20, 30, 46])
    3.0
    """
    return dist(actual, predicted) / sqrt(len(actual))


def r_squared(actual: Numbers, predicted: Numbers) -> float | None:
    """Return the share of the variance that the predictions explain, or None if there is none.

    It is 0 for always predicting the mean, and negative for doing worse than that.

    >>> round(r_squared([10, 20, 30, 40], [10, 20, 30, 46]), 3)
    0.928
    """
    if min(actual) == max(actual):
        return None
    means = [fsum(actual) / len(actual)] * len(actual)
    return 1 - (rmse(actual, predicted) / rmse(actual, means)) ** 2


def corrected_margin(differences: Numbers, test_rows: float, training_rows: float) -> float:
    """Return half the width of a 95% interval for the mean difference between two learners.

    There is one difference for each split of the rows. If the splits were independent, the variance
    of the mean would be 1/n of the differences' variance. But they share rows, so Nadeau and Bengio
    (2003) add the ratio of test rows to training rows to that 1/n.

    >>> round(corrected_margin([1, 2, 3], test_rows=10, training_rows=20), 2)
    3.93
    """
    n = len(differences)
    mean = fsum(differences) / n
    variance = fsum((difference - mean) ** 2 for difference in differences) / (n - 1)
    return students_t(n - 1) * sqrt((1 / n + test_rows / training_rows) * variance)


def students_t(freedom: int) -> float:
    """Return the t for which 95% of Student's distribution lies between -t and t.

    If t = √freedom · tan θ, the density of θ is proportional to cos θ to the power freedom - 1. We
    add that up in thin strips from 0 to π/2, and find where the area reaches 95% of the whole.

    >>> [round(students_t(freedom), 3) for freedom in (1, 9, 1000)]
    [12.706, 2.262, 1.962]
    """
    strips = 5000
    width = pi / 2 / strips
    areas = [0.0, *accumulate(cos((i + 0.5) * width) ** (freedom - 1) for i in range(strips))]
    wanted = 0.95 * areas[-1]
    last = bisect(areas, wanted) - 1
    part_of_last = (wanted - areas[last]) / (areas[last + 1] - areas[last])
    return sqrt(freedom) * tan((last + part_of_last) * width)

"""Finding the few cuts along an attribute that could be the best, without scoring the others."""

from collections.abc import Iterable
from itertools import count
from math import inf, log2

from mdtree.extensions.sweep import Sweep
from mdtree.shortcuts.hull import hull_corners
from mdtree.shortcuts.running_gains import running_gains
from mdtree.shortcuts.sample import FastSample

MARGIN = 1e-8  # an estimated gain this close to the highest could belong to the winner
ESTIMATED = ("entropy", "gini")  # the criteria whose gains a running sum can estimate


def leading_cuts(
    sweep: Sweep, cuts: list[int], criterion: object, to_beat: float = -inf, margin: float = MARGIN
) -> list[int]:
    """Those of the cuts that could have the highest score, and could reach the score `to_beat`."""
    if len(cuts) < 2 or not isinstance(criterion, str):  # a user's function gets no short cut
        return cuts
    if criterion in ESTIMATED:
        gains, weight = estimated_gains(sweep, cuts, criterion), sweep.weight
        enough = max(max(gains), to_beat * weight) - margin * weight
        return [cut for cut, gain in zip(cuts, gains) if gain >= enough]
    cuts = boundary_points(sweep, cuts)
    if len(classes := sweep.sample.classes) == 2 and len(cuts) > 4:
        counts_of_class = list(zip(*sweep.counts_below(cuts)))
        return [cuts[i] for i in hull_corners(*(counts_of_class[label] for label in classes))]
    return cuts


def estimated_gains(sweep: Sweep, cuts: list[int], criterion: object) -> list[float]:
    """The gain of each cut times the weight of the node's rows, with a little rounding error."""
    sample, labels, weights = sweep.sample, sweep.labels, sweep.weights
    if isinstance(sample, FastSample) and sample.is_unweighted and len(labels) == len(sample):
        if criterion not in sample.remembered:
            sample.remembered[criterion] = running_gains(sample.counts, criterion)
        is_cut = map(set(cuts).__contains__, count(1))
        return list(sample.remembered[criterion](labels, is_cut))
    impurities = running_entropy if criterion == "entropy" else running_gini
    below = impurities(zip(labels, weights), len(sample.counts))
    above = impurities(zip(reversed(labels), reversed(weights)), len(sample.counts))
    above.reverse()
    return [below[-1] - below[cut] - above[cut] for cut in cuts]


def running_entropy(rows: Iterable[tuple[int, float]], class_count: int) -> list[float]:
    """For the first 0, 1, 2, ... rows, their weight times their entropy. A row is (class, weight).

    This is the formula of running_gains.py. With weights, its changes cannot be listed in advance.
    """
    counts, terms = [0.0] * class_count, [0.0] * class_count
    size, total, results = 0.0, 0.0, [0.0]
    for label, weight in rows:
        size += weight
        counts[label] = x = counts[label] + weight
        term = x * log2(x)
        total += term - terms[label]
        terms[label] = term
        results.append(size * log2(size) - total)
    return results


def running_gini(rows: Iterable[tuple[int, float]], class_count: int) -> list[float]:
    """For the first 0, 1, 2, ... rows, their weight times their Gini impurity."""
    counts = [0.0] * class_count
    size, squares, results = 0.0, 0.0, [0.0]
    for label, weight in rows:
        size += weight
        squares += (2 * counts[label] + weight) * weight  # this is (x + weight)² - x²
        counts[label] += weight
        results.append(size - squares / size)
    return results


def boundary_points(sweep: Sweep, cuts: list[int]) -> list[int]:
    """The first cut, the last cut, and the cuts where the class changes.

    When a cut moves through a run of rows of one class, its score is highest at one end of the run
    (Fayyad and Irani, 1992). That is true of all six criteria. Rows with equal values may hide a
    change of class, so we also keep the cuts beside them.
    """
    labels = sweep.labels
    inner = [
        cut
        for before, cut, after in zip(cuts, cuts[1:], cuts[2:])
        if labels[cut - 1] != labels[cut] or after - before > 2
    ]
    return [cuts[0], *inner, cuts[-1]]

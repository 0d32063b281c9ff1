"""Finding the few cuts along an attribute that could be the best, without scoring the others."""

from itertools import accumulate
from math import log2

from mdtree.extensions.sweep import Sweep, pick
from mdtree.maths.impurity import Impurity
from mdtree.shortcuts.hull import hull_corners
from mdtree.shortcuts.running_gains import running_gains
from mdtree.shortcuts.sample import FastSample

MARGIN = 1e-8  # an estimated gain this close to the highest could belong to the winner


def leading_cuts(
    sweep: Sweep, cuts: list[int], criterion: str | Impurity, margin: float = MARGIN
) -> list[int]:
    """Those of the cuts that could have the highest score."""
    if len(cuts) < 2:
        return cuts
    gains = gains_from_running_sums(sweep, cuts, criterion)
    if gains is None and isinstance(criterion, str):  # a user's function gets no short cut
        cuts = boundary_points(sweep, cuts)
        gains = gains_from_columns(sweep, cuts, criterion)
        if gains is None and len(classes := sweep.sample.classes) == 2 and len(cuts) > 4:
            counts_of_class = list(zip(*sweep.counts_below(cuts)))
            return [cuts[i] for i in hull_corners(*(counts_of_class[label] for label in classes))]
    if gains is None:
        return cuts
    enough = max(gains) - margin * (sweep.sample.weight + sweep.unknown)
    return [cut for cut, gain in zip(cuts, gains) if gain >= enough]


def gains_from_running_sums(
    sweep: Sweep, cuts: list[int], criterion: str | Impurity
) -> list[float] | None:
    """The gain of each cut times the number of rows, if every row is there with weight 1."""
    sample = sweep.sample
    if not isinstance(sample, FastSample) or len(sweep.labels) < len(sample):
        return None
    gains = running_gains(sample, criterion)
    return pick([0.0, *gains(sweep.labels)], cuts) if gains else None


def gains_from_columns(
    sweep: Sweep, cuts: list[int], criterion: str | Impurity
) -> list[float] | None:
    """The gain of each cut times the weight of the rows, plus a constant, for any weights.

    This uses the same two formulas as running_gains.py, on all the cuts at once.
    """
    if criterion not in ("entropy", "gini"):
        return None
    weights_by_class = [[0.0] * len(sweep.labels) for _ in sweep.sample.counts]
    for i, (label, weight) in enumerate(zip(sweep.labels, sweep.weights)):
        weights_by_class[label][i] = weight
    below, above = [], []  # for each class, and then for all the rows, the weight at each cut
    for weights in [*filter(any, weights_by_class), sweep.weights]:
        running = list(accumulate(weights, initial=0.0))
        below.append(pick(running, cuts))
        above.append([running[-1] - weight for weight in below[-1]])
    terms = []
    for *classes, sizes in below, above:
        if criterion == "gini":
            terms += [[x * x / n if n else 0.0 for x, n in zip(c, sizes)] for c in classes]
        else:
            terms += [[x * log2(x) if x else 0.0 for x in c] for c in classes]
            terms.append([-n * log2(n) if n else 0.0 for n in sizes])
    return list(map(sum, zip(*terms)))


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

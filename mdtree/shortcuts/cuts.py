"""Finding the few cuts along an attribute that could be the best, without scoring the others."""

from mdtree.extensions.sweep import Sweep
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
    if gains := estimated_gains(sweep, cuts, criterion):
        enough = max(gains) - margin * len(sweep.labels)
        return [cut for cut, gain in zip(cuts, gains) if gain >= enough]
    if not isinstance(criterion, str):  # the two facts below may not hold for a user's function
        return cuts
    cuts = boundary_points(sweep, cuts)
    if len(classes := sweep.sample.classes) == 2 and len(cuts) > 4:
        counts_of_class = list(zip(*sweep.counts_below(cuts)))
        return [cuts[i] for i in hull_corners(*(counts_of_class[label] for label in classes))]
    return cuts


def estimated_gains(sweep: Sweep, cuts: list[int], criterion: str | Impurity) -> list[float] | None:
    """The gain of each cut times the number of rows, if running sums can find it."""
    if isinstance(sweep.sample, FastSample) and (gains := running_gains(sweep.sample, criterion)):
        after_each_row = [0.0, *gains(sweep.labels)]
        return [after_each_row[cut] for cut in cuts]
    return None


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

"""Finding the best threshold: sort once, then sweep along with running counts. (Section 2.4.2)

Counting both sides afresh for each of n thresholds would take n² steps. This takes n log n.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from mdtree.data.sample import Sample, Tally, pick
from mdtree.maths.hull import outline
from mdtree.maths.ranking import TOLERANCE, highest
from mdtree.tree.judge import Judge, score

Sides = tuple[Tally, Tally]  # the class counts at or below a threshold, and above it


class BestCut(NamedTuple):
    threshold: float
    sides: Sides


class Sweep:
    """A sample's rows in order of some number. Cut i comes after the first i of them.

    >>> from mdtree import Dataset
    >>> humidity = [85, 90, 95, 70, 70]  # on golf's Sunny days
    >>> sweep = Sweep(humidity, Sample.of(Dataset([[h] for h in humidity], list("NNNPP"))))
    >>> [sweep.threshold(cut) for cut in sweep.cuts()]
    [77.5, 87.5, 92.5]
    >>> sweep.best(Judge())
    BestCut(threshold=77.5, sides=((0.0, 2.0), (3.0, 0.0)))
    """

    def __init__(self, values: Sequence[float], sample: Sample, unknown: float = 0.0) -> None:
        self.sample, self.unknown = sample, unknown  # the weight of the node's other rows
        order = sorted(range(len(values)), key=values.__getitem__)
        self.values = pick(values, order)
        self.labels = pick(sample.labels, order)
        self.weights = pick(sample.weights, order)

    @classmethod
    def along(cls, attribute: int, sample: Sample) -> "Sweep":
        """The rows that have a value for this attribute, in its order."""
        known = sample.known([attribute])
        return cls(known.columns[attribute], known, sample.weight - known.weight)

    def best(self, judge: Judge, gap: float = 0.0) -> BestCut | None:
        """The cut with the highest score. Ties go to the lower entropy, then to the lower cut."""
        cuts = self.boundaries(self.cuts(judge.min_rows, gap))
        *below, total = self.running_counts(cuts)
        worth_scoring: Iterable[int] = range(len(cuts))
        if len(self.sample.classes) == 2 and len(cuts) > 4:  # a further short cut; see hull.py
            a, b = self.sample.classes
            worth_scoring = outline([tally[a] for tally in below], [tally[b] for tally in below])
        sides = {cuts[i]: both_sides(below[i], total) for i in worth_scoring}
        leaders = highest(list(sides), lambda cut: score(judge.criterion, sides[cut], self.unknown))
        leaders = highest(leaders, lambda cut: score("entropy", sides[cut], self.unknown))
        return BestCut(self.threshold(leaders[0]), sides[leaders[0]]) if leaders else None

    def cuts(self, least: float = 0.0, gap: float = 0.0) -> list[int]:
        """The cuts between values more than `gap` apart that leave `least` weight on each side."""
        values = self.values
        first = rows_to_reach(least, self.weights)
        last = len(values) - rows_to_reach(least, reversed(self.weights))
        return [i for i in range(first, last + 1) if values[i - 1] + gap < values[i]]

    def boundaries(self, cuts: list[int]) -> list[int]:
        """The first cut, the last, and those where the class changes.

        Moving a cut through rows of a single class, the score is highest at one end of the run or
        at the other (Fayyad and Irani, 1992). That holds for all six criteria. Rows with equal
        values may hide a change of class, so the cuts beside them stay too.
        """
        if len(cuts) < 3:
            return cuts
        labels = self.labels
        inner = [
            cut
            for before, cut, after in zip(cuts, cuts[1:], cuts[2:])
            if labels[cut - 1] != labels[cut] or after - before > 2
        ]
        return [cuts[0], *inner, cuts[-1]]

    def running_counts(self, cuts: Sequence[int]) -> list[Tally]:
        """The class counts below each cut, and last, those of all the rows. It takes one pass."""
        running = [0.0] * len(self.sample.counts)
        counts, i = [], 0
        labels, weights = self.labels, self.weights
        for cut in [*cuts, len(labels)]:
            while i < cut:
                running[labels[i]] += weights[i]
                i += 1
            counts.append(tuple(running))
        return counts

    def sides(self, cuts: Sequence[int]) -> list[Sides]:
        *below, total = self.running_counts(cuts)
        return [both_sides(counts, total) for counts in below]

    def threshold(self, cut: int) -> float:
        return midpoint(self.values[cut - 1], self.values[cut])


def both_sides(below: Tally, total: Tally) -> Sides:
    return below, tuple(map(sub, total, below))


def rows_to_reach(least: float, weights: Iterable[float]) -> int:
    """How many of these rows it takes to make up a weight. More than there are, if they cannot."""
    rows = 1
    for total in accumulate(weights):
        if total >= least - TOLERANCE:
            break
        rows += 1
    return rows


def midpoint(low: float, high: float) -> float:
    """Halfway between two values, and always at least `low` and less than `high`.

    Halving first avoids overflow, and keeping 15 digits turns 2.4499999999999997 back into 2.45.
    Between two neighbouring floats there is no room at all, so the lower one has to do.

    >>> midpoint(0.1, 0.2), midpoint(1e308, 1.7e308), midpoint(1 + 2e-16, 1 + 4e-16)
    (0.15, 1.35e+308, 1.0000000000000002)
    """
    middle = float(f"{low / 2 + high / 2:.15g}")
    return middle if low <= middle < high else low

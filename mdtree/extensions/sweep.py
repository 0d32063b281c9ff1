"""Counting both sides of every threshold in one pass over the sorted rows.

ID3 sends all n rows through each of its n thresholds, which takes n² steps. If we sort the rows
first, the next threshold moves only a few rows from one side to the other. That takes n log n.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter, sub
from typing import Any

from mdtree.algorithms.id3 import midpoint
from mdtree.data.sample import ClassCounts, Sample
from mdtree.maths.information import gain_with_unknowns
from mdtree.maths.ranking import TOLERANCE, highest
from mdtree.tree.candidates import Candidate
from mdtree.tree.judge import Judge
from mdtree.tree.splits import Split, Threshold

Sides = tuple[ClassCounts, ClassCounts]  # the class counts below a cut, and above it


class Sweep:
    """The rows of a sample, sorted by some number. Cut i comes after the first i rows.

    >>> from mdtree import Dataset
    >>> humidity = [85, 90, 95, 70, 70]  # on golf's Sunny days
    >>> sweep = Sweep(humidity, Sample.of(Dataset([[h] for h in humidity], list("NNNPP"))))
    >>> [sweep.threshold(cut) for cut in sweep.cuts()]
    [77.5, 87.5, 92.5]
    >>> sweep.best(sweep.cuts(), Judge())
    (2, ((0.0, 2.0), (3.0, 0.0)))
    """

    def __init__(self, values: Sequence[Any], sample: Sample, unknown: float = 0.0) -> None:
        """Sort the rows that have a value. `unknown` is the weight of rows already left out."""
        known = [i for i, value in enumerate(values) if value is not None]
        in_order = picker(sorted(known, key=values.__getitem__))
        self.sample = sample
        self.values: Sequence[float] = in_order(values)
        self.labels: Sequence[int] = in_order(sample.labels)
        self.weights: Sequence[float] = in_order(sample.weights)
        self.weight = sample.weight + unknown  # of all the node's rows
        self.unknown = unknown  # the weight of the node's rows that have no value
        if len(known) < len(values):
            self.unknown += sum(sample.weights) - sum(self.weights)

    def cuts(self, least: float = 0.0, gap: float = 0.0) -> list[int]:
        """The cuts between values more than `gap` apart that leave `least` weight on each side."""
        values = self.values
        first = rows_to_reach(least, self.weights)
        last = len(values) - rows_to_reach(least, reversed(self.weights))
        return [i for i in range(first, last + 1) if values[i - 1] + gap < values[i]]

    def counts_below(self, cuts: Sequence[int]) -> list[ClassCounts]:
        """The class counts below each of these cuts, which must be in increasing order."""
        running = [0.0] * len(self.sample.counts)
        counts = []
        for start, cut in pairwise([0, *cuts]):
            for label, weight in zip(self.labels[start:cut], self.weights[start:cut]):
                running[label] += weight
            counts.append(tuple(running))
        return counts

    def sides(self, cuts: Sequence[int]) -> dict[int, Sides]:
        """The class counts on both sides of each of these cuts."""
        *below, total = self.counts_below([*cuts, len(self.labels)])
        return {cut: (counts, tuple(map(sub, total, counts))) for cut, counts in zip(cuts, below)}

    def best(self, cuts: Sequence[int], judge: Judge) -> tuple[int, Sides]:
        """The best of some cuts, with its counts. Ties are broken as they are for candidates."""
        sides = self.sides(cuts)
        leaders = highest(cuts, lambda cut: judge.score(sides[cut], self.unknown))
        if len(leaders) > 1:
            leaders = highest(leaders, lambda cut: gain_with_unknowns(sides[cut], self.unknown))
        return leaders[0], sides[leaders[0]]

    def candidate(self, split: Split, sides: Sides, judge: Judge) -> Candidate:
        """Score a test whose counts this sweep has already found."""
        score = judge.score(sides, self.unknown)
        return Candidate(split, sides, self.unknown, score, judge.allows(sides))

    def threshold(self, cut: int) -> float:
        """The number halfway between the values on either side of a cut."""
        return midpoint(self.values[cut - 1], self.values[cut])


def rows_to_reach(least: float, weights: Iterable[float]) -> int:
    """The number of rows, from the first, that together weigh at least `least`.

    If all the rows together weigh less, return their number plus one.
    """
    rows = 1
    for total in accumulate(weights):
        if total >= least - TOLERANCE:
            break
        rows += 1
    return rows


def picker(positions: Sequence[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """A function that returns a list's items at these positions.

    >>> picker([3, 0])("abcd")
    ('d', 'a')
    """
    if len(positions) < 2:  # itemgetter is quicker, but it returns a tuple only for two or more
        return lambda items: [items[i] for i in positions]
    return itemgetter(*positions)


def every_threshold(sample: Sample, attribute: int, judge: Judge) -> list[Candidate]:
    """All of ID3's thresholds on an attribute, scored in one pass. Plots and tables show these."""
    sweep = Sweep(sample.columns[attribute], sample)
    return [
        sweep.candidate(Threshold(attribute, sweep.threshold(cut)), sides, judge)
        for cut, sides in sweep.sides(sweep.cuts()).items()
    ]

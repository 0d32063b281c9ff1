"""JE's short cut: branch and bound over the grid of thresholds.

For n rows, JE has n² tests for each pair of attributes. Take a box of these tests: a range of x
thresholds and a range of y thresholds. je_bounds.py finds an upper bound on the score of any test
in the box. We always halve the box with the highest bound, so most boxes are never opened.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from mdtree.algorithms.je import JE
from mdtree.algorithms.pairs import attribute_pairs, numeric_attributes
from mdtree.data.sample import Sample
from mdtree.maths.ranking import TOLERANCE
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.je_bounds import Regions, settled_counts, upper_bound
from mdtree.shortcuts.judge import FastJudge
from mdtree.tree.candidates import Candidate
from mdtree.tree.judge import Judge
from mdtree.tree.splits import Quadrant

Rows = int  # a set of rows, one bit for each: & intersects two sets, and ^ removes a subset
Alike = dict[tuple[int, float], Rows]  # the rows that have each class and weight

BY_ENTROPY = FastJudge("entropy", 1)  # a tie under another criterion goes to the lower entropy


class Box(NamedTuple):
    """All the tests with x's threshold from `left` to `right`, and y's from `low` to `high`."""

    left: int
    right: int
    low: int
    high: int

    def halves(self) -> tuple["Box", "Box"]:
        """The box, cut across its longer side.

        >>> Box(1, 6, 1, 7).halves()
        (Box(left=1, right=6, low=1, high=4), Box(left=1, right=6, low=5, high=7))
        """
        left, right, low, high = self
        if right - left >= high - low:
            middle = (left + right) // 2
            return Box(left, middle, low, high), Box(middle + 1, right, low, high)
        middle = (low + high) // 2
        return Box(left, right, low, middle), Box(left, right, middle + 1, high)


class FastJE(FastAlgorithm, JE):
    """JE, trying only its best tests."""

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """Yield the best test. If anyone is watching, also yield the next, to show a tie."""
        if not self.is_built_in or not isinstance(self.criterion, str):
            return super().candidates(sample)  # the bound may not hold for a user's function
        splits = best_first(grids(sample, self.judge))
        tried = (self.judge.try_split(split, sample) for split in splits)
        return islice(tried, 1 if self.winner_only else 2)


class Axis:
    """An attribute's thresholds in rising order, and the rows below each."""

    def __init__(self, sample: Sample, attribute: int) -> None:
        rows_at: dict[float, list[int]] = {}
        for row, value in enumerate(sample.columns[attribute]):
            if value is not None:
                rows_at.setdefault(value, []).append(row)
        self.attribute, self.thresholds = attribute, sorted(rows_at)
        self.rows_at = [rows_at[value] for value in self.thresholds]
        self.sets = {0: 0}
        self.known = self.below(len(self.thresholds))

    def below(self, i: int) -> Rows:
        """The rows below threshold i. Few such sets are needed; each is made from a lower one."""
        if i not in self.sets:
            lower = next(j for j in reversed(range(i)) if j in self.sets)
            added = sum([1 << row for rows in self.rows_at[lower:i] for row in rows])
            self.sets[i] = self.sets[lower] | added
        return self.sets[i]

    def ranges(self, first: int, last: int) -> tuple[Rows, Rows, Rows]:
        """The rows below threshold `first`, those from there up to `last`, and the rest."""
        low, not_high = self.below(first), self.below(last)
        return low, not_high ^ low, self.known ^ not_high


class Grid:
    """Every pair of thresholds for two attributes."""

    def __init__(self, sample: Sample, x: Axis, y: Axis, alike: Alike, judge: Judge) -> None:
        self.x, self.y, self.judge = x, y, judge
        self.judges = [judge] if judge.criterion == "entropy" else [judge, BY_ENTROPY]
        self.alike = {kind: rows for kind, rows in alike.items() if rows & x.known & y.known}
        known = sample.known([x.attribute, y.attribute])
        self.counts, self.unknown = known.counts, sample.weight - known.weight

    def first_boxes(self) -> list[Box]:
        """The whole grid. No row is below threshold 0, so those tests get boxes of their own."""
        right, high = len(self.x.thresholds) - 1, len(self.y.thresholds) - 1
        return [Box(1, right, 1, high), Box(0, 0, 1, high), Box(1, right, 0, 0)]

    def split(self, i: int, j: int) -> Quadrant:
        """The test at x's threshold i and y's threshold j."""
        corner = self.x.thresholds[i], self.y.thresholds[j]
        return Quadrant(self.x.attribute, self.y.attribute, corner)

    def regions(self, box: Box) -> Regions:
        """The class counts in each of the nine regions that the ranges of a box make."""
        across, up = self.x.ranges(box.left, box.right), self.y.ranges(box.low, box.high)
        regions = [first & second for first in across for second in up]
        by_class = [[0.0] * 9] * len(self.counts)
        for (label, weight), alike in self.alike.items():
            so_far = zip(by_class[label], regions)
            by_class[label] = [
                total + weight * (rows & alike).bit_count() for total, rows in so_far
            ]
        return list(zip(*by_class))

    def bounds(self, box: Box) -> list[int]:
        """The bounds on the score and on the information gain, rounded so that near ties tie."""
        regions = self.regions(box)
        bounds = [upper_bound(regions, self.counts, self.unknown, judge) for judge in self.judges]
        return [round(bound / TOLERANCE) for bound in bounds]


def grids(sample: Sample, judge: Judge) -> list[Grid]:
    """A grid for each pair of attributes that has enough known rows to divide."""
    alike: Alike = {}
    for row, kind in enumerate(zip(sample.labels, sample.weights)):
        alike[kind] = alike.get(kind, 0) | 1 << row
    axes = {attribute: Axis(sample, attribute) for attribute in numeric_attributes(sample)}
    pairs = [Grid(sample, axes[x], axes[y], alike, judge) for x, y in attribute_pairs(sample)]
    return [grid for grid in pairs if sum(grid.counts) > max(0, 2 * judge.min_rows - TOLERANCE)]


def best_first(grids: Sequence[Grid]) -> Iterator[Quadrant]:
    """The tests that gain something, best first. Always open the most promising box.

    Ties go to the earlier pair, then to fewer empty sides, then to the lower thresholds.
    """
    heap: list[tuple[tuple[int, ...], int, Box]] = []

    def add(pair: int, box: Box) -> None:
        bounds = grids[pair].bounds(box)
        if bounds[0] > 0:
            empty_sides = (box.left == 0) + (box.low == 0)
            rank = *(-bound for bound in bounds), pair, empty_sides, box.left, box.low
            heappush(heap, (rank, pair, box))

    for pair, grid in enumerate(grids):
        for box in grid.first_boxes():
            add(pair, box)
    while heap:
        _, pair, box = heappop(heap)
        if box.left < box.right or box.low < box.high:
            for half in box.halves():
                add(pair, half)
        elif grids[pair].judge.allows(settled_counts(grids[pair].regions(box))):
            yield grids[pair].split(box.left, box.low)

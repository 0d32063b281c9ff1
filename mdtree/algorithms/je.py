"""JE: two thresholds at once, chosen by the joint entropy of their four quadrants. (Section 3.2)

The thesis scores every pair of thresholds, which for n rows is n² tests of n rows each. We find
the same winner by branch and bound. Take a box of threshold pairs: whichever one is chosen, the
rows outside the box's range in both attributes stay in their quadrants. Their impurity limits what
any test in the box can score, so most boxes need never be opened.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import combinations, islice
from math import comb
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.limits import Workload
from mdtree.algorithms.pairs import numeric_attributes, pair_chooser
from mdtree.data.sample import Sample, Tally
from mdtree.maths.information import expected_information
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate, Chooser
from mdtree.tree.judge import REMEMBERED, Judge, ratio
from mdtree.tree.splits import Quadrant

Rows = int  # a set of rows, one bit for each: & intersects two sets and ~ takes the others
Alike = dict[tuple[int, float], Rows]  # the rows that have each class and weight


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


@dataclass(frozen=True, kw_only=True)
class JE(Algorithm):
    """Figure 3.4. The thresholds are the attributes' own values, not midpoints."""

    def chooser(self, training: Sample) -> Chooser:
        return pair_chooser(self.candidates, training, self.judge)

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        return islice(best_first(grids(sample, self.judge)), 2)  # the runner-up reveals a tie

    def workload(self, training: Sample) -> Workload:
        """The search usually scores a small share of the grid, and keeps a few boxes a pair."""
        sizes = [len(set(training.columns[a])) for a in numeric_attributes(training)]
        pairs, cells = comb(len(sizes), 2), (sum(sizes) ** 2 - sum(n * n for n in sizes)) // 2
        return Workload(10 * pairs, cells // 20 + pairs * len(training))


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


class Grid:
    """Every pair of thresholds for two attributes."""

    def __init__(self, sample: Sample, x: Axis, y: Axis, alike: Alike, judge: Judge) -> None:
        self.x, self.y, self.judge = x, y, judge
        readable = x.known & y.known
        self.alike = {kind: rows & readable for kind, rows in alike.items() if rows & readable}
        known = sample.known([x.attribute, y.attribute])
        self.counts, self.unknown = known.counts, sample.weight - known.weight

    def first_boxes(self) -> list[Box]:
        """The whole grid. No row is below threshold 0, so those tests get boxes of their own."""
        right, high = len(self.x.thresholds) - 1, len(self.y.thresholds) - 1
        return [Box(1, right, 1, high), Box(0, 0, 1, high), Box(1, right, 0, 0)]

    def candidate(self, i: int, j: int) -> Candidate:
        """The test at x's threshold i and y's threshold j."""
        corner = self.x.thresholds[i], self.y.thresholds[j]
        split = Quadrant(self.x.attribute, self.y.attribute, corner)
        return self.judge.candidate(split, self.settled_counts(Box(i, i, j, j)), self.unknown)

    def settled_counts(self, box: Box) -> tuple[Tally, ...]:
        """The class counts of the rows that are in the same quadrant for every test in the box."""
        left, right = self.x.below(box.left), ~self.x.below(box.right)
        low, high = self.y.below(box.low), ~self.y.below(box.high)
        return tuple(map(self.tally, [left & low, left & high, right & low, right & high]))

    def tally(self, rows: Rows) -> Tally:
        counts = [0.0] * len(self.counts)
        for (label, weight), alike in self.alike.items():
            counts[label] += weight * (rows & alike).bit_count()
        return tuple(counts)

    def ceilings(self, box: Box) -> list[int]:
        """On the score, then on information gain. They are whole steps, so that near ties tie."""
        settled = self.settled_counts(box)
        criteria = dict.fromkeys([self.judge.criterion, "entropy"])
        return [round(self.ceiling(settled, criterion) / TOLERANCE) for criterion in criteria]

    def ceiling(self, settled: tuple[Tally, ...], criterion: str) -> float:
        """A score that no test in a box can beat. For a box of one test, it is that test's score.

        At best, the unsettled rows add no impurity, and all join the largest quadrant.
        """
        impurity, known, sizes = REMEMBERED[criterion], sum(self.counts), sorted(map(sum, settled))
        left_over = sum(sizes) / known * expected_information(settled, impurity)
        gain = known / (known + self.unknown) * (impurity(self.counts) - left_over)
        if criterion != "gain-ratio":
            return gain
        sizes[-1] = known - sum(sizes[:-1])
        return ratio(gain, sizes, self.unknown) if sizes[-2] or self.unknown else 1.0


def grids(sample: Sample, judge: Judge) -> list[Grid]:
    """A grid for each pair of attributes that has enough known rows to divide."""
    alike: Alike = {}
    for row, kind in enumerate(zip(sample.labels, sample.weights)):
        alike[kind] = alike.get(kind, 0) | 1 << row
    axes = [Axis(sample, attribute) for attribute in numeric_attributes(sample)]
    pairs = [Grid(sample, x, y, alike, judge) for x, y in combinations(axes, 2)]
    return [grid for grid in pairs if sum(grid.counts) > max(0, 2 * judge.min_rows - TOLERANCE)]


def best_first(grids: Sequence[Grid]) -> Iterator[Candidate]:
    """The tests that gain something, best first. Always open the most promising box.

    Ties go to the earlier pair, then to fewer empty sides, then to the lower thresholds.
    """
    heap: list[tuple[tuple[int, ...], int, Box]] = []

    def add(pair: int, box: Box) -> None:
        ceilings = grids[pair].ceilings(box)
        if ceilings[0] > 0:
            empty_sides = (box.left == 0) + (box.low == 0)
            rank = *(-ceiling for ceiling in ceilings), pair, empty_sides, box.left, box.low
            heappush(heap, (rank, pair, box))

    for pair, grid in enumerate(grids):
        for box in grid.first_boxes():
            add(pair, box)
    while heap:
        _, pair, box = heappop(heap)
        if box.left < box.right or box.low < box.high:
            for half in box.halves():
                add(pair, half)
        elif (candidate := grids[pair].candidate(box.left, box.low)).allowed:
            yield candidate

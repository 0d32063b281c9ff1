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

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.limits import Workload
from mdtree.algorithms.pairs import numeric_attributes, pair_chooser
from mdtree.data.sample import Sample, Tally
from mdtree.maths.information import expected_information, gain_ratio
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate, Chooser
from mdtree.tree.judge import REMEMBERED, Judge
from mdtree.tree.splits import Quadrant

Rows = int  # a set of rows, one bit for each: & intersects two sets and ~ takes the others
Alike = dict[tuple[int, float], Rows]  # the rows that have each class and weight
Box = tuple[int, int, int, int]  # x's thresholds from the first to the second, then y's likewise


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
        self.x, self.y, self.judge, self.class_count = x, y, judge, len(sample.counts)
        self.alike = {kind: rows & x.known & y.known for kind, rows in alike.items()}
        known = sample.known([x.attribute, y.attribute])
        self.counts, self.unknown = known.counts, sample.weight - known.weight

    def candidate(self, i: int, j: int) -> Candidate:
        """The test at x's threshold i and y's threshold j."""
        corner = self.x.thresholds[i], self.y.thresholds[j]
        split = Quadrant(self.x.attribute, self.y.attribute, corner)
        return self.judge.candidate(split, self.corners((i, i, j, j)), self.unknown)

    def corners(self, box: Box) -> tuple[Tally, ...]:
        """The class counts of the rows that are in the same quadrant for every test in the box."""
        left, right = self.x.below(box[0]), ~self.x.below(box[1])
        low, high = self.y.below(box[2]), ~self.y.below(box[3])
        return tuple(map(self.tally, [left & low, left & high, right & low, right & high]))

    def tally(self, rows: Rows) -> Tally:
        counts = [0.0] * self.class_count
        for (label, weight), alike in self.alike.items():
            counts[label] += weight * (rows & alike).bit_count()
        return tuple(counts)

    def ceiling(self, corners: tuple[Tally, ...], criterion: str) -> float:
        """A score that no test with these corners can beat. For a single test, it is its score.

        At best, the other rows add no impurity, and all join the largest quadrant.
        """
        impurity, known, sizes = REMEMBERED[criterion], sum(self.counts), sorted(map(sum, corners))
        left_over = sum(sizes) / known * expected_information(corners, impurity)
        gain = known / (known + self.unknown) * (impurity(self.counts) - left_over)
        if criterion != "gain-ratio":
            return gain
        sizes[-1] = known - sum(sizes[:-1])
        return gain_ratio(gain, [*sizes, self.unknown]) if sizes[-2] or self.unknown else 1.0

    def promise(self, box: Box) -> list[int]:
        """The ceilings on score and on information gain, in steps so that near ties are ties."""
        corners = self.corners(box)
        criteria = dict.fromkeys([self.judge.criterion, "entropy"])
        return [-round(self.ceiling(corners, criterion) / TOLERANCE) for criterion in criteria]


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

    Ties go to the earlier pair, then to a test with no empty side (an attribute's least value,
    threshold 0, has no row below it), then to the lower thresholds.
    """
    heap: list[tuple[list[int], int, int, int, int, Box]] = []

    def add(pair: int, box: Box) -> None:
        i, j = box[0], box[2]
        heappush(heap, (grids[pair].promise(box), pair, (i == 0) + (j == 0), i, j, box))

    for pair, grid in enumerate(grids):
        last_x, last_y = len(grid.x.thresholds) - 1, len(grid.y.thresholds) - 1
        for box in (1, last_x, 1, last_y), (0, 0, 1, last_y), (1, last_x, 0, 0):
            add(pair, box)
    while heap and heap[0][0][0] < 0:
        _, pair, _, i, j, box = heappop(heap)
        if box != (i, i, j, j):
            for half in halves(box):
                add(pair, half)
        elif (candidate := grids[pair].candidate(i, j)).allowed:
            yield candidate


def halves(box: Box) -> tuple[Box, Box]:
    """A box, cut across its longer side.

    >>> halves((1, 6, 1, 7))
    ((1, 6, 1, 4), (1, 6, 5, 7))
    """
    left, right, low, high = box
    if right - left >= high - low:
        middle = (left + right) // 2
        return (left, middle, low, high), (middle + 1, right, low, high)
    middle = (low + high) // 2
    return (left, right, low, middle), (left, right, middle + 1, high)

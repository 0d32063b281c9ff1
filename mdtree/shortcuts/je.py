"""JE's short cut: branch and bound over the grid of thresholds.

For n rows, JE has n² tests for each pair of attributes. Take a box of these tests: a range of x
thresholds and a range of y thresholds. A row outside both ranges is in the same quadrant for every
test in the box, and we call it settled. The impurity of the settled rows gives an upper bound on
the score of any test in the box. We always halve the box with the highest bound, so most boxes are
never opened.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from mdtree.algorithms.je import JE
from mdtree.algorithms.pairs import attribute_pairs, numeric_attributes
from mdtree.data.sample import BranchCounts, ClassCounts, Sample
from mdtree.maths.information import expected_information, gain_ratio
from mdtree.maths.ranking import TOLERANCE
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.judge import FastJudge
from mdtree.tree.candidates import Candidate
from mdtree.tree.judge import Judge
from mdtree.tree.splits import Quadrant

Rows = int  # a set of rows, one bit for each: & intersects two sets and ~ takes the others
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


class Grid:
    """Every pair of thresholds for two attributes."""

    def __init__(self, sample: Sample, x: Axis, y: Axis, alike: Alike, judge: Judge) -> None:
        self.x, self.y, self.judge = x, y, judge
        self.judges = [judge] if judge.criterion == "entropy" else [judge, BY_ENTROPY]
        readable = x.known & y.known
        self.alike = {kind: rows & readable for kind, rows in alike.items() if rows & readable}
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

    def settled_counts(self, box: Box) -> BranchCounts:
        """The class counts of the rows that are in the same quadrant for every test in the box."""
        left, right = self.x.below(box.left), ~self.x.below(box.right)
        low, high = self.y.below(box.low), ~self.y.below(box.high)
        return tuple(map(self.count, [left & low, left & high, right & low, right & high]))

    def count(self, rows: Rows) -> ClassCounts:
        """The class counts of a set of rows."""
        counts = [0.0] * len(self.counts)
        for (label, weight), alike in self.alike.items():
            counts[label] += weight * (rows & alike).bit_count()
        return tuple(counts)

    def bounds(self, box: Box) -> list[int]:
        """The bounds on the score and on the information gain, rounded so that near ties tie."""
        settled = self.settled_counts(box)
        return [round(self.bound(settled, judge) / TOLERANCE) for judge in self.judges]

    def bound(self, settled: BranchCounts, judge: Judge) -> float:
        """A score that no test in a box can beat. For a box of one test, it is that test's score.

        At best, the unsettled rows add no impurity, and all join the largest quadrant.
        """
        impurity, known, sizes = judge.impurity, sum(self.counts), sorted(map(sum, settled))
        left_over = sum(sizes) / known * expected_information(settled, impurity)
        gain = known / (known + self.unknown) * (impurity(self.counts) - left_over)
        if judge.criterion != "gain-ratio":
            return gain
        sizes[-1] = known - sum(sizes[:-1])
        return gain_ratio(gain, [*sizes, self.unknown]) if sizes[-2] or self.unknown else 1.0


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
        elif grids[pair].judge.allows(grids[pair].settled_counts(box)):
            yield grids[pair].split(box.left, box.low)

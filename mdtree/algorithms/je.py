"""JE: two thresholds at once, chosen by the joint entropy of their quadrants. (Section 3.2)"""

from collections.abc import Iterator
from itertools import product

from mdtree.algorithms.pairs import PairAlgorithm, attribute_pairs
from mdtree.data.sample import Sample
from mdtree.maths.geometry import Point
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Quadrant


class JE(PairAlgorithm):
    """The algorithm of Figure 3.4, which chooses the test with the least joint entropy.

    The joint entropy (3.1) is `expected_information` over the four quadrants. The less of it a
    test leaves, the higher its gain, so the judge scores these tests like any others.
    """

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """Try every pair of attributes, and every pair of their values as the two thresholds."""
        for x, y in attribute_pairs(sample):
            for corner in corners(sample.values(x), sample.values(y)):
                yield self.judge.try_split(Quadrant(x, y, corner), sample)


def corners(xs: list[float], ys: list[float]) -> list[Point]:
    """Every pair of an x threshold and a y threshold, given each attribute's values in order.

    No row is below an attribute's least value, so that threshold leaves one side empty. The first
    candidate wins a tie, so we list those corners last.

    >>> corners([1, 2], [5, 6])
    [(2, 6), (1, 6), (2, 5), (1, 5)]
    """

    def empty_sides(corner: Point) -> int:
        return [corner[0] == xs[0], corner[1] == ys[0]].count(True)

    return sorted(product(xs, ys), key=empty_sides)

"""LAC1's short cut: most of its lines miss the rows altogether, so we need not count them."""

from collections.abc import Iterator

from mdtree.algorithms.lac1 import LAC1, Intercepts
from mdtree.algorithms.plane import Plane
from mdtree.data.sample import Sample
from mdtree.maths.geometry import bounding_rectangle, line_between, partition
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.leaders import possible_winners
from mdtree.tree.candidates import Candidate


class FastLAC1(FastAlgorithm, LAC1):
    """LAC1, trying only the lines that could win."""

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        tried = super().candidates(sample)
        return possible_winners(tried, self.criterion) if self.winner_only else tried

    def intercept_points(self, plane: Plane) -> list[Intercepts]:
        """Leave out each line that has all four corners of the rows' rectangle on one side."""
        constructions = super().intercept_points(plane)
        if not self.winner_only or not constructions:
            return constructions
        first, second = constructions[0].rectangles
        (left, low), (right, high) = bounding_rectangle([*first, *second])
        corners = [(left, low), (left, high), (right, low), (right, high)]

        def may_divide(construction: Intercepts) -> bool:
            a, b, c = line_between(*construction.point)
            if a == 0 or b == 0:  # it also reads rows that are outside this plane
                return True
            return 0 < sum(partition(corners, (a, b, c + plane.slack(a, b)))) < 4

        return list(filter(may_divide, constructions))

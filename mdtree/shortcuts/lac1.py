"""LAC1's short cuts: a quicker plane, and leaving out the lines that miss the rows altogether."""

from mdtree.algorithms.lac1 import LAC1, Intercepts
from mdtree.algorithms.plane import Plane
from mdtree.maths.geometry import bounding_rectangle, line_between
from mdtree.shortcuts.leaders import OnlyPossibleWinners
from mdtree.shortcuts.plane import quicker


class FastLAC1(OnlyPossibleWinners, LAC1):
    """LAC1, trying only the lines that could win."""

    def intercept_points(self, plane: Plane) -> list[Intercepts]:
        """Leave out each line that has the whole of the rows' rectangle on one side."""
        constructions = super().intercept_points(quicker(plane))
        if not self.winner_only or not constructions:
            return constructions
        first, second = constructions[0].rectangles
        (left, low), (right, high) = bounding_rectangle([*first, *second])

        def may_divide(construction: Intercepts) -> bool:
            a, b, c = line_between(*construction.point)
            if a == 0 or b == 0:  # it also reads rows that are outside this plane
                return True
            least, greatest = (a * left, a * right) if a > 0 else (a * right, a * left)
            return least + low <= c + plane.slack(a, b) < greatest + high  # because b is 1

        return list(filter(may_divide, constructions))

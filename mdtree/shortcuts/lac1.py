"""LAC1's short cuts: few rows decide the rectangles, and most lines miss the rows altogether."""

from itertools import compress

from mdtree.algorithms.lac1 import LAC1, Intercepts
from mdtree.algorithms.plane import Plane
from mdtree.maths.geometry import bounding_rectangle, line_between, partition
from mdtree.shortcuts.leaders import OnlyPossibleWinners
from mdtree.shortcuts.sample import FastSample


class FastLAC1(OnlyPossibleWinners, LAC1):
    """LAC1, trying only the lines that could win."""

    def intercept_points(self, plane: Plane) -> list[Intercepts]:
        """Leave out each line that has all four corners of the rows' rectangle on one side."""
        constructions = super().intercept_points(with_extreme_rows(plane))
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


def with_extreme_rows(plane: Plane) -> Plane:
    """The plane, with only the rows where an attribute is at its least or greatest for a class.

    These rows give the same rectangles as all the rows do. We find them once for all the planes.
    """
    rows = plane.known
    if not isinstance(rows, FastSample) or rows.gaps:
        return plane
    if "extremes" not in rows.remembered:
        classes = [list(compress(range(len(rows)), rows.members[c])) for c in rows.classes]
        extremes = {
            end(positions, key=rows.columns[attribute].__getitem__)
            for attribute in rows.schema.numeric
            for positions in classes
            for end in (min, max)
        }
        rows.remembered["extremes"] = rows.take(sorted(extremes))
    return Plane(rows.remembered["extremes"], plane.x, plane.y)

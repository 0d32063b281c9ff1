"""LAC2's short cuts: a quicker plane, and keeping only the lines that could still win."""

from mdtree.algorithms.lac2 import LAC2, PivotConstruction, distance_between_classes
from mdtree.algorithms.plane import Plane
from mdtree.shortcuts.leaders import OnlyPossibleWinners
from mdtree.shortcuts.plane import quicker


class FastLAC2(OnlyPossibleWinners, LAC2):
    """LAC2, in memory that does not grow with the number of pairs."""

    tie_break = staticmethod(distance_between_classes)

    def construct(self, plane: Plane, class_1: int) -> PivotConstruction:
        return super().construct(quicker(plane), class_1)

"""LAC2's short cut: keep only the lines that could still win."""

from mdtree.algorithms.lac2 import LAC2, distance_between_classes
from mdtree.shortcuts.leaders import OnlyPossibleWinners


class FastLAC2(OnlyPossibleWinners, LAC2):
    """LAC2, in memory that does not grow with the number of pairs."""

    tie_break = staticmethod(distance_between_classes)

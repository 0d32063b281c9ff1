"""C4.5's short cut: score only the cuts that could have the highest gain."""

from mdtree.extensions.c45.algorithm import C45, EPSILON
from mdtree.extensions.sweep import Sides, Sweep
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.cuts import leading_cuts


class FastC45(FastAlgorithm, C45):
    """C4.5, scoring only the leading cuts."""

    def best_cut(self, sweep: Sweep, cuts: list[int]) -> tuple[int, Sides, float] | None:
        """Keep a wide margin, because Weka lets an earlier cut win that is slightly worse."""
        return super().best_cut(sweep, leading_cuts(sweep, cuts, "entropy", 100 * EPSILON))

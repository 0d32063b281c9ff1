"""Omni's short cut: score only the cuts that could have the highest gain."""

from mdtree.extensions.omni.algorithm import Omni
from mdtree.extensions.sweep import Sides, Sweep
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.cuts import leading_cuts


class FastOmni(FastAlgorithm, Omni):
    """Omni, scoring only the leading cuts along each direction."""

    def best_cut(self, sweep: Sweep, cuts: list[int]) -> tuple[int, Sides]:
        return super().best_cut(sweep, leading_cuts(sweep, cuts, self.criterion))

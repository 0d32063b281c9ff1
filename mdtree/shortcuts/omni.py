"""Omni's short cuts: running sums find the gains along each direction, as they do for ID3."""

from mdtree.algorithms.algorithm import Algorithm
from mdtree.extensions.cart import CART
from mdtree.extensions.omni.algorithm import Omni
from mdtree.extensions.sweep import Sides, Sweep
from mdtree.shortcuts.algorithm import FastAlgorithm, with_shortcuts
from mdtree.shortcuts.cuts import ESTIMATED, estimated_gains, leading_cuts


class FastOmni(FastAlgorithm, Omni):
    """Omni, scoring only the leading cuts along each direction."""

    def best_cut(self, sweep: Sweep, cuts: list[int]) -> tuple[int, Sides]:
        return super().best_cut(sweep, leading_cuts(sweep, cuts, self.criterion))

    def gains_of(self, sweep: Sweep, cuts: list[int]) -> list[float]:
        if self.criterion not in ESTIMATED:
            return super().gains_of(sweep, cuts)
        return [gain / sweep.weight for gain in estimated_gains(sweep, cuts, self.criterion)]

    def plain_algorithm(self) -> Algorithm:
        return with_shortcuts(super().plain_algorithm(), CART, self.winner_only)

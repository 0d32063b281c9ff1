"""NLAC's short cut: keep only the curves that could still win."""

from collections.abc import Iterator

from mdtree.algorithms.nlac import NLAC
from mdtree.data.sample import Sample
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.leaders import possible_winners
from mdtree.tree.candidates import Candidate


class FastNLAC(FastAlgorithm, NLAC):
    """NLAC, in memory that does not grow with the number of pairs."""

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        tried = super().candidates(sample)
        return possible_winners(tried, self.criterion) if self.winner_only else tried

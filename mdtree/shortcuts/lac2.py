"""LAC2's short cut: keep only the lines that could still win."""

from collections.abc import Iterator

from mdtree.algorithms.lac2 import LAC2, distance_between_classes
from mdtree.data.sample import Sample
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.leaders import possible_winners
from mdtree.tree.candidates import Candidate


class FastLAC2(FastAlgorithm, LAC2):
    """LAC2, in memory that does not grow with the number of pairs."""

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        tried = super().candidates(sample)
        if not self.winner_only:
            return tried
        return possible_winners(tried, self.criterion, distance_between_classes)

"""What JE, LAC1, LAC2 and NLAC share: they all test two numeric attributes at once.

Chapters 3 to 5 use only numeric attributes and two classes. This file also says what we do with
other tables.
"""

from functools import cached_property
from itertools import combinations

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.id3 import ID3
from mdtree.data.sample import Sample
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate, Choice, TieBreaks, best
from mdtree.tree.splits import Category

SINGLE_ATTRIBUTE = "of those that tie, it reads only one attribute"


class PairAlgorithm(Algorithm):
    """An algorithm whose candidates are tests on pairs of numeric attributes."""

    def find_best_test(self, sample: Sample) -> Choice:
        """Choose the best test of all the pairs (4.17 and 5.8), and of the categorical attributes.

        Sometimes no test on a pair gains anything, and the thesis does not say what to do. It
        happens to LAC1 far from the origin, to LAC2 when the class means are equal, and to NLAC
        when one class is rare. We then fall back on ID3 for that node.
        """
        on_pairs = list(self.candidates(sample))
        choice = best(on_pairs, self.tie_breaks())
        if choice.winner is None or choice.winner.score <= TOLERANCE:
            # No pair gains anything. If the table has pairs at all, we record that they failed.
            has_pairs = len(sample.schema.numeric) >= 2
            fallback = self.id3.find_best_test(sample)
            return fallback._replace(failed=choice if has_pairs else None)
        if sample.schema.categorical:
            # Choose again, with the categorical attributes competing too.
            choice = best(self.categorical_candidates(sample) + on_pairs, self.tie_breaks())
        return choice

    def categorical_candidates(self, sample: Sample) -> list[Candidate]:
        """Try ID3's test on each categorical attribute."""
        return [
            self.judge.try_split(split, sample)
            for attribute in sample.varying
            if attribute in sample.schema.categorical
            for split in self.id3.tests_of(attribute, sample)
        ]

    def tie_breaks(self) -> TieBreaks:
        """The rules for a tie. A test on one categorical attribute is simpler, so it wins."""
        return {SINGLE_ATTRIBUTE: lambda candidate: isinstance(candidate.split, Category)}

    @cached_property
    def id3(self) -> ID3:
        """ID3, scoring its tests in the same way as this algorithm."""
        return ID3(criterion=self.criterion, min_rows=self.min_rows)


def numeric_attributes(sample: Sample) -> list[int]:
    """The numeric attributes that have more than one value among these rows."""
    return [attribute for attribute in sample.varying if attribute in sample.schema.numeric]


def attribute_pairs(sample: Sample) -> list[tuple[int, int]]:
    """Every pair of numeric attributes. The thesis calls this the combination set AB."""
    return list(combinations(numeric_attributes(sample), 2))


def classes_to_separate(sample: Sample) -> list[int]:
    """The classes that take a turn as the thesis's class 1, with all the other rows as class 0.

    With two classes, the second is class 1, as in the thesis. With more, each class takes a turn.
    With only one, there is nothing to separate.
    """
    return sample.classes if len(sample.classes) > 2 else sample.classes[1:]

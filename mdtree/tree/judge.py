"""Scoring a test, and deciding whether it may be used at all."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mdtree.data.sample import BranchCounts, Sample
from mdtree.maths.impurity import (
    Impurity,
    entropy,
    gini,
    misclassification,
    variance,
    weak_learning,
)
from mdtree.maths.information import gain_ratio, gain_with_unknowns, pooled
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Split

CRITERIA: dict[str, Impurity] = {
    "entropy": entropy,
    "gain-ratio": entropy,  # the same gain, which `score` then divides by the split information
    "gini": gini,
    "variance": variance,
    "misclassification": misclassification,
    "weak-learning": weak_learning,
}


@dataclass(frozen=True)
class Judge:
    """The rules for scoring a test. Every algorithm has a judge, and gives it the tests to try."""

    criterion: str | Impurity = "entropy"  # a name in CRITERIA, or a function of the class counts
    min_rows: float = 1

    @cached_property
    def impurity(self) -> Impurity:
        """The function that measures how mixed the classes are."""
        return CRITERIA[self.criterion] if isinstance(self.criterion, str) else self.criterion

    def try_split(self, split: Split, sample: Sample, construction: Any = None) -> Candidate:
        """Send the rows through a test, count the classes in each branch, and score the result."""
        branches, unknown = sample.count_branches(split)
        score = self.score(branches, unknown)
        return Candidate(split, branches, unknown, score, self.allows(branches), construction)

    def score(self, branches: BranchCounts, unknown: float = 0.0) -> float:
        """The gain of a test (2.16), or its gain ratio (2.15) if that is the criterion.

        In the gain ratio, the rows whose outcome is unknown count as one more branch.

        >>> outlook = (2, 3), (4, 0), (3, 2)
        >>> [round(Judge(name).score(outlook), 4) for name in ("entropy", "gain-ratio", "gini")]
        [0.2467, 0.1564, 0.1163]
        """
        gain = gain_with_unknowns(branches, unknown, self.impurity)
        if self.criterion == "gain-ratio":
            return gain_ratio(gain, [*map(sum, branches), unknown])
        return gain

    def allows(self, branches: BranchCounts) -> bool:
        """May a test be used? It must divide the rows, and they must not all be of one class."""
        classes = [count for count in pooled(branches) if count > 0]
        return self.divides(branches) and len(classes) > 1

    def divides(self, branches: BranchCounts) -> bool:
        """Do at least two branches each hold `min_rows` rows or more?"""
        sizes = [sum(counts) for counts in branches if any(counts)]
        return len([size for size in sizes if size >= self.min_rows - TOLERANCE]) >= 2

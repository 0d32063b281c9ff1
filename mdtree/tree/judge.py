"""Scoring a test by one of six criteria, and saying whether it may be used at all."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from mdtree.data.sample import Sample, Tally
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
    "gain-ratio": entropy,  # the same gain, then divided by the split information
    "gini": gini,
    "variance": variance,
    "misclassification": misclassification,
    "weak-learning": weak_learning,
}


@dataclass(frozen=True)
class Judge:
    """Turns a test into a candidate."""

    criterion: str = "entropy"
    min_rows: float = 1

    def try_split(self, split: Split, sample: Sample, construction: Any = None) -> Candidate:
        """Send the rows through a test, and see how it does."""
        branches = sample.tally(map(split.branch, sample.rows), split.branch_count)
        unknown = sample.weight - sample.known(split.attributes).weight
        return self.candidate(split, branches, unknown, construction)

    def candidate(
        self, split: Split, branches: tuple[Tally, ...], unknown: float, construction: Any = None
    ) -> Candidate:
        """The same, for a search that has the counts already."""
        merit = score(self.criterion, branches, unknown)
        return Candidate(split, branches, unknown, merit, self.allows(branches), construction)

    def allows(self, branches: tuple[Tally, ...]) -> bool:
        """A test must divide the rows that it can read, and they must differ in class."""
        return self.divides(branches) and sum(count > 0 for count in pooled(branches)) > 1

    def divides(self, branches: tuple[Tally, ...]) -> bool:
        """Do at least two branches hold `min_rows`?"""
        sizes = sorted(map(sum, branches))
        return len(sizes) > 1 and sizes[-2] > 0 and sizes[-2] >= self.min_rows - TOLERANCE


# The same counts come up again and again: a node's own, and low in a tree, its branches' too.
REMEMBERED = {name: lru_cache(maxsize=1024)(impurity) for name, impurity in CRITERIA.items()}


@lru_cache(maxsize=1024)
def score(criterion: str, branches: tuple[Tally, ...], unknown: float = 0.0) -> float:
    """How good a test is.

    >>> outlook = (2, 3), (4, 0), (3, 2)
    >>> [round(score(name, outlook), 4) for name in ("entropy", "gain-ratio", "gini")]
    [0.2467, 0.1564, 0.1163]
    """
    gain = gain_with_unknowns(branches, unknown, REMEMBERED[criterion])
    return ratio(gain, map(sum, branches), unknown) if criterion == "gain-ratio" else gain


def ratio(gain: float, sizes: Iterable[float], unknown: float) -> float:
    """The gain ratio, for which the unknown rows are one more branch."""
    return gain_ratio(gain, [*sizes, unknown])

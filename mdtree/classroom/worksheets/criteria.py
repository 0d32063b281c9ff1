"""The measures of impurity that a worksheet can use, and the usual mistakes in them."""

from collections.abc import Callable, Mapping, Sequence
from math import log, log10
from statistics import fmean
from typing import NamedTuple

from mdtree.maths.impurity import Impurity, entropy, gini
from mdtree.maths.information import Branches, expected_information, gain, pooled
from mdtree.tree.candidates import Candidate

UNWEIGHTED = "branches not weighted by size"
LEFT_FOR_GAIN = "the impurity that is left, in place of the gain"


class Criterion(NamedTuple):
    """A measure of impurity, and what a worksheet says about it."""

    name: str
    noun: str
    impurity: Impurity
    greatest: float  # with two classes
    wrong_impurities: Mapping[str, Impurity]

    def mistakes(self, formula: Callable[[Impurity], float]) -> dict[str, float]:
        """Return what a formula gives with each wrong measure of impurity."""
        return {name: formula(wrong) for name, wrong in self.wrong_impurities.items()}

    def unweighted(self, branches: Branches) -> float:
        """Return the impurity left, if a branch of one row counts as much as a branch of ten."""
        return fmean([self.impurity(counts) for counts in branches if any(counts)] or [0])

    def unweighted_choice(self, tests: Sequence[Candidate]) -> Candidate:
        """Return the test that looks best to a student who does not weight the branches."""
        return min(tests, key=lambda test: round(self.unweighted(test.branches), 9))

    def gain_mistakes(self, branches: Branches) -> dict[str, float]:
        """Return the gain that each usual mistake gives.

        >>> round(CRITERIA["entropy"].gain_mistakes([[2, 3], [4, 0], [3, 2]])[UNWEIGHTED], 3)
        0.293
        """
        return {
            **self.mistakes(lambda wrong: gain(branches, wrong)),
            UNWEIGHTED: self.impurity(pooled(branches)) - self.unweighted(branches),
            LEFT_FOR_GAIN: expected_information(branches, self.impurity),
        }


OTHER_BASES: dict[str, Impurity] = {
    "natural logarithms": lambda counts: entropy(counts) * log(2),
    "logarithms to base 10": lambda counts: entropy(counts) * log10(2),
}
CRITERIA = {
    "entropy": Criterion("entropy", "entropy", entropy, 1.0, OTHER_BASES),
    "gini": Criterion("gini", "Gini impurity", gini, 0.5, {"entropy in place of Gini": entropy}),
}

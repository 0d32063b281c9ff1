"""The measures of impurity that a worksheet can use, and the usual mistakes in them."""

from collections.abc import Callable, Mapping, Sequence
from math import log, log2, log10
from statistics import fmean
from typing import NamedTuple

from mdtree.maths.impurity import Counts, Impurity, entropy, gini
from mdtree.maths.information import Branches, expected_information, gain, pooled
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Split

# The names of some usual mistakes, as the feedback gives them.
UNWEIGHTED = "branches not weighted by size"
LEFT_FOR_GAIN = "the impurity that is left, in place of the gain"
BACKWARDS = "subtracting the wrong way round"
WORST = "the worst score, in place of the best"


class Criterion(NamedTuple):
    """A measure of impurity, and what a worksheet says about it."""

    name: str
    noun: str  # what a question calls it
    impurity: Impurity
    greatest: float  # the impurity of two classes of equal size
    wrong_impurities: Mapping[str, Impurity]  # by the name of each usual mistake
    with_total: Callable[[Counts, float], list[float]]  # see `entropies_with_total`

    def mistakes(self, formula: Callable[[Impurity], float]) -> dict[str, float]:
        """Return what a formula gives with each wrong measure of impurity."""
        return {name: formula(wrong) for name, wrong in self.wrong_impurities.items()}

    def unweighted(self, branches: Branches) -> float:
        """Return the impurity left, if a branch of one row counts as much as a branch of ten."""
        return fmean([self.impurity(counts) for counts in branches if any(counts)] or [0])

    def unweighted_choice(self, tests: Sequence[Candidate]) -> Split:
        """Return the test that looks best to a student who does not weight the branches."""
        return min(tests, key=lambda test: round(self.unweighted(test.branches), 9)).split

    def gain_mistakes(self, branches: Branches) -> dict[str, float]:
        """Return the gain that each usual mistake gives.

        >>> round(CRITERIA["entropy"].gain_mistakes([[2, 3], [4, 0], [3, 2]])[UNWEIGHTED], 3)
        0.293
        """
        return {
            **self.mistakes(lambda wrong: gain(branches, wrong)),
            UNWEIGHTED: self.impurity(pooled(branches)) - self.unweighted(branches),
            LEFT_FOR_GAIN: expected_information(branches, self.impurity),
            BACKWARDS: -gain(branches, self.impurity),
        }


def entropies_with_total(counts: Counts, total: float) -> list[float]:
    """Return what the sheet's two formulas for entropy give, with `total` as the number of rows.

    They agree unless the student has miscounted.

    >>> [[round(bits, 3) for bits in entropies_with_total([n, 5], 14)] for n in (9, 8)]
    [[0.94, 0.94], [0.992, 1.264]]
    """
    used = [n for n in counts if n]
    by_shares = -sum(n / total * log2(n / total) for n in used)
    return [by_shares, log2(total) - sum(n * log2(n) for n in used) / total]


def gini_with_total(counts: Counts, total: float) -> list[float]:
    """Return what the sheet's formula for Gini gives, with `total` as the number of rows."""
    return [1 - sum((n / total) ** 2 for n in counts)]


OTHER_BASES: dict[str, Impurity] = {
    "natural logarithms": lambda counts: entropy(counts) * log(2),
    "logarithms to base 10": lambda counts: entropy(counts) * log10(2),
}
NOT_GINI = {"entropy in place of Gini": entropy}
CRITERIA = {
    "entropy": Criterion("entropy", "entropy", entropy, 1.0, OTHER_BASES, entropies_with_total),
    "gini": Criterion("gini", "Gini impurity", gini, 0.5, NOT_GINI, gini_with_total),
}

"""The usual mistakes in a gain, and the numbers that they give."""

from collections.abc import Callable, Sequence
from math import log, log10
from statistics import fmean

from mdtree.maths.impurity import entropy
from mdtree.maths.information import Branches, expected_information, gain, pooled
from mdtree.tree.candidates import Candidate


def unweighted_gain(branches: Branches) -> float:
    """The gain, if a branch of one row counts for as much as a branch of ten.

    >>> round(unweighted_gain([[2, 3], [4, 0], [3, 2]]), 3)
    0.293
    """
    return entropy(pooled(branches)) - fmean(entropy(counts) for counts in branches if any(counts))


MISTAKES: dict[str, Callable[[Branches], float]] = {
    "natural logarithms": lambda branches: gain(branches) * log(2),
    "logarithms to base 10": lambda branches: gain(branches) * log10(2),
    "branches not weighted by size": unweighted_gain,
    "entropy left taken for the gain": expected_information,
}


def telltale(tests: Sequence[Candidate]) -> Candidate:
    """The test on which to look for mistakes: the best that leaves any entropy to weigh."""
    imperfect = [test for test in tests if expected_information(test.branches) > 0]
    return max(imperfect, key=lambda test: round(test.score, 9))


def unweighted_choice(tests: Sequence[Candidate], winner: Candidate) -> Candidate:
    """Of the tests that should lose, the one that looks best without weights."""
    losers = [test for test in tests if test != winner]
    return max(losers, key=lambda test: round(unweighted_gain(test.branches), 9))

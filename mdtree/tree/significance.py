"""The chi-square stop: do not make a test whose result could be due to chance. (Section 2.4.3)"""

from typing import NamedTuple

from mdtree.data.sample import Sample
from mdtree.maths.chi_square import chi_square, degrees_of_freedom, p_value
from mdtree.tree.candidates import Choice, SplittingRule

NOT_SIGNIFICANT = "the best test's branches could differ by chance"


class ChiSquareTest(NamedTuple):
    """The chi-square test of the winner of a choice."""

    choice: Choice
    statistic: float
    degrees: int
    p: float


def with_chi_square_stop(find_best_test: SplittingRule, significance: float) -> SplittingRule:
    """A rule that works like `find_best_test`, but rejects a winner whose p-value is too high."""

    def find_significant_test(sample: Sample) -> Choice:
        choice = find_best_test(sample)
        if choice.winner is None:
            return choice
        branches = choice.winner.branches
        statistic, degrees = chi_square(branches), degrees_of_freedom(branches)
        test = ChiSquareTest(choice, statistic, degrees, p_value(statistic, degrees))
        if test.p <= significance:
            return choice._replace(chi_square=test)
        return Choice(None, NOT_SIGNIFICANT, chi_square=test)

    return find_significant_test

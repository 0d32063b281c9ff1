"""The chi-square stop: do not make a test that chance could explain. (Section 2.4.3)"""

from typing import NamedTuple

from mdtree.data.sample import Sample
from mdtree.maths.chi_square import chi_square, degrees_of_freedom, p_value
from mdtree.tree.candidates import Choice, Chooser

NOT_SIGNIFICANT = "the best test's branches could differ by chance"


class Chance(NamedTuple):
    """The chi-square test of a choice's winner."""

    choice: Choice
    statistic: float
    degrees: int
    p: float


def with_chi_square_stop(choose: Chooser, significance: float) -> Chooser:
    """Choose as before, but make a leaf unless the winner's p-value is at most `significance`."""

    def choose_if_significant(sample: Sample) -> Choice:
        choice = choose(sample)
        if choice.winner is None:
            return choice
        branches = choice.winner.branches
        statistic, degrees = chi_square(branches), degrees_of_freedom(branches)
        chance = Chance(choice, statistic, degrees, p_value(statistic, degrees))
        if chance.p <= significance:
            return choice._replace(chance=chance)
        return Choice(None, NOT_SIGNIFICANT, chance=chance)

    return choose_if_significant

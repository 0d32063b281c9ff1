"""The chi-square stop, worked through. (Section 2.4.3)"""

from collections.abc import Iterator

from mdtree.explanation.blocks import Block, Formula
from mdtree.explanation.context import Context
from mdtree.explanation.wording import brief, fixed, fraction, prose, sum_lines
from mdtree.maths.chi_square import expected_counts
from mdtree.maths.information import pooled
from mdtree.show.text import weight_text
from mdtree.tree.candidates import Candidate
from mdtree.tree.significance import ChiSquareTest


def chi_square_working(context: Context, test: ChiSquareTest, winner: Candidate) -> Iterator[Block]:
    """Yield the chi-square test of the winner, and whether the winner passes it."""
    yield prose(
        "Could these branches differ so much by chance? The chi-square test (Section 2.4.3) sets "
        "each count $O$ against the count $E$ to expect if every branch were mixed like the node."
    )
    if context.class_columns:
        yield from observed_and_expected(context, winner)
    yield statistic(test, winner)
    branches, classes = sum(map(any, winner.branches)), sum(map(bool, pooled(winner.branches)))
    level = context.algorithm.significance or 0
    side, verdict = ("at most", "stands") if test.p <= level else ("above", "is not made")
    yield prose(
        f"The degrees of freedom are $({branches} - 1)({classes} - 1) = {test.degrees}$, which "
        f"gives $p = {brief(test.p)}$. That is {side} the significance level of {level:g}, so "
        f"the test {verdict}."
    )


def observed_and_expected(context: Context, winner: Candidate) -> Iterator[Block]:
    """Yield a table of each class count in each branch, with the count that chance would give."""
    observed, expected = winner.branches, expected_counts(winner.branches)

    def cells(i: int) -> list[str]:
        return [
            f"{weight_text(observed[i][c])} ({brief(expected[i][c])})"
            for c in context.class_columns
        ]

    header = ["Count (expected)", *context.count_headings()[1:]]
    return context.branch_table(context.printed(winner), observed, header, cells)


def statistic(test: ChiSquareTest, winner: Candidate) -> Formula:
    """Return the sum that gives χ²."""
    terms = [
        fraction(f"({weight_text(observed)} - {brief(expected)})^2", brief(expected))
        for counts, by_chance in zip(winner.branches, expected_counts(winner.branches))
        for observed, expected in zip(counts, by_chance)
        if expected > 0
    ]
    formula = r"χ^2 = Σ \frac{(O - E)^2}{E}"
    return Formula([formula, *sum_lines("= ", terms), f"= {fixed(test.statistic)}"])

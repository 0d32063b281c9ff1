"""The chi-square stop, worked through. (Section 2.4.3)"""

from collections.abc import Iterator

from mdtree.explanation.blocks import Block, Formula, Table
from mdtree.explanation.scene import Scene, branch_names
from mdtree.explanation.wording import brief, fixed, fraction, prose, sum_lines
from mdtree.maths.chi_square import expected_counts
from mdtree.maths.information import pooled
from mdtree.show.text import weight_text
from mdtree.tree.candidates import Candidate
from mdtree.tree.significance import Chance


def chance_working(scene: Scene, chance: Chance, winner: Candidate) -> Iterator[Block]:
    yield prose(
        "Could these branches differ so much by chance? The chi-square test (Section 2.4.3) sets "
        "each count $O$ against the count $E$ to expect if every branch were mixed like the node."
    )
    if scene.class_columns:
        yield from observed_and_expected(scene, winner)
    yield statistic(chance, winner)
    branches, classes = sum(map(any, winner.branches)), sum(map(bool, pooled(winner.branches)))
    level = scene.algorithm.significance or 0
    side, verdict = ("at most", "stands") if chance.p <= level else ("above", "is not made")
    yield prose(
        f"The degrees of freedom are $({branches} - 1)({classes} - 1) = {chance.degrees}$, which "
        f"gives $p = {brief(chance.p)}$. That is {side} the significance level of {level:g}, so "
        f"the test {verdict}."
    )


def observed_and_expected(scene: Scene, winner: Candidate) -> Iterator[Block]:
    names = branch_names(scene.printed(winner), scene.schema)
    rows = [
        [name, *(f"{weight_text(seen[c])} ({brief(due[c])})" for c in scene.class_columns)]
        for name, seen, due in zip(names, winner.branches, expected_counts(winner.branches))
    ]
    yield Table(["Count (expected)", *scene.count_headings()[1:]], scene.detail.rows.first(rows))
    yield from scene.detail.rows.note(len(rows), "branches")


def statistic(chance: Chance, winner: Candidate) -> Formula:
    terms = [
        fraction(f"({weight_text(observed)} - {brief(expected)})^2", brief(expected))
        for counts, by_chance in zip(winner.branches, expected_counts(winner.branches))
        for observed, expected in zip(counts, by_chance)
        if expected > 0
    ]
    formula = r"χ^2 = Σ \frac{(O - E)^2}{E}"
    return Formula([formula, *sum_lines("= ", terms), f"= {fixed(chance.statistic)}"])

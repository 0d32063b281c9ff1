"""JE on two numeric attributes."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf, nextafter
from typing import Any

from mdtree.algorithms.je import JE
from mdtree.classroom.worksheets.kinds.kind import SCORE_THEM, Kind, Listed, Work, ask_one_of
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Quadrant, Split


class Quadrants(Kind):
    name = "je"
    title = "Two thresholds at once with JE"
    algorithm_class = JE
    work = Work(rows=12, tests=9, lower_nodes=1)
    conventions = [
        "A test is a corner $(s, t)$ with four branches: $X < s$ or $X ≥ s$, and $Y < t$ or "
        "$Y ≥ t$. So a row on a threshold counts as to its right, or above it.",
        "The thresholds are the values of the rows at that node, not midpoints. Skip each "
        "attribute's least value, which has no row below it.",
    ]
    values_per_axis = 4
    branch_names = ("Lower left", "Upper left", "Lower right", "Upper right")
    number_headings = ("s", "t")
    branch_question = (
        "For each quadrant of the root, give its leaf, or the best corner for its rows and that "
        "corner's gain."
    )

    def tests(self, rows: Sample) -> list[Candidate]:
        corners = product(rows.values(0)[1:], rows.values(1)[1:])
        return [self.algorithm.judge.try_split(Quadrant(0, 1, corner), rows) for corner in corners]

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[Listed]:
        paper.question("tests", 10, f"List the corners, by rising s and then t. {SCORE_THEM}")
        unused = [self.numbers_of(test.split) for test in self.tests(rows)]
        for number in range(1, len(unused) + 1):
            paper.row(f"Corner {number}")
            s, t = ask_one_of(paper, "s, t", unused)
            just_above = Quadrant(0, 1, (nextafter(s, inf), nextafter(t, inf)))
            yield Quadrant(0, 1, (s, t)), {"≤ in place of <": just_above}

    def test_names(self) -> Sequence[str]:
        return ["a corner"]

    def name_of(self, split: Split) -> str:
        return "a corner"

    def numbers_of(self, split: Any) -> tuple[float, ...]:
        return tuple(split.corner)

"""JE on two numeric attributes."""

from collections.abc import Sequence
from itertools import product
from random import Random

from mdtree.algorithms.je import JE
from mdtree.classroom.worksheets.kinds.kind import (
    COORDINATES,
    Kind,
    Question,
    Work,
    form,
    numbered,
)
from mdtree.data.sample import Sample
from mdtree.data.schema import Value
from mdtree.explanation.wording import point_text
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Quadrant


class Quadrants(Kind):
    name = "je"
    title = "Two thresholds at once with JE"
    algorithm = JE()
    work = Work(rows=12, tests=9, lower_nodes=1)

    def values(self, random: Random) -> Sequence[Sequence[Value]]:
        return [random.sample(COORDINATES, 4) for _ in "XY"]

    def tests(self, rows: Sample) -> list[Candidate]:
        """The least value is no use as a threshold: any other divides the rows more finely."""
        corners = product(rows.values(0)[1:], rows.values(1)[1:])
        return [self.algorithm.judge.try_split(Quadrant(0, 1, corner), rows) for corner in corners]

    def conventions(self) -> list[str]:
        return [
            "A test is a corner $(s, t)$ with four branches: $X < s$ or $X ≥ s$, and $Y < t$ or "
            "$Y ≥ t$. So a row on a threshold counts as to its right, or above it.",
            "The thresholds are the values of the rows at that node, not midpoints. Skip each "
            "attribute's least value, which has no row below it.",
        ]

    def questions(self) -> list[Question]:
        quadrants = ["Lower left", "Upper left", "Lower right", "Upper right"]
        return [
            Question(
                "List the corners. For each, count the rows of class 0 and of class 1 in its four "
                "quadrants. Then find the joint entropy that it leaves, and its gain.",
                form(["", "Corner", *quadrants, "$H_T(S)$", "Gain"], numbered(self.work.tests)),
            )
        ]

    def slips(self, rows: Sample, winner: Candidate) -> list[str]:
        assert isinstance(winner.split, Quadrant)
        x, y = (
            max(value for value in column if value < threshold)
            for column, threshold in zip(rows.columns, winner.split.corner)
        )
        return [f"The right gain at the corner {point_text((x, y))} means ≤ was used for <."]

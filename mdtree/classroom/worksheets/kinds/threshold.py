"""ID3 on two numeric attributes."""

from collections.abc import Sequence
from random import Random

from mdtree.algorithms.id3 import ID3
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
from mdtree.extensions.sweep import every_threshold
from mdtree.tree.candidates import Candidate


class Thresholds(Kind):
    name = "threshold"
    title = "Choosing thresholds with ID3"
    algorithm = ID3()
    work = Work(rows=12, tests=8, lower_nodes=1)
    punishes_not_weighting = True

    def values(self, random: Random) -> Sequence[Sequence[Value]]:
        return [random.sample(COORDINATES, 5) for _ in "XY"]

    def tests(self, rows: Sample) -> list[Candidate]:
        return [c for a in rows.varying for c in every_threshold(rows, a, self.algorithm.judge)]

    def conventions(self) -> list[str]:
        return [
            "A test is $X ≤ t$ or $Y ≤ t$. Its threshold lies midway between two neighbouring "
            "values among the rows at that node.",
            "An attribute may be tested again further down.",
        ]

    def questions(self) -> list[Question]:
        header = ["", "Test", "Counts, ≤", "Counts, >", "$H_T(S)$", "Gain"]
        return [
            Question(
                "List the thresholds of each attribute. For each, count the rows of class 0 and of "
                "class 1 on either side. Then find the entropy that it leaves, and its gain.",
                form(header, numbered(self.work.tests)),
            )
        ]

    def slips(self, rows: Sample, winner: Candidate) -> list[str]:
        [attribute] = winner.split.attributes
        below, above = (side.columns[attribute] for side in rows.divide(winner.split))
        return [
            f"A threshold of {max(below):g} or {min(above):g} means a row's own value was used, "
            "and not the midpoint."
        ]

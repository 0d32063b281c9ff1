"""LAC1, on rows that exactly one of its sixteen lines separates."""

from mdtree.algorithms.lac1 import LAC1
from mdtree.classroom.worksheets.grid import Stroke, outline
from mdtree.classroom.worksheets.kinds.kind import Kind, Question, Work, form, numbered
from mdtree.data.sample import Sample
from mdtree.explanation.sections.pairs import corners_text
from mdtree.tree.candidates import Candidate


class InterceptLines(Kind):
    name = "lac1"
    title = "A line between intercepts with LAC1"
    algorithm = LAC1()
    work = Work(rows=10, tests=16)

    def conventions(self) -> list[str]:
        return [
            "A test is a line from $(x_0, 0)$ to $(0, y_0)$. A row on the line counts as below it. "
            "Use a ruler, and settle a close call in whole numbers: a row is below if "
            "$y_0 X + x_0 Y ≤ x_0 y_0$.",
            "A line with every row on one side gains 0.",
        ]

    def questions(self) -> list[Question]:
        header = ["", "$x_0$", "$y_0$", "Counts, below", "Counts, above", "Gain"]
        return [
            Question(
                "Draw the smallest upright rectangle around each class. Project the corners onto "
                "the axes, which gives four intercepts on each."
            ),
            Question(
                "Join each intercept on one axis to each on the other. For each line, count the "
                "rows of class 0 and of class 1 on either side, and find its gain.",
                form(header, numbered(self.work.tests)),
            ),
        ]

    def describe(self, test: Candidate) -> str:
        return between(*test.construction.point)

    def answers(self, winner: Candidate) -> dict[str, str]:
        first, second = winner.construction.rectangles
        return {
            "class 0's rectangle": corners_text(first),
            "class 1's rectangle": corners_text(second),
            "best line": self.describe(winner),
        }

    def slips(self, rows: Sample, winner: Candidate) -> list[str]:
        x, y = winner.construction.point
        return [f"If {between(y, x)} is called best, the axes were swapped."] if x != y else []

    def construction(self, winner: Candidate) -> list[Stroke]:
        return list(map(outline, winner.construction.rectangles))


def between(x: float, y: float) -> str:
    return f"the line from ({x:g}, 0) to (0, {y:g})"

"""LAC1, on rows that exactly one of its sixteen lines separates."""

from collections.abc import Iterator
from dataclasses import replace

from mdtree.algorithms.lac1 import LAC1
from mdtree.algorithms.plane import Plane
from mdtree.classroom.worksheets.kinds.kind import SCORE_THEM, Kind, Listed, Work, ask_one_of
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.maths.geometry import Point, Rectangle, bounding_rectangle, intercepts, line_between

BEST_LINE = "Which line has the highest gain? Write its test as $Y + a X ≤ c$."


class InterceptLines(Kind):
    name = "lac1"
    title = "A line between intercepts with LAC1"
    algorithm_class = LAC1
    work = Work(rows=10, tests=16)
    conventions = [
        "A test is a line from $(x_0, 0)$ to $(0, y_0)$. A row on the line counts as below it. "
        "Use a ruler, and settle a close call by arithmetic: a row is below if "
        "$y_0 X + x_0 Y ≤ x_0 y_0$.",
        "A line with every row on one side gains 0. The tree has just one test.",
    ]
    root_question = BEST_LINE

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[Listed]:
        plane, rectangles = Plane(rows, 0, 1), []
        text = "Draw the smallest upright rectangle around each class, and give its corners."
        paper.question("rectangles", 2, text)
        for label, group in zip(self.schema.classes, plane.two_classes(1)):
            paper.row(f"Class {label}")
            rectangles.append(ask_rectangle(paper, group.points))
        text = (
            "Project the corners onto the axes. Join each intercept on one axis to each on the "
            f"other, by rising x₀ and then y₀. {SCORE_THEM}"
        )
        paper.question("tests", 10, text)
        right = [test.construction.point for test in self.tests(rows)]
        unused = list(dict.fromkeys([*intercepts(*rectangles), *right]))
        for number in range(1, len(right) + 1):
            paper.row(f"Line {number}")
            x, y = ask_one_of(paper, "x₀, y₀", unused)
            line, swapped = plane.line(line_between(x, y)), plane.line(line_between(y, x))
            strict = replace(line, slack=-line.slack)
            yield line, {"a row on the line taken as above it": strict, "swapped axes": swapped}


def ask_rectangle(paper: Paper, points: list[Point]) -> Rectangle:
    """Ask for two corners of the rectangle around a class."""
    low, high = bounding_rectangle(points)
    return paper.ask("Lower left", [low], size=2), paper.ask("Upper right", [high], size=2)

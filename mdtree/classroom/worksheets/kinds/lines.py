"""The worksheets for LAC1 and LAC2, on rows that exactly one of their lines separates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import atan, cos, degrees, dist, radians, sin
from typing import Any, NamedTuple

from mdtree.algorithms.lac1 import LAC1
from mdtree.algorithms.lac2 import LAC2, PivotConstruction
from mdtree.algorithms.plane import Plane
from mdtree.classroom.worksheets.kinds.kind import SCORE_THEM, Kind, ListedTest, Work
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.maths import geometry
from mdtree.maths.geometry import Point, Rectangle
from mdtree.maths.pivot import inner_point, pivot, polar_angle, shift, six_angles
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Split

CLEAR_ANGLE = 3  # degrees between a line and any row that it was not drawn through
STEEPEST = 80  # degrees, beyond which "below" is hard to see
ANGLE_ROUNDING = 1.0  # degrees, which allows for a protractor
POINT_ROUNDING = 0.006  # as a share of the largest value, which allows one decimal on the grid


class ByAngles(NamedTuple):
    """LAC2's test as a student can apply it: by comparing the angles that they wrote."""

    pivot: Point
    line_angle: float
    row_angles: Mapping[Row, float]
    branch_count: int = 2

    def branch(self, row: Row) -> int:
        """Return 1 if a row is above the line: to its left, as we look along it to the right."""
        turn = radians(self.row_angles[row] - self.line_angle)
        return int(round(sin(turn) * cos(radians(self.line_angle)), 9) > 0)


class Lines(Kind):
    """A kind of worksheet whose tree is one line."""

    root_question = "Which line has the highest gain? Write its test as $Y + a X ≤ c$."

    def ask_about_root(self, paper: Paper, root: Candidate) -> Split:
        """Ask for the line's a and c. If either is wrong, go on with the line that they give.

        An upright line, whose b is 0, cannot be written in this form, so its blanks stay empty.
        """
        line: Any = root.split
        x = root.construction.pivot[0] if root.construction else 0  # c is found at this x
        a = paper.number("a", line.a if line.b else None, tolerance=0.05 + 0.02 * abs(line.a))
        also, tolerance = [line.c + (a - line.a) * x], 0.05 + 0.02 * abs(line.c)
        c = paper.number("c", line.c if line.b else None, tolerance=tolerance, also=also)
        is_wrong = line.b and any(b.typed and not b.is_earned for b in paper.blanks[-2:])
        return replace(line, a=a, c=c) if is_wrong else root.split


class InterceptLines(Lines):
    """LAC1, which tries sixteen lines."""

    name = "lac1"
    title = "A line between intercepts with LAC1"
    algorithm_class = LAC1
    work = Work(rows=10, tests=16)

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[ListedTest]:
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
        # A wrong corner can give fewer lines than the sheet has rows. The key's lines fill those.
        lines = list(dict.fromkeys([*geometry.intercepts(*rectangles), *right]))[: len(right)]
        for x, y in paper.ask_list("Line", "x₀, y₀", lines):
            yield ListedTest(plane.line(geometry.line_between(x, y)))

    def misreadings(self, split: Any, rows: Sample) -> dict[str, Split]:
        wrong = {"a row on the line taken as above it": replace(split, slack=-split.slack)}
        if split.a and split.b:  # the line lies along neither axis
            wrong["swapped axes"] = replace(split, a=1 / split.a, c=split.c / split.a)
        return wrong


class PivotLines(Lines):
    """LAC2, which tries six lines."""

    name = "lac2"
    title = "A line through a pivot with LAC2"
    algorithm_class = LAC2
    work = Work(rows=8, tests=6)

    def shortfalls(self, rows: Sample, tests: Sequence[Candidate]) -> Iterator[float]:
        """Yield how far the root is from meeting each of LAC2's own rules of fairness.

        A student rounds the pivot and the angles. These rules stop that from moving a row across a
        line, and they allow only the cases that the thesis describes.
        """
        drawn: PivotConstruction = tests[0].construction.through
        directions = list(map(polar_angle, shift(rows.rows, drawn.pivot)))
        # Neither rectangle is flat, and neither holds the other class's mean.
        yield sum(low == high for box in drawn.rectangles for low, high in zip(*box))
        yield sum(map(is_inside, drawn.means, drawn.rectangles[::-1]))
        # The pivot is not near a row, nor near the wrong pivot that is midway between the means.
        yield 1 - min(dist(row, drawn.pivot) for row in rows.rows)
        yield 0.3 - dist(drawn.pivot, pivot(*drawn.means))
        # No row is near 0°, where the angles start again, and no line is nearly level or upright.
        yield sum(min(angle, 360 - angle) < CLEAR_ANGLE for angle in directions)
        yield sum(not CLEAR_ANGLE <= angle_between(angle, 0) <= STEEPEST for angle in drawn.angles)
        # No line passes near a row, apart from the four that are drawn through one.
        yield sum(angle_between(a, b) < CLEAR_ANGLE for a in drawn.angles for b in directions) - 4

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[ListedTest]:
        plane = Plane(rows, 0, 1)
        centre = self.ask_pivot(paper, plane)
        offsets = shift(plane.snap(plane.known.points([0, 1]), to=centre), centre)
        angles = ask_angles(paper, rows.numbers, offsets)
        row_angles = dict(zip(rows.rows, angles))
        by_class = [[a for a, own in zip(angles, rows.labels) if own == label] for label in (0, 1)]
        text = (
            "For bisector 1, average the first class's least angle with the second's greatest. "
            "For bisector 2, average the other two extreme angles. Draw a line through the pivot "
            f"at each angle below. {SCORE_THEM}"
        )
        paper.question("tests", 10, text)
        ends = [f"Class {c}'s {end}" for c in self.schema.classes for end in ("least", "greatest")]
        for name, right in zip(["Bisector 1", "Bisector 2", *ends], six_angles(*by_class)):
            paper.row(name)
            angle = paper.number("Angle", right, tolerance=ANGLE_ROUNDING)
            by_angles = ByAngles(centre, angle, row_angles)
            nearest = min(map(polar_angle, offsets), key=lambda exact: angle_between(exact, angle))
            if name in ends and angle_between(nearest, angle) <= ANGLE_ROUNDING:
                angle = nearest  # however it was rounded, the line passes through that row
            yield ListedTest(plane.line(geometry.line_through(centre, angle)), by_angles)

    def ask_about_root(self, paper: Paper, root: Candidate) -> Split:
        """Go on with the angle as the student wrote it, since a steep line's a depends on it."""
        a, b, c = geometry.line_through(root.construction.pivot, root.construction.line_angle)
        line: Any = root.split
        return super().ask_about_root(paper, root._replace(split=replace(line, a=a, b=b, c=c)))

    def ask_pivot(self, paper: Paper, plane: Plane) -> Point:
        """Ask for the means, the rectangles, the inner points and the pivot."""
        text = (
            "Draw each class's mean, and the smallest upright rectangle around it. Its inner "
            "point is where the ray from its mean towards the other mean leaves its rectangle."
        )
        paper.question("inner points", 4, text)
        point = {"size": 2, "tolerance": POINT_ROUNDING * max(1, *plane.known.magnitudes.values())}
        labels, means, boxes, inner = [f"Class {c}" for c in self.schema.classes], [], [], []
        for label, group in zip(labels, plane.two_classes(1)):
            paper.row(label)
            means.append(paper.ask("Mean", [geometry.class_mean(*group)], **point))
            boxes.append(ask_rectangle(paper, group.points))
        for label, mean, other, box in zip(labels, means, means[::-1], boxes):
            paper.row(label)
            right = inner_point(mean, plane.snap([other], to=mean)[0], box)
            inner.append(paper.ask("Inner point", [right], **point))
        paper.question("pivot", 1, "The pivot lies midway between the inner points. Where is it?")
        wrong = {"midway between the means, in place of the inner points": pivot(*means)}
        x, y = paper.ask("Pivot", [pivot(*inner)], mistakes=wrong, **point)
        return x, y


def ask_angles(paper: Paper, numbers: list[int], offsets: Sequence[Point]) -> list[float]:
    """Ask for the angle of each row, which is at this offset from the pivot."""
    paper.question("angles", 3, "Find the angle at which each row is seen from the pivot.")
    angles = []
    for number, (x, y) in zip(numbers, offsets):
        wrong = {"an arctangent without its quadrant": degrees(atan(y / x))} if x else {}
        angles.append(paper.number(f"Row {number}", polar_angle((x, y)), wrong, ANGLE_ROUNDING))
    return angles


def ask_rectangle(paper: Paper, points: list[Point]) -> Rectangle:
    """Ask for two corners of the rectangle around a class."""
    low, high = geometry.bounding_rectangle(points)
    return paper.ask("Lower left", [low], size=2), paper.ask("Upper right", [high], size=2)


def is_inside(point: Point, rectangle: Rectangle) -> bool:
    """Tell whether a point lies in a rectangle or on its edge."""
    return all(low <= value <= high for value, low, high in zip(point, *rectangle))


def angle_between(first: float, second: float) -> float:
    """Return the angle between two lines, each of which runs both ways.

    >>> angle_between(10, 185), angle_between(170, 0)
    (5, 10)
    """
    return min((first - second) % 180, (second - first) % 180)

"""The worksheets for LAC1 and LAC2, on rows that exactly one of their lines separates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import atan, degrees, dist

from mdtree.algorithms.lac1 import LAC1
from mdtree.algorithms.lac2 import LAC2, PivotConstruction
from mdtree.algorithms.plane import Plane
from mdtree.classroom.worksheets.kinds.kind import SCORE_THEM, Kind, Listed, Work
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.maths import geometry
from mdtree.maths.geometry import Point, Rectangle
from mdtree.maths.pivot import inner_point, pivot, polar_angle, shift, six_angles
from mdtree.tree.candidates import Candidate

BEST_LINE = "Which line has the highest gain? Write its test as $Y + a X ≤ c$."
CLEAR = 3  # degrees between a line and any row that it was not drawn through
STEEPEST = 80  # degrees, beyond which "below" is hard to see
ANGLE_ROUNDING = 1.0  # degrees, which allows for a protractor
POINT_ROUNDING = 0.006  # as a share of the largest value, which allows one decimal on the grid


class InterceptLines(Kind):
    """LAC1, which tries sixteen lines."""

    name = "lac1"
    title = "A line between intercepts with LAC1"
    algorithm_class = LAC1
    work = Work(rows=10, tests=16)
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
        unused = list(dict.fromkeys([*geometry.intercepts(*rectangles), *right]))
        for number in range(1, len(right) + 1):
            paper.row(f"Line {number}")
            x, y = paper.one_of("x₀, y₀", unused)
            line = plane.line(geometry.line_between(x, y))
            swapped = plane.line(geometry.line_between(y, x))
            strict = replace(line, slack=-line.slack)
            yield line, {"a row on the line taken as above it": strict, "swapped axes": swapped}


class PivotLines(Kind):
    """LAC2, which tries six lines."""

    name = "lac2"
    title = "A line through a pivot with LAC2"
    algorithm_class = LAC2
    work = Work(rows=8, tests=6)
    root_question = BEST_LINE

    def shortfalls(self, rows: Sample, tests: Sequence[Candidate]) -> Iterator[float]:
        """Yield how far the root is from meeting each of LAC2's own rules of fairness.

        A student rounds the pivot and the angles. These rules stop that from moving a row across a
        line, and they allow only the cases that the thesis describes.
        """
        drawn: PivotConstruction = tests[0].construction.through
        directions = list(map(polar_angle, shift(rows.rows, drawn.pivot)))
        yield sum(low == high for box in drawn.rectangles for low, high in zip(*box))
        yield sum(map(is_inside, drawn.means, drawn.rectangles[::-1]))
        yield 1 - min(dist(row, drawn.pivot) for row in rows.rows)
        yield 0.3 - dist(drawn.pivot, pivot(*drawn.means))  # a usual mistake
        yield sum(min(angle, 360 - angle) < CLEAR for angle in directions)
        yield sum(not CLEAR <= angle_between(angle, 0) <= STEEPEST for angle in drawn.angles)
        yield sum(angle_between(a, b) < CLEAR for a in drawn.angles for b in directions) - 4

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[Listed]:
        plane = Plane(rows, 0, 1)
        centre = self.ask_pivot(paper, plane)
        offsets = shift(plane.snap(plane.points, to=centre), centre)
        paper.question("angles", 3, "Find the angle at which each row is seen from the pivot.")
        by_class: list[list[float]] = [[], []]
        for number, (x, y), label in zip(rows.numbers, offsets, rows.labels):
            wrong = {"an arctangent without its quadrant": degrees(atan(y / x))} if x else {}
            angle = paper.number(f"Row {number}", polar_angle((x, y)), wrong, ANGLE_ROUNDING)
            by_class[label].append(angle)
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
            nearest = min(map(polar_angle, offsets), key=lambda exact: abs(exact - angle))
            if name in ends and abs(nearest - angle) <= ANGLE_ROUNDING:
                angle = nearest  # however it was rounded, the line passes through that row
            yield plane.line(geometry.line_through(centre, angle)), {}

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

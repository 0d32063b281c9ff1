"""LAC2, on rows that exactly one of its six lines separates.

A student rounds the pivot and the angles. The rules here keep that from moving any row across any
line, and keep to the cases that the thesis describes.
"""

from collections.abc import Iterator, Sequence
from math import atan, degrees, dist

from mdtree.algorithms.lac2 import LAC2, PivotConstruction
from mdtree.classroom.worksheets.grid import Stroke, cross, outline
from mdtree.classroom.worksheets.kinds.kind import Kind, Question, Work, form, numbered
from mdtree.data.sample import Sample
from mdtree.maths.geometry import Point, Rectangle
from mdtree.maths.pivot import pivot, polar_angle, shift
from mdtree.tree.candidates import Candidate

ANGLES = ["Bisector 1", "Bisector 2"] + [
    f"Class {label}'s {end}" for label in "01" for end in ("least", "greatest")
]
CLEAR = 3  # degrees between a line and any row that it was not drawn through
STEEPEST = 80  # degrees, beyond which "below" is hard to see


class PivotLines(Kind):
    name = "lac2"
    title = "A line through a pivot with LAC2"
    algorithm = LAC2()
    work = Work(rows=8, tests=6)
    leeway = (
        f"{Kind.leeway}, 0.02 in a coordinate, 1° in an angle, and whatever those do to the "
        "line's equation"
    )

    def shortfalls(self, rows: Sample, tests: Sequence[Candidate]) -> Iterator[float]:
        fan: PivotConstruction = tests[0].construction.through
        directions = list(map(polar_angle, shift(rows.rows, fan.pivot)))
        yield sum(low == high for box in fan.rectangles for low, high in zip(*box))
        yield sum(map(is_inside, fan.means, fan.rectangles[::-1]))
        yield 1 - min(dist(row, fan.pivot) for row in rows.rows)
        yield 0.3 - dist(fan.pivot, pivot(*fan.means))  # a usual mistake
        yield sum(min(angle, 360 - angle) < CLEAR for angle in directions)
        yield sum(not CLEAR <= apart(angle, 0) <= STEEPEST for angle in fan.angles)
        yield sum(apart(a, b) < CLEAR for a in fan.angles for b in directions) - 4

    def conventions(self) -> list[str]:
        return [
            "Angles run anticlockwise from the X axis, from 0° up to 360°. You will need a "
            "calculator or a protractor. Give coordinates to two decimals, and angles to one.",
            "A row on a line counts as below it. Four of the six lines pass through a row. Settle "
            "any other close call by comparing the row's angle with the line's.",
        ]

    def questions(self) -> list[Question]:
        scores = ["$θ$", "Counts, below", "Counts, above", "$H_T(S)$", "Gain"]
        return [
            Question(
                "Draw each class's mean, and the smallest upright rectangle around it. Its inner "
                "point is where the ray from its mean towards the other mean leaves its rectangle.",
                form(["Class", "Mean", "Lower left", "Upper right", "Inner point"], "01"),
            ),
            Question(
                "The pivot lies midway between the inner points, at (______, ______). Find the "
                "angle at which each row is seen from it.",
                form(["Row", *numbered(self.work.rows)], ["Angle"]),
            ),
            Question(
                "For bisector 1, average class 0's least angle with class 1's greatest. For "
                "bisector 2, average the other two extreme angles. Draw a line through the "
                "pivot at each angle below, count the two classes on either side, and score it.",
                form(["Line", *scores], ANGLES),
            ),
        ]

    def describe(self, test: Candidate) -> str:
        fan, angle = test.construction
        return f"the line at {angle:.1f}° ({ANGLES[fan.angles.index(angle)].lower()})"

    def answers(self, winner: Candidate) -> dict[str, str]:
        fan: PivotConstruction = winner.construction.through
        return {
            "means": " and ".join(map(rough, fan.means)),
            "inner points": " and ".join(map(rough, fan.inner_points)),
            "pivot": rough(fan.pivot),
            "six angles": ", ".join(f"{angle:.1f}°" for angle in fan.angles),
            "best line": self.describe(winner),
        }

    def slips(self, rows: Sample, winner: Candidate) -> list[str]:
        fan: PivotConstruction = winner.construction.through
        offsets = shift(rows.rows, fan.pivot)
        x, y = leftmost = min(offsets)
        return [
            f"A pivot at {rough(pivot(*fan.means))} is midway between the means, and not between "
            "the inner points.",
            f"An angle of {degrees(atan(y / x)):.1f}° for row {offsets.index(leftmost) + 1}, and "
            f"not {polar_angle(leftmost):.1f}°, means an arctangent without its quadrant.",
        ]

    def construction(self, winner: Candidate) -> list[Stroke]:
        fan: PivotConstruction = winner.construction.through
        return [*map(outline, fan.rectangles), Stroke(fan.means), *cross(fan.pivot)]


def is_inside(point: Point, rectangle: Rectangle) -> bool:
    return all(low <= value <= high for value, low, high in zip(point, *rectangle))


def apart(first: float, second: float) -> float:
    """The angle between two lines, each of which runs both ways.

    >>> apart(10, 185), apart(170, 0)
    (5, 10)
    """
    return min((first - second) % 180, (second - first) % 180)


def rough(point: Point) -> str:
    return "({:.2f}, {:.2f})".format(*point)

"""LAC2: find a pivot between the two classes, and try lines through it. (Section 4.1)

LAC2 has a blind spot. It takes each class's least and greatest angle from the pivot as the edges of
that class (4.16). But the angles start again at 360 degrees, so for a class that lies across 0
degrees those two are not its edges. LAC2 may then miss a clear gap that it would find with the two
columns exchanged. We keep the thesis's rule; docs/thesis.md has an example.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mdtree.algorithms.pairs import PairAlgorithm, classes_to_separate
from mdtree.algorithms.plane import Plane, planes
from mdtree.data.sample import Sample
from mdtree.maths.geometry import Point, Rectangle, line_through
from mdtree.maths.pivot import (
    even_angles,
    inner_point,
    pivot,
    polar_angle,
    separation,
    shift,
    six_angles,
)
from mdtree.tree.candidates import Candidate, TieBreaks

GREATEST_DISTANCE = "of those that tie, it has the greatest distance between the classes"


class PivotConstruction(NamedTuple):
    """A pivot, the steps that led to it, and the angles to try there. (Tables 4.1 and 4.2)"""

    class_1: int
    means: list[Point]  # of class 0, then of class 1
    rectangles: list[Rectangle]  # in the same order
    inner_points: list[Point]  # in the same order
    distance: float  # between the inner points; it is negative if the classes overlap
    pivot: Point
    angles: list[float]


class PivotLine(NamedTuple):
    """How one line was drawn: through a pivot, at an angle in degrees."""

    through: PivotConstruction
    angle: float


@dataclass(frozen=True, kw_only=True)
class LAC2(PairAlgorithm):
    """The algorithm of Figure 4.10, which chooses the line that leaves the least entropy."""

    angle_step: float | None = None  # if given, try a line every so many degrees (4.7)

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """For every pair of attributes, find the pivot and try a line through it at each angle."""
        for plane in planes(sample):
            for class_1 in classes_to_separate(plane.known):
                construction = self.construct(plane, class_1)
                for angle in construction.angles:
                    # The line y = m·x + c through the pivot, with slope m = tan θ (4.8 and 4.9).
                    line = plane.line(line_through(construction.pivot, angle))
                    yield self.judge.try_split(line, sample, PivotLine(construction, angle))

    def construct(self, plane: Plane, class_1: int) -> PivotConstruction:
        """Find the pivot, which is (x₀, y₀) in Figure 4.10, and then the angles."""
        groups = plane.two_classes(class_1)

        # The pivot lies midway between the two classes.
        means = [group.mean() for group in groups]  # 4.4
        rectangles = [group.rectangle() for group in groups]  # 4.5
        inner_points = inner_points_of(plane, means, rectangles)
        centre = pivot(*inner_points)  # 4.6
        distance = separation(inner_points, means)  # 4.18

        # The angles are evenly spaced, or they come from the rows as seen from the pivot.
        if self.angle_step is not None:
            angles = even_angles(self.angle_step)  # 4.7
        else:
            angles_0, angles_1 = (angles_from(centre, group.points, plane) for group in groups)
            angles = six_angles(angles_0, angles_1)  # 4.13 and 4.16
        return PivotConstruction(class_1, means, rectangles, inner_points, distance, centre, angles)

    def tie_breaks(self) -> TieBreaks:
        """The rules for a tie, with Section 4.3's added: prefer the classes furthest apart."""
        return {**super().tie_breaks(), GREATEST_DISTANCE: distance_between_classes}


def inner_points_of(plane: Plane, means: list[Point], rectangles: list[Rectangle]) -> list[Point]:
    """The inner point of each class, which is on the side that faces the other class."""
    mean_0, mean_1 = plane.snap(means, to=means[0])
    inner_0 = inner_point(mean_0, mean_1, rectangles[0])
    inner_1 = inner_point(mean_1, mean_0, rectangles[1])
    return plane.snap([inner_0, inner_1], to=inner_0)


def angles_from(centre: Point, points: list[Point], plane: Plane) -> list[float]:
    """The angle at which each point is seen from the pivot."""
    offsets = shift(plane.snap(points, to=centre), centre)  # 4.14
    return [polar_angle(offset) for offset in offsets]  # 4.15


def distance_between_classes(candidate: Candidate) -> float:
    """The distance of 4.18 in the plane of a line. For any other kind of test it is 0."""
    drawn = candidate.construction
    return drawn.through.distance if isinstance(drawn, PivotLine) else 0.0

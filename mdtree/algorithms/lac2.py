"""LAC2: find a pivot between the classes, and turn a line about it. (Section 4.1)"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.limits import Workload
from mdtree.algorithms.pairs import contrasts, groups, line_workload, pair_chooser
from mdtree.algorithms.plane import Plane
from mdtree.data.sample import Sample
from mdtree.errors import require_number
from mdtree.maths.geometry import Point, Rectangle, bounding_rectangle, class_mean, line_through
from mdtree.maths.pivot import (
    even_angles,
    inner_point,
    interclass_distance,
    pivot,
    polar_angle,
    shift,
    six_angles,
)
from mdtree.tree.candidates import Candidate, Chooser

GREATEST_DISTANCE = "of those that tie, it has the greatest distance between the classes"


class Fan(NamedTuple):
    """A pivot, how it was found, and the angles to try there. (Tables 4.1 and 4.2)

    The first three lists each hold class 0's (all the other classes), then class 1's.
    """

    class_1: int
    means: list[Point]
    rectangles: list[Rectangle]
    inner_points: list[Point]
    distance: float
    pivot: Point
    angles: list[float]


class Spoke(NamedTuple):
    """How a line was drawn: at one of a fan's angles."""

    fan: Fan
    angle: float


@dataclass(frozen=True, kw_only=True)
class LAC2(Algorithm):
    """Figure 4.10. Try six angles taken from the rows, or one every `angle_step` degrees."""

    angle_step: float | None = None

    def chooser(self, training: Sample) -> Chooser:
        return pair_chooser(self.candidates, training, self.judge, {GREATEST_DISTANCE: distance})

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        for x, y in groups(sample):
            plane = Plane(sample, x, y)
            for class_1 in contrasts(plane.known):
                fan = self.fan(plane, class_1)
                for angle in fan.angles:
                    line = line_through(fan.pivot, angle)
                    yield plane.try_line(line, self.judge, Spoke(fan, angle))

    def fan(self, plane: Plane, class_1: int) -> Fan:
        """Step I finds the pivot, and step II the angles."""
        classes, noise = plane.two_classes(class_1), plane.noise
        means = [class_mean(points, weights) for points, weights in classes]
        rectangles = [bounding_rectangle(points) for points, _ in classes]
        inner = [inner_point(means[i], means[1 - i], rectangles[i], noise) for i in (0, 1)]
        centre = pivot(*inner)
        if self.angle_step is None:
            offsets = [shift(points, centre, noise) for points, _ in classes]
            angles = six_angles(*[list(map(polar_angle, points)) for points in offsets])
        else:
            angles = even_angles(self.angle_step)
        apart = interclass_distance(inner[0], inner[1], noise)
        return Fan(class_1, means, rectangles, inner, apart, centre, angles)

    def workload(self, training: Sample) -> Workload:
        if self.angle_step is None:
            return line_workload(training, 6)
        workload = line_workload(training, len(even_angles(self.angle_step)))
        return workload._replace(cure=f"{workload.cure}, or a larger angle_step")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.angle_step is not None:
            require_number("angle_step", self.angle_step, 0.1, 180)


def distance(candidate: Candidate) -> float:
    """Section 4.3's tie-break. Categories that tie have no distance to tell them apart."""
    spoke: Spoke | None = candidate.construction
    return spoke.fan.distance if spoke else 0.0

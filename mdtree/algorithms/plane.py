"""The rows at a node as points in the plane of two attributes, where LAC1 and LAC2 draw lines."""

from collections.abc import Iterator
from typing import NamedTuple

from mdtree.algorithms.pairs import attribute_pairs
from mdtree.data.sample import Sample
from mdtree.maths.geometry import Coefficients, Point, Rectangle, bounding_rectangle, class_mean
from mdtree.tree.splits import Line

RELATIVE_ERROR = 1e-12  # rounding error is below this share of an attribute's largest value


class Group(NamedTuple):
    """The points of one class, and the weight of each point."""

    points: list[Point]
    weights: list[float]

    def mean(self) -> Point:
        """The centre of the class, by equation 4.4."""
        return class_mean(self.points, self.weights)

    def rectangle(self) -> Rectangle:
        """The smallest upright rectangle around the class, by equation 4.5."""
        return bounding_rectangle(self.points)


class Plane:
    """The plane of the attributes x and y, with a point for each row that has both values."""

    def __init__(self, sample: Sample, x: int, y: int) -> None:
        self.x, self.y = x, y
        self.known = sample.known([x, y])
        x_size, y_size = sample.magnitudes[x], sample.magnitudes[y]
        self.rounding_error = RELATIVE_ERROR * x_size, RELATIVE_ERROR * y_size

    def two_classes(self, class_1: int) -> tuple[Group, Group]:
        """The thesis's class 0 and class 1. Every row that is not of `class_1` is in class 0."""
        group_0, group_1 = Group([], []), Group([], [])
        points = self.known.points([self.x, self.y])
        for point, label, weight in zip(points, self.known.labels, self.known.weights):
            group = group_1 if label == class_1 else group_0
            group.points.append(point)
            group.weights.append(weight)
        return group_0, group_1

    def snap(self, points: list[Point], to: Point) -> list[Point]:
        """The points, with each x or y that is within rounding error of `to`'s made equal to it.

        Without this, a row that is level with LAC2's pivot could get an angle of 0 degrees or of
        359.999, by chance.
        """
        (x0, y0), (x_error, y_error) = to, self.rounding_error
        return [
            (x0 if abs(x - x0) <= x_error else x, y0 if abs(y - y0) <= y_error else y)
            for x, y in points
        ]

    def line(self, coefficients: Coefficients) -> Line:
        """The test "a·x + b·y ≤ c" in this plane, with an allowance for rounding error."""
        a, b, c = coefficients
        return Line(self.x, self.y, a, b, c, self.slack(a, b))

    def slack(self, a: float, b: float) -> float:
        """The most that rounding error can change a·x + b·y for a point in this plane."""
        x_error, y_error = self.rounding_error
        return abs(a) * x_error + abs(b) * y_error


def planes(sample: Sample) -> Iterator[Plane]:
    """The plane of each pair of attributes, unless their values are too extreme to multiply."""
    for x, y in attribute_pairs(sample):
        if sample.can_raise(x, 2) and sample.can_raise(y, 2):
            yield Plane(sample, x, y)

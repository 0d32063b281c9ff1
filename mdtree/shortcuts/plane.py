"""A plane that does less work, for LAC1 and LAC2.

A class's mean and its range on one attribute are the same in every plane that has that attribute.
So we find them once for each attribute at a node, and not once for each pair.
"""

from bisect import bisect
from itertools import chain
from math import fsum
from operator import mul
from typing import Any, NamedTuple

from mdtree.algorithms.plane import Plane
from mdtree.maths.geometry import Point, Rectangle
from mdtree.shortcuts.sample import FastSample


def quicker(plane: Plane) -> Plane:
    """The same plane with its short cuts, unless a user's algorithm has its own plane or sample."""
    is_ours = type(plane) is Plane and isinstance(plane.known, FastSample)
    return FastPlane(plane) if is_ours else plane


class FastPlane(Plane):
    """A copy of a plane, which gives the same answers."""

    known: FastSample

    def __init__(self, plane: Plane) -> None:
        vars(self).update(vars(plane))

    def two_classes(self, class_1: int) -> Any:
        rows = self.known
        if ("groups", class_1) not in rows.remembered:
            others = [part for label, part in rows.by_class.items() if label != class_1]
            rows.remembered["groups", class_1] = (others, {}), ([rows.by_class[class_1]], {})
        return [FastGroup(self.x, self.y, *group) for group in rows.remembered["groups", class_1]]

    def snap(self, points: list[Point], to: Point) -> list[Point]:
        """Leave many points as they are, if no row is within rounding error of `to`."""
        if len(points) > 8 and not any(
            map(self.is_near, (self.x, self.y), to, self.rounding_error)
        ):
            return points
        return super().snap(points, to)

    def is_near(self, attribute: int, value: float, error: float) -> bool:
        """Does any row's value of an attribute come within twice this error of a value?"""
        values = self.known.values(attribute)
        return bisect(values, value - 2 * error) < bisect(values, value + 2 * error)


class FastGroup(NamedTuple):
    """A stand-in for a `Group`. It holds the rows of each of its classes, and not their points."""

    x: int
    y: int
    parts: list[FastSample]
    summaries: dict[int, tuple[float, float, float]]  # these are shared by all the planes

    @property
    def points(self) -> list[Point]:
        columns = [part.columns for part in self.parts]
        return list(chain(*[zip(each[self.x], each[self.y]) for each in columns]))

    def mean(self) -> Point:
        return self.summary(self.x)[0], self.summary(self.y)[0]

    def rectangle(self) -> Rectangle:
        (_, left, right), (_, low, high) = self.summary(self.x), self.summary(self.y)
        return (left, low), (right, high)

    def summary(self, attribute: int) -> tuple[float, float, float]:
        """The mean, the least value and the greatest value of an attribute."""
        if attribute not in self.summaries:
            values = list(chain(*[part.columns[attribute] for part in self.parts]))
            weights = list(chain(*[part.weights for part in self.parts]))
            mean = fsum(map(mul, weights, values)) / fsum(weights)
            self.summaries[attribute] = mean, min(values), max(values)
        return self.summaries[attribute]

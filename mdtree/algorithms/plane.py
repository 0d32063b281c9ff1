"""The rows at a node as points in the plane of two attributes, where LAC1 and LAC2 draw lines."""

from functools import cached_property
from typing import Any

from mdtree.data.sample import Sample, Tally
from mdtree.maths.geometry import Coefficients, Point, bounding_rectangle
from mdtree.tree.candidates import Candidate
from mdtree.tree.judge import Judge
from mdtree.tree.splits import Line

NOISE = 1e-12  # how much of a computed coordinate may be rounding error, beside the largest


class Plane:
    """The rows that have both values, as points (x, y)."""

    def __init__(self, sample: Sample, x: int, y: int) -> None:
        self.sample, self.x, self.y = sample, x, y
        self.known = sample.known([x, y])
        self.points: list[Point] = self.known.points([x, y])
        self.noise = NOISE * sample.magnitudes[x], NOISE * sample.magnitudes[y]
        self.nothing = (0.0,) * len(sample.counts)

    def two_classes(self, class_1: int) -> list[tuple[list[Point], list[float]]]:
        """The points and the weights of all the other classes, then of `class_1`."""
        points: tuple[list[Point], list[Point]] = [], []
        weights: tuple[list[float], list[float]] = [], []
        for point, label, weight in zip(self.points, self.known.labels, self.known.weights):
            side = 1 if label == class_1 else 0
            points[side].append(point)
            weights[side].append(weight)
        return list(zip(points, weights))

    def try_line(self, coefficients: Coefficients, judge: Judge, construction: Any) -> Candidate:
        """Score a line over all the classes, whichever of them it was drawn for."""
        a, b, c = coefficients
        line = Line(self.x, self.y, a, b, c, slack=abs(a) * self.noise[0] + abs(b) * self.noise[1])
        if self.known is not self.sample and 0 in (a, b):  # it can read rows that lack one value
            return judge.try_split(line, self.sample, construction)
        unknown = self.sample.weight - self.known.weight
        return judge.candidate(line, self.count_sides(line), unknown, construction)

    def count_sides(self, line: Line) -> tuple[Tally, ...]:
        """The class counts on each side. Most of LAC1's lines miss the points altogether."""
        match line.sides(self.corners):
            case [0, 0, 0, 0]:
                return self.known.counts, self.nothing
            case [1, 1, 1, 1]:
                return self.nothing, self.known.counts
        return self.known.tally(line.sides(self.points), 2)

    @cached_property
    def corners(self) -> list[Point]:
        """Of the rectangle around all the points."""
        (left, low), (right, high) = bounding_rectangle(self.points)
        return [(left, low), (left, high), (right, low), (right, high)]

"""The rows at a node as points in the plane of two attributes, where LAC1 and LAC2 draw lines."""

from typing import Any

from mdtree.data.sample import Sample
from mdtree.maths.geometry import Coefficients, Point
from mdtree.maths.matrix import dot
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

    def two_classes(self, class_1: int) -> list[tuple[list[Point], list[float]]]:
        """The points and the weights of all the other classes, then of `class_1`."""
        points: tuple[list[Point], list[Point]] = [], []
        weights: tuple[list[float], list[float]] = [], []
        for point, label, weight in zip(self.points, self.known.labels, self.known.weights):
            points[label == class_1].append(point)
            weights[label == class_1].append(weight)
        return list(zip(points, weights))

    def try_line(self, coefficients: Coefficients, judge: Judge, construction: Any) -> Candidate:
        """Score a line over all the classes, whichever of them it was drawn for."""
        a, b, c = coefficients
        line = Line(self.x, self.y, a, b, c, slack=dot([abs(a), abs(b)], self.noise))
        if self.known is not self.sample and 0 in (a, b):  # it can read rows that lack one value
            return judge.try_split(line, self.sample, construction)
        branches = self.known.tally(line.sides(self.points), 2)
        return judge.candidate(line, branches, self.sample.weight - self.known.weight, construction)

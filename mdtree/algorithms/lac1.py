"""LAC1: lines that join a point on the x axis to a point on the y axis. (Section 3.3)

When the values are positive, all these lines slope down and stay near the origin. So they miss
classes that lie far from the origin. LAC2 was designed to solve that problem.
"""

from collections.abc import Iterator
from math import isfinite
from typing import NamedTuple

from mdtree.algorithms.pairs import PairAlgorithm, classes_to_separate
from mdtree.algorithms.plane import Plane, planes
from mdtree.data.sample import Sample
from mdtree.maths.geometry import Point, Rectangle, intercepts, line_between
from mdtree.tree.candidates import Candidate


class Intercepts(NamedTuple):
    """The two intercepts of one line, and the rectangles that they came from. (Table 3.2)"""

    class_1: int
    rectangles: list[Rectangle]  # of class 0, then of class 1
    point: Point  # (x₀, y₀), for the line from (x₀, 0) to (0, y₀)


class LAC1(PairAlgorithm):
    """The algorithm of Figure 3.8, which chooses the line that leaves the least entropy."""

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """For every pair of attributes, try the line through every pair of intercepts."""
        for plane in planes(sample):
            for construction in self.intercept_points(plane):
                line = plane.line(line_between(*construction.point))
                if isfinite(line.a):  # the slope can overflow if x₀ is almost 0
                    yield self.judge.try_split(line, sample, construction)

    def intercept_points(self, plane: Plane) -> list[Intercepts]:
        """The set P of Figure 3.8: the pairs of intercepts in one plane, with the lowest first.

        Put a rectangle around each class, and project its corners onto the axes. Two rectangles
        give four intercepts on each axis, and so 16 lines.
        """
        found: dict[Point, Intercepts] = {}
        for class_1 in classes_to_separate(plane.known):
            rectangles = [group.rectangle() for group in plane.two_classes(class_1)]
            for point in intercepts(*rectangles):
                if point not in found:
                    found[point] = Intercepts(class_1, rectangles, point)
        return [found[point] for point in sorted(found)]

"""LAC1: lines from axis to axis, through the shadows of the classes' rectangles. (Section 3.3)

On positive data all these lines slope down and pass near the origin. They miss classes that lie
far from it, which is the flaw that LAC2 mends.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.limits import Workload
from mdtree.algorithms.pairs import contrasts, groups, line_workload, pair_chooser
from mdtree.algorithms.plane import Plane
from mdtree.data.sample import Sample
from mdtree.maths.geometry import Point, Rectangle, bounding_rectangle, intercepts, line_between
from mdtree.tree.candidates import Candidate, Chooser


class Intercepts(NamedTuple):
    """How a line was drawn. (Table 3.2)"""

    class_1: int
    rectangles: list[Rectangle]  # of the other classes, and of class 1
    point: Point  # where the line meets the x axis, and the y axis


@dataclass(frozen=True, kw_only=True)
class LAC1(Algorithm):
    """Figure 3.8. Try the 16 lines of each pair of attributes."""

    def chooser(self, training: Sample) -> Chooser:
        return pair_chooser(self.candidates, training, self.judge)

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        for x, y in groups(sample):
            plane = Plane(sample, x, y)
            for construction in constructions(plane):
                line = line_between(*construction.point)
                if isfinite(line[0]):
                    yield plane.try_line(line, self.judge, construction)

    def workload(self, training: Sample) -> Workload:
        return line_workload(training, 16)


def constructions(plane: Plane) -> list[Intercepts]:
    """Each pair of intercepts, once, with the lowest first."""
    found: dict[Point, Intercepts] = {}
    for class_1 in contrasts(plane.known):
        rectangles = [bounding_rectangle(points) for points, _ in plane.two_classes(class_1)]
        for point in intercepts(*rectangles):
            found.setdefault(point, Intercepts(class_1, rectangles, point))
    return [found[point] for point in sorted(found)]

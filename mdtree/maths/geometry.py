"""Points, rectangles and lines in the plane of two attributes. (Sections 3.3 and 4.1)

We call the two attributes x and y, where chapter 4 has a and b. Its line, y = m·x + c, cannot be
vertical, so we hold a line as (a, b, c), for a·x + b·y = c. That is (-m, 1, c) for the thesis's
lines, and (1, 0, c) for a vertical one.

The examples use Table 3.1.
"""

from collections.abc import Sequence
from math import cos, fsum, radians, sin

from mdtree.maths.ranking import TOLERANCE
from mdtree.maths.tag import equation

Point = tuple[float, float]
Rectangle = tuple[Point, Point]  # the lower left corner and the upper right
Coefficients = tuple[float, float, float]


@equation("4.4")
def class_mean(points: Sequence[Point], weights: Sequence[float]) -> Point:
    """The centre of a class: (Σ xᵢ / n, Σ yᵢ / n).

    A row counts by its weight, which is 1 unless an unknown value has divided it (2.17).

    >>> class_0 = [(1, 1), (1.5, 0.5), (0.5, 2.2), (0.5, 0.5), (1.5, 1.5), (1, 2)]
    >>> [round(value, 4) for value in class_mean(class_0, [1] * 6)]
    [1.0, 1.2833]
    """
    total = fsum(weights)
    return (
        fsum([weight * x for (x, _), weight in zip(points, weights)]) / total,
        fsum([weight * y for (_, y), weight in zip(points, weights)]) / total,
    )


@equation("4.5")
def bounding_rectangle(points: Sequence[Point]) -> Rectangle:
    """The smallest upright rectangle around a class: (min xᵢ, min yᵢ) to (max xᵢ, max yᵢ).

    LAC1 and LAC2 both start from the two classes' rectangles.

    >>> bounding_rectangle([(1, 1), (1.5, 0.5), (0.5, 2.2), (0.5, 0.5), (1.5, 1.5), (1, 2)])
    ((0.5, 0.5), (1.5, 2.2))
    """
    xs, ys = zip(*points)
    return (min(xs), min(ys)), (max(xs), max(ys))


def intercepts(first: Rectangle, second: Rectangle) -> list[Point]:
    """Every pair of an x intercept and a y intercept that two rectangles give. (Table 3.2)

    The intercepts are the rectangles' corners, projected onto the axes. We leave out (0, 0),
    because it does not give a line.

    >>> pairings = intercepts(((0.5, 0.5), (1.5, 2.2)), ((1, 2), (3.5, 4)))
    >>> len(pairings), pairings[0], pairings[-1]
    (16, (0.5, 0.5), (3.5, 4))
    """
    xs, ys = zip(*first, *second)
    return [(x, y) for x in sorted(set(xs)) for y in sorted(set(ys)) if x != 0 or y != 0]


def line_between(x_intercept: float, y_intercept: float) -> Coefficients:
    """The line through (x_intercept, 0) and (0, y_intercept).

    >>> [round(value, 3) for value in line_between(3.5, 4.0)]
    [1.143, 1.0, 4.0]
    """
    if x_intercept == 0:
        return 1.0, 0.0, 0.0
    return y_intercept / x_intercept, 1.0, y_intercept


@equation("4.8", "4.9")
def line_through(point: Point, angle: float) -> Coefficients:
    """The line through a point at θ degrees: y = m·x + c, with m = tan θ and c = y₀ - m·x₀.

    The result is (-m, 1, c), or (1, 0, x₀) if the line is vertical. Section 4.2.1's line is
    Y + 0.487 X = 2.75:

    >>> [round(value, 3) for value in line_through((1.48228, 2.02739), 154.025)]
    [0.487, 1.0, 2.75]
    """
    x, y = point
    run, rise = cos(radians(angle)), sin(radians(angle))
    if abs(run) < TOLERANCE:
        return 1.0, 0.0, x
    slope = rise / run if abs(rise) >= TOLERANCE else 0.0
    return 0.0 - slope, 1.0, y - slope * x


@equation("4.10")
def partition(points: Sequence[Point], line: Coefficients) -> list[int]:
    """The side of a line that each point is on: 0 if y - m·x ≤ c, and otherwise 1.

    A point exactly on the line is on side 0.

    >>> partition([(1, 1), (1, 3), (0, 2.75)], (0.4872, 1, 2.75))
    [0, 1, 0]
    """
    a, b, c = line
    return [0 if a * x + b * y <= c else 1 for x, y in points]


def quadrant(point: Point, corner: Point) -> int:
    """The quadrant that a point is in, when the two thresholds cross at `corner`.

    Quadrant 0 is (<, <), 1 is (<, ≥), 2 is (≥, <) and 3 is (≥, ≥).

    >>> [quadrant(point, (2, 3)) for point in [(1, 1), (1, 3), (3, 2), (2, 3)]]
    [0, 1, 2, 3]
    """
    right = 2 if point[0] >= corner[0] else 0
    above = 1 if point[1] >= corner[1] else 0
    return right + above

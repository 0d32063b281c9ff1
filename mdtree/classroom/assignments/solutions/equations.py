"""Five of the library's functions, without the parameters for row weights and rounding error."""

from collections.abc import Sequence
from math import dist

from mdtree.maths.geometry import Point, Rectangle


def class_mean(points: Sequence[Point]) -> Point:
    """Return the centre of a class: (Σ xᵢ / n, Σ yᵢ / n).

    >>> class_mean([(0, 0), (4, 8), (2, 1)])
    (2.0, 3.0)
    """
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def shift(points: Sequence[Point], origin: Point) -> list[Point]:
    """Return the points as seen from a new origin: (xᵢ - x₀, yᵢ - y₀).

    >>> shift([(1, 1), (1.5, 0.5)], (1.5, 2.0))
    [(-0.5, -1.0), (0.0, -1.5)]
    """
    return [(x - origin[0], y - origin[1]) for x, y in points]


def inner_point(mean: Point, other: Point, rectangle: Rectangle) -> Point:
    """Return where the ray from a class's mean towards the other mean leaves its rectangle.

    The ray goes on past the other mean, and may be level or upright. If the two means are the
    same, return that point.

    >>> inner_point((1, 1), (5, 3), ((0, 0), (2, 3)))
    (2.0, 1.5)
    """
    direction = other[0] - mean[0], other[1] - mean[1]
    sides = zip(mean, direction, *rectangle)
    reached = [((high if d > 0 else low) - start) / d for start, d, low, high in sides if d != 0]
    steps = min(reached, default=0.0)
    return mean[0] + steps * direction[0], mean[1] + steps * direction[1]


def interclass_distance(first: Point, second: Point) -> float:
    """Return the distance between two inner points: √((x⁰ - x¹)² + (y⁰ - y¹)²).

    >>> interclass_distance((1, 1), (4, 5))
    5.0
    """
    return dist(first, second)


def predicted_class(value: float) -> int:
    """Return the class that a fitted value is nearer to: 0 if v ≤ 0.5, and 1 if v > 0.5.

    >>> [predicted_class(value) for value in [1.2, 0.5, 0.06]]
    [1, 0, 0]
    """
    return int(value > 0.5)

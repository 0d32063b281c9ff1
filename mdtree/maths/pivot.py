"""LAC2's construction: a point between two classes, and the angles to try there. (Section 4.1)

The examples use Table 3.1, and give Tables 4.1 and 4.2.
"""

from collections.abc import Sequence
from math import atan2, ceil, degrees, dist

from mdtree.maths.geometry import Point, Rectangle
from mdtree.maths.matrix import dot, subtract
from mdtree.maths.tag import equation


@equation("4.14")
def shift(points: Sequence[Point], origin: Point) -> list[Point]:
    """The points as seen from a new origin: (xᵢ - x₀, yᵢ - y₀).

    >>> shift([(1, 1), (1.5, 0.5)], (1.5, 2.0))
    [(-0.5, -1.0), (0.0, -1.5)]
    """
    x0, y0 = origin
    return [(x - x0, y - y0) for x, y in points]


def inner_point(mean: Point, other: Point, rectangle: Rectangle) -> Point:
    """Where the ray from a class's mean towards the other mean leaves the class's rectangle.

    The thesis takes whichever crossing is nearer the other mean. That is the same point, except
    sometimes when the other mean is inside the rectangle, where it would face the wrong way.

    >>> point = inner_point((1, 7.7 / 6), (13 / 6, 18.5 / 6), ((0.5, 0.5), (1.5, 2.2)))
    >>> [round(value, 4) for value in point]
    [1.5, 2.0548]
    """
    direction = subtract(other, mean)
    lower_left, upper_right = rectangle
    steps_to_side = []  # how far along the ray we meet a vertical side, and a horizontal side
    for start, step, low, high in zip(mean, direction, lower_left, upper_right):  # x, and then y
        if step != 0:
            side = high if step > 0 else low
            steps_to_side.append((side - start) / step)
    steps = min(steps_to_side, default=0.0)
    return mean[0] + steps * direction[0], mean[1] + steps * direction[1]


@equation("4.6")
def pivot(first: Point, second: Point) -> Point:
    """The point midway between the two inner points: ((x⁰ + x¹) / 2, (y⁰ + y¹) / 2).

    Every line that LAC2 tries passes through it, so the lines go wherever the data goes.

    >>> [round(value, 3) for value in pivot((1.5, 2.0548), (1.4645, 2))]
    [1.482, 2.027]
    """
    return (first[0] + second[0]) / 2, (first[1] + second[1]) / 2


@equation("4.18")
def interclass_distance(first: Point, second: Point) -> float:
    """The distance between the two inner points: d(I⁰, I¹) = √((x⁰ - x¹)² + (y⁰ - y¹)²).

    >>> round(interclass_distance((1.5, 2.0548), (1.4645, 2)), 4)
    0.0653
    """
    return dist(first, second)


def separation(inner_points: Sequence[Point], means: Sequence[Point]) -> float:
    """The distance of 4.18, counted as negative if the two classes overlap. (Section 4.3)

    The classes overlap if each inner point has gone past the other. Then the step from one inner
    point to the other is in the opposite direction to the step from one mean to the other.

    >>> means = [(0, 0), (10, 0)]
    >>> separation([(4, 0), (6, 0)], means), separation([(6, 0), (4, 0)], means)
    (2.0, -2.0)
    """
    distance = interclass_distance(inner_points[0], inner_points[1])
    between_points = subtract(inner_points[1], inner_points[0])
    between_means = subtract(means[1], means[0])
    return -distance if dot(between_points, between_means) < 0 else distance


@equation("4.7")
def even_angles(step: float) -> list[float]:
    """The first approach, a line every Δθ degrees: θᵣ = r · Δθ.

    The thesis ends at 180 degrees. We leave that out, because it is the same line as 0 degrees.

    >>> even_angles(15)
    [0, 15, 30, 45, 60, 75, 90, 105, 120, 135, 150, 165]
    """
    return [r * step for r in range(ceil(180 / step))]


@equation("4.15")
def polar_angle(offset: Point) -> float:
    """The direction of a shifted point, from 0 up to 360 degrees: θ = tan⁻¹(y′ / x′).

    A plain arctangent confuses opposite directions; Table 4.2 needs the full turn. A point at
    the origin has angle 0.

    >>> round(polar_angle((1.5 - 1.4823, 1.5 - 2.0274)), 1)
    271.9
    """
    x, y = offset
    return (degrees(atan2(y, x)) + 360) % 360


@equation("4.16")
def bisectors(angles_0: Sequence[float], angles_1: Sequence[float]) -> tuple[float, float]:
    """Midway between the classes' extreme angles: (min θ⁰ + max θ¹) / 2, (min θ¹ + max θ⁰) / 2.

    Table 4.2's 84.5 and 334 are these, turned by 180 degrees: the same two lines.

    >>> [round(angle, 1) for angle in bisectors([170.03, 271.93], [36.12, 358.97])]
    [264.5, 154.0]
    """
    return (min(angles_0) + max(angles_1)) / 2, (min(angles_1) + max(angles_0)) / 2


@equation("4.13")
def six_angles(angles_0: Sequence[float], angles_1: Sequence[float]) -> list[float]:
    """The second approach, six lines: θ = {bisector 1, bisector 2, min θ⁰, max θ⁰, min θ¹, max θ¹}.

    The earlier angle wins a tie. The bisectors come first, because each of the other four lines
    passes through a training row.

    >>> six_angles([170, 225, 272], [36, 90, 359])
    [264.5, 154.0, 170, 272, 36, 359]
    """
    extremes = [min(angles_0), max(angles_0), min(angles_1), max(angles_1)]
    return [*bisectors(angles_0, angles_1), *extremes]

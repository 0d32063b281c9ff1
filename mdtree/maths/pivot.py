"""LAC2's construction: a point between two classes, and the angles to try there. (Section 4.1)

Some functions take `noise`: how much of an x and of a y may be mere rounding error. Without it, a
row level with the pivot could come out at 0 degrees or at 359.999, as chance has it.

The examples use Table 3.1, and give Tables 4.1 and 4.2.
"""

from collections.abc import Sequence
from math import atan2, ceil, degrees, hypot

from mdtree.maths.geometry import Point, Rectangle
from mdtree.maths.tag import equation


@equation("4.14")
def shift(points: Sequence[Point], origin: Point, noise: Point = (0, 0)) -> list[Point]:
    """The points as seen from a new origin: (xᵢ - x₀, yᵢ - y₀).

    An offset no larger than the noise is 0.

    >>> shift([(1, 1), (1.5, 0.5)], (1.5, 2.0))
    [(-0.5, -1.0), (0.0, -1.5)]
    """
    (x0, y0), (x_noise, y_noise) = origin, noise
    return [
        (x - x0 if abs(x - x0) > x_noise else 0.0, y - y0 if abs(y - y0) > y_noise else 0.0)
        for x, y in points
    ]


def inner_point(mean: Point, other: Point, rectangle: Rectangle, noise: Point = (0, 0)) -> Point:
    """Where the ray from a class's mean towards the other mean leaves the class's rectangle.

    The thesis takes whichever crossing is nearer the other mean. That is the same point, except
    sometimes when the other mean is inside the rectangle, where it would face the wrong way.

    >>> point = inner_point((1, 7.7 / 6), (13 / 6, 18.5 / 6), ((0.5, 0.5), (1.5, 2.2)))
    >>> [round(value, 4) for value in point]
    [1.5, 2.0548]
    """
    [direction] = shift([other], mean, noise)
    steps_to_wall = [
        ((high if step > 0 else low) - start) / step
        for start, step, low, high in zip(mean, direction, *rectangle)
        if step != 0
    ]
    steps = min(steps_to_wall, default=0.0)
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
def interclass_distance(first: Point, second: Point, noise: Point = (0, 0)) -> float:
    """The distance between the two inner points: d(I⁰, I¹) = √((x⁰ - x¹)² + (y⁰ - y¹)²).

    When pairs of attributes tie on gain, the greatest distance wins: it leaves the most room for
    rows that we have not seen.

    >>> round(interclass_distance((1.5, 2.0548), (1.4645, 2)), 4)
    0.0653
    """
    [offset] = shift([first], second, noise)
    return hypot(*offset)


@equation("4.7")
def even_angles(step: float) -> list[float]:
    """The first approach, a line every Δθ degrees: θᵣ = r · Δθ.

    The thesis ends at 180, but that is the line at 0 again.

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

    The earlier angle wins a tie. The bisectors come first, as the other four graze a row.

    >>> six_angles([170, 225, 272], [36, 90, 359])
    [264.5, 154.0, 170, 272, 36, 359]
    """
    extremes = [min(angles_0), max(angles_0), min(angles_1), max(angles_1)]
    return [*bisectors(angles_0, angles_1), *extremes]

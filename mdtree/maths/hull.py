"""A short cut for two classes: of all the cuts along an attribute, only a handful can be best.

Plot each cut as a point: how many rows of one class lie below it, against how many of the other.
Gain is a convex function of that point, and the greatest value of a convex function is always at a
corner of the points' convex hull. Even on pure noise, n cuts have only about log n corners.
"""

from collections.abc import Sequence

from mdtree.maths.geometry import Point


def outline(points: Sequence[Point]) -> list[int]:
    """The positions of the convex hull's corners, for points that run up and to the right.

    >>> outline([(0, 1), (1, 1), (1, 2), (2, 2), (2, 3), (5, 3), (5, 4)])
    [0, 1, 4, 5, 6]
    """
    first, *between, last = range(len(points))
    above = corners_beyond(points, first, last, between)
    below = corners_beyond(points, last, first, between)
    return sorted([first, *above, *below, last])


def corners_beyond(points: Sequence[Point], start: int, end: int, others: list[int]) -> list[int]:
    """The corners to the left of a chord. The furthest point is one, and makes two new chords."""
    (x0, y0), (x1, y1) = points[start], points[end]
    dx, dy = x1 - x0, y1 - y0
    chord = dx * y0 - dy * x0
    heights = {i: h for i in others if (h := dx * points[i][1] - dy * points[i][0]) > chord}
    if len(heights) < 2:
        return list(heights)
    furthest = max(heights, key=heights.__getitem__)
    near = [i for i in heights if (i < furthest) == (start < furthest) and i != furthest]
    far = [i for i in heights if (i < furthest) == (end < furthest) and i != furthest]
    return [
        *corners_beyond(points, start, furthest, near),
        furthest,
        *corners_beyond(points, furthest, end, far),
    ]

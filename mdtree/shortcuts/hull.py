"""A short cut for two classes: of all the cuts along an attribute, only a few can be the best.

Plot each cut as a point: x is the number of rows of one class below it, and y that of the other.
Gain is a convex function of that point, and the greatest value of a convex function is always at a
corner of the points' convex hull. Even on pure noise, n cuts have only about log n corners.
"""

from collections.abc import Sequence


def hull_corners(xs: Sequence[float], ys: Sequence[float]) -> list[int]:
    """The positions of the convex hull's corners, for points that run up and to the right.

    >>> hull_corners([0, 1, 1, 2, 2, 5, 5], [1, 1, 2, 2, 3, 3, 4])
    [0, 1, 4, 5, 6]
    """

    def corners_beyond(start: int, end: int, others: Sequence[int]) -> list[int]:
        """Return the corners that lie to the left of the chord from `start` to `end`.

        The point furthest from the chord is a corner. Joining it to the two ends gives two new
        chords, and we search beyond each in the same way.
        """
        dx, dy = xs[end] - xs[start], ys[end] - ys[start]
        chord = dx * ys[start] - dy * xs[start]
        heights = {i: height for i in others if (height := dx * ys[i] - dy * xs[i]) > chord}
        beyond = list(heights)
        if len(beyond) < 2:
            return beyond
        furthest = max(beyond, key=heights.__getitem__)
        place = beyond.index(furthest)
        before = corners_beyond(start, furthest, beyond[:place])
        return [*before, furthest, *corners_beyond(furthest, end, beyond[place + 1 :])]

    first, last = 0, len(xs) - 1
    above = corners_beyond(first, last, range(1, last))
    below = corners_beyond(last, first, range(last - 1, 0, -1))
    return sorted([first, *above, *below, last])

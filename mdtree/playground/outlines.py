"""The part of the plot in which a condition is true, as the outline of an SVG path.

Outlines are in a square of 1000 by 1000 units, with y downwards, and are filled by the even-odd
rule. The page finds a leaf's region by clipping to each outline on the way down from the root.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

EVERYWHERE = "M-20 -20H1020V1020H-20Z"  # a little more than the plot, so that its edge is hidden

GridPoint = tuple[int, int]
Edge = tuple[GridPoint, GridPoint]  # the end inside the outline, then the end outside it


def grid_lines(low: float, high: float, cells: int, extra: Sequence[float | None]) -> list[float]:
    """Return even steps from just below `low` to just above `high`, with some extra values."""
    even = [low + (high - low) * (1.04 * i / cells - 0.02) for i in range(cells + 1)]
    return sorted({*even, *(value for value in extra if value is not None and low < value < high)})


def contour(heights: Sequence[Sequence[float]], xs: Sequence[float], ys: Sequence[float]) -> str:
    """Return the outline of the part of a grid where the height is at most 0, by marching squares.

    We put a wall of infinite height around the grid, so that every outline is a closed loop.

    >>> contour([[-1, 3], [-1, 1]], [0, 100], [0, 100])
    'M50.0 100.0L25.0 0.0L0.0 0.0L0.0 0.0L0.0 100.0L0.0 100.0Z'
    """
    wall = [inf] * (len(xs) + 2)
    grid = [wall, *([inf, *row, inf] for row in heights), wall]
    xs, ys = [0, *xs, 0], [0, *ys, 0]

    def crossing(inner: GridPoint, outer: GridPoint) -> str:
        (i, j), (k, m) = inner, outer
        share = grid[j][i] / (grid[j][i] - grid[m][k])
        return f"{xs[i] + share * (xs[k] - xs[i]):.1f} {ys[j] + share * (ys[m] - ys[j]):.1f}"

    following, path = crossed_edges([[height <= 0 for height in row] for row in grid]), ""
    while following:
        loop = [following.popitem()[1]]
        while loop[-1] in following:
            loop.append(following.pop(loop[-1]))
        path += "M" + "L".join(crossing(*edge) for edge in loop) + "Z"
    return path


def crossed_edges(inside: Sequence[Sequence[bool]]) -> dict[Edge, Edge]:
    """Return, for each edge of the grid that an outline crosses, the edge that it crosses next."""
    following: dict[Edge, Edge] = {}
    for j, (low, high) in enumerate(pairwise(inside)):
        corners_inside = map(sum, zip(low, low[1:], high, high[1:]))
        for i in [i for i, count in enumerate(corners_inside) if 0 < count < 4]:
            corners = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)]
            sides = list(zip(corners, [*corners[1:], corners[0]]))
            entries = [(b, a) for a, b in sides if inside[b[1]][b[0]] > inside[a[1]][a[0]]]
            exits = [(a, b) for a, b in sides if inside[a[1]][a[0]] > inside[b[1]][b[0]]]
            following.update(zip(entries, exits))
    return following

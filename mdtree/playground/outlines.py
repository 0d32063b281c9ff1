"""The part of the plot in which a condition is true, as the outline of an SVG path.

Outlines are in a square of 1000 by 1000 units, with y downwards, and are filled by the even-odd
rule. The page finds a leaf's region by clipping to each outline on the way down from the root.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import inf, nextafter, prod
from statistics import median_low, mode

from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.tree.conditions import Comparison, Formula

EVERYWHERE = "M-20 -20H1020V1020H-20Z"  # a little more than the plot, so that its edge is hidden
CELLS = 40  # along each side of the grid on which a curve is traced
FEW_ROWS = 16

GridPoint = tuple[int, int]
Edge = tuple[GridPoint, GridPoint]  # the end inside the outline, then the end outside it


class View:
    """The plane of two attributes. `box` gives the least and greatest x, and then the same of y."""

    def __init__(self, training: Sample, x: str, y: str, box: Sequence[float]) -> None:
        self.training, self.box = training, box
        self.x, self.y = map(training.schema.names.index, (x, y))
        self.traced: dict[object, str] = {}

    @cached_property
    def fixed(self) -> dict[int, float | str]:
        """The value at which each other attribute is held: its median, or its commonest value."""
        return {
            attribute: (median_low if attribute in self.training.schema.numeric else mode)(known)
            for attribute, column in enumerate(self.training.columns)
            if attribute not in (self.x, self.y)
            if (known := [value for value in column if value is not None])
        }

    def outline(self, comparison: Comparison, rows: Sequence[Row] = ()) -> str:
        """Return the outline of a comparison, taking care that a few `rows` are on their side."""
        formula, sign, value, slack = comparison
        if not comparison.is_numeric:
            [[attribute]] = formula
            return EVERYWHERE * (self.fixed[attribute] in (value if sign == "in" else [value]))
        bound = nextafter(value, -inf) if sign in ("<", ">=") else value + slack
        if (key := (*formula.items(), bound)) not in self.traced:
            self.traced[key] = self.at_most(formula, bound, rows if len(rows) <= FEW_ROWS else ())
        return self.traced[key] + EVERYWHERE * (">" in sign)

    def at_most(self, formula: Formula, bound: float, rows: Sequence[Row]) -> str:
        """Return the outline of "formula <= bound". One grid cell is enough for a straight line."""
        left, right, bottom, top = self.box
        is_curve = max(map(len, formula), default=0) > 1
        cells, rows = (CELLS, rows) if is_curve else (1, ())
        xs = grid_lines(left, right, cells, [row[self.x] for row in rows])
        ys = grid_lines(bottom, top, cells, [row[self.y] for row in rows])
        across = [1000 * (x - left) / (right - left) for x in xs]
        down = [1000 * (top - y) / (top - bottom) for y in ys]
        return contour([self.heights(formula, bound, xs, y) for y in ys], across, down)

    def heights(self, formula: Formula, bound: float, xs: Sequence[float], y: float) -> list[float]:
        """Return "formula - bound" along one row of the grid, where only x varies."""
        of_power = [-bound] + [0.0] * max(map(len, formula), default=0)
        values = {**self.fixed, self.x: 1.0, self.y: y}
        for term, coefficient in formula.items():
            of_power[term.count(self.x)] += coefficient * prod(float(values[a]) for a in term)
        heights = [0.0] * len(xs)
        for coefficient in reversed(of_power):  # Horner's rule
            heights = [height * x + coefficient for height, x in zip(heights, xs)]
        return heights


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

"""The plane that the page plots, and how tests look in it."""

from collections.abc import Sequence
from math import inf, nextafter, prod
from statistics import median_low, mode
from typing import Any

from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.explanation.wording import list_text
from mdtree.playground.outlines import EVERYWHERE, contour, grid_lines
from mdtree.playground.tables import Json
from mdtree.show.conditions import comparisons_of
from mdtree.tree.conditions import Comparison, Formula
from mdtree.tree.splits import Quadrant, Split, Threshold

CELLS = 40  # along each side of the grid on which a curve is traced
FEW_ROWS = 16  # if a node has no more rows than this, the grid also passes through each of them


class View:
    """The plane of the attributes x and y. `box` gives the least and greatest x, and then of y.

    A table with fewer than two numeric attributes has no box, and then x and y are -1. Each other
    attribute is `fixed` at its median, or at its commonest value.
    """

    def __init__(self, training: Sample, settings: Json) -> None:
        schema = self.schema = training.schema
        self.box = settings["box"]
        self.x, self.y = (schema.names.index(settings[axis]) if self.box else -1 for axis in "xy")
        self.traced: dict[object, str] = {}  # the two branches of a test share one outline
        self.fixed: dict[int, Any] = {}
        for attribute, column in enumerate(training.columns):
            known = [value for value in column if value is not None]
            if known and attribute not in (self.x, self.y):
                self.fixed[attribute] = (median_low if attribute in schema.numeric else mode)(known)

    def slice_text(self) -> str:
        """Return the values at which the attributes outside the plane are fixed, in words."""
        fixed = [(self.schema.attributes[a], value) for a, value in self.fixed.items()]
        return list_text((f"{column.name} = {column.text(value)}" for column, value in fixed), 4)

    def branch_outlines(
        self, split: Split, branch: int, comparisons: list[Comparison], rows: Sequence[Row]
    ) -> list[str]:
        """Return the outlines whose overlap is the region of one branch of a test."""
        if not self.box:
            return []
        outlines = [self.outline(comparison, rows) for comparison in comparisons]
        return outlines or [self.region(split, branch)]

    def boundary(self, split: Split) -> Json:
        """Return a test's thresholds on x and y, or its outline. Off the plane it has neither."""
        if not self.box or not {*split.attributes} <= {self.x, self.y}:
            return {}
        if isinstance(split, Threshold):
            return {"x" if split.attribute == self.x else "y": split.value}
        if isinstance(split, Quadrant):
            return dict(zip("xy" if split.x == self.x else "yx", split.corner))
        branches = comparisons_of(split)
        return {"outline": self.outline(branches[0][0]) if branches else self.region(split, 0)}

    def region(self, split: Split, branch: int) -> str:
        """Return the outline of a branch of a learner's kind of test, which has no formula."""
        steps = grid_lines(0, 1000, 2 * CELLS, ())
        rows = [[self.row_at(across, down) for across in steps] for down in steps]
        heights = [[-1 if split.branch(row) == branch else 1 for row in line] for line in rows]
        return contour(heights, steps, steps)

    def row_at(self, across: float, down: float) -> Row:
        """Return the row that a place on the plot stands for. The units are those of an outline."""
        left, right, bottom, top = self.box
        x, y = left + (right - left) * across / 1000, top - (top - bottom) * down / 1000
        values = {**self.fixed, self.x: x, self.y: y}
        return tuple(map(values.get, range(len(self.schema.names))))

    def outline(self, comparison: Comparison, rows: Sequence[Row] = ()) -> str:
        """Return the outline of a comparison, with each of a few `rows` on its correct side."""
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
            of_power[term.count(self.x)] += coefficient * prod(values[a] for a in term)
        heights = [0.0] * len(xs)
        for coefficient in reversed(of_power):  # Horner's rule
            heights = [height * x + coefficient for height, x in zip(heights, xs)]
        return heights

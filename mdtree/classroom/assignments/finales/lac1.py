"""Grow LAC1's tree for Table 3.1 (Figure 3.7) with your functions."""

from collections.abc import Sequence

from mdtree.classroom.assignments.finales.shared import (
    Row,
    Split,
    branches,
    by_gain,
    grow,
    line_split,
    points_by_class,
    read_table,
)
from mdtree.maths.geometry import Point, bounding_rectangle, intercepts, line_between
from mdtree.maths.information import gain


def candidates(rows: Sequence[Row]) -> dict[Point, Split]:
    """A line for each pair of intercepts."""
    first, second = map(bounding_rectangle, points_by_class(rows))
    return {(x, y): line_split(rows, line_between(x, y)) for x, y in intercepts(first, second)}


def choose(rows: Sequence[Row]) -> Split:
    return by_gain(rows, list(candidates(rows).values()))


def main() -> None:
    rows = read_table("table-3.1.csv")
    print("x intercept   y intercept   gain")
    for (x, y), split in candidates(rows).items():
        print(f"{x:<14g}{y:<14g}{abs(gain(branches(rows, split))):.4f}")
    print()
    grow(rows, choose)

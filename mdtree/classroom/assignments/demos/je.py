"""Grow JE's tree for Table 3.1 with your search."""

from collections.abc import Sequence

from mdtree.classroom.assignments.demos.shared import (
    Record,
    Split,
    labels,
    points,
    print_tree,
    read_table,
)
from mdtree.classroom.assignments.solutions.searches import best_corner
from mdtree.maths.geometry import quadrant


def choose(rows: Sequence[Record]) -> Split:
    x, y = best_corner(points(rows), labels(rows))
    names = [f"X {on_x} {x:g} and Y {on_y} {y:g}" for on_x in ("<", ">=") for on_y in ("<", ">=")]
    return Split(names, [quadrant(point, (x, y)) for point in points(rows)])


def main() -> None:
    print_tree(read_table("table-3.1.csv"), choose)

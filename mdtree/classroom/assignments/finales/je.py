"""Grow JE's tree for Table 3.1 with your functions, by trying every pair of thresholds."""

from collections.abc import Sequence

from mdtree.classroom.assignments.finales.shared import (
    Row,
    Split,
    branches,
    by_gain,
    grow,
    points,
    read_table,
)
from mdtree.maths.geometry import Point, quadrant
from mdtree.maths.information import expected_information

SIDES = ["<", ">="]


def quadrant_split(rows: Sequence[Row], corner: Point) -> Split:
    x, y = corner
    names = [f"X {first} {x:g} and Y {second} {y:g}" for first in SIDES for second in SIDES]
    return Split(names, [quadrant(point, corner) for point in points(rows)])


def candidates(rows: Sequence[Row]) -> list[Split]:
    xs, ys = (sorted(set(values)) for values in zip(*points(rows)))
    return [quadrant_split(rows, (x, y)) for x in xs for y in ys]


def choose(rows: Sequence[Row]) -> Split:
    return by_gain(rows, candidates(rows))


def main() -> None:
    rows = read_table("table-3.1.csv")
    least = abs(expected_information(branches(rows, choose(rows))))
    print(
        f"Of {len(candidates(rows))} pairs of thresholds, the best has joint entropy {least:.4f}."
    )
    print()
    grow(rows, choose)

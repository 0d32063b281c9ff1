"""Grow LAC2's tree for Table 3.1 (Section 4.2.1) with your functions."""

from collections.abc import Sequence

from mdtree.classroom.assignments.finales.shared import (
    Row,
    Split,
    by_gain,
    grow,
    line_split,
    points_by_class,
    read_table,
)
from mdtree.maths.geometry import Point, bounding_rectangle, class_mean, line_through
from mdtree.maths.pivot import inner_point, pivot, polar_angle, shift, six_angles


def find_pivot(rows: Sequence[Row]) -> Point:
    """Step I."""
    groups = points_by_class(rows)
    means = [class_mean(group, [1] * len(group)) for group in groups]
    first, second = (
        inner_point(means[i], means[1 - i], bounding_rectangle(groups[i])) for i in (0, 1)
    )
    x, y = pivot(first, second)
    return x, y


def find_angles(rows: Sequence[Row], centre: Point) -> list[float]:
    """Step II."""
    first, second = (
        [polar_angle(p) for p in shift(group, centre)] for group in points_by_class(rows)
    )
    return six_angles(first, second)


def choose(rows: Sequence[Row]) -> Split:
    centre = find_pivot(rows)
    lines = [line_through(centre, angle) for angle in find_angles(rows, centre)]
    return by_gain(rows, [line_split(rows, line) for line in lines])


def main() -> None:
    rows = read_table("table-3.1.csv")
    x, y = find_pivot(rows)
    print(f"Pivot: ({x:.4f}, {y:.4f})")
    print("Angles:", ", ".join(f"{angle:.2f}" for angle in find_angles(rows, (x, y))))
    print()
    grow(rows, choose)

"""A grower small enough to go in each finale: two classes, and no unknown values."""

import csv
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mdtree.maths.geometry import Coefficients, Point, partition
from mdtree.maths.information import gain
from mdtree.maths.ranking import highest

Row = dict[str, Any]


class Split(NamedTuple):
    """A test: the name of each branch, and the number of the branch that each row takes."""

    names: list[str]
    sides: list[int]


def read_table(name: str) -> list[Row]:
    with open(Path(__file__).with_name(name), encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def classes(rows: Sequence[Row]) -> list[str]:
    return sorted({row["Class"] for row in rows})


def tally(rows: Sequence[Row], labels: Sequence[str]) -> list[int]:
    return [sum(row["Class"] == label for row in rows) for label in labels]


def divide(rows: Sequence[Row], split: Split) -> list[list[Row]]:
    """The rows that take each branch."""
    return [
        [row for row, side in zip(rows, split.sides) if side == branch]
        for branch in range(len(split.names))
    ]


def branches(rows: Sequence[Row], split: Split) -> list[list[int]]:
    """The class counts in each branch, which is all that the equations need to know of a test."""
    return [tally(part, classes(rows)) for part in divide(rows, split)]


def by_gain(rows: Sequence[Row], splits: Sequence[Split]) -> Split:
    """The first of the tests with the highest gain."""
    return highest(splits, lambda split: gain(branches(rows, split)))[0]


def grow(rows: Sequence[Row], choose: Callable[[Sequence[Row]], Split], depth: int = 0) -> None:
    """Choose a test, then do the same for each branch that still has a mixture of classes."""
    split = choose(rows)
    for name, part in zip(split.names, divide(rows, split)):
        if len(classes(part)) > 1 and len(part) < len(rows):
            print(f"{'|   ' * depth}{name}")
            grow(part, choose, depth + 1)
        else:
            print(f"{'|   ' * depth}{name}: {' or '.join(classes(part))} ({len(part)})")


def category_split(rows: Sequence[Row], attribute: str) -> Split:
    """A branch for each value."""
    values = list(dict.fromkeys(row[attribute] for row in rows))
    names = [f"{attribute} = {value}" for value in values]
    return Split(names, [values.index(row[attribute]) for row in rows])


def category_splits(rows: Sequence[Row]) -> list[Split]:
    return [category_split(rows, attribute) for attribute in rows[0] if attribute != "Class"]


def points(rows: Sequence[Row]) -> list[Point]:
    return [(float(row["X"]), float(row["Y"])) for row in rows]


def points_by_class(rows: Sequence[Row]) -> list[list[Point]]:
    return [points([row for row in rows if row["Class"] == label]) for label in classes(rows)]


def line_split(rows: Sequence[Row], line: Coefficients) -> Split:
    a, b, c = line
    left = f"Y {'-' if a < 0 else '+'} {abs(a):.4g} X" if b else "X"
    sides = list(partition(points(rows), line))
    return Split([f"{left} <= {c:.4g}", f"{left} > {c:.4g}"], sides)


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except NotImplementedError:
        sys.exit("A task is not written yet. To see which, run: python check.py")

"""A grower that is small enough to copy into each demo. It handles no unknown values."""

import csv
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from mdtree.classroom.assignments.solutions.searches import line_sides
from mdtree.maths.geometry import Coefficients, Point

Record = dict[str, str]  # a row of a table, by column


class Split(NamedTuple):
    """A test: the name of each branch, and the number of the branch that each row takes."""

    names: list[str]
    sides: list[int]


def read_table(name: str) -> list[Record]:
    with open(Path(__file__).with_name(name), encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def classes(rows: Sequence[Record]) -> list[str]:
    return sorted({row["Class"] for row in rows})


def divide(rows: Sequence[Record], split: Split) -> list[list[Record]]:
    """Return the rows that take each branch."""
    pairs = list(zip(rows, split.sides))
    return [[row for row, side in pairs if side == i] for i in range(len(split.names))]


def branches(rows: Sequence[Record], split: Split) -> list[list[int]]:
    """Return the class counts in each branch, which is all that the equations need of a test."""
    parts = [[row["Class"] for row in part] for part in divide(rows, split)]
    return [[part.count(label) for label in classes(rows)] for part in parts]


def print_tree(
    rows: Sequence[Record], choose: Callable[[Sequence[Record]], Split], depth: int = 0
) -> None:
    """Choose a test, then do the same for each branch that still has a mixture of classes."""
    split = choose(rows)
    for name, part in zip(split.names, divide(rows, split)):
        if len(classes(part)) > 1 and len(part) < len(rows):
            print(f"{'|   ' * depth}{name}")
            print_tree(part, choose, depth + 1)
        else:
            print(f"{'|   ' * depth}{name}: {' or '.join(classes(part))} ({len(part)})")


def category_splits(rows: Sequence[Record]) -> dict[str, Split]:
    """Return each attribute's test, which has a branch for each of its values."""
    splits = {}
    for attribute in list(rows[0])[:-1]:
        values = list(dict.fromkeys(row[attribute] for row in rows))
        names = [f"{attribute} = {value}" for value in values]
        splits[attribute] = Split(names, [values.index(row[attribute]) for row in rows])
    return splits


def points(rows: Sequence[Record]) -> list[Point]:
    return [(float(row["X"]), float(row["Y"])) for row in rows]


def labels(rows: Sequence[Record]) -> list[int]:
    return [int(row["Class"]) for row in rows]


def line_split(rows: Sequence[Record], line: Coefficients) -> Split:
    a, b, c = line
    left = f"Y {'-' if a < 0 else '+'} {abs(a):.4g} X" if b else "X"
    return Split([f"{left} <= {c:.4g}", f"{left} > {c:.4g}"], line_sides(points(rows), line))


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except NotImplementedError:
        sys.exit("A task is not written yet. To see which, run: python check.py")

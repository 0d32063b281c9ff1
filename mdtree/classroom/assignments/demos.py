"""The programs that end the ready-made sets. Each grows a tree with the student's own functions.

The function `NAME_demo`, with all that it needs from this file, is copied into the kit as
`grow_NAME.py`. There, whatever this file imports from mdtree comes from the student's file instead.
"""

import csv
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from mdtree.classroom.assignments.solutions.equations import predicted_class
from mdtree.classroom.assignments.solutions.learner import Tree, accuracy, grow, prune
from mdtree.classroom.assignments.solutions.searches import (
    CONIC,
    best_conic,
    best_corner,
    best_intercept_line,
    best_pivot_line,
    find_pivot,
    line_sides,
)
from mdtree.maths.gauss_newton import cost
from mdtree.maths.geometry import Coefficients, Point, quadrant
from mdtree.maths.impurity import entropy, gini, misclassification
from mdtree.maths.information import fractional_weights, gain, gain_ratio, split_information
from mdtree.maths.polynomial import design_matrix, polynomial
from mdtree.maths.ranking import highest, majority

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


def run(demo: Callable[[], None]) -> None:
    try:
        demo()
    except NotImplementedError:
        sys.exit("A task is not written yet. To see which, run: python check.py")


def entropy_demo() -> None:
    """Score golf's attributes by three of your measures, and grow its tree (Figure 2.3)."""
    rows = read_table("golf.csv")
    print(f"{'Gain by':<13}{'entropy':<9}{'Gini':<9}misclassification")
    for attribute, split in category_splits(rows).items():
        gains = [gain(branches(rows, split), each) for each in (entropy, gini, misclassification)]
        print(f"{attribute:<13}" + "   ".join(f"{abs(float(value)):.4f}" for value in gains))
    print()
    print_tree(
        rows, lambda at: max(category_splits(at).values(), key=lambda s: gain(branches(at, s)))
    )


def best_category(rows: Sequence[Record]) -> Split:
    splits = list(category_splits(rows).values())
    return highest(splits, lambda split: gain(branches(rows, split)))[0]


def compare(rows: Sequence[Record]) -> None:
    """Print each attribute's scores. Day gains all there is to gain, and yet is useless."""
    dated = [{"Day": str(day), **row} for day, row in enumerate(rows, 1)]
    print(f"{'Attribute':<13}{'gain':<9}{'split':<9}gain ratio")
    for attribute, split in category_splits(dated).items():
        counts = branches(dated, split)
        sizes = [sum(branch) for branch in counts]
        scores = [gain(counts), split_information(sizes), gain_ratio(gain(counts), sizes)]
        print(f"{attribute:<13}" + "   ".join(f"{score:.4f}" for score in scores))


def id3_demo() -> None:
    """Grow the golf tree (Figure 2.3) with your functions, and try ID3's two refinements."""
    rows = read_table("golf.csv")
    counts = [sum(row["Class"] == label for row in rows) for label in classes(rows)]
    print(f"With no test at all, the best answer is {classes(rows)[majority(counts)]}.\n")
    compare(rows)
    root = best_category(rows)
    pieces = fractional_weights(1, [sum(branch) for branch in branches(rows, root)])
    print("\nA row that the first test cannot read goes every way:")
    for name, piece in zip(root.names, pieces):
        print(f"{piece:.3f} to {name}")
    print()
    print_tree(rows, best_category)


def show(tree: Tree, names: list[str], depth: int = 0) -> None:
    """Print a tree, with a line for each branch."""
    for branch, child in sorted(tree.get("branches", {}).items()):
        attribute, threshold = tree["test"]
        condition = f"= {branch}" if threshold is None else f"{branch} {threshold:g}"
        answer = "" if "test" in child else f": {child['class']}"
        print(f"{'|   ' * depth}{names[attribute]} {condition}{answer}")
        show(child, names, depth + 1)


def tree_demo() -> None:
    """Grow and prune a tree for the penguins with your learner, and test it on new rows."""
    table = [row for row in read_table("penguins.csv") if not {"", "NA", "?"} & set(row.values())]
    rows = [[float(v) if v[0].isdigit() else v for v in row.values()] for row in table]
    growing, pruning, testing = rows[0::3], rows[1::3], rows[2::3]
    grown = grow(growing)
    for title, tree in ("Grown", grown), ("Pruned", prune(grown, pruning)):
        print(f"{title}: {accuracy(tree, growing):.1%} right on its {len(growing)} training rows,")
        print(f"and {accuracy(tree, testing):.1%} on {len(testing)} held-out rows.\n")
        show(tree, list(table[0]))
        print()


def corner_split(rows: Sequence[Record]) -> Split:
    x, y = best_corner(points(rows), labels(rows))
    names = [f"X {on_x} {x:g} and Y {on_y} {y:g}" for on_x in ("<", ">=") for on_y in ("<", ">=")]
    return Split(names, [quadrant(point, (x, y)) for point in points(rows)])


def je_demo() -> None:
    """Grow JE's tree for Table 3.1 with your search."""
    print_tree(read_table("table-3.1.csv"), corner_split)


def lac1_demo() -> None:
    """Grow LAC1's tree for Table 3.1 (Figure 3.7) with your search."""
    table = read_table("table-3.1.csv")
    print_tree(
        table, lambda rows: line_split(rows, best_intercept_line(points(rows), labels(rows)))
    )


def lac2_demo() -> None:
    """Grow LAC2's tree for Table 3.1 (Section 4.2.1) with your search."""
    table = read_table("table-3.1.csv")
    print("Pivot: ({:.4f}, {:.4f})\n".format(*find_pivot(points(table), labels(table))))
    print_tree(table, lambda rows: line_split(rows, best_pivot_line(points(rows), labels(rows))))


def conic_split(rows: Sequence[Record]) -> Split:
    scaled = [(x / 3.5, y / 4) for x, y in points(rows)]  # by each attribute's greatest value
    _, _, coefficients = best_conic(scaled, labels(rows))
    names = ["".join("xy"[variable] for variable in term) for term in CONIC]
    print("With x = X / 3.5 and y = Y / 4,")
    print("v =", " ".join(f"{c:+.4f} {name}" for c, name in zip(coefficients, names)).strip())
    print(f"Its cost is {cost(design_matrix(scaled, CONIC), coefficients, labels(rows)):.4f}.\n")
    sides = [predicted_class(polynomial(coefficients, CONIC, point)) for point in scaled]
    return Split(["v <= 0.5", "v > 0.5"], sides)


def nlac_demo() -> None:
    """Fit NLAC's curve to Table 3.1 with your search, and grow its tree."""
    print_tree(read_table("table-3.1.csv"), conic_split)

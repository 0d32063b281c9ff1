"""The programs that end the ready-made sets. Each grows a tree with the student's own functions.

The function `NAME_demo`, with all that it needs from this file, is copied into the kit as
`grow_NAME.py`. There, the functions that this file imports from mdtree come from the student's
file instead. The kit also gets each table that the demo names in a call of `read_table`.
"""

import csv
import sys
from collections.abc import Callable
from pathlib import Path

from mdtree.classroom.assignments.solutions.learner import Tree, accuracy, grow, prune
from mdtree.classroom.assignments.solutions.searches import (
    CONIC,
    best_conic,
    best_corner,
    best_intercept_line,
    best_pivot_line,
    find_pivot,
    line_sides,
    predicted_class,
)
from mdtree.maths.gauss_newton import cost
from mdtree.maths.geometry import Coefficients, Point, quadrant
from mdtree.maths.impurity import entropy, gini, misclassification
from mdtree.maths.information import fractional_weights, gain, gain_ratio, split_information
from mdtree.maths.polynomial import design_matrix, polynomial
from mdtree.maths.ranking import highest, majority

Table = list[dict[str, str]]  # each row holds its values by column
Split = dict[str, Table]  # the rows that take each branch of a test, by the branch's name


def read_table(name: str) -> Table:
    """Return the rows of a CSV file that is in the same folder as this program."""
    with open(Path(__file__).with_name(name), encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def classes(rows: Table) -> list[str]:
    """Return the classes that these rows have, in order."""
    return sorted({row["Class"] for row in rows})


def count_classes(rows: Table, split: Split) -> list[list[int]]:
    """Return the class counts in each branch, which is all that the equations need of a test."""
    parts = [[row["Class"] for row in part] for part in split.values()]
    return [[part.count(label) for label in classes(rows)] for part in parts]


def print_tree(rows: Table, choose: Callable[[Table], Split], depth: int = 0) -> None:
    """Choose a test, then do the same for each branch that still has a mixture of classes."""
    for name, part in choose(rows).items():
        if len(classes(part)) > 1 and len(part) < len(rows):
            print(f"{'|   ' * depth}{name}")
            print_tree(part, choose, depth + 1)
        else:
            print(f"{'|   ' * depth}{name}: {' or '.join(classes(part))} ({len(part)})")


def category_splits(rows: Table) -> dict[str, Split]:
    """Return each attribute's test, which has a branch for each of its values."""
    splits: dict[str, Split] = {attribute: {} for attribute in rows[0] if attribute != "Class"}
    for attribute, split in splits.items():
        for row in rows:
            split.setdefault(f"{attribute} = {row[attribute]}", []).append(row)
    return splits


def entropy_demo() -> None:
    """Score golf's attributes by three of your measures, and grow its tree (Figure 2.3)."""

    def choose(rows: Table) -> Split:
        return max(category_splits(rows).values(), key=lambda s: gain(count_classes(rows, s)))

    golf = read_table("golf.csv")
    print("Gain by      entropy  Gini     misclassification")
    for attribute, split in category_splits(golf).items():
        gains = [gain(count_classes(golf, split), f) for f in (entropy, gini, misclassification)]
        print(f"{attribute:<13}" + "   ".join(f"{abs(float(value)):.4f}" for value in gains))
    print()
    print_tree(golf, choose)


def id3_demo() -> None:
    """Grow the golf tree (Figure 2.3) with your functions, and try ID3's two refinements."""

    def choose(rows: Table) -> Split:
        splits = list(category_splits(rows).values())
        return highest(splits, lambda split: gain(count_classes(rows, split)))[0]

    golf = read_table("golf.csv")
    [counts] = count_classes(golf, {"all": golf})
    print(f"With no test at all, the best answer is {classes(golf)[majority(counts)]}.\n")
    # The day's number has the highest gain that is possible, and yet it predicts nothing.
    dated = [{"Day": str(day), **row} for day, row in enumerate(golf, 1)]
    print("Attribute    gain     split    gain ratio")
    for attribute, split in category_splits(dated).items():
        gained, sizes = gain(count_classes(dated, split)), [len(part) for part in split.values()]
        scores = [gained, split_information(sizes), gain_ratio(gained, sizes)]
        print(f"{attribute:<13}" + "   ".join(f"{score:.4f}" for score in scores))
    root = choose(golf)
    print("\nA row that the first test cannot read goes every way:")
    for name, piece in zip(root, fractional_weights(1, [len(part) for part in root.values()])):
        print(f"{piece:.3f} to {name}")
    print()
    print_tree(golf, choose)


def print_branches(tree: Tree, names: list[str], depth: int = 0) -> None:
    """Print a tree that `grow` returned, with a line for each branch."""
    for branch, child in sorted(tree.get("branches", {}).items()):
        attribute, threshold = tree["test"]
        condition = f"= {branch}" if threshold is None else f"{branch} {threshold:g}"
        answer = "" if "test" in child else f": {child['class']}"
        print(f"{'|   ' * depth}{names[attribute]} {condition}{answer}")
        print_branches(child, names, depth + 1)


def tree_demo() -> None:
    """Grow and prune a tree for the penguins with your learner, and test it on new rows."""
    table = [row for row in read_table("penguins.csv") if not {"", "NA", "?"} & set(row.values())]
    rows = [[float(v) if v[0].isdigit() else v for v in row.values()] for row in table]
    growing, pruning, testing = rows[0::3], rows[1::3], rows[2::3]
    species = sorted({row[-1] for row in rows}, key=str)
    for row in growing[::10]:
        row[-1] = species[(species.index(row[-1]) + 1) % len(species)]
    print("We give every tenth training row a wrong class, as careless records would.\n")
    grown = grow(growing)
    for title, tree in ("Grown", grown), ("Pruned", prune(grown, pruning)):
        print(f"{title}: {accuracy(tree, growing):.1%} right on its {len(growing)} training rows,")
        print(f"and {accuracy(tree, testing):.1%} on {len(testing)} held-out rows.\n")
        print_branches(tree, list(table[0]))
        print()


def points(rows: Table) -> list[Point]:
    return [(float(row["X"]), float(row["Y"])) for row in rows]


def labels(rows: Table) -> list[int]:
    return [int(row["Class"]) for row in rows]


def divide(rows: Table, sides: list[int], names: list[str]) -> Split:
    """Divide the rows, given the number of each row's branch and the name of each branch."""
    pairs = list(zip(rows, sides))
    return {name: [row for row, side in pairs if side == i] for i, name in enumerate(names)}


def corner_split(rows: Table) -> Split:
    """Divide the rows into the four quadrants of the best corner."""
    x, y = best_corner(points(rows), labels(rows))
    names = [f"X {on_x} {x:g} and Y {on_y} {y:g}" for on_x in ("<", ">=") for on_y in ("<", ">=")]
    return divide(rows, [quadrant(point, (x, y)) for point in points(rows)], names)


def je_demo() -> None:
    """Grow JE's tree for Table 3.1 with your search."""
    print_tree(read_table("table-3.1.csv"), corner_split)


def line_split(rows: Table, search: Callable[[list[Point], list[int]], Coefficients]) -> Split:
    """Divide the rows by the line that a search finds."""
    a, b, c = line = search(points(rows), labels(rows))
    left = f"Y {'-' if a < 0 else '+'} {abs(a):.4g} X" if b else "X"
    return divide(rows, line_sides(points(rows), line), [f"{left} <= {c:.4g}", f"{left} > {c:.4g}"])


def lac1_demo() -> None:
    """Grow LAC1's tree for Table 3.1 (Figure 3.7) with your search."""
    print_tree(read_table("table-3.1.csv"), lambda rows: line_split(rows, best_intercept_line))


def lac2_demo() -> None:
    """Grow LAC2's tree for Table 3.1 (Section 4.2.1) with your search."""
    table = read_table("table-3.1.csv")
    print("Pivot: ({:.4f}, {:.4f})\n".format(*find_pivot(points(table), labels(table))))
    print_tree(table, lambda rows: line_split(rows, best_pivot_line))


def conic_split(rows: Table) -> Split:
    """Print the best conic, and divide the rows by it."""
    scaled = [(x / 3.5, y / 4) for x, y in points(rows)]  # by each attribute's greatest value
    _, _, coefficients = best_conic(scaled, labels(rows))
    names = ["".join("xy"[variable] for variable in term) for term in CONIC]
    print("With x = X / 3.5 and y = Y / 4,")
    print("v =", " ".join(f"{c:+.4f} {name}" for c, name in zip(coefficients, names)).strip())
    print(f"Its cost is {cost(design_matrix(scaled, CONIC), coefficients, labels(rows)):.4f}.\n")
    sides = [predicted_class(polynomial(coefficients, CONIC, point)) for point in scaled]
    return divide(rows, sides, ["v <= 0.5", "v > 0.5"])


def nlac_demo() -> None:
    """Fit NLAC's curve to Table 3.1 with your search, and grow its tree."""
    print_tree(read_table("table-3.1.csv"), conic_split)


def run(demo: Callable[[], None]) -> None:
    """Run a demo, or say that it needs a task which is not finished."""
    try:
        demo()
    except NotImplementedError:
        sys.exit("A task is not written yet. To see which, run check.py")

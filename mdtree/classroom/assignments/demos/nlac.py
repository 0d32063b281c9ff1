"""Fit NLAC's curve to Table 3.1 with your search, and grow its tree."""

from collections.abc import Sequence

from mdtree.classroom.assignments.demos.shared import (
    Record,
    Split,
    labels,
    points,
    print_tree,
    read_table,
)
from mdtree.classroom.assignments.solutions.equations import predicted_class
from mdtree.classroom.assignments.solutions.searches import CONIC, best_conic
from mdtree.maths.gauss_newton import cost
from mdtree.maths.polynomial import design_matrix, polynomial


def choose(rows: Sequence[Record]) -> Split:
    scaled = [(x / 3.5, y / 4) for x, y in points(rows)]  # by each attribute's greatest value
    _, _, coefficients = best_conic(scaled, labels(rows))
    names = ["".join("xy"[variable] for variable in term) for term in CONIC]
    print("With x = X / 3.5 and y = Y / 4,")
    print("v =", " ".join(f"{c:+.4f} {name}" for c, name in zip(coefficients, names)).strip())
    print(f"Its cost is {cost(design_matrix(scaled, CONIC), coefficients, labels(rows)):.4f}.\n")
    sides = [predicted_class(polynomial(coefficients, CONIC, point)) for point in scaled]
    return Split(["v <= 0.5", "v > 0.5"], sides)


def main() -> None:
    print_tree(read_table("table-3.1.csv"), choose)

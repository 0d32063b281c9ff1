"""Score the golf table's attributes by three of your measures, and grow its tree (Figure 2.3)."""

from collections.abc import Sequence

from mdtree.classroom.assignments.finales.shared import (
    Row,
    Split,
    branches,
    category_split,
    category_splits,
    grow,
    read_table,
)
from mdtree.maths.impurity import entropy, gini, misclassification
from mdtree.maths.information import gain


def choose(rows: Sequence[Row]) -> Split:
    return max(category_splits(rows), key=lambda split: gain(branches(rows, split)))


def main() -> None:
    rows = read_table("golf.csv")
    print(f"{'Gain by':<13}{'entropy':<9}{'Gini':<9}misclassification")
    for attribute in list(rows[0])[:-1]:
        counts = branches(rows, category_split(rows, attribute))
        gains = [abs(gain(counts, impurity)) for impurity in (entropy, gini, misclassification)]
        print(f"{attribute:<13}" + "   ".join(f"{float(value):.4f}" for value in gains))
    print()
    grow(rows, choose)

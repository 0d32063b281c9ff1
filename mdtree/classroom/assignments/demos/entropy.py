"""Score the golf table's attributes by three of your measures, and grow its tree (Figure 2.3)."""

from collections.abc import Sequence

from mdtree.classroom.assignments.demos.shared import (
    Record,
    Split,
    branches,
    category_splits,
    print_tree,
    read_table,
)
from mdtree.maths.impurity import entropy, gini, misclassification
from mdtree.maths.information import gain


def choose(rows: Sequence[Record]) -> Split:
    return max(category_splits(rows).values(), key=lambda split: gain(branches(rows, split)))


def main() -> None:
    rows = read_table("golf.csv")
    print(f"{'Gain by':<13}{'entropy':<9}{'Gini':<9}misclassification")
    for attribute, split in category_splits(rows).items():
        gains = [gain(branches(rows, split), each) for each in (entropy, gini, misclassification)]
        print(f"{attribute:<13}" + "   ".join(f"{abs(float(value)):.4f}" for value in gains))
    print()
    print_tree(rows, choose)

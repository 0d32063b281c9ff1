"""Grow the golf tree (Figure 2.3) with your functions, after a look at ID3's two refinements."""

from collections.abc import Sequence

from mdtree.classroom.assignments.demos.shared import (
    Record,
    Split,
    branches,
    category_splits,
    classes,
    print_tree,
    read_table,
)
from mdtree.maths.information import fractional_weights, gain, gain_ratio, split_information
from mdtree.maths.ranking import highest, majority


def choose(rows: Sequence[Record]) -> Split:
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


def main() -> None:
    rows = read_table("golf.csv")
    counts = [sum(row["Class"] == label for row in rows) for label in classes(rows)]
    print(f"With no test at all, the best answer is {classes(rows)[majority(counts)]}.\n")
    compare(rows)
    root = choose(rows)
    pieces = fractional_weights(1, [sum(branch) for branch in branches(rows, root)])
    print("\nA row that the first test cannot read goes every way:")
    for name, piece in zip(root.names, pieces):
        print(f"{piece:.3f} to {name}")
    print()
    print_tree(rows, choose)

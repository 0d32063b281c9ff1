"""Grow the golf tree (Figure 2.3) with your functions, after a look at ID3's two refinements."""

from collections.abc import Sequence

from mdtree.classroom.assignments.finales.shared import (
    Row,
    Split,
    branches,
    by_gain,
    category_split,
    category_splits,
    classes,
    grow,
    read_table,
    tally,
)
from mdtree.maths.information import fractional_weights, gain, gain_ratio, split_information
from mdtree.maths.ranking import majority


def choose(rows: Sequence[Row]) -> Split:
    return by_gain(rows, category_splits(rows))


def compare(rows: Sequence[Row]) -> None:
    """Day gives each row a branch of its own. It gains all there is to gain, and is useless."""
    dated = [{"Day": day, **row} for day, row in enumerate(rows, 1)]
    print(f"{'Attribute':<13}{'gain':<9}{'split':<9}gain ratio")
    for attribute in list(dated[0])[:-1]:
        counts = branches(dated, category_split(dated, attribute))
        sizes = [sum(branch) for branch in counts]
        scores = [gain(counts), split_information(sizes), gain_ratio(gain(counts), sizes)]
        print(f"{attribute:<13}" + "   ".join(f"{score:.4f}" for score in scores))


def main() -> None:
    rows = read_table("golf.csv")
    labels = classes(rows)
    print(f"With no test at all, the best answer is {labels[majority(tally(rows, labels))]}.\n")
    compare(rows)
    root = choose(rows)
    pieces = fractional_weights(1, [sum(branch) for branch in branches(rows, root)])
    print("\nA row that the first test cannot read goes every way:")
    for name, piece in zip(root.names, pieces):
        print(f"{piece:.3f} to {name}")
    print()
    grow(rows, choose)

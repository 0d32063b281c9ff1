"""Grow LAC1's tree for Table 3.1 (Figure 3.7) with your search."""

from mdtree.classroom.assignments.demos.shared import (
    labels,
    line_split,
    points,
    print_tree,
    read_table,
)
from mdtree.classroom.assignments.solutions.searches import best_intercept_line


def main() -> None:
    table = read_table("table-3.1.csv")
    print_tree(
        table, lambda rows: line_split(rows, best_intercept_line(points(rows), labels(rows)))
    )

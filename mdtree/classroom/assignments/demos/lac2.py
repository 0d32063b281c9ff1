"""Grow LAC2's tree for Table 3.1 (Section 4.2.1) with your search."""

from mdtree.classroom.assignments.demos.shared import (
    labels,
    line_split,
    points,
    print_tree,
    read_table,
)
from mdtree.classroom.assignments.solutions.searches import best_pivot_line, find_pivot


def main() -> None:
    table = read_table("table-3.1.csv")
    print("Pivot: ({:.4f}, {:.4f})\n".format(*find_pivot(points(table), labels(table))))
    print_tree(table, lambda rows: line_split(rows, best_pivot_line(points(rows), labels(rows))))

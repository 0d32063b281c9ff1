"""Grow and prune a tree for the Palmer penguins with your learner, and test it on new rows."""

from mdtree.classroom.assignments.demos.shared import read_table
from mdtree.classroom.assignments.solutions.learner import Tree, accuracy, grow, prune


def show(tree: Tree, names: list[str], depth: int = 0) -> None:
    """Print a tree, with a line for each branch."""
    for branch, child in sorted(tree.get("branches", {}).items()):
        attribute, threshold = tree["test"]
        condition = f"= {branch}" if threshold is None else f"{branch} {threshold:g}"
        answer = "" if "test" in child else f": {child['class']}"
        print(f"{'|   ' * depth}{names[attribute]} {condition}{answer}")
        show(child, names, depth + 1)


def main() -> None:
    table = [row for row in read_table("penguins.csv") if not {"", "NA", "?"} & set(row.values())]
    rows = [[float(v) if v[0].isdigit() else v for v in row.values()] for row in table]
    growing, pruning, testing = rows[0::3], rows[1::3], rows[2::3]
    grown = grow(growing)
    for title, tree in ("Grown", grown), ("Pruned", prune(grown, pruning)):
        print(f"{title}: {accuracy(tree, growing):.1%} right on its {len(growing)} training rows,")
        print(f"and {accuracy(tree, testing):.1%} on {len(testing)} held-out rows.\n")
        show(tree, list(table[0]))
        print()

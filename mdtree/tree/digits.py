"""Printing each test with few digits, but never so few that it sorts a row wrongly."""

from dataclasses import replace

from mdtree.data.sample import Sample
from mdtree.tree.nodes import Leaf, Node


def settle_digits(node: Node, sample: Sample) -> Node:
    """Give each decision the first rounding of its test that sends every row the same way.

    So a student can check the printed tree against the training rows. Prediction still uses the
    exact tests.
    """
    if isinstance(node, Leaf):
        return node
    exact = [node.split.branch(row) for row in sample.rows]
    faithful = (
        rounded
        for rounded in node.split.roundings()
        if rounded == node.split or list(map(rounded.branch, sample.rows)) == exact
    )
    shortest = next(faithful, node.split)
    parts = sample.divide(exact, node.split.branch_count, node.sizes)
    children = tuple(map(settle_digits, node.children, parts))
    return replace(node, children=children, rounded=None if shortest == node.split else shortest)

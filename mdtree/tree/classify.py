"""Sending a new row down a tree. (Section 2.4.4)"""

from mdtree.data.schema import Row
from mdtree.maths.information import fractional_weights, pooled
from mdtree.maths.ranking import majority
from mdtree.tree.nodes import Decision, Node


def classify(node: Node, row: Row) -> int:
    """Follow the row's branches to a leaf. Where one is unknown, take the most probable class."""
    while isinstance(node, Decision):
        branch = node.split.branch(row)
        if branch is None:
            return majority(probabilities(node, row))
        node = node.children[branch]
    return node.label


def probabilities(node: Node, row: Row, weight: float = 1.0) -> tuple[float, ...]:
    """Share a row's weight among the classes, as the training rows that went its way are shared.

    If a test cannot read the row, explore every branch with a piece of the weight (2.17) and add
    up what comes back. A branch that no training row took leaves the answer to its parent.
    """
    if isinstance(node, Decision):
        branch = node.split.branch(row)
        if branch is None:
            pieces = zip(node.children, fractional_weights(weight, node.sizes))
            return pooled([probabilities(child, row, piece) for child, piece in pieces if piece])
        if any(node.children[branch].counts):
            return probabilities(node.children[branch], row, weight)
    return tuple(fractional_weights(weight, node.counts))  # at a leaf, shared among the classes

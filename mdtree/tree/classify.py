"""Sending a new row down a tree. (Section 2.4.4)"""

from mdtree.data.schema import Row
from mdtree.maths.information import fractional_weights, pooled
from mdtree.maths.ranking import majority
from mdtree.tree.nodes import Decision, Node


def classify(node: Node, row: Row) -> int:
    """The class of a row: follow its branches down to a leaf.

    If a test needs a value that is unknown, the answer is the most probable class.
    """
    while isinstance(node, Decision):
        branch = node.split.branch(row)
        if branch is None:
            return majority(probabilities(node, row))
        node = node.children[branch]
    return node.label


def probabilities(node: Node, row: Row, weight: float = 1.0) -> tuple[float, ...]:
    """The probability of each class for a row, multiplied by `weight`.

    At a leaf, these are the shares of the classes among its training rows. If a test needs a value
    that is unknown, we send a piece of the weight down every branch (2.17) and add up the results.
    If no training row took the row's branch, we use the shares at this node.
    """
    if isinstance(node, Decision):
        branch = node.split.branch(row)
        if branch is None:
            pieces = zip(node.children, fractional_weights(weight, node.sizes))
            return pooled([probabilities(child, row, piece) for child, piece in pieces if piece])
        if any(node.children[branch].counts):
            return probabilities(node.children[branch], row, weight)
    # Share the weight among the classes, in proportion to their counts here.
    return tuple(fractional_weights(weight, node.counts))

"""How much a tree relies on each attribute: Breiman's mean decrease in impurity."""

from collections.abc import Sequence

from mdtree.extensions.regression.nodes import RegressionNode
from mdtree.maths.impurity import Impurity
from mdtree.maths.information import gain
from mdtree.tree.nodes import Decision, Node, decisions


def removed_by_each(root: Node, attribute_count: int, impurity: Impurity) -> list[float]:
    """Return what the tests on each attribute remove. A test on several shares that equally."""
    removed = [0.0] * attribute_count
    for node in decisions(root):
        for attribute in node.split.attributes:
            removed[attribute] += removed_at(node, impurity) / len(node.split.attributes)
    return removed


def removed_at(node: Decision, impurity: Impurity) -> float:
    """Return a test's gain times the weight of its rows, or the squared error that it removes."""
    if isinstance(node, RegressionNode):
        children = [child for child in node.children if isinstance(child, RegressionNode)]
        return max(0, node.squared_error - sum(child.squared_error for child in children))
    return sum(node.counts) * gain([child.counts for child in node.children], impurity)


def shares_of(amounts: Sequence[float]) -> list[float]:
    """Return each amount as a share of their total. If that is 0, so is every share."""
    total = sum(amounts)
    return [amount / total if total > 0 else 0.0 for amount in amounts]

"""How much a tree relies on each attribute: Breiman's mean decrease in impurity."""

from mdtree.maths.impurity import Impurity
from mdtree.maths.information import gain
from mdtree.tree.nodes import Node, decisions


def importances(root: Node, attribute_count: int, impurity: Impurity) -> list[float]:
    """Each attribute's share of the impurity that a tree removes. With no tests, all are 0.

    A test removes its gain, times the weight of the rows at its node. If it reads several
    attributes, they share that equally.
    """
    removed = [0.0] * attribute_count
    for node in decisions(root):
        amount = sum(node.counts) * gain([child.counts for child in node.children], impurity)
        for attribute in node.split.attributes:
            removed[attribute] += amount / len(node.split.attributes)
    total = sum(removed)
    return [amount / total if total > 0 else 0.0 for amount in removed]

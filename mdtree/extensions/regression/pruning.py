"""Cost-complexity pruning of a regression tree.

The cost of a tree is the share of the root's squared error that it leaves, plus a penalty for each
leaf. So the penalty does not depend on the target's units. It is what R's rpart calls `cp`.
"""

from dataclasses import replace
from math import sqrt

from mdtree.data.sample import Sample
from mdtree.extensions.cost_complexity import CostComplexity, errors_at_penalties
from mdtree.extensions.cross_validation import effective_size
from mdtree.extensions.regression.nodes import (
    RegressionLeaf,
    RegressionNode,
    mean_of,
    squared_error,
    targets_of,
)
from mdtree.tree.grow import visit
from mdtree.tree.nodes import Leaf, Node, walk
from mdtree.tree.pruning import History


class RegressionPruner(CostComplexity):
    """Cost-complexity pruning, in which a row's error is (y - prediction)², and not 0 or 1."""

    def prune(self, history: History) -> History:
        pruned, grown = super().prune(history), dict(walk(history.root))
        steps = [s._replace(after=with_means(s.after, grown[s.path])) for s in pruned.steps]
        return pruned._replace(root=with_means(pruned.root, history.root), steps=steps)

    def cross_validate(self, training: Sample, penalties: list[float]) -> tuple[list[float], float]:
        """Return the share of the squared error left by each penalty, and a standard error."""
        squares, fourth_powers = [], []
        for tree, test in self.trees_and_tests(training):
            squares.append(errors_when_pruned(tree, test, penalties, power=2))
            fourth_powers.append(errors_when_pruned(tree, test, penalties, power=4))
        means = [sum(errors) / training.weight for errors in zip(*squares)]
        best = means.index(min(means))
        variance = sum(fold[best] for fold in fourth_powers) / training.weight - means[best] ** 2
        standard_error = sqrt(max(0, variance) / effective_size(training.weights))
        at_root = squared_error(training, mean_of(training)) / training.weight
        return [mean / at_root for mean in means], standard_error / at_root


def errors_when_pruned(root: Node, rows: Sample, penalties: list[float], power: int) -> list[float]:
    """Return Σ w · (y - prediction) to this power on new rows, after pruning with each penalty."""
    as_leaves = {
        path: sum(w * (y - node.mean) ** power for y, w in zip(targets_of(here), here.weights))
        for path, node, here in visit(root, rows)
        if isinstance(node, RegressionNode)
    }
    return errors_at_penalties(root, as_leaves, penalties)


def with_means(pruned: Node, grown: Node) -> Node:
    """Return a pruned tree in which each new leaf has the mean of the node that it replaced."""
    assert isinstance(grown, RegressionNode)
    if isinstance(pruned, Leaf):
        return RegressionLeaf(grown.counts, mean=grown.mean, squared_error=grown.squared_error)
    return replace(pruned, children=tuple(map(with_means, pruned.children, grown.children)))

"""Gradient boosting, from Friedman (2001): each tree predicts the errors that are still left.

We start by predicting the mean for every row. A row's residual is its target minus our prediction.
The residuals point down the gradient of the squared error, which gives the method its name.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.extensions.regression.nodes import estimate, mean_of, targets_of, with_targets
from mdtree.tree.nodes import Node


class Round(NamedTuple):
    """One tree, and for each training row the residual that the tree was grown to predict."""

    tree: Node
    residuals: list[float]


def gradient_boost(
    training: Sample, grow_tree: Callable[[Sample], Node], trees: int, rate: float
) -> Iterator[Round]:
    """Grow this many regression trees. Each one corrects the predictions of those before it."""
    predictions = [mean_of(training)] * len(training)
    for _ in range(trees):
        residuals = [y - guess for y, guess in zip(targets_of(training), predictions)]
        tree = grow_tree(with_targets(training, residuals))
        # Take only a small step towards what the tree says, so that no one tree matters much.
        for i, row in enumerate(training.rows):
            predictions[i] += rate * estimate(tree, row)
        yield Round(tree, residuals)


def correction(trees: Sequence[Node], rate: float, row: Row) -> float:
    """Return the amount that these trees add to the first prediction for a row."""
    return sum(rate * estimate(tree, row) for tree in trees)

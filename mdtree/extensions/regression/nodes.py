"""The rows and the nodes of a regression tree, and its answer for a new row.

There are no classes here. So a `Sample` puts all its rows in one class, whose count is simply their
weight, and each row carries its target as one more cell at its end.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum
from operator import mul
from typing import Any

from mdtree.data.dataset import TrainingSet
from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.maths.information import fractional_weights
from mdtree.tree.nodes import Decision, Leaf, Node

NO_CLASS = ("",)  # the one class, which has no name


@dataclass(frozen=True, kw_only=True)
class RegressionNode:
    """What every node of a regression tree knows about its training rows' targets."""

    mean: float
    squared_error: float  # Σ w · (y - mean)², where a row has the target y and the weight w


@dataclass(frozen=True)
class RegressionLeaf(RegressionNode, Leaf):
    """A leaf that answers with its mean."""

    label: int = 0


@dataclass(frozen=True)
class RegressionDecision(RegressionNode, Decision):
    """A node that makes a test."""


def regression_sample(data: TrainingSet) -> Sample:
    """Return the sample at the root of a regression tree."""
    one_class = TrainingSet(replace(data.schema, classes=NO_CLASS), data.rows, [""] * len(data))
    return with_targets(Sample.of(one_class), data.labels)


def with_targets(sample: Sample, targets: Sequence[Any]) -> Sample:
    """Return the same rows with other targets."""
    width = len(sample.schema.attributes)
    return replace(sample, rows=[(*row[:width], y) for row, y in zip(sample.rows, targets)])


def targets_of(sample: Sample) -> list[float]:
    """Return the target of each row."""
    return [row[-1] for row in sample.rows]


def mean_of(sample: Sample) -> float:
    """Return the mean of the targets, in which each row counts by its weight."""
    return fsum(map(mul, targets_of(sample), sample.weights)) / fsum(sample.weights)


def squared_error(sample: Sample, guess: float) -> float:
    """Return the total squared error of predicting the same number for all these rows."""
    return sum(w * (y - guess) ** 2 for y, w in zip(targets_of(sample), sample.weights))


def estimate(node: Node, row: Row) -> float:
    """Return the number that a tree predicts for a row: the mean of the leaf that it reaches.

    If a test needs a value that is unknown, a piece of the row takes each branch (2.17).
    """
    while isinstance(node, Decision):
        branch = node.split.branch(row)
        if branch is None:
            pieces = zip(node.children, fractional_weights(1, node.sizes))
            return sum(piece * estimate(child, row) for child, piece in pieces)
        node = node.children[branch]
    assert isinstance(node, RegressionLeaf)
    return node.mean

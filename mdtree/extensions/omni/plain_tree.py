"""Omni's safety check: would a plain tree, with one attribute in each test, do clearly better?

Lines and curves suit measurements. They can do badly on small whole numbers that are really codes.
So we also cross-validate a CART tree, pruned in the same way, and keep it if it clearly wins.
"""

from dataclasses import replace
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.extensions.cost_complexity import CostComplexity, Tuning, standard_error
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.grow import Watcher
from mdtree.tree.pruning import History, Pruner


class ErrorRates(NamedTuple):
    """The cross-validated error rates of omni's own tree and of the plain tree."""

    own_rate: float
    plain_rate: float
    standard_error: float  # of omni's rate
    plain: Algorithm

    @property
    def plain_wins(self) -> bool:
        return self.plain_rate < self.own_rate - self.standard_error - TOLERANCE


def better_tree(own: History, plain: Algorithm, pruner: CostComplexity, watch: Watcher) -> History:
    """The history of the tree to keep. Its evidence includes the comparison of the two."""
    assert pruner.watch
    other = plain.learn(own.sample, replace(pruner, algorithm=plain), pruner.watch)
    own_rate = error_rate(own)
    result = ErrorRates(own_rate, error_rate(other), standard_error(own_rate, own.sample), plain)
    if result.plain_wins and watch is not pruner.watch:
        # `explain` is watching. To save memory it keeps one tree's steps, so we grow this again.
        plain.learn(own.sample, Pruner(), watch)
    kept = other if result.plain_wins else own
    return kept._replace(evidence=kept.evidence._replace(against_plain_tree=result))


def error_rate(history: History) -> float:
    """The cross-validated error rate of a pruned tree. For a lone leaf, its training error rate."""
    tuning: Tuning = history.evidence
    as_leaf = 1 - max(history.sample.counts) / history.sample.weight
    return dict(tuning.trials).get(tuning.penalty, as_leaf)

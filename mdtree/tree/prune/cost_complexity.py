"""Cost-complexity pruning: make each leaf pay its way. (Breiman, Friedman, Olshen and Stone, 1984)

A tree costs its training error rate, plus a penalty for each leaf.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf, sqrt
from typing import NamedTuple

from mdtree.data.folds import folds
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.nodes import Decision, Leaf, Node, errors, walk
from mdtree.tree.prune.bottom_up import errors_as_leaves, prune_bottom_up
from mdtree.tree.prune.history import Grower, History, Pruner, Verdict


class Trial(NamedTuple):
    """A penalty, and the cross-validated error rate of the trees that it leaves."""

    penalty: float
    error_rate: float


class Tuning(NamedTuple):
    """The penalty that was used. If it was chosen, the trials and the error rate to keep within."""

    penalty: float
    trials: Sequence[Trial] = ()
    acceptable: float | None = None


@dataclass(frozen=True)
class CostComplexity(Pruner):
    """Prune with the given `penalty`, or else choose one by cross-validation.

    The choice is the largest penalty whose error rate is within `standard_errors` of the lowest:
    when we cannot tell two trees apart, we take the smaller.
    """

    penalty: float | None = None
    folds: int = 5
    standard_errors: float = 1.0

    def __post_init__(self) -> None:
        if self.penalty is not None:
            require_number("penalty", self.penalty, 0)
            if (self.folds, self.standard_errors) != (5, 1):
                raise MdtreeError("folds and standard_errors choose a penalty, but one is given")
        require_number("folds", self.folds, 2, whole=True)
        require_number("standard_errors", self.standard_errors, 0)

    def grow_and_prune(self, grow: Grower, training: Sample, seed: int) -> History:
        history = grow(training)
        if self.penalty is not None or isinstance(history.root, Leaf):
            tuning = Tuning(self.penalty or 0.0)
        else:
            tuning = self.tune(grow, training, penalties_to_try(history.root), seed)
        return history.then(*prune_at(history.root, tuning.penalty), evidence=tuning)

    def tune(self, grow: Grower, training: Sample, penalties: list[float], seed: int) -> Tuning:
        by_fold = [
            unseen_errors(grow(training.take(train)).root, training.take(test), penalties)
            for train, test in folds(training.labels, min(self.folds, len(training)), seed)
        ]
        rates = [sum(wrong) / training.weight for wrong in zip(*by_fold)]
        lowest = min(rates)
        standard_error = sqrt(max(0, lowest * (1 - lowest)) / training.weight)
        acceptable = lowest + self.standard_errors * standard_error
        trials = list(map(Trial, penalties, rates))
        chosen = max(trial for trial in trials if trial.error_rate <= acceptable + TOLERANCE)
        return Tuning(chosen.penalty, trials, acceptable)


def prune_at(root: Node, penalty: float) -> tuple[Node, list[Verdict]]:
    """The smallest of the cheapest trees that can be cut from this one."""
    total = sum(root.counts)
    return prune_bottom_up(
        root, lambda _, node: errors(node.counts, node.label) / total + penalty, "cost-complexity"
    )


def weakest_link(root: Decision) -> float:
    """The least penalty at which some subtree is no longer worth its leaves."""
    weakest = inf

    def measure(node: Node) -> tuple[float, int]:
        """A subtree's errors and its number of leaves."""
        nonlocal weakest
        as_leaf = errors(node.counts, node.label)
        if isinstance(node, Leaf):
            return as_leaf, 1
        below = [measure(child) for child in node.children]
        as_subtree, leaf_count = sum(wrong for wrong, _ in below), sum(size for _, size in below)
        weakest = min(weakest, (as_leaf - as_subtree) / (leaf_count - 1))
        return as_subtree, leaf_count

    measure(root)
    return max(0.0, weakest / sum(root.counts))


def penalties_to_try(root: Node) -> list[float]:
    """One penalty for each size that the tree passes through as the penalty rises.

    Each is the geometric mean of the two at which that size begins and ends. The last, 1, leaves
    only the root of any tree.
    """
    steps = [0.0]
    while isinstance(root, Decision):
        steps.append(weakest_link(root))
        root, _ = prune_at(root, steps[-1])
    return [sqrt(low * high) for low, high in pairwise(steps) if low < high] + [1.0]


def unseen_errors(root: Node, unseen: Sample, penalties: Sequence[float]) -> Iterator[float]:
    """A tree's errors on fresh rows, as it is pruned with each of some rising penalties."""
    wrong = errors_as_leaves(root, unseen)
    for penalty in penalties:
        root, _ = prune_at(root, penalty)
        yield sum(wrong[path] for path, node in walk(root) if isinstance(node, Leaf))

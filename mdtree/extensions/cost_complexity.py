"""Cost-complexity pruning, from Breiman, Friedman, Olshen and Stone (1984).

The cost of a tree is its error rate on the training rows, plus a penalty for each leaf. We keep
the pruning that costs least. The higher the penalty, the smaller that tree is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf, sqrt
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.folds import folds
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.grow import Watcher
from mdtree.tree.nodes import Decision, Leaf, Node, errors, walk
from mdtree.tree.pruning import CUT, History, Pruner, PruningStep, errors_as_leaves, prune_bottom_up


class Trial(NamedTuple):
    """A penalty, and the cross-validated error rate of the trees that it gives."""

    penalty: float
    error_rate: float


class Tuning(NamedTuple):
    """The penalty that was used. If cross-validation chose it, this also says how."""

    penalty: float
    trials: Sequence[Trial] = ()
    acceptable: float | None = None  # the highest error rate that counted as good enough


@dataclass(frozen=True)
class CostComplexity(Pruner):
    """Prune with the given `penalty`, or else choose one by cross-validation.

    We choose the largest penalty whose error rate is within `standard_errors` of the lowest. So
    when we cannot tell which of two trees is better, we take the smaller one.
    """

    penalty: float | None = None
    folds: int = 5
    standard_errors: float = 1.0
    # Cross-validation grows more trees. `fit` fills in these two, which say how to grow them.
    algorithm: Algorithm | None = field(default=None, repr=False, compare=False)
    watch: Watcher | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.penalty is not None:
            require_number("penalty", self.penalty, 0)
            if (self.folds, self.standard_errors) != (5, 1):
                raise MdtreeError("folds and standard_errors choose a penalty, but one is given")
        require_number("folds", self.folds, 2, whole=True)
        require_number("standard_errors", self.standard_errors, 0)

    def prune(self, history: History) -> History:
        if self.penalty is not None or isinstance(history.root, Leaf):
            tuning = Tuning(self.penalty or 0.0)
        else:
            tuning = self.tune(history.sample, penalties_to_try(history.root))
        return history.then(*prune_at(history.root, tuning.penalty))._replace(evidence=tuning)

    def tune(self, training: Sample, penalties: list[float]) -> Tuning:
        """Cross-validate each penalty, and choose one."""
        assert self.algorithm and self.watch
        errors_by_fold = []
        count = min(self.folds, len(training))
        for train, test in folds(training.labels, count, self.algorithm.seed):
            tree = self.algorithm.learn(training.take(train), Pruner(), self.watch).root
            errors_by_fold.append(errors_when_pruned(tree, training.take(test), penalties))
        rates = [sum(wrong) / training.weight for wrong in zip(*errors_by_fold)]
        acceptable = min(rates) + self.standard_errors * standard_error(min(rates), training)
        trials = list(map(Trial, penalties, rates))
        chosen = max(trial for trial in trials if trial.error_rate <= acceptable + TOLERANCE)
        return Tuning(chosen.penalty, trials, acceptable)


def standard_error(rate: float, rows: Sample) -> float:
    """The standard error of an error rate that was measured on these rows: √(p · (1 - p) / n)."""
    return sqrt(max(0, rate * (1 - rate)) / rows.weight)


def prune_at(root: Node, penalty: float) -> tuple[Node, list[PruningStep]]:
    """Prune a tree to the least cost. If several prunings cost the same, take the smallest."""
    total = sum(root.counts)

    def leaf_cost(_: object, node: Node) -> float:
        return errors(node.counts, node.label) / total + penalty

    return prune_bottom_up(root, leaf_cost, "cost-complexity", on_a_tie=CUT)


def weakest_link(root: Decision) -> float:
    """The least penalty at which some subtree costs as much as a leaf in its place."""
    weakest = inf

    def measure(node: Node) -> tuple[float, int]:
        """Return a subtree's errors and its number of leaves."""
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

    Each is the geometric mean of the two penalties at which that size begins and ends. The last
    one is 1, which cuts any tree down to its root.
    """
    steps = [0.0]
    while isinstance(root, Decision):
        steps.append(weakest_link(root))
        root, _ = prune_at(root, steps[-1])
    return [sqrt(low * high) for low, high in pairwise(steps) if low < high] + [1.0]


def errors_when_pruned(root: Node, new_rows: Sample, penalties: Sequence[float]) -> Iterator[float]:
    """A tree's errors on new rows, after it is pruned with each of some increasing penalties."""
    wrong = errors_as_leaves(root, new_rows)
    for penalty in penalties:
        root, _ = prune_at(root, penalty)
        yield sum(wrong[path] for path, node in walk(root) if isinstance(node, Leaf))

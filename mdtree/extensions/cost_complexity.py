"""Cost-complexity pruning, from Breiman, Friedman, Olshen and Stone (1984).

The cost of a tree is its error rate on the training rows, plus a penalty for each leaf. We keep
the pruning that costs least. The higher the penalty, the smaller that tree is.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import sqrt
from operator import add
from typing import Any, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.extensions.cross_validation import effective_size, weighted_folds
from mdtree.extensions.regression.nodes import RegressionNode
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.grow import Watcher
from mdtree.tree.nodes import Leaf, Node, Path, errors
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
    against_plain_tree: Any = None  # only for omni; see omni/plain_tree.py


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
        rates, uncertainty = self.cross_validate(training, penalties)
        acceptable = min(rates) + self.standard_errors * uncertainty
        trials = list(map(Trial, penalties, rates))
        chosen = max(trial for trial in trials if trial.error_rate <= acceptable + TOLERANCE)
        return Tuning(chosen.penalty, trials, acceptable)

    def cross_validate(self, training: Sample, penalties: list[float]) -> tuple[list[float], float]:
        """Return the error rate with each penalty, and the standard error of the lowest."""
        by_fold = [errors_when_pruned(*each, penalties) for each in self.trees_and_tests(training)]
        rates = [sum(wrong) / training.weight for wrong in zip(*by_fold)]
        return rates, standard_error(min(rates), training)

    def trees_and_tests(self, training: Sample) -> Iterator[tuple[Node, Sample]]:
        """Yield, for each fold, a tree that was grown without it, and the fold's rows."""
        assert self.algorithm and self.watch
        for train, test in weighted_folds(training, self.folds, self.algorithm.seed):
            yield self.algorithm.learn(train, Pruner(), self.watch).root, test


def standard_error(rate: float, rows: Sample) -> float:
    """The standard error of an error rate that was measured on these rows: √(p · (1 - p) / n)."""
    return sqrt(max(0, rate * (1 - rate)) / effective_size(rows.weights))


def leaf_errors(node: Node) -> float:
    """A node's training errors if it is a leaf. In a regression tree, that is its squared error."""
    if isinstance(node, RegressionNode):
        return node.squared_error
    return errors(node.counts, node.label)


def total_of(root: Node) -> float:
    """What errors are a share of: all the rows or, in a regression tree, all the squared error."""
    return (root.squared_error or 1) if isinstance(root, RegressionNode) else sum(root.counts)


def prune_at(root: Node, penalty: float) -> tuple[Node, list[PruningStep]]:
    """Prune a tree to the least cost. If several prunings cost the same, take the smallest."""
    total = total_of(root)

    def leaf_cost(_: object, node: Node) -> float:
        return leaf_errors(node) / total + penalty

    return prune_bottom_up(root, leaf_cost, "cost-complexity", on_a_tie=CUT)


class Cut(NamedTuple):
    """What happens to a tree when the penalty rises far enough to cut one of its subtrees."""

    errors: float  # the training errors that the cut adds
    leaves: int  # the leaves that it removes
    new_errors: float  # the errors that it adds on some other rows; this can be negative

    @property
    def errors_per_leaf(self) -> float:
        """The price of each leaf, in errors, at which the subtree and a leaf cost the same."""
        return max(0.0, self.errors / self.leaves)


def cuts_in_order(node: Node, new_errors: Mapping[Path, float], path: Path = ()) -> list[Cut]:
    """The cuts that take a tree down to a leaf, the weakest link first.

    `new_errors` holds the errors that each node would make on the other rows if it were a leaf.
    """
    if isinstance(node, Leaf):
        return []
    children = {(*path, i): child for i, child in enumerate(node.children)}
    cuts = [cut for p, child in children.items() for cut in cuts_in_order(child, new_errors, p)]
    cuts.sort(key=lambda cut: cut.errors_per_leaf)
    last = Cut(
        leaf_errors(node) - sum(map(leaf_errors, node.children)),
        len(children) - 1,
        new_errors[path] - sum(new_errors[p] for p in children),
    )
    # A cut below this node that would come later than this node's own is part of the same cut.
    while cuts and cuts[-1].errors_per_leaf >= last.errors_per_leaf:
        last = Cut(*map(add, last, cuts.pop()))
    return [*cuts, last]


def penalties_to_try(root: Node) -> list[float]:
    """One penalty for each size that the tree passes through as the penalty rises.

    Each is the geometric mean of the two penalties at which that size begins and ends. The last
    one is 1, which cuts any tree down to its root.
    """
    cuts = cuts_in_order(root, defaultdict(float))
    steps = [0.0, *(cut.errors_per_leaf / total_of(root) for cut in cuts)]
    return [sqrt(low * high) for low, high in pairwise(steps) if high - low > TOLERANCE] + [1.0]


def errors_when_pruned(root: Node, new_rows: Sample, penalties: Sequence[float]) -> list[float]:
    """A tree's errors on new rows, after it is pruned with each of some penalties."""
    return errors_at_penalties(root, errors_as_leaves(root, new_rows), penalties)


def errors_at_penalties(
    root: Node, wrong: Mapping[Path, float], penalties: Sequence[float]
) -> list[float]:
    """The same, given the errors that each node would make on the new rows if it were a leaf."""
    cuts = cuts_in_order(root, wrong)
    unpruned = wrong[()] - sum(cut.new_errors for cut in cuts)
    after_each_cut = list(accumulate((cut.new_errors for cut in cuts), initial=unpruned))
    steps = [cut.errors_per_leaf / total_of(root) for cut in cuts]
    return [after_each_cut[bisect_right(steps, penalty + TOLERANCE)] for penalty in penalties]

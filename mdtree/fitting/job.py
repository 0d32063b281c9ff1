"""Getting ready to learn: the checked algorithm, its rows, its pruner, and who is watching."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.fitting.digits import with_printed_forms
from mdtree.fitting.limits import require_feasible
from mdtree.fitting.options import algorithm_for, built_in_class, pruner_of
from mdtree.fitting.plain_code import asked_for, must_run_plainly
from mdtree.fitting.supervisor import Supervisor
from mdtree.fitting.weights import with_weights
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.tree.grow import Step, Watcher
from mdtree.tree.pruning import History, Pruner

# A table this small could be worked by hand, so it runs the plain code and no short cut.
SMALL_ROWS, SMALL_NUMERIC_ATTRIBUTES = 30, 12


class Job(NamedTuple):
    """Everything that is needed to learn one tree."""

    algorithm: Algorithm
    training: Sample
    pruner: Pruner
    watch: Watcher

    def learn(self) -> History:
        """Learn the tree."""
        return self.algorithm.learn(self.training, self.pruner, self.watch)

    def run(self) -> History:
        """Learn the tree, and choose the digits with which each of its tests is printed."""
        history = self.learn()
        return history._replace(root=with_printed_forms(history.root, self.training))


def prepare(
    data: Dataset,
    algorithm: str | Algorithm | None = None,
    *,
    weights: Any = None,
    progress: Callable[[int], None] | None = None,
    watch: Watcher | None = None,
    shortcuts: bool | None = None,
    **options: Any,
) -> Job:
    """Check a request to learn a tree, and decide whether to use the short cuts.

    The usual algorithm is id3 or, for regression, cart. `progress` is told how many nodes have been
    searched. `watch` is given each step of the growth of the tree, with all its candidates. It does
    not see the trees that cross-validation grows.
    """
    learner = algorithm_for(require_dataset(data, regression=None), algorithm, **options)
    training = training_rows(data, learner, weights)
    if weights is not None and learner.min_rows == 1:  # this asks for one row, however light
        learner = replace(learner, min_rows=training.whole_row)
    if data.regression:
        from mdtree.fitting.regression import regression_cart

        learner = regression_cart(learner, training)
    learner, training = with_any_shortcuts(learner, training, asked_for(shortcuts), watch is None)
    learner = learner if data.regression else with_checks(learner, training)
    for_other_trees = Supervisor(progress)
    pruner = ready_pruner(learner, training, for_other_trees)
    for_this_tree = partial(for_other_trees, watch=watch) if watch else for_other_trees
    return Job(learner, training, pruner, for_this_tree)


def training_rows(data: Dataset, algorithm: Algorithm, weights: Any) -> Sample:
    """Return the sample at the root of the tree, with the weights that the user gave."""
    if data.regression:
        from mdtree.extensions.regression.nodes import regression_sample

        if isinstance(weights, str):
            raise MdtreeError("regression has no classes to balance; give a weight for each row")
        training = regression_sample(data)
    elif algorithm.criterion == "variance" and data.has_number_classes:
        raise MdtreeError(
            "the variance criterion compares classes, but these are numbers; pass --regression to "
            f"predict a number, or --categorical {data.schema.target!r} if each value is a class"
        )
    else:
        training = Sample.of(data)
    return training if weights is None else with_weights(training, weights)


def with_any_shortcuts(
    algorithm: Algorithm, training: Sample, shortcuts: bool | None, winner_only: bool
) -> tuple[Algorithm, Sample]:
    """Return the algorithm and the rows to run, plain or fast, if the work is within the limits."""
    require_feasible(algorithm, training)
    if not shortcuts and (is_small(training) or must_run_plainly(algorithm, training, shortcuts)):
        return algorithm, training
    from mdtree.shortcuts.algorithm import with_shortcuts
    from mdtree.shortcuts.sample import FastSample, UsersSample

    fast = with_shortcuts(algorithm, built_in_class(algorithm), winner_only)
    is_ours = type(algorithm).__module__.startswith(("mdtree.algorithms.", "mdtree.extensions."))
    return fast, (FastSample if is_ours else UsersSample)(**vars(training))


def is_small(training: Sample) -> bool:
    """Is a table small enough to work by hand?"""
    return len(training) <= SMALL_ROWS and len(training.schema.numeric) <= SMALL_NUMERIC_ATTRIBUTES


def ready_pruner(algorithm: Algorithm, training: Sample, watch: Watcher) -> Pruner:
    """Return an algorithm's pruner, with what it needs from this job.

    Rows to prune against are matched to the columns of the training set. A pruner that
    cross-validates is told how to grow its trees.
    """
    pruner: Any = pruner_of(algorithm)
    needs: dict[str, Any] = {}
    if getattr(pruner, "data", None) is not None:
        needs["data"] = require_dataset(pruner.data).matched_to(training.schema)
    if hasattr(pruner, "algorithm"):
        needs |= {"algorithm": algorithm, "watch": watch}
    ready: Pruner = replace(pruner, **needs) if needs else pruner
    return ready


def with_checks(algorithm: Algorithm, training: Sample) -> Algorithm:
    """Check a user's criterion now, and return an algorithm that will check a user's tests."""
    is_own = type(algorithm).__name__ != built_in_class(algorithm).__name__
    if not is_own and not callable(algorithm.criterion):
        return algorithm
    from mdtree.fitting.own_code import CheckingJudge, require_impurity

    if callable(algorithm.criterion):
        require_impurity(algorithm.criterion, len(training.counts))
    if is_own:
        checking = copy(algorithm)
        vars(checking)["judge"] = CheckingJudge(algorithm.judge)
        return checking
    return algorithm


def root_step(data: Dataset, algorithm: str | Algorithm) -> Step:
    """The search that an algorithm makes at the root of a tree, with all its candidates."""
    job = prepare(require_dataset(data), algorithm, watch=lambda step: None)
    return Step((), job.training, job.algorithm.chooser(job.training)(job.training))

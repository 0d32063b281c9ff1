"""The functions that grow ensembles. They check the request, and extensions/ does the learning."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from copy import copy
from functools import partial
from math import isqrt
from random import Random
from typing import Any, TypeVar

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.extensions.adaboost import adaboost as adaboost_rounds
from mdtree.extensions.forest import random_tree
from mdtree.extensions.gradient_boosting import gradient_boost as gradient_boost_rounds
from mdtree.extensions.regression.nodes import mean_of
from mdtree.fitting.job import Job, prepare
from mdtree.fitting.limits import require_feasible_ensemble
from mdtree.fitting.options import built_in_class, configure
from mdtree.inputs.dataset import Dataset, with_target
from mdtree.model.ensemble_kinds import DEFAULTS
from mdtree.model.ensembles import AdaBoost, Forest, GradientBoosting
from mdtree.model.tree import Tree
from mdtree.tree.candidates import SplittingRule
from mdtree.tree.nodes import Node

Item = TypeVar("Item")
Progress = Callable[[int], None] | None  # is told how many trees have been grown


def forest(
    data: Any,
    algorithm: str | Algorithm = "cart",
    trees: int = 100,
    *,
    attributes: int | str | None = None,
    target: str | None = None,
    weights: Any = None,
    executor: Executor | None = None,
    progress: Progress = None,
    shortcuts: bool | None = None,
    **options: Any,
) -> Forest:
    """Grow a random forest with any algorithm. It takes the options of `fit`.

    Each node chooses among this many `attributes`: by default √d, and with "all" it is bagging.
    An algorithm that is given by its name grows whole, unpruned trees, unless options say not.
    """
    if isinstance(algorithm, str):
        algorithm = configure(algorithm, **DEFAULTS["forest"])
    learner = configure(algorithm, **options)
    data, job = first_job(with_target(data, target), learner, weights, shortcuts)
    count = attributes_at_a_node(attributes, learner, len(data.names))
    require_feasible_ensemble(learner, job.training, trees, count / len(data.names))
    # Each tree has its own seed, so it does not matter which process grows it, or when.
    random = Random(int(learner.seed))
    seeds = [random.getrandbits(64) for _ in range(trees)]
    weights = None if weights is None else job.training.weights
    new_job = partial(prepare, data, learner, weights=weights, shortcuts=shortcuts)
    run_each = partial(executor.map, chunksize=1 + trees // 25) if executor else map
    results = all_of(run_each(partial(forest_tree, new_job, count), seeds), progress)
    members = members_of([tree.root for tree, _ in results], data, learner)
    draws = [drawn for _, drawn in results]
    return Forest(members, count, data=data, training=job.training, rounds=draws)


def attributes_at_a_node(asked: Any, algorithm: Algorithm, total: int) -> int:
    """Return how many attributes a node may choose from. A test on a pair needs at least two."""
    if asked is None:
        least = 1 if built_in_class(algorithm).__name__ in ("ID3", "C45", "CART") else 2
        return min(total, max(least, isqrt(total)))
    if asked != "all":
        require_number('attributes, unless it is "all",', asked, 1, total, whole=True)
    return total if asked == "all" else int(asked)


def forest_tree(new_job: Callable[[], Job], attributes: int, seed: int) -> tuple[Tree, list[int]]:
    """Return one tree of a forest, and the rows drawn for it. This may run in another process."""
    job = new_job()

    def grow_tree(rows: Sample, change: Callable[[SplittingRule], SplittingRule]) -> Node:
        learner = copy(job.algorithm)
        vars(learner)["chooser"] = lambda training: change(job.algorithm.chooser(training))
        return job._replace(algorithm=learner, training=rows).run().root

    root, drawn = random_tree(job.training, grow_tree, attributes, Random(seed))
    return Tree(job.training.schema, root), drawn  # a Tree can be pickled, however deep it is


def adaboost(
    data: Any,
    algorithm: str | Algorithm = "cart",
    trees: int = 50,
    *,
    target: str | None = None,
    weights: Any = None,
    progress: Progress = None,
    shortcuts: bool | None = None,
    **options: Any,
) -> AdaBoost:
    """Boost any algorithm. It takes the options of `fit`.

    `max_depth` is 1, unless the options or the algorithm set it. The boosting stops early at a tree
    that is perfect, or that is no better than guessing.
    """
    data, learner = with_target(data, target), configure(algorithm, **options)
    if learner.max_depth is None and "max_depth" not in options:
        learner = configure(learner, **DEFAULTS["adaboost"])
    if data.regression:
        raise MdtreeError("AdaBoost predicts classes; for numbers, use gradient boosting (--boost)")
    data, job = first_job(data, learner, weights, shortcuts)
    require_feasible_ensemble(learner, job.training, trees)

    def grow_tree(shares: list[float]) -> Node:
        weights = [share * job.training.weight for share in shares]
        return prepare(data, learner, weights=weights, shortcuts=shortcuts).run().root

    rounds = all_of(adaboost_rounds(job.training, grow_tree, trees), progress)
    if not rounds:
        raise MdtreeError(
            "the first tree is no better than guessing; raise max_depth (--max-depth)"
        )
    members = members_of([each.tree for each in rounds], data, learner)
    says = [each.say for each in rounds]
    return AdaBoost(members, says, data=data, training=job.training, rounds=rounds)


def gradient_boost(
    data: Any,
    trees: int = 100,
    rate: float = 0.1,
    max_depth: int | None = 3,
    *,
    target: str | None = None,
    weights: Any = None,
    progress: Progress = None,
    shortcuts: bool | None = None,
    **options: Any,
) -> GradientBoosting:
    """Predict a number by gradient boosting, with squared error. It takes the options of `fit`."""
    require_number("rate", rate, 0, 1)
    learner = configure(options.pop("algorithm", "cart"), max_depth=max_depth, **options)
    data = with_target(data, target, regression=True)
    if not data.regression:
        raise MdtreeError(
            "gradient boosting predicts numbers, so it needs --regression (regression=True); "
            "for classes, use AdaBoost (--adaboost)"
        )
    data, job = first_job(data, learner, weights, shortcuts)
    require_feasible_ensemble(learner, job.training, trees)

    def grow_tree(residuals: Sample) -> Node:
        return job._replace(training=residuals).run().root

    rounds = all_of(gradient_boost_rounds(job.training, grow_tree, trees, rate), progress)
    members = members_of([each.tree for each in rounds], data, learner)
    start, rate = mean_of(job.training), float(rate)
    return GradientBoosting(members, start, rate, data=data, training=job.training, rounds=rounds)


def first_job(
    data: Dataset, algorithm: Algorithm, weights: Any, shortcuts: bool | None
) -> tuple[Dataset, Job]:
    """Return the rows whose weight is not 0, and the job of growing one tree on them."""
    job = prepare(data, algorithm, weights=weights, shortcuts=shortcuts)
    kept = data.take([number - 1 for number in job.training.numbers])
    return Dataset.from_schema(data.schema, kept.rows, kept.labels), job  # this pickles quickly


def members_of(roots: list[Node], data: Dataset, algorithm: Algorithm) -> list[Tree]:
    """Return these roots as ordinary trees."""
    return [Tree(data.schema, root, algorithm.name, algorithm.criterion) for root in roots]


def all_of(rounds: Iterable[Item], progress: Progress) -> list[Item]:
    """Return the rounds as a list. After each one, tell `progress` how many are done."""
    done = []
    for each in rounds:
        done.append(each)
        if progress:
            progress(len(done))
    return done

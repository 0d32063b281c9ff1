"""The functions that grow ensembles. They check the request, and extensions/ does the learning."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from copy import copy
from functools import partial
from math import isqrt
from random import Random
from typing import Any, NamedTuple, TypeVar

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.extensions.adaboost import adaboost as adaboost_rounds
from mdtree.extensions.forest import random_tree
from mdtree.extensions.gradient_boosting import gradient_boost as gradient_boost_rounds
from mdtree.extensions.regression.nodes import mean_of
from mdtree.fitting.job import Job, prepare
from mdtree.fitting.limits import require_feasible_ensemble
from mdtree.fitting.options import algorithm_for, built_in_class, configure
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
    executor: Executor | None = None,
    progress: Progress = None,
    **options: Any,
) -> Forest:
    """Grow a random forest with any algorithm. It takes the options of `fit`, and `attributes`.

    Each node chooses among that many attributes: by default √d, and with "all" it is bagging.
    An algorithm that is given by its name grows whole, unpruned trees, unless options say not.
    """
    data, job, new_job, attributes = prepare_ensemble("forest", data, algorithm, trees, **options)
    # Each tree has its own seed, so it does not matter which process grows it, or when.
    random = Random(int(job.algorithm.seed))
    seeds = [random.getrandbits(64) for _ in range(trees)]
    run_each = partial(executor.map, chunksize=1 + trees // 25) if executor else map
    results = all_of(run_each(partial(forest_tree, new_job, attributes), seeds), progress)
    members = members_of([tree.exact_root for tree, _ in results], data, job)
    draws = [drawn for _, drawn in results]
    return Forest(members, attributes, data=data, training=job.training, rounds=draws)


def forest_tree(new_job: Callable[[], Job], attributes: int, seed: int) -> tuple[Tree, list[int]]:
    """Return one tree of a forest, and the rows drawn for it. This may run in another process."""
    job = new_job()

    def grow_tree(rows: Sample, change: Callable[[SplittingRule], SplittingRule]) -> Node:
        learner = copy(job.algorithm)
        vars(learner)["chooser"] = lambda training: change(job.algorithm.chooser(training))
        return job._replace(algorithm=learner, training=rows).learn().root

    root, drawn = random_tree(job.training, grow_tree, attributes, Random(seed))
    return Tree(job.training.schema, root), drawn  # a Tree can be pickled, however deep it is


def adaboost(
    data: Any,
    algorithm: str | Algorithm = "cart",
    trees: int = 50,
    *,
    progress: Progress = None,
    **options: Any,
) -> AdaBoost:
    """Boost any algorithm. It takes the options of `fit`.

    `max_depth` is 1, unless the options or the algorithm set it. The boosting stops early at a tree
    that is perfect, or that is no better than guessing.
    """
    data, job, new_job, _ = prepare_ensemble("adaboost", data, algorithm, trees, **options)

    def grow_tree(shares: list[float]) -> Node:
        return new_job(weights=[share * job.training.weight for share in shares]).learn().root

    rounds = all_of(adaboost_rounds(job.training, grow_tree, trees), progress)
    if not rounds:
        raise MdtreeError(
            "the first tree is no better than guessing; raise max_depth (--max-depth)"
        )
    members = members_of([each.tree for each in rounds], data, job)
    says = [each.say for each in rounds]
    return AdaBoost(members, says, data=data, training=job.training, rounds=rounds)


def gradient_boost(
    data: Any,
    trees: int = 100,
    rate: float = 0.1,
    max_depth: int | None = DEFAULTS["boost"]["max_depth"],
    *,
    algorithm: str | Algorithm = "cart",
    progress: Progress = None,
    **options: Any,
) -> GradientBoosting:
    """Predict a number by gradient boosting, with squared error. It takes the options of `fit`."""
    options |= {"rate": rate, "max_depth": max_depth}
    data, job, _, _ = prepare_ensemble("boost", data, algorithm, trees, **options)

    def grow_tree(residuals: Sample) -> Node:
        return job._replace(training=residuals).learn().root

    rounds = all_of(gradient_boost_rounds(job.training, grow_tree, trees, rate), progress)
    members = members_of([each.tree for each in rounds], data, job)
    start, rate = mean_of(job.training), float(rate)
    return GradientBoosting(members, start, rate, data=data, training=job.training, rounds=rounds)


class EnsembleJob(NamedTuple):
    """Everything that is needed to grow the trees of an ensemble."""

    data: Dataset  # without the rows whose weight is 0
    one_tree: Job  # the job of growing one tree on all those rows
    new_job: Callable[..., Job]  # makes that job again: in another process, or with other weights
    attributes: int  # how many a node may choose from


def prepare_ensemble(
    kind: str,
    data: Any,
    algorithm: str | Algorithm,
    trees: int,
    *,
    target: str | None = None,
    weights: Any = None,
    shortcuts: bool | None = None,
    **options: Any,
) -> EnsembleJob:
    """Check the options and the limits of one of the `ENSEMBLES`, but grow no tree."""
    data = with_target(data, target, regression=kind == "boost")
    require_right_target(kind, data)
    if kind == "boost":
        require_number("rate", options.pop("rate", 0), 0, 1)
    asked = options.pop("attributes", None) if kind == "forest" else "all"
    learner = algorithm_for(data, with_defaults(kind, algorithm, options), **options)
    job = prepare(data, learner, weights=weights, shortcuts=shortcuts)
    attributes = attributes_at_a_node(asked, learner, len(data.names))
    require_feasible_ensemble(learner, job.training, trees, attributes / len(data.names))
    kept = data.take([number - 1 for number in job.training.numbers])
    data = Dataset.from_schema(data.schema, kept.rows, kept.labels)  # this pickles quickly
    weights = None if weights is None else job.training.weights
    new_job = partial(prepare, data, learner, weights=weights, shortcuts=shortcuts)
    return EnsembleJob(data, job, new_job, attributes)


def require_right_target(kind: str, data: Dataset) -> None:
    """Refuse numbers for AdaBoost, and classes for gradient boosting. A forest takes either."""
    if kind == "adaboost" and data.regression:
        raise MdtreeError("AdaBoost predicts classes; for numbers, use gradient boosting (--boost)")
    if kind == "boost" and not data.regression:
        raise MdtreeError(
            "gradient boosting predicts numbers, so it needs --regression (regression=True); "
            "for classes, use AdaBoost (--adaboost)"
        )


def with_defaults(kind: str, algorithm: str | Algorithm, options: dict[str, Any]) -> Algorithm:
    """Return the algorithm with the ensemble's `DEFAULTS`, unless the user has chosen otherwise."""
    if kind == "forest":
        has_chosen = not isinstance(algorithm, str)
    else:
        has_chosen = "max_depth" in options or configure(algorithm).max_depth is not None
    return configure(algorithm) if has_chosen else configure(algorithm, **DEFAULTS[kind])


def attributes_at_a_node(asked: Any, algorithm: Algorithm, total: int) -> int:
    """Return how many attributes a node may choose from. A test on a pair needs at least two."""
    if asked == "all":
        return total
    if asked is None:
        least = 1 if built_in_class(algorithm).__name__ in ("ID3", "C45", "CART") else 2
        return min(total, max(least, isqrt(total)))
    require_number('attributes, unless it is "all",', asked, 1, total, whole=True)
    return int(asked)


def members_of(roots: list[Node], data: Dataset, job: Job) -> list[Tree]:
    """Return these roots as ordinary trees."""
    name, criterion = job.algorithm.name, job.algorithm.criterion
    return [Tree(data.schema, root, name, criterion, training=job.training) for root in roots]


def all_of(rounds: Iterable[Item], progress: Progress) -> list[Item]:
    """Return the rounds as a list. After each one, tell `progress` how many are done."""
    done = []
    for each in rounds:
        done.append(each)
        if progress:
            progress(len(done))
    return done

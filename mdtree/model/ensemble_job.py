"""Checking a request for an ensemble, as fitting/job.py checks a request for one tree."""

from collections.abc import Callable
from functools import partial
from math import isqrt
from typing import Any, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import MdtreeError, require_number
from mdtree.fitting.job import Job, prepare
from mdtree.fitting.limits import require_feasible_ensemble
from mdtree.fitting.options import algorithm_for, built_in_class, configure
from mdtree.inputs.dataset import Dataset, with_target
from mdtree.model.ensemble_kinds import DEFAULTS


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
    """Check the options and the limits of one of the `ENSEMBLES`, without growing a tree."""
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

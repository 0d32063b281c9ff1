"""The learners in a comparison: each algorithm alone, and in any ensembles that were asked for."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields
from functools import partial
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import MdtreeError
from mdtree.fitting.job import prepare
from mdtree.fitting.options import configure, options_of
from mdtree.inputs.dataset import Dataset
from mdtree.model import fit
from mdtree.model.growing_ensembles import adaboost, forest, gradient_boost

Learner = partial[Any]  # is given the training rows, and returns a model
ENSEMBLES: dict[str, Callable[..., Any]] = {
    "forest": forest,
    "adaboost": adaboost,
    "boost": gradient_boost,
}
SETTINGS = {"attributes": "forest", "rate": "boost"}  # each with the ensemble that takes it
FOR_EVERY_LEARNER = "weights", "shortcuts"


class Started(Exception):
    """A learner has passed its checks and begun to grow trees."""


def named_learners(
    algorithms: Iterable[str | Algorithm], options: dict[str, Any], seed: int
) -> dict[str, Learner]:
    """Return each learner by name, with the shared options that it takes and has not set itself.

    >>> list(named_learners(["id3", configure("lac2", angle_step=15)], {"forest": 9}, seed=0))
    ['id3', 'id3 forest=9', 'lac2 angle_step=15', 'lac2 angle_step=15 forest=9']
    """
    given = {option: value for option, value in options.items() if value is not None}
    offered: dict[str, Any] = given | {"seed": seed}
    named, used = {}, set()
    for listed in algorithms:
        algorithm = configure(listed)
        own = changed_options(algorithm)
        name = " ".join([algorithm.name, *(f"{each}={getattr(algorithm, each)}" for each in own)])
        if name in named:
            raise MdtreeError(f"{name} is listed twice; name each algorithm once")
        takes = {*options_of(algorithm), *FOR_EVERY_LEARNER} - set(own)
        shared = {each: value for each, value in offered.items() if each in takes}
        named[name] = partial(fit, algorithm=listed, **shared)
        for kind in [kind for kind in ENSEMBLES if kind in given]:
            settings = {each: given[each] for each in given if SETTINGS.get(each) == kind}
            settings |= {each: getattr(algorithm, each) for each in own}
            grow = partial(ENSEMBLES[kind], algorithm=listed, trees=given[kind])
            named[f"{name} {kind}={given[kind]}"] = partial(grow, **shared, **settings)
            used |= {kind, *settings}
        used |= takes
    if not named:
        raise MdtreeError("name at least one algorithm to compare")
    for option in given.keys() - used:
        if option not in SETTINGS:
            configure(algorithm, **{option: None})  # this refuses an option that does not exist
        raise MdtreeError(f"the option {option} does not apply to {', '.join(named)}")
    return named


def changed_options(algorithm: Algorithm) -> list[str]:
    """Return the names of an algorithm's options that are not at their defaults."""
    return [f.name for f in fields(algorithm) if f.init and getattr(algorithm, f.name) != f.default]


def require_all_feasible(learners: list[Learner], training: Dataset) -> None:
    """Refuse now anything that a learner would refuse later, such as a table past its limits."""

    def stop(trees: int) -> None:
        raise Started

    for tree in [learner for learner in learners if learner.func is fit]:
        prepare(training, **tree.keywords)
    for ensemble in [learner for learner in learners if learner.func is not fit]:
        with suppress(Started):  # it checks its limits before its first tree
            ensemble(training, progress=stop)

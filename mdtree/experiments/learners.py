"""The learners in a comparison: each algorithm alone, and in any ensembles that were asked for."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import MdtreeError
from mdtree.fitting.job import prepare
from mdtree.fitting.options import configure, imported, options_of
from mdtree.inputs.dataset import Dataset
from mdtree.model import fit
from mdtree.model.ensemble_kinds import ENSEMBLES, SETTINGS
from mdtree.model.growing_ensembles import prepare_ensemble


class Learner(NamedTuple):
    """A way to learn a model: one tree or, if `kind` names one, an ensemble."""

    name: str
    options: dict[str, Any]  # the algorithm is among them
    kind: str | None = None

    def check(self, training: Dataset) -> None:
        """Refuse now what `learn` would refuse before its first tree, such as too large a table."""
        if self.kind:
            prepare_ensemble(self.kind, training, **self.options)
        else:
            prepare(training, **self.options)

    def learn(self, training: Dataset) -> Any:
        """Return the model that is learned from these rows."""
        grow = imported(ENSEMBLES[self.kind]) if self.kind else fit
        return grow(training, **self.options)


def learners_of(
    algorithms: Iterable[str | Algorithm], given: dict[str, Any], seed: int
) -> list[Learner]:
    """Return the learners. Each has the given options that it takes, and has not set itself.

    >>> learners = learners_of(["id3", configure("lac2", angle_step=15)], {"forest": 9}, seed=0)
    >>> [learner.name for learner in learners]
    ['id3', 'id3 forest=9', 'lac2 angle_step=15', 'lac2 angle_step=15 forest=9']
    """
    learners: list[Learner] = []
    unused = given.keys() - ENSEMBLES.keys()
    for listed in algorithms:
        algorithm = configure(listed)
        own = changed_options(algorithm)
        name = " ".join([algorithm.name, *(f"{each}={value}" for each, value in own.items())])
        if name in [learner.name for learner in learners]:
            raise MdtreeError(f"{name} is listed twice; name each algorithm once")
        takes = {*options_of(algorithm), "weights", "shortcuts"} - own.keys()
        shared = {each: value for each, value in given.items() if each in takes}
        options = {"algorithm": listed, "seed": seed} | shared | own
        learners.append(Learner(name, options))
        unused -= takes
        for kind in [kind for kind in ENSEMBLES if kind in given]:
            settings = {each: value for each, value in given.items() if SETTINGS.get(each) == kind}
            for_many = options | settings | {"trees": given[kind]}
            learners.append(Learner(f"{name} {kind}={given[kind]}", for_many, kind))
            unused -= settings.keys()
    if not learners:
        raise MdtreeError("name at least one algorithm to compare")
    for option in unused:
        if option not in SETTINGS:
            configure(algorithm, **{option: None})  # this refuses an option that does not exist
        names = ", ".join(learner.name for learner in learners)
        raise MdtreeError(f"the option {option} does not apply to {names}")
    return learners


def changed_options(algorithm: Algorithm) -> dict[str, Any]:
    """Return those of an algorithm's options that are not at their defaults."""
    defaults = {option.name: option.default for option in fields(algorithm) if option.init}
    values = {name: getattr(algorithm, name) for name in defaults}
    return {name: value for name, value in values.items() if value != defaults[name]}

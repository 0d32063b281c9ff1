"""Trying several algorithms on the same splits of one table. (Section 6.2)"""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import fields
from functools import partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.folds import Division, hold_out
from mdtree.data.folds import folds as cross_validation
from mdtree.errors import MdtreeError, require_number
from mdtree.experiments.results import Comparison, Trial
from mdtree.fitting.options import ALGORITHMS, configure, options_of
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.model import fit

SPLIT_LIMIT = 2000
clock = getattr(time, "thread_time", time.perf_counter)  # a browser has no thread_time

Entrant = tuple[str, Algorithm]  # with its name in the results


def compare(
    data: Dataset,
    algorithms: Iterable[str | Algorithm] | str | Algorithm = tuple(ALGORITHMS),
    *,
    repeats: int | None = None,
    test_share: float | None = None,
    folds: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> Comparison:
    """Grow and test each algorithm's tree on the same seeded, stratified splits.

    By default, as in the thesis, half the rows are held out, ten times over. Each of `fit`'s
    options goes to the algorithms that it applies to. `progress` is told how many trees are done,
    and out of how many.
    """
    require_dataset(data)
    require_number("seed", seed, 0, whole=True)
    entrants = entrants_for(algorithms, options, seed)
    plan = Plan.of(repeats, test_share, folds)
    jobs = list(product(enumerate(plan.divisions(data, seed), 1), entrants))
    spread_out = executor.map if executor else map
    trials = []
    for trial in spread_out(partial(run_trial, data), *zip(*jobs)):
        trials.append(trial)
        if progress:
            progress(len(trials), len(jobs))
    return Comparison(trials)


def run_trial(data: Dataset, split: tuple[int, Division], entrant: Entrant) -> Trial:
    """Grow and test one tree. We time the processor, so waiting for other trials does not count."""
    (number, division), (name, algorithm) = split, entrant
    train, test = map(data.take, division)
    start = clock()
    tree = fit(train, algorithm)
    seconds = clock() - start
    errors = sum(guess != label for guess, label in zip(tree.predict(test), test.labels))
    return Trial(name, number, len(test), errors, tree.decision_count, tree.fallback_count, seconds)


class Plan(NamedTuple):
    """How to split the rows: into folds if there are any, and otherwise by holding some out."""

    repeats: int
    test_share: float
    folds: int | None

    @classmethod
    def of(cls, repeats: int | None, test_share: float | None, folds: int | None) -> "Plan":
        """Check the settings, and fill in those that are left out."""
        if folds is not None and test_share is not None:
            raise MdtreeError("give folds or test_share, not both: each fold is a test set in turn")
        if folds is not None:
            require_number("folds", folds, 2, SPLIT_LIMIT, whole=True)
        if test_share is not None:
            require_number("test_share", test_share, 0, 1)
        if repeats is None:
            repeats = 1 if folds else 10
        require_number("repeats", repeats, 1, SPLIT_LIMIT // (folds or 1), whole=True)
        return cls(repeats, 0.5 if test_share is None else test_share, folds)

    def divisions(self, data: Dataset, seed: int) -> list[Division]:
        """Return the splits. Asking for more repeats does not change the earlier ones."""
        random = Random(int(seed))
        seeds = [random.getrandbits(64) for _ in range(self.repeats)]
        if self.folds is None:
            return [hold_out(data.labels, self.test_share, each) for each in seeds]
        return [fold for each in seeds for fold in cross_validation(data.labels, self.folds, each)]


def entrants_for(
    algorithms: Iterable[str | Algorithm] | str | Algorithm, options: dict[str, Any], seed: int
) -> list[Entrant]:
    """Name each algorithm, and give it those of the options that it takes."""
    given = [algorithms] if isinstance(algorithms, str | Algorithm) else algorithms
    chosen = [configure(algorithm) for algorithm in given]
    if not chosen:
        raise MdtreeError("name at least one algorithm to compare")
    names = list(map(name_with_options, chosen))
    if repeated := [name for name in names if names.count(name) > 1]:
        raise MdtreeError(f"{repeated[0]} is listed twice; name each algorithm once")
    for option, value in options.items():
        configure(chosen[0], **{option: None})  # is there such an option at all?
        if value is not None and not any(option in open_options(each) for each in chosen):
            raise MdtreeError(f"the option {option} does not apply to {', '.join(names)}")
    shared = options | {"seed": seed}
    return [
        (name, configure(each, **{option: shared.get(option) for option in open_options(each)}))
        for name, each in zip(names, chosen)
    ]


def open_options(algorithm: Algorithm) -> set[str]:
    """Return the options that an algorithm takes, apart from those that it already has set."""
    return set(options_of(algorithm)) - set(own_settings(algorithm))


def own_settings(algorithm: Algorithm) -> dict[str, Any]:
    """Return the options that are not at their defaults."""
    defaults = {option.name: option.default for option in fields(algorithm) if option.init}
    settings = {name: getattr(algorithm, name) for name in defaults}
    return {name: value for name, value in settings.items() if value != defaults[name]}


def name_with_options(algorithm: Algorithm) -> str:
    """Return an algorithm's name, followed by any options that are not at their defaults.

    >>> name_with_options(configure("lac2", angle_step=15))
    'lac2 angle_step=15'
    """
    settings = [f"{name}={value}" for name, value in own_settings(algorithm).items()]
    return " ".join([algorithm.name, *settings])

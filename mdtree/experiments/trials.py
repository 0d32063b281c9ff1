"""Trying several algorithms on the same splits of one table. (Section 6.2)"""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import fields
from functools import partial
from random import Random
from typing import Any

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
    given = [algorithms] if isinstance(algorithms, str | Algorithm) else algorithms
    named = named_algorithms(given, options, seed)
    splits = enumerate(divisions(data, repeats, test_share, folds, seed), 1)
    jobs = [(name, named[name], number, division) for number, division in splits for name in named]
    run_each = executor.map if executor else map
    trials = []
    for trial in run_each(partial(run_trial, data), jobs):
        trials.append(trial)
        if progress:
            progress(len(trials), len(jobs))
    return Comparison(trials)


def run_trial(data: Dataset, job: tuple[str, Algorithm, int, Division]) -> Trial:
    """Grow and test one tree. We time the processor, so waiting for other trials does not count."""
    name, algorithm, number, division = job
    train, test = map(data.take, division)
    start = clock()
    tree = fit(train, algorithm)
    seconds = clock() - start
    errors = sum(guess != label for guess, label in zip(tree.predict(test), test.labels))
    return Trial(name, number, len(test), errors, tree.decision_count, tree.fallback_count, seconds)


def divisions(
    data: Dataset, repeats: int | None, test_share: float | None, folds: int | None, seed: int
) -> list[Division]:
    """Return the splits of the rows. Asking for more repeats does not change the earlier ones."""
    if folds is not None and test_share is not None:
        raise MdtreeError("give folds or test_share, not both: each fold is a test set in turn")
    if folds is not None:
        require_number("folds", folds, 2, SPLIT_LIMIT, whole=True)
    if repeats is None:
        repeats = 1 if folds else 10
    require_number("repeats", repeats, 1, SPLIT_LIMIT // (folds or 1), whole=True)
    random = Random(int(seed))
    seeds = [random.getrandbits(64) for _ in range(repeats)]
    if folds:
        return [fold for each in seeds for fold in cross_validation(data.labels, folds, each)]
    return [hold_out(data.labels, 0.5 if test_share is None else test_share, s) for s in seeds]


def named_algorithms(
    algorithms: Iterable[str | Algorithm], options: dict[str, Any], seed: int
) -> dict[str, Algorithm]:
    """Return each algorithm by name, with the shared options that it takes and has not set itself.

    >>> list(named_algorithms(["id3", configure("lac2", angle_step=15)], {"max_depth": 2}, seed=0))
    ['id3', 'lac2 angle_step=15']
    """
    named, used, shared = {}, set(), options | {"seed": seed}
    for algorithm in map(configure, algorithms):
        own = changed_options(algorithm)
        name = " ".join([algorithm.name, *(f"{each}={getattr(algorithm, each)}" for each in own)])
        if name in named:
            raise MdtreeError(f"{name} is listed twice; name each algorithm once")
        unset = set(options_of(algorithm)) - set(own)
        named[name] = configure(algorithm, **{option: shared.get(option) for option in unset})
        used |= unset
    if not named:
        raise MdtreeError("name at least one algorithm to compare")
    for option, value in options.items():
        configure(algorithm, **{option: None})  # this refuses an option that does not exist
        if value is not None and option not in used:
            raise MdtreeError(f"the option {option} does not apply to {', '.join(named)}")
    return named


def changed_options(algorithm: Algorithm) -> list[str]:
    """Return the names of an algorithm's options that are not at their defaults."""
    return [f.name for f in fields(algorithm) if f.init and getattr(algorithm, f.name) != f.default]

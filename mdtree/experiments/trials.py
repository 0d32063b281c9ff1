"""Trying several algorithms on the same splits of one table. (Section 6.2)"""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial
from random import Random
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.folds import Division, hold_out
from mdtree.data.folds import folds as cross_validation
from mdtree.errors import MdtreeError, require_number
from mdtree.experiments.learners import Learner, learners_of
from mdtree.experiments.results import Comparison, Trial
from mdtree.fitting.options import ALGORITHMS
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.model.ensemble_kinds import ENSEMBLES

SPLIT_LIMIT = 2000
clock = getattr(time, "thread_time", time.perf_counter)  # a browser has no thread_time


def compare(
    data: Dataset,
    algorithms: Iterable[str | Algorithm] | str | Algorithm | None = None,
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
    options goes to the algorithms that it applies to. `progress` is told how many models are done,
    and out of how many. `forest=N`, `adaboost=N` and `boost=N` add ensembles of each algorithm.
    """
    require_dataset(data, regression=None)
    require_number("seed", seed, 0, whole=True)
    if not isinstance(options.get("weights"), str | None):
        raise MdtreeError('a comparison takes no weights but "balanced"')
    given = {option: value for option, value in options.items() if value is not None}
    if algorithms is None:
        algorithms = "cart" if data.regression or given.keys() & ENSEMBLES else list(ALGORITHMS)
    listed = [algorithms] if isinstance(algorithms, str | Algorithm) else algorithms
    learners = learners_of(listed, given, seed)
    splits = divisions(data, repeats, test_share, folds, seed)
    largest_training = data.take(max((rows for rows, _ in splits), key=len))
    for learner in learners:
        learner.check(largest_training)
    jobs = [(learner, n, split) for n, split in enumerate(splits, 1) for learner in learners]
    run_each = executor.map if executor else map
    trials = []
    for trial in run_each(partial(run_trial, data), jobs):
        trials.append(trial)
        if progress:
            progress(len(trials), len(jobs))
    return Comparison(trials)


def run_trial(data: Dataset, job: tuple[Learner, int, Division]) -> Trial:
    """Grow and test one model. We time the processor, so other trials do not slow it down."""
    learner, number, division = job
    train, test = map(data.take, division)
    start = clock()
    model = learner.learn(train)
    seconds = clock() - start
    errors = None if data.regression else round(len(test) * (1 - model.accuracy(test)))
    rmse = model.rmse(test) if data.regression else None
    nodes = model.decision_count, model.fallback_count
    return Trial(learner.name, number, len(test), errors, *nodes, seconds, len(train), rmse)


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
    labels = [0] * len(data) if data.regression else data.labels  # numbers are not stratified
    if folds:
        return [fold for each in seeds for fold in cross_validation(labels, folds, each)]
    return [hold_out(labels, 0.5 if test_share is None else test_share, s) for s in seeds]

"""The speed of regression trees and ensembles, beside scikit-learn's and their own, as ratios.

    python tests/benchmarks/ensemble_speed.py FOLDER

FOLDER holds CSV files with numeric attributes. For regression, a file's first attribute is the
target. Each time is the least of three runs. The last ratio needs two cores with nothing to do.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from sklearn.datasets import make_friedman1
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.tree import DecisionTreeRegressor

import mdtree

TREES = 20
WORK = {  # whether it is regression, our way, and scikit-learn's
    "a regression tree": (True, mdtree.fit, DecisionTreeRegressor()),
    "gradient boosting": (
        True,
        partial(mdtree.gradient_boost, trees=TREES),
        GradientBoostingRegressor(n_estimators=TREES),
    ),
    "a forest of cart": (False, partial(mdtree.forest, trees=TREES), RandomForestClassifier(TREES)),
}


def seconds(function, *arguments, clock=time.process_time):
    times = []
    for _ in range(3):
        start = clock()
        function(*arguments)
        times.append(clock() - start)
    return min(times)


def from_file(path, regression):
    data = mdtree.read(path)
    if not regression:
        return data
    return mdtree.Dataset([r[1:] for r in data.rows], [r[0] for r in data.rows], regression=True)


def simulated(rows, regression):
    """Friedman's first problem, with ten attributes. For classes, its target is cut in two."""
    x, y = make_friedman1(rows, noise=1, random_state=0)
    return mdtree.Dataset(x, y if regression else y > 14, regression=regression)


def main():
    for work, (regression, ours, theirs) in WORK.items():
        ratios = [
            seconds(ours, data) / seconds(theirs.fit, np.array(data.rows), np.array(data.labels))
            for path in sorted(Path(sys.argv[1]).glob("*.csv"))
            for data in [from_file(path, regression)]
        ]
        print(f"{work} / scikit-learn: {geometric_mean(ratios):.1f}x, at worst {max(ratios):.1f}x")
        small, large = (simulated(rows, regression) for rows in (500, 5000))
        spent, peer = seconds(ours, large), seconds(theirs.fit, np.array(large.rows), large.labels)
        print(f"    on 5,000 simulated rows: {spent / peer:.1f}x")
        print(f"    5,000 rows / 500 rows: {spent / seconds(ours, small):.1f}x", flush=True)
    grow = partial(mdtree.forest, simulated(2000, regression=False))
    with ProcessPoolExecutor(2) as executor:
        on_two = seconds(partial(grow, executor=executor), clock=time.perf_counter)
    print(f"a forest on one core / on two: {seconds(grow, clock=time.perf_counter) / on_two:.2f}x")


if __name__ == "__main__":
    main()

"""The speed of regression trees and ensembles. These are sections of speed.py."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from sklearn.datasets import make_friedman1
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor, RandomForestClassifier
from sklearn.tree import DecisionTreeRegressor
from timing import arrays, report, seconds

import mdtree

TREES = 20
WORK = {  # whether it is regression, our way, and scikit-learn's
    "a regression tree": (True, mdtree.fit, DecisionTreeRegressor()),
    "a forest": (False, partial(mdtree.forest, trees=TREES), RandomForestClassifier(TREES)),
    "AdaBoost": (
        False,
        partial(mdtree.adaboost, trees=TREES),
        AdaBoostClassifier(n_estimators=TREES),
    ),
    "gradient boosting": (
        True,
        partial(mdtree.gradient_boost, trees=TREES),
        GradientBoostingRegressor(n_estimators=TREES),
    ),
}


def simulated(rows, regression):
    """Friedman's first problem, with ten attributes. For classes, its target is cut in two."""
    x, y = make_friedman1(rows, noise=1, random_state=0)
    return mdtree.Dataset(x, y if regression else y > 14, regression=regression)


def ensembles():
    for work, (regression, ours, theirs) in WORK.items():
        small, large = (simulated(rows, regression) for rows in (500, 5000))
        spent = seconds(ours, large)
        report(f"{work} / scikit-learn, 5,000 rows", spent / seconds(theirs.fit, *arrays(large)))
        report(f"{work}, 5,000 / 500 rows", spent / seconds(ours, small), 15)


def two_cores():
    """This needs two cores with nothing else to do. The time includes starting the processes."""

    def on_two():
        with ProcessPoolExecutor(2) as executor:
            mdtree.forest(data, executor=executor)

    data, clock = simulated(2000, regression=False), time.perf_counter
    ratio = seconds(mdtree.forest, data, clock=clock) / seconds(on_two, clock=clock)
    report("a forest of 100 trees, one core / two", ratio, 1.7, at_least=True)

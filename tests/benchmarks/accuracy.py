"""Accuracy, size and fit time on a folder of CSV files, against scikit-learn's tuned CART.

    python tests/benchmarks/accuracy.py FOLDER [--seeds N] [--each]

Every learner gets the same five stratified folds. Files with a categorical attribute, an unknown
value or under 100 rows are passed over: the peers cannot take them, or cannot be tuned on them.
"""

import argparse
import time
import warnings
from pathlib import Path
from statistics import fmean, geometric_mean

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

import mdtree
from mdtree.sklearn import TreeClassifier

PENALTIES = {"ccp_alpha": [0, *np.geomspace(3e-4, 0.1, 14)]}
LEARNERS = {
    "tuned CART": lambda: GridSearchCV(DecisionTreeClassifier(random_state=0), PENALTIES, cv=5),
    "forest of 100": lambda: RandomForestClassifier(random_state=0),
    "omni": lambda: TreeClassifier("omni"),
    'omni, width="all"': lambda: TreeClassifier("omni", width="all"),
}


def decision_nodes(model):
    if isinstance(model, TreeClassifier):
        return model.tree_.decision_count
    trees = [model.best_estimator_] if isinstance(model, GridSearchCV) else model.estimators_
    return sum(tree.get_n_leaves() - 1 for tree in trees)


def measure(make, x, y, seeds):
    """The mean accuracy in per cent, decision nodes (1 at least) and seconds for a fit."""
    results = []
    for seed in range(seeds):
        for train, test in StratifiedKFold(5, shuffle=True, random_state=seed).split(x, y):
            start = time.process_time()
            model = make().fit(x[train], y[train])
            spent = time.process_time() - start
            results.append([100 * model.score(x[test], y[test]), decision_nodes(model), spent])
    accuracy, nodes, spent = np.mean(results, axis=0)
    return accuracy, max(1, nodes), spent


def summarise(results):
    """Means over the files of accuracy, and geometric means of the ratios to tuned CART."""
    print(f"{'':<20}{'accuracy':>9}{'points':>8}{'worst':>8}{'size':>9}{'time':>8}")
    for name in LEARNERS:
        pairs = [(file[name], file["tuned CART"]) for file in results]
        accuracy = fmean(ours[0] for ours, _ in pairs)
        points = fmean(ours[0] - cart[0] for ours, cart in pairs)
        worst = min(ours[0] - cart[0] for ours, cart in pairs)
        size, spent = (geometric_mean(ours[i] / cart[i] for ours, cart in pairs) for i in (1, 2))
        print(f"{name:<20}{accuracy:>9.1f}{points:>+8.1f}{worst:>+8.1f}{size:>8.2f}x{spent:>7.2f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=1, help="how many sets of folds to average")
    parser.add_argument("--each", action="store_true", help="also summarise each file")
    args = parser.parse_args()
    warnings.simplefilter("ignore")  # some classes have fewer rows than there are folds
    results = []
    for path in sorted(args.folder.glob("*.csv")):
        data = mdtree.read(path)
        if data.schema.categorical or len(data) < 100 or any(None in row for row in data.rows):
            print(f"{path.name}: passed over")
            continue
        print(f"{path.name}: {data}", flush=True)
        x, y = np.array(data.rows), np.array(data.labels)
        results.append({name: measure(make, x, y, args.seeds) for name, make in LEARNERS.items()})
        if args.each:
            summarise(results[-1:])
    if not results:
        parser.error(f"{args.folder} has no CSV file that all the learners can take")
    summarise(results)


if __name__ == "__main__":
    main()

"""The accuracy and size of mdtree's forests on a folder of CSV files, against scikit-learn's.

    python tests/benchmarks/forests.py FOLDER [--trees N] [--rows N] [ALGORITHM ...]

Every forest gets the same five stratified folds, and its own defaults. A longer file is cut to a
random sample of its rows. The files must have only numeric attributes, and no unknown values.
"""

import argparse
import warnings
from pathlib import Path
from random import Random
from statistics import fmean, geometric_mean, stdev

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold

import mdtree

PEER = "scikit-learn"


def trial(name, train, test, trees, seed):
    """One forest's accuracy in per cent, and its decision nodes."""
    if name != PEER:
        forest = mdtree.forest(train, name, trees, seed=seed)
        return 100 * forest.accuracy(test), forest.decision_count
    forest = RandomForestClassifier(trees, random_state=seed).fit(train.rows, train.labels)
    nodes = sum(tree.get_n_leaves() - 1 for tree in forest.estimators_)
    return 100 * forest.score(test.rows, test.labels), nodes


def measure(name, data, trees):
    folds = StratifiedKFold(5, shuffle=True, random_state=0).split(data.rows, data.labels)
    trials = [trial(name, *map(data.take, fold), trees, seed) for seed, fold in enumerate(folds)]
    return np.mean(trials, axis=0)


def summarise(results):
    """Mean differences from scikit-learn over the files, and the geometric mean of the sizes."""
    print(f"{len(results)} files{'accuracy':>15}{'points':>8}{'standard error':>16}{'size':>7}")
    for name in results[0]:
        points = [file[name][0] - file[PEER][0] for file in results]
        error = stdev(points) / len(points) ** 0.5 if len(points) > 1 else 0
        size = geometric_mean(file[name][1] / file[PEER][1] for file in results)
        accuracy = fmean(file[name][0] for file in results)
        print(f"{name:<14}{accuracy:>9.1f}{fmean(points):>+8.2f}{error:>16.2f}{size:>7.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("algorithms", nargs="*", default=["cart", "omni", "lac2", "nlac"])
    parser.add_argument("--trees", type=int, default=50)
    parser.add_argument("--rows", type=int, default=500)
    args = parser.parse_intermixed_args()
    warnings.simplefilter("ignore")  # some classes have fewer rows than there are folds
    results = []
    for path in sorted(args.folder.glob("*.csv")):
        data = mdtree.read(path)
        data = data.take(sorted(Random(0).sample(range(len(data)), min(len(data), args.rows))))
        results.append({name: measure(name, data, args.trees) for name in [PEER, *args.algorithms]})
        print(path.name, *(f"{name} {row[0]:.1f}" for name, row in results[-1].items()), flush=True)
    summarise(results)


if __name__ == "__main__":
    main()

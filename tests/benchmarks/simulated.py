"""Simulated tables for the benchmarks."""

from random import Random

from mdtree import Dataset


def table(rows, attributes, *, noise=0.05, classes=2, gaps=0.0, categories=0, seed=0):
    """Normal attributes, and a class that depends on the first four, partly through a product.

    A share `noise` of the classes is then drawn afresh, and a share `gaps` of the cells removed.
    With `categories`, every attribute is cut into that many values.
    """
    random = Random(seed)
    points = [[random.gauss(0, 1) for _ in range(attributes)] for _ in range(rows)]
    levels = [x[0] + 0.6 * x[1] + 0.8 * x[2] * x[3] for x in points]
    rank = {level: i for i, level in enumerate(sorted(levels))}
    labels = [rank[level] * classes // rows for level in levels]
    labels = [random.randrange(classes) if random.random() < noise else c for c in labels]

    def cell(x):
        if random.random() < gaps:
            return None
        if categories:
            return f"v{min(categories - 1, max(0, int((x + 2) / 4 * categories)))}"
        return round(x + 5, 4)

    return Dataset([[cell(x) for x in point] for point in points], [f"c{c}" for c in labels])

"""The simulated tables that the playground starts with. Each has points of two classes."""

from collections.abc import Iterator
from itertools import islice
from math import dist, hypot
from random import Random

from mdtree.inputs.dataset import Dataset
from mdtree.playground.tables import Json, table_of

SHAPES = ["diagonal", "rings", "XOR quadrants", "far from the origin", "vertical gap"]
SHAPES += ["noisy", "empty plane"]
SIZES = {"noisy": (80, 120), "empty plane": (0, 0)}  # the training rows, and the held-out rows


def shape(name: str) -> Json:
    """Return one of the SHAPES. In "noisy", about one point in six has the wrong class.

    That shape has many held-out points, so that a small change in accuracy is not just luck.
    """
    training, held_out = SIZES.get(name, (60, 20))
    rows = [
        {"cells": cells, "label": i % 2, "held": i >= training}
        for i, cells in enumerate(islice(points_of(name), training + held_out))
    ]
    table = table_of(Dataset([[0, 0], [1, 1]], ["A", "B"], ["X", "Y"]), name)
    return table | {"rows": rows}


def points_of(name: str) -> Iterator[list[float]]:
    """Yield points from the two sides of a boundary in turn, clear of it and of each other."""
    random, points = Random(0), list[list[float]]()
    start = 20 if name == "far from the origin" else 0
    while True:
        x, y = random.uniform(0.3, 9.7), random.uniform(0.3, 9.7)
        noise = -1 if random.gauss(0, 1) > 1 else 1
        across = {  # how far the point is from the boundary, which is negative on the side of A
            "rings": hypot(x - 5, y - 5) - 3.1,
            "XOR quadrants": (x - 5) * (y - 5) / hypot(x - 5, y - 5),
            "noisy": (min(x, y) - 3) * noise,
            "vertical gap": x - 5,
        }.get(name, (x + y - 10) / 2)
        point = [round(start + x, 1), round(start + y, 1)]
        is_clear = all(dist(point, other) > 0.45 for other in points)
        if abs(across) > 0.25 and is_clear and (across > 0) == len(points) % 2:
            points.append(point)
            yield point

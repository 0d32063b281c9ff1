"""What is printed is true, for new rows as well as for the training rows."""

import re
from math import hypot
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mdtree
from mdtree import Dataset

PLACES = [
    (47.6007, -122.2957, "a"),
    (47.6025, -122.2955, "a"),
    (47.6026, -122.2914, "b"),
    (47.6056, -122.2926, "b"),
    (47.6093, -122.2951, "b"),
    (47.6047, -122.2987, "a"),
]
CITY = Dataset([row[:2] for row in PLACES], [row[2] for row in PLACES], ["lat", "lon"])


@pytest.mark.parametrize("algorithm", ["id3", "je", "lac1", "lac2", "nlac"])
def test_the_printed_tree_agrees_on_new_rows_far_from_the_origin(algorithm):
    root, random = mdtree.fit(CITY, algorithm).root, Random(0)
    points = [(random.uniform(47.6, 47.61), random.uniform(-122.3, -122.29)) for _ in range(2000)]
    assert sum(root.printed.branch(point) != root.split.branch(point) for point in points) <= 4


@given(seed=st.integers(0, 999), offset=st.sampled_from([0, 50, 1e6]), size=st.floats(1e-3, 1e3))
def test_a_printed_line_is_within_a_thousandth_of_the_spread(seed, offset, size):
    random = Random(seed)
    points = [(offset + size * random.random(), random.random() - offset) for _ in range(8)]
    root = mdtree.fit(Dataset(points, [0, 1] * 4), "lac2", max_depth=1).root
    if root.fallback:
        return
    line, [[printed], _] = root.split, root.printed.comparisons()
    xs, ys = zip(*points)
    for x in min(xs), max(xs):  # where the exact line crosses each side of the rows' rectangle
        y = (line.c - line.a * x) / line.b
        miss = printed.formula[0,] * x + printed.formula[1,] * y - printed.value
        assert abs(miss) <= 1e-3 * hypot(line.a * (max(xs) - min(xs)), max(ys) - min(ys))


@given(across=st.floats(47.6, 47.61), nudge=st.floats(-1e-5, 1e-5) | st.floats(-1e-9, 1e-9))
def test_the_arithmetic_of_a_prediction_is_true(across, nudge):
    line = mdtree.fit(CITY, "lac2").root.split
    row = [across, line.c - line.a * across + nudge]
    working = " ".join(str(mdtree.explain(CITY, "lac2", predict=row)).split()).replace("−", "-")
    step = re.search(
        r"The test is .* ≤ (\S+)\. The row.* = (\S+)\. So it takes the (.*?)\. ", working
    )
    bound, value, way = step.groups()
    assert (float(value) <= float(bound)) == ("≤" in way or "yes" in way) == (line.branch(row) == 0)


def test_a_bound_that_is_only_rounding_error_prints_as_0():
    points = [(0, 1), (1, 2), (2, 3), (1, 0), (2, 1), (3, 2)]
    tree = mdtree.fit(Dataset(points, list("YYYNNN"), ["x", "y"]), "omni", prune="none")
    assert str(tree).startswith("y - x <= 0: ")

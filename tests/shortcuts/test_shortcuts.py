"""A short cut never changes a tree, and never runs on a table small enough to work by hand."""

import sys
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import CRITERIA
from strategies import WILD, datasets

import mdtree
from mdtree import ID3, JE, NLAC, Dataset
from mdtree.algorithms.plane import Group, Plane
from mdtree.fitting.job import prepare
from mdtree.fitting.options import ALGORITHMS
from mdtree.maths.impurity import gini
from mdtree.tree.nodes import leaves, walk


def not_concave(counts):
    """A user's criterion, for which the boundary points and the bound of JE would be wrong."""
    return gini(counts) ** 3


def shape(data, algorithm, **options):
    """Every test and leaf of a tree. Pieces of rows may be added in another order, so we round."""
    tree = mdtree.fit(data, algorithm, **options)
    return [
        (path, getattr(node, "split", node.label), [round(count, 9) for count in node.counts])
        for path, node in walk(tree.root)
    ], str(tree)


def assert_same(data, algorithm, **options):
    if algorithm == "c45":
        options.pop("criterion", None)
    plain, fast = (shape(data, algorithm, shortcuts=on, **options) for on in (False, True))
    assert fast == plain


def simulated(seed, rows, classes, gaps):
    """Noisy rows with many equal values, a category, and perhaps some unknown cells."""
    random = Random(seed)
    table = [[round(random.gauss(1, 1), digits) for digits in (0, 1, 1)] for _ in range(rows)]
    labels = [int(x + y + random.gauss(0, 0.7)) % classes for x, y, _ in table]
    if seed % 2:
        table = [[*row, random.choice("pqrs")] for row in table]
    return Dataset([[None if random.random() < gaps else x for x in row] for row in table], labels)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(
    data=datasets(gaps=True, rows=16) | datasets(rows=16, width=3) | datasets(WILD, gaps=True),
    criterion=st.sampled_from([*CRITERIA, not_concave]),
    min_rows=st.sampled_from([0, 1, 1, 2, 3]),
)
def test_the_same_tree_on_awkward_tables(algorithm, data, criterion, min_rows):
    assert_same(data, algorithm, criterion=criterion, min_rows=min_rows, prune="none")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("seed", "criterion"), list(enumerate([*CRITERIA, not_concave])))
def test_the_same_tree_under_every_criterion(algorithm, seed, criterion):
    rows = 32 if algorithm == "je" else 50
    for data in simulated(seed, rows, 2, gaps=0.1), simulated(2 * seed, rows, 2 + seed % 3, gaps=0):
        assert_same(data, algorithm, criterion=criterion, prune="none", max_depth=4)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("values", ["abcdef", "abcdefghijklmno"])
def test_the_same_subsets(values, classes):
    random = Random(0)
    rows = [random.choices([*values, None], k=2) for _ in range(80)]
    data = Dataset(rows, random.choices(range(classes), k=80))
    assert_same(data, "cart")
    assert_same(data, "cart", min_rows=4)


@pytest.mark.parametrize("seed", range(8))
def test_the_same_branches_are_raised(seed):
    data = simulated(seed, 200, 2 + seed % 3, gaps=0)
    assert_same(data, "c45", min_rows=1, prune=mdtree.ErrorBased(0.1))


@pytest.mark.parametrize("algorithm", ["id3", "cart", "c45", "omni"])
@pytest.mark.parametrize("seed", range(4))
def test_the_same_tree_with_very_uneven_weights(algorithm, seed):
    random = Random(seed)
    weights = [10 ** random.uniform(-4, 0) for _ in range(50)]
    data = simulated(seed, 50, 2 + seed, gaps=seed % 2 / 10)
    assert_same(data, algorithm, weights=weights, prune="none")


def test_the_same_angles_for_rows_that_are_level_with_the_pivot():
    """The pivot's y is 0.3, and some rows are below it by no more than rounding error."""
    low = [[x, y] for x in (1, 2, 3) for y in (0.1, 0.3, 0.5, 0.3)]
    high = [[x + 4, y] for x in (1, 2, 3) for y in (0.2, 0.3 - 1e-13, 0.4, 0.3)]
    data = Dataset(low + high, ["N"] * 12 + ["P"] * 12)
    plain, fast = (prepare(data, "lac2", watch=print, shortcuts=on) for on in (False, True))
    assert [*fast.algorithm.candidates(fast.training)] == [
        *plain.algorithm.candidates(plain.training)
    ]


@pytest.mark.parametrize("learn", [mdtree.fit, partial(mdtree.forest, trees=3)])
def test_printed_digits_are_chosen_only_for_printing(learn):
    random = Random(0)
    data = Dataset([[random.random()] for _ in range(40)], random.choices("NP", k=40))
    rows = list(data.rows)
    assert calls(lambda: learn(data).predict(rows))["fitting", "with_printed_forms"] == 0
    model = learn(data)
    data.rows.clear()  # what happens to the table afterwards does not matter
    for tree in getattr(model, "trees", [model]):
        exact, printed = tree.root.split, tree.root.printed
        assert str(printed.value) in str(tree) and len(str(printed.value)) < len(str(exact.value))
        assert list(map(printed.branch, rows)) == list(map(exact.branch, rows))


def test_empty_branches_take_almost_no_memory():
    random = Random(0)
    rows = [[f"town {random.randrange(150)}", f"shop {random.randrange(150)}"] for _ in range(700)]
    root = mdtree.fit(Dataset(rows, random.choices("PN", k=700), categorical=["x1", "x2"])).root
    assert len(leaves(root)) > 10_000
    assert len({id(node) for node in leaves(root)}) < 1_000


def calls(action):
    """How often each function of the package is called, by folder and name."""
    seen = Counter()

    def note(frame, event, _):
        if event == "call" and (module := frame.f_globals.get("__name__", "")).startswith(
            "mdtree."
        ):
            seen[module.split(".")[1], frame.f_code.co_name] += 1

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return seen


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_only_a_large_table_runs_them(algorithm):
    def folders(rows):
        data = simulated(0, rows, 2, gaps=0)
        return {folder for folder, _ in calls(lambda: mdtree.fit(data, algorithm, max_depth=1))}

    assert "shortcuts" not in folders(30)
    assert "shortcuts" in folders(31)


def test_entropy_is_called_for_every_test_on_every_fit():
    data = mdtree.read("table-3.1")
    first, second = (calls(lambda: mdtree.fit(data, "je")) for _ in range(2))
    assert first["maths", "expected_information"] >= 56
    assert first["maths", "entropy"] == second["maths", "entropy"] > 56


def test_a_subclass_runs_its_own_methods_on_a_large_table():
    class NoFirstColumn(JE):
        def candidates(self, sample):
            return [test for test in super().candidates(sample) if 0 not in test.split.attributes]

    class WholeNumbers(ID3):
        def tests_of(self, attribute, sample):
            return [mdtree.Threshold(attribute, value) for value in range(-2, 5)]

    class SecondBest(ID3):
        def candidates(self, sample):
            return sorted(super().candidates(sample), key=lambda test: test.score)[-2:][:1]

    class LowThresholds(ID3):
        def candidates(self, sample):
            low = [split for split in self.tests_of(1, sample) if split.value < 0]
            return [self.judge.try_split(split, sample) for split in low]

    for algorithm in NoFirstColumn(), WholeNumbers(), SecondBest(), LowThresholds():
        assert_same(simulated(0, 40, 2, gaps=0), algorithm, max_depth=3)


def test_a_subclass_may_fit_two_degrees_at_one_node():
    class LineOrCurve(NLAC):
        def candidates(self, sample):
            return [c for d in (1, 2) for c in NLAC.candidates(replace(self, degree=d), sample)]

    random = Random(0)
    rows = [[random.gauss(0, 1), random.gauss(0, 1)] for _ in range(60)]
    assert_same(Dataset(rows, [x * x + y * y < 1 for x, y in rows]), LineOrCurve())


@pytest.mark.parametrize("habit", ["sorts the points", "sorts a column", "drops a value"])
def test_a_users_algorithm_may_change_the_lists_that_it_is_given(habit):
    class Mine(mdtree.Algorithm):
        def candidates(self, sample):
            if habit == "sorts a column":
                sample.known([0]).columns[0].sort()
            if habit == "sorts the points":
                sample.points([0, 1]).sort()
            for y in sample.values(1):
                values = sample.values(0)
                for x in [values.pop()] if habit == "drops a value" and values else values:
                    yield self.judge.try_split(mdtree.Line(0, 1, a=1, b=1, c=x + y), sample)

    assert_same(simulated(0, 40, 2, gaps=0), Mine(), max_depth=2)


def test_a_users_own_plane_is_used():
    class FirstRows(Plane):
        def two_classes(self, class_1):
            return [Group(g.points[:3], g.weights[:3]) for g in super().two_classes(class_1)]

    data = simulated(0, 40, 2, gaps=0)
    for name, method, more in ("lac1", "intercept_points", []), ("lac2", "construct", [1]):
        jobs = [prepare(data, name, watch=print, shortcuts=on) for on in (False, True)]
        plain, fast = (
            getattr(j.algorithm, method)(FirstRows(j.training, 1, 2), *more) for j in jobs
        )
        assert fast == plain


def test_a_subclass_of_id3_keeps_the_short_cut_for_thresholds():
    class Mine(ID3):
        def candidates(self, sample):
            return super().candidates(sample)

    data = simulated(0, 300, 2, gaps=0)
    assert calls(lambda: mdtree.fit(data, Mine(), max_depth=1))["maths", "gain"] < 10


@pytest.mark.parametrize("algorithm", ["lac1", "lac2"])
def test_memory_does_not_grow_with_the_pairs(algorithm):
    def peak(attributes):
        random = Random(0)
        rows = [[random.gauss(0, 1) for _ in range(attributes)] for _ in range(32)]
        data = Dataset(rows, [i % 2 for i in range(32)])
        with patch("mdtree.shortcuts.judge.MEMORY", 8):
            tracemalloc.start()
            mdtree.fit(data, algorithm, max_depth=1)
            _, most = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        return most

    peak(2)  # the first fit imports the short cuts
    assert peak(24) < 10 * peak(5)  # 5 times as many attributes, but 28 times as many pairs

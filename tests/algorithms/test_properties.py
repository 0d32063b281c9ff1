"""What must hold on any table."""

import os
import re
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from oracles import CRITERIA, literal_id3, literal_je, literal_pairs
from strategies import THESIS_FIVE, WILD, anything, datasets, decimal, small

import mdtree
from mdtree import ID3, JE, Dataset, Decision
from mdtree.algorithms.id3 import midpoint
from mdtree.data.sample import Sample
from mdtree.fitting.job import root_step
from mdtree.fitting.options import ALGORITHMS, PRUNERS
from mdtree.maths.information import pooled
from mdtree.tree.grow import visit
from mdtree.tree.nodes import decisions

tiny = st.floats(1e-7, 1e-5)
five = pytest.mark.parametrize("algorithm", THESIS_FIVE)
every = pytest.mark.parametrize("algorithm", ALGORITHMS)
criteria = pytest.mark.parametrize("criterion", CRITERIA)


@five
@given(data=datasets(WILD, consistent=True), criterion=st.sampled_from(CRITERIA))
def test_fits_any_consistent_table(algorithm, data, criterion):
    assert mdtree.fit(data, algorithm, criterion=criterion).predict(data) == data.labels


@five
@given(points=st.lists(st.tuples(decimal, decimal), min_size=2, max_size=30), slope=decimal)
def test_fits_separable_data(algorithm, points, slope):
    data = Dataset(points, [y > slope * x for x, y in points])
    assert mdtree.fit(data, algorithm).accuracy(data) == 1


@every
@given(data=datasets(WILD, gaps=True), prune=st.sampled_from(list(PRUNERS)))
def test_probabilities_and_weights_add_up(algorithm, data, prune):
    tree = mdtree.fit(data, algorithm, prune=prune)
    rows = [*data.rows, [None] * len(data.names)]
    for shares, label in zip(tree.predict_proba(rows), tree.predict(rows)):
        assert sum(shares.values()) == pytest.approx(1)
        assert min(shares.values()) >= 0
        assert shares[label] == pytest.approx(max(shares.values()))
    for node in decisions(tree.root):
        assert pooled([child.counts for child in node.children]) == pytest.approx(node.counts)


@every
@given(data=datasets(gaps=True))
def test_the_same_tree_twice(algorithm, data):
    assert mdtree.fit(data, algorithm) == mdtree.fit(data, algorithm)


def test_the_same_tree_under_any_hash_seed():
    program = (
        "import mdtree; from mdtree.fitting.options import ALGORITHMS as A\n"
        "for a in A: print(mdtree.fit(mdtree.read('penguins'), a, prune='reduced-error'))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", program], env={**os.environ, **seed})
        for seed in [{"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2"}]
    }
    assert len(outputs) == 1


@criteria
@given(data=datasets(gaps=True, rows=25), min_rows=st.sampled_from([1, 1, 2, 4]))
def test_id3_agrees_with_the_literal_search(criterion, data, min_rows):
    sample = Sample.of(data)
    winner = ID3(criterion=criterion, min_rows=min_rows).chooser(sample)(sample).winner
    expected, score = literal_id3(data.rows, data.labels, criterion, min_rows)
    assert (winner is None) == (expected is None)
    if winner:
        found = winner.split.attribute, getattr(winner.split, "value", None)
        assert (*found, winner.score) == pytest.approx((*expected, score), abs=1e-8)


@criteria
@given(
    data=datasets((small, decimal), gaps=True, rows=20, width=3),
    min_rows=st.sampled_from([1, 1, 2, 4]),
)
def test_je_agrees_with_the_literal_search(criterion, data, min_rows):
    sample = Sample.of(data)
    choice = JE(criterion=criterion, min_rows=min_rows).chooser(sample)(sample)
    expected, score = literal_je(data.rows, data.labels, criterion, min_rows)
    if score:
        split = choice.winner.split
        assert ((split.x, split.y, split.corner), choice.failed) == (expected, None)
    else:
        assert choice.failed is not None


@pytest.mark.parametrize("algorithm", ["lac1", "lac2", "nlac"])
@given(seed=st.integers(0, 10**6), rows=st.integers(8, 60), classes=st.integers(2, 4))
def test_lines_and_curves_agree_with_numpy(algorithm, seed, rows, classes):
    """Simulated clouds, in general position: the special cases have tests of their own."""
    random = Random(seed)
    centres = [[random.uniform(-3, 5) for _ in range(3)] for _ in range(classes)]
    labels = [i % classes for i in range(rows)]
    points = [[random.gauss(centre, 2) for centre in centres[label]] for label in labels]
    choice = root_step(Dataset(points, labels), algorithm).choice
    gains = [test.score for test in (choice.failed or choice).candidates]
    assert max(gains) == pytest.approx(literal_pairs(points, labels, algorithm), abs=1e-9)


def partitions(data, algorithm):
    root = mdtree.fit(data, algorithm).root
    return [(path, rows.numbers) for path, _, rows in visit(root, Sample.of(data))]


def shifted(data, offsets):
    return Dataset([[x + by for x, by in zip(row, offsets)] for row in data.rows], data.labels)


@given(data=datasets((small, decimal), width=3), offsets=st.tuples(decimal, decimal, decimal))
def test_lac2_does_not_care_where_the_origin_is(data, offsets):
    assert partitions(shifted(data, offsets), "lac2") == partitions(data, "lac2")


def test_lac1_does():
    data = mdtree.read("table-3.1")
    assert partitions(shifted(data, (50, 50)), "lac1") != partitions(data, "lac1")
    assert mdtree.fit(shifted(data, (50, 50)), "lac1").fallback_count > 0


def holds(condition, row, names, number):
    """Evaluate a printed condition as a reader would, in floats or in exact fractions."""
    source = re.sub(r"(\d) x", r"\1*x", condition).replace("^", "**")
    source = re.sub(r"(?<![\w.])\d[\d.]*(e[+-]\d+)?", lambda m: f"number('{m[0]}')", source)
    values = {name: number(repr(x)) for name, x in zip(names, row)}
    return eval(source, {"number": number, **values})


@every
@pytest.mark.parametrize(
    ("number", "kinds"), [(Fraction, (small, decimal)), (float, (decimal, anything, tiny))]
)
@given(draws=st.data())
def test_printed_tests_send_training_rows_where_the_model_does(algorithm, number, kinds, draws):
    data = draws.draw(datasets(kinds))
    tree = mdtree.fit(data, algorithm, min_rows=1, prune="none")
    assert not re.search(r"-0(\.0)?(?![.\d])", str(tree))
    for _, node, sample in visit(tree.root, Sample.of(data)):
        for row in sample.rows if isinstance(node, Decision) else ():
            condition = node.printed.conditions(data.names)[node.split.branch(row)]
            assert holds(condition, row, data.names, number), (condition, row)


@given(low=anything, high=anything)
def test_a_midpoint_separates(low, high):
    assume(low < high)
    assert low <= midpoint(low, high) < high

"""Omni picks the simplest kind of test that suits the data. All the tables here are simulated."""

from itertools import product
from math import hypot
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from strategies import WILD, datasets, decimal, history_of

import mdtree
from mdtree import Dataset, Line, Omni, Polynomial, Threshold
from mdtree.data.sample import Sample
from mdtree.extensions.omni import linear_models
from mdtree.maths.polynomial import polynomial, polynomial_terms
from mdtree.tree.nodes import decisions


def simulated(rule, *, rows=300, noise=0.0, offset=0, seed=0):
    random = Random(seed)
    points = [[random.uniform(-1, 1) for _ in range(4)] for _ in range(rows)]
    labels = [rule(*point) != (random.random() < noise) for point in points]
    return Dataset([[x + offset for x in point] for point in points], labels)


def step(a, b, c, d):
    return b > 0.2


def slope(a, b, c, d):
    return b + d > 0


def ring(a, b, c, d):
    return hypot(a, c) > 0.75


def plane(a, b, c, d):
    return a + b - c + d > 0


@pytest.mark.parametrize("offset", [0, 1000])
@pytest.mark.parametrize(
    ("rule", "options", "kind", "attributes"),
    [
        (step, {}, Threshold, (1,)),
        (slope, {}, Line, (1, 3)),
        (ring, {}, Polynomial, (0, 2)),
        (plane, {"width": "all"}, Polynomial, (0, 1, 2, 3)),
    ],
)
def test_the_root_has_the_boundarys_shape(rule, options, kind, attributes, offset):
    tree = mdtree.fit(simulated(rule, offset=offset), "omni", **options)
    assert (type(tree.root.split), tree.root.split.attributes) == (kind, attributes)
    assert tree.accuracy(simulated(rule, offset=offset, seed=1)) > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_noise_does_not_grow_the_tree(seed):
    tree = mdtree.fit(simulated(slope, noise=0.15, seed=seed), "omni")
    assert tree.decision_count <= 3
    assert tree.accuracy(simulated(slope, seed=99)) > 0.9


def test_centring_moves_the_cut_to_the_median_of_the_good_ones():
    """Cuts at 3.5 and at 7.5 gain the same. ID3 takes the lower, and omni goes between them."""
    data = Dataset([[x] for x in range(-8, 20)], [0] * 12 + [1, 0, 1, 0] + [1] * 12)
    assert mdtree.fit(data, max_depth=1).root.split.value == 3.5
    assert mdtree.fit(data, "omni", max_depth=1, prune="none").root.split.value == 5.5


def test_refitting_gives_the_line_of_logistic_regression():
    data = simulated(slope, noise=0.1)
    history = history_of(data, "omni", max_depth=1, degree=1)
    theirs = LogisticRegression(C=1e6).fit(np.array(data.rows)[:, [1, 3]], data.labels)
    (a, b), c = theirs.coef_[0], -theirs.intercept_[0]
    before, after = ((root.split.a, root.split.c) for root in (history.grown, history.root))
    assert after == pytest.approx((a / b, c / b), abs=0.002) != before


def test_a_plain_tree_is_kept_when_it_clearly_does_better():
    """The class is the parity of three codes. No single test gains, so omni's own tree stops."""
    rows = [list(row) for row in product(range(2), range(2), range(2))] * 6
    data = Dataset(rows, [sum(row) % 2 for row in rows])
    assert mdtree.fit(data, "omni", prune=mdtree.CostComplexity(0)).decision_count == 0
    assert mdtree.fit(data, "omni").accuracy(data) == 1
    working = " ".join(str(mdtree.explain(data, "omni")).split())
    assert "what follows is the CART tree" in working
    assert "With 7 decision nodes" in working
    counts = []
    mdtree.fit(data, "omni", progress=counts.append)
    mdtree.explain(data, "omni", progress=counts.append)
    searches_to_fit = counts[counts.index(1, 1) - 1]
    assert counts[-1] == searches_to_fit + 7  # only `explain` grows the kept tree again


def test_omnis_own_tree_is_kept_otherwise():
    assert "what follows is omni's own tree" in " ".join(
        str(mdtree.explain(simulated(slope), "omni")).split()
    )


def test_an_id_column_does_not_pay():
    data = simulated(step, rows=60, noise=0.1)
    with_ids = Dataset([[f"id{i}", *row] for i, row in enumerate(data.rows)], data.labels)
    assert mdtree.fit(with_ids, "omni").root.split.attributes[0] != 0


@pytest.mark.parametrize("width", [1, 2, 3])
def test_width_and_degree_are_limits(width):
    tree = mdtree.fit(simulated(lambda *x: plane(*x) or ring(*x)), "omni", width=width, degree=1)
    for node in decisions(tree.root):
        assert len(node.split.attributes) <= width
        assert all(len(term) <= 1 for term in getattr(node.split, "terms", ()))


@given(data=datasets(WILD, gaps=True, rows=30, width=4), degree=st.integers(1, 3))
def test_wide_tests_on_awkward_tables(data, degree):
    tree = mdtree.fit(data, "omni", width="all", degree=degree, prune=mdtree.CostComplexity(0))
    assert set(tree.predict(data)) <= set(data.labels)
    assert "nan" not in str(tree)


@given(data=datasets((decimal,), gaps=True, rows=30, width=3))
def test_candidates_count_as_their_splits_do(data):
    sample, omni = Sample.of(data), Omni(width="all")
    for test in omni.candidates(sample):
        again = omni.judge.try_split(test.split, sample)
        assert (test.branches, test.unknown) == (again.branches, again.unknown)


@given(st.lists(decimal, min_size=10, max_size=10), st.tuples(decimal, decimal))
def test_multiplying_out_keeps_a_polynomials_value(coefficients, point):
    terms, scales = polynomial_terms([0, 1], 3), {0: (2.0, 4.0), 1: (-3.0, 0.5)}
    standard = [(x - mean) / spread for x, (mean, spread) in zip(point, scales.values())]
    expanded = linear_models.in_data_units(dict(zip(terms, coefficients)), scales)
    value = polynomial(list(expanded.values()), list(expanded), point)
    assert value == pytest.approx(polynomial(coefficients, terms, standard), abs=1e-6)


def test_logistic_regression_matches_scikit_learn():
    data = simulated(slope, noise=0.2)
    design, weights = [[*row, 1] for row in data.rows], np.linspace(0.2, 1, len(data))
    theirs = LogisticRegression(C=1 / linear_models.SHRINKAGE, fit_intercept=False, tol=1e-10)
    theirs.fit(design, data.labels, weights)
    ours = linear_models.logistic_regression(list(zip(*design)), data.labels, weights.tolist())
    assert ours == pytest.approx(theirs.coef_[0], abs=1e-5)


def test_the_pair_formula_matches_least_squares():
    x, y, noise = np.random.default_rng(0).normal(size=(3, 50))
    y, target = y + x, y + noise
    _, [left], *_ = np.linalg.lstsq(np.c_[x, y, np.ones(50)], target, rcond=None)
    r = np.corrcoef([target, x, y])
    explained = linear_models.explained_by_pair(r[0, 1], r[0, 2], r[1, 2])
    assert explained == pytest.approx(1 - left / (50 * target.var()))

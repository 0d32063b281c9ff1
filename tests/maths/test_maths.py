"""The hand-written numerical methods, against NumPy, SciPy and published tables."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from strategies import decimal

from mdtree.extensions.c45.confidence import extra_errors
from mdtree.extensions.omni.linear_models import solve
from mdtree.maths.chi_square import chi_square, p_value
from mdtree.maths.gauss_newton import cost, gauss_newton, weighted
from mdtree.maths.information import expected_information, pooled
from mdtree.tree.judge import CRITERIA

seeds = st.integers(0, 10**6)


def tables(low):
    return st.lists(st.lists(st.integers(low, 30), min_size=3, max_size=3), min_size=2, max_size=5)


@pytest.mark.parametrize("impurity", CRITERIA.values())
@given(branches=tables(0))
def test_a_test_never_adds_impurity(impurity, branches):
    assert expected_information(branches, impurity) <= impurity(pooled(branches)) + 1e-12


@given(st.data(), st.integers(1, 6))
def test_the_solver_leaves_a_small_residual(data, size):
    vector = st.lists(decimal, min_size=size, max_size=size)
    matrix, right = data.draw(st.lists(vector, min_size=size, max_size=size)), data.draw(vector)
    assume(np.linalg.cond(matrix) < 1e6)
    assert np.dot(matrix, solve(matrix, right)) == pytest.approx(right, abs=1e-7)


@given(seeds)
def test_gauss_newton_reaches_weighted_least_squares(seed):
    random = np.random.default_rng(seed)
    design, targets = random.uniform(-1, 1, (30, 6)), random.integers(0, 2, 30)
    roots = random.uniform(0.3, 1, 30)
    expected = np.linalg.lstsq(design * roots[:, None], targets * roots, rcond=None)[0]
    steps = gauss_newton(*weighted(design.tolist(), targets.tolist(), roots**2), damping=1e-8)
    assert steps[-1] == pytest.approx(expected, abs=1e-9)


def test_each_step_lowers_the_cost_far_from_the_origin():
    design = [[x * x, x, 1] for x in (0.97, 0.98, 0.99, 1)]
    steps = gauss_newton(design, [0, 1, 1, 0], damping=4e-9)
    costs = [cost(design, step, [0, 1, 1, 0]) for step in steps]
    assert len(costs) > 2
    assert costs == sorted(costs, reverse=True)


@pytest.mark.parametrize(
    ("degrees", "critical"),  # the standard table, at 10%, 5% and 1%
    [
        (1, [2.706, 3.841, 6.635]),
        (2, [4.605, 5.991, 9.210]),
        (3, [6.251, 7.815, 11.345]),
        (10, [15.987, 18.307, 23.209]),
        (25, [34.382, 37.652, 44.314]),
        (100, [118.498, 124.342, 135.807]),
    ],
)
def test_p_values_match_the_published_table(degrees, critical):
    assert [p_value(x, degrees) for x in critical] == pytest.approx([0.1, 0.05, 0.01], rel=1e-3)


@given(st.floats(0, 5000), st.integers(1, 3000))
def test_p_values_match_scipy(statistic, degrees):
    assert p_value(statistic, degrees) == pytest.approx(stats.chi2.sf(statistic, degrees), abs=1e-9)


@given(tables(1))
def test_the_statistic_matches_scipy(branches):
    assert chi_square(branches) == pytest.approx(stats.chi2_contingency(branches).statistic)


@pytest.mark.parametrize(
    ("size", "errors", "weka"),
    [
        (1, 0, 0.750000),
        (2, 0, 1.000000),
        (6, 0, 1.237797),
        (9, 0, 1.284804),
        (16, 1, 1.475715),
        (14, 5, 1.761120),
        (5, 0.4, 1.226558),
        (1.4, 1, 0.400000),
        (100, 10, 2.749611),
    ],
)
def test_extra_errors_match_weka(size, errors, weka):
    assert extra_errors(size, errors) == pytest.approx(weka, abs=1e-6)

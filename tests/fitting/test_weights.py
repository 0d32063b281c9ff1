"""Row weights, importances, and the ensembles that they make possible."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.feature_selection import RFE
from sklearn.tree import DecisionTreeClassifier
from strategies import THESIS_FIVE, datasets

import mdtree
from mdtree import Dataset, MdtreeError
from mdtree.fitting.options import ALGORITHMS
from mdtree.sklearn import TreeClassifier
from mdtree.tree.nodes import walk

IRIS = mdtree.read("iris")
X, Y = make_classification(200, 6, n_informative=3, n_redundant=0, shuffle=False, random_state=0)


def assert_alike(first, second, rows, scale=1):
    for (path, one), (other_path, other) in zip(walk(first.root), walk(second.root), strict=True):
        assert path == other_path
        assert one.counts == pytest.approx([scale * count for count in other.counts])
    assert first.predict(rows) == second.predict(rows)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(data=datasets(gaps=True), draws=st.data())
def test_whole_numbers_give_the_tree_of_the_repeated_rows(algorithm, data, draws):
    some = st.lists(st.integers(0, 3), min_size=len(data), max_size=len(data))
    weights = draws.draw(some.filter(any))
    repeated = data.take([i for i, weight in enumerate(weights) for _ in range(weight)])
    weighted = mdtree.fit(data, algorithm, weights=weights, prune="none")
    assert_alike(weighted, mdtree.fit(repeated, algorithm, prune="none"), repeated)


@pytest.mark.parametrize("algorithm", ["cart", "omni"])
def test_cross_validation_also_treats_them_as_repeated_rows_in_any_order(algorithm):
    data, random = mdtree.read("penguins"), Random(0)
    weights = random.choices(range(4), k=len(data))
    positions = [i for i, weight in enumerate(weights) for _ in range(weight)]
    repeated = data.take(random.sample(positions, len(positions)))
    weighted = mdtree.fit(data, algorithm, weights=weights, prune="cost-complexity")
    assert_alike(weighted, mdtree.fit(repeated, algorithm, prune="cost-complexity"), data)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_equal_weights_that_sum_to_1_change_nothing(algorithm):
    assert mdtree.fit(IRIS, algorithm, weights=[1 / 150] * 150) == mdtree.fit(IRIS, algorithm)


@pytest.mark.parametrize("algorithm", [*THESIS_FIVE, "cart"])
@pytest.mark.parametrize("data", [IRIS, mdtree.read("table-4.3")])
def test_only_the_ratios_matter(algorithm, data):
    whole = Random(0).choices([1, 2, 50], k=len(data))
    shares = [weight / sum(whole) for weight in whole]
    trees = [mdtree.fit(data, algorithm, weights=weights) for weights in (whole, shares)]
    assert_alike(*trees, data, scale=sum(whole) / len(data))
    assert trees[1].accuracy(data) == 1


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 2], "150 rows but 2 weights"),
        ([-1] + [1] * 149, "row 1 has the weight -1"),
        ([float("nan")] * 150, "row 1 has the weight nan"),
        ([0] * 150, "all the weights are zero"),
        ("petal_width", "a number for each row"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(MdtreeError, match=message):
        mdtree.fit(IRIS, weights=weights)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("weights", [None, np.random.default_rng(0).random(200)])
def test_importances_equal_scikit_learns(criterion, weights, tmp_path):
    theirs = DecisionTreeClassifier(criterion=criterion, max_depth=2).fit(X, Y, weights)
    ours = TreeClassifier("cart", criterion=criterion, max_depth=2).fit(X, Y, weights)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    ours.tree_.save(tmp_path / "tree.json")
    assert mdtree.load(tmp_path / "tree.json").importances() == ours.tree_.importances()


def test_a_line_shares_its_importance_and_a_leaf_has_none():
    assert mdtree.fit(mdtree.read("table-3.1"), "lac2").importances() == {"X": 0.5, "Y": 0.5}
    assert mdtree.fit(Dataset([[1], [2]], ["A", "A"])).importances() == {"x1": 0}


def test_adaboost_gives_what_it_gives_with_scikit_learns_stumps():
    ours, theirs = (
        AdaBoostClassifier(stump, n_estimators=20).fit(X, Y)
        for stump in (TreeClassifier("cart", max_depth=1), DecisionTreeClassifier(max_depth=1))
    )
    assert ours.estimator_weights_ == pytest.approx(theirs.estimator_weights_)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


def test_bagging_and_feature_elimination():
    bagged = BaggingClassifier(
        TreeClassifier("lac2"), oob_score=True, random_state=0, n_estimators=40
    )
    assert bagged.fit(X[:, :3], Y).oob_score_ > 0.75
    assert (
        list(RFE(TreeClassifier("cart"), n_features_to_select=3).fit(X, Y).support_[:3]) == [1] * 3
    )

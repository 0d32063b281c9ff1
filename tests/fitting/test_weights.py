"""Row weights, importances, and the ensembles that they make possible."""

from random import Random

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.feature_selection import RFE
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_sample_weight
from strategies import THESIS_FIVE, datasets

import mdtree
from mdtree import Dataset, MdtreeError
from mdtree.data.sample import Sample
from mdtree.extensions.cross_validation import weighted_folds
from mdtree.fitting.options import ALGORITHMS
from mdtree.fitting.weights import with_weights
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


def test_doubling_every_weight_does_not_leak_rows_into_cross_validation():
    random = Random(0)
    rows = [[random.random(), random.random()] for _ in range(200)]
    data = Dataset(rows, [(x > 0.5) != (random.random() < 0.25) for x, _ in rows])
    trees = [mdtree.fit(data, "cart", prune="cost-complexity", weights=[w] * 200) for w in (2, 1)]
    assert_alike(*trees, data, scale=2)
    assert trees[0].history.evidence.acceptable == trees[1].history.evidence.acceptable
    assert trees[0].decision_count == 1


def with_drawn_weights(data, draws):
    weights = st.sampled_from([0.3, 1, 2, 2.5, 7])
    return draws.draw(st.lists(weights, min_size=len(data), max_size=len(data)))


@given(data=datasets(gaps=True), draws=st.data())
def test_no_row_is_on_both_sides_of_a_fold(data, draws):
    assume(len(data) > 1)
    sample = with_weights(Sample.of(data), with_drawn_weights(data, draws))
    folds = list(weighted_folds(sample, 5, seed=0))
    for train, test in [*folds, mdtree.ReducedError().hold_out(sample, seed=0)]:
        both = zip(train.numbers + test.numbers, train.weights + test.weights)
        assert sorted(both) == list(zip(sample.numbers, sample.weights))
    assert sorted(number for _, test in folds for number in test.numbers) == sample.numbers


def test_the_order_of_identical_rows_with_different_weights_does_not_matter():
    random = Random(0)
    data = Dataset([[random.randrange(4)] for _ in range(40)], random.choices("ab", k=40))
    weights, trials = [random.uniform(0.2, 3) for _ in range(40)], []
    for order in (range(40), random.sample(range(40), 40)):
        moved = [weights[i] for i in order]
        tree = mdtree.fit(data.take(order), "cart", weights=moved, prune="cost-complexity")
        trials.append([rate for _, rate in tree.history.evidence.trials])
    assert trials[0] == pytest.approx(trials[1])


@pytest.mark.parametrize("first", [30, 30.5])
def test_a_fraction_does_not_shrink_the_other_weights(first):
    data = Dataset([[1], [1], [2], [2]], list("abab"))
    assert mdtree.fit(data, "c45", weights=[first, 270, 240, 60]).predict([[1], [2]]) == ["b", "a"]


def test_balanced_weights_are_scikit_learns():
    y = np.where(X[:, 0] > 1, 2, Y)
    data, weights = Dataset(X, y), compute_sample_weight("balanced", y)
    assert_alike(*(mdtree.fit(data, weights=w, max_depth=2) for w in ("balanced", weights)), data)


def test_the_commands_balance_the_classes(cli):
    assert cli("fit", "golf", "--balanced", "--max-depth", 0)[1] == "N (14 rows, 7 wrong)\n"
    assert "sums of weights" in " ".join(cli("explain", "golf", "--balanced")[1].split())


@pytest.mark.parametrize("algorithm", [*THESIS_FIVE, "cart"])
@given(data=datasets(), factor=st.sampled_from([1e-300, 0.01, 0.7, 3, 1e5, 1e300]), draws=st.data())
def test_multiplying_every_weight_changes_no_test(algorithm, data, factor, draws):
    weights = with_drawn_weights(data, draws)
    trees = [mdtree.fit(data, algorithm, weights=[w * k for w in weights]) for k in (1, factor)]
    assert_alike(*trees, data, scale=sum(trees[0].root.counts) / sum(trees[1].root.counts))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_equal_weights_that_sum_to_1_change_nothing(algorithm):
    assert mdtree.fit(IRIS, algorithm, weights=[1 / 150] * 150) == mdtree.fit(IRIS, algorithm)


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

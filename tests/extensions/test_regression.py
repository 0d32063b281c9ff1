"""Regression trees and gradient boosting: by hand, and against scikit-learn and R's rpart."""

import shutil
import subprocess
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

import mdtree
from mdtree import CostComplexity, Dataset, MdtreeError
from mdtree.extensions.cross_validation import weighted_folds
from mdtree.extensions.regression.nodes import regression_sample

RENT = mdtree.read("rent", regression=True)


@pytest.fixture(scope="module")
def mass():
    with pytest.warns(UserWarning, match="left out 2 rows"):
        return mdtree.read("penguins", target="body_mass_g", regression=True)


@pytest.fixture(scope="module")
def diabetes():
    """Efron and others' table of 442 patients, which comes with scikit-learn."""
    x, y = pytest.importorskip("sklearn.datasets").load_diabetes(return_X_y=True, scaled=False)
    return Dataset(x, y, regression=True)


def test_rent_by_hand():
    tree = mdtree.fit(RENT, max_depth=1)
    assert str(tree) == "size <= 50: 500 (3 rows)\nsize > 50: 1100 (3 rows)"
    assert tree.rules().endswith("if size > 50 then rent = 1100 (3 rows)")
    assert (tree.root.mean, tree.root.squared_error) == (800, 700_000)
    assert tree.predict([[45], [90], [None]]) == [500, 1100, 800]
    assert tree.rmse(RENT) == pytest.approx((160_000 / 6) ** 0.5)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("depth, least", [(5, 1), (None, 5)])
def test_it_is_scikit_learns_tree(diabetes, depth, least, weighted):
    from sklearn.tree import DecisionTreeRegressor

    weights = Random(0).choices([1, 2, 3.5], k=len(diabetes)) if weighted else None
    share = (least - 1e-6) / sum(weights or [1] * len(diabetes))
    ours = mdtree.fit(diabetes, max_depth=depth, min_rows=least, weights=weights)
    theirs = [  # its seed breaks ties
        DecisionTreeRegressor(max_depth=depth, min_weight_fraction_leaf=share, random_state=seed)
        .fit(diabetes.rows, diabetes.labels, weights)
        .predict(diabetes.rows)
        for seed in range(10)
    ]
    assert ours.leaf_count > 25
    assert pytest.approx(ours.predict(diabetes)) in map(list, theirs)


@pytest.mark.parametrize("penalty", [0.003, 0.02])
def test_it_prunes_as_scikit_learn_does(diabetes, penalty):
    from sklearn.tree import DecisionTreeRegressor

    ours = mdtree.fit(diabetes, min_rows=5, prune=CostComplexity(penalty))
    alpha = penalty * ours.root.squared_error / len(diabetes)
    theirs = DecisionTreeRegressor(min_samples_leaf=5, ccp_alpha=alpha, random_state=0)
    theirs.fit(diabetes.rows, diabetes.labels)
    assert ours.predict(diabetes) == pytest.approx(theirs.predict(diabetes.rows))
    assert list(ours.importances().values()) == pytest.approx(theirs.feature_importances_)


RPART = """
data <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE)
tree <- rpart::rpart(y ~ ., data, minsplit = 10, minbucket = 5, cp = 0, xval = 0)
for (cp in c(0, 0.004)) cat(format(predict(rpart::prune(tree, cp)), digits = 12), "\\n")
"""


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_it_is_rparts_tree_with_categories_and_cp(mass, tmp_path):
    data = mass.take([i for i, row in enumerate(mass.rows) if None not in row])
    table = [[*data.names, "y"], *([*row, y] for row, y in zip(data.rows, data.labels))]
    (tmp_path / "t.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in table))
    (tmp_path / "t.R").write_text(RPART)
    lines = subprocess.check_output(["Rscript", "t.R", "t.csv"], cwd=tmp_path).splitlines()
    for penalty, line in zip([0, 0.004], lines, strict=True):
        ours = mdtree.fit(data, min_rows=5, prune=CostComplexity(penalty))
        assert ours.predict(data) == pytest.approx(list(map(float, line.split())))


def test_no_subset_is_better():
    random = Random(1)
    rows, targets = random.choices("abcdef", k=40), [random.gauss(0, 1) for _ in range(40)]

    def error(subset):
        sides = [[y for v, y in zip(rows, targets) if (v in subset) == side] for side in (0, 1)]
        return sum((y - fmean(side)) ** 2 for side in sides for y in side)

    tree = mdtree.fit(Dataset([[v] for v in rows], targets, regression=True), max_depth=1)
    least = min(error(subset) for size in (1, 2, 3) for subset in combinations("abcdef", size))
    assert error(tree.root.split.left) == pytest.approx(least)


def test_a_row_with_no_value_is_shared_out():
    tree = mdtree.fit(Dataset([[1], [1], [1], [5], [None]], [2, 2, 2, 10, 7], regression=True))
    assert str(tree) == "x1 <= 3: 3 (3.75 rows)\nx1 > 3: 9.4 (1.25 rows)"


def test_the_targets_units_do_not_matter(mass):
    def tests(scale, shift):
        data = Dataset.from_schema(mass.schema, mass.rows, [y * scale + shift for y in mass.labels])
        lines = str(mdtree.fit(data, max_depth=4, prune=CostComplexity(0.002))).splitlines()
        return [line.partition(":")[0] for line in lines]

    assert tests(1, 0) == tests(1e-12, 0) == tests(1e12, 0) == tests(1, 1e9)


def test_cross_validation_against_growing_every_tree(mass):
    data = mass.take(range(0, len(mass), 4))
    tuning = mdtree.fit(data, max_depth=2, prune="cost-complexity").history.evidence
    squares = {}
    for penalty, _ in tuning.trials:
        for fold in weighted_folds(regression_sample(data), 5, seed=0):
            train, test = (data.take([n - 1 for n in rows.numbers]) for rows in fold)
            guesses = mdtree.fit(train, max_depth=2, prune=CostComplexity(penalty)).predict(test)
            errors = [(guess - y) ** 2 for guess, y in zip(guesses, test.labels)]
            squares.setdefault(penalty, []).extend(errors)
    at_root = mdtree.fit(data, max_depth=0).rmse(data) ** 2
    assert dict(tuning.trials) == pytest.approx({p: fmean(s) / at_root for p, s in squares.items()})
    best = min(squares.values(), key=fmean)
    spread = (fmean((square - fmean(best)) ** 2 for square in best) / len(best)) ** 0.5
    assert tuning.acceptable == pytest.approx((fmean(best) + spread) / at_root)


def test_gradient_boosting_is_scikit_learns(diabetes):
    from sklearn.ensemble import GradientBoostingRegressor

    weights = Random(0).choices([1, 2], k=len(diabetes))
    theirs = GradientBoostingRegressor(n_estimators=15, learning_rate=0.3, random_state=0)
    theirs.fit(diabetes.rows, diabetes.labels, weights)
    ours = mdtree.gradient_boost(diabetes, 15, rate=0.3, weights=weights)
    for stage, expected in zip(ours.stages(diabetes), theirs.staged_predict(diabetes.rows)):
        assert stage == pytest.approx(expected)
    assert ours.predict(diabetes) == pytest.approx(theirs.predict(diabetes.rows))


def test_the_program_answers_as_the_tree_does(mass):
    tree, program = mdtree.fit(mass, max_depth=5), {}
    exec(tree.to_python(), program)
    random = Random(0)
    rows = [{a: random.choice([v, v, None]) for a, v in zip(mass.names, r)} for r in mass.rows]
    assert list(map(program["predict"], rows)) == pytest.approx(tree.predict(rows))


def test_the_diagram_and_the_working_give_the_numbers():
    dot = mdtree.fit(RENT, max_depth=1).to_dot(scores=True, highlight=[75])
    for text in ["mean 800", "squared error 700000", "<b>1100</b>", "is given 1100."]:
        assert text in dot
    lines = [" ".join(line.split()) for line in mdtree.explain(RENT).text().splitlines()]
    assert "m = 4800/6 = 800" in lines
    assert any(line.startswith("size ≤ 50 3 500 20000 3 1100 140000") for line in lines)
    assert "Removed = 700000 - 20000 - 140000 = 540000" in lines
    with_gap = Dataset([[1], [2], [None], [3]], [0, 2, 50, 10], regression=True)
    assert "Removed = 56 - 2 - 0 = 54" in mdtree.explain(with_gap).text()  # without the 50
    assert "rent = 1400," in mdtree.explain(RENT, predict=[90]).text()


def test_gradient_boosting_takes_a_data_frame():
    frame = pytest.importorskip("pandas").DataFrame(RENT.rows, columns=RENT.names)
    boosted = mdtree.gradient_boost(frame.assign(rent=RENT.labels), 2, target="rent")
    assert boosted.predict(frame) == mdtree.gradient_boost(RENT, 2).predict(RENT)


def test_the_steps_show_the_whole_tree_and_then_each_cut():
    frames = mdtree.fit(RENT, prune=mdtree.CostComplexity(0.05)).diagram(steps=True).steps
    cuts = [box.heading for frame in frames for box in frame.boxes.values() if box.is_changed]
    assert cuts == [("550",), ("500",), ("950",)]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: mdtree.fit(RENT, "id3"), "for regression, use cart"),
        (lambda: mdtree.fit(RENT, criterion="entropy"), "does not apply to regression"),
        (lambda: mdtree.fit(RENT, prune="error-based"), "only by cost-complexity"),
        (lambda: mdtree.fit(RENT, weights="balanced"), "no classes to balance"),
        (lambda: mdtree.fit(Dataset([[1], [2]], [1, 1e200], regression=True)), "units"),
        (lambda: mdtree.fit(RENT).accuracy(RENT), "use rmse"),
        (lambda: mdtree.fit(RENT).predict_proba(RENT), "no probabilities"),
        (lambda: mdtree.adaboost(RENT), "use gradient boosting"),
        (lambda: mdtree.gradient_boost(mdtree.read("iris")), "for classes, use AdaBoost"),
    ],
)
def test_what_does_not_apply_is_refused(call, message):
    with pytest.raises(MdtreeError, match=message):
        call()


def test_the_regressor_passes_scikit_learns_checks():
    checks = pytest.importorskip("sklearn.utils.estimator_checks")
    from mdtree.sklearn import TreeRegressor

    results = checks.check_estimator(TreeRegressor(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_the_variance_criterion_is_squared_error_by_another_name():
    rent = mdtree.read("rent", regression=True)
    assert str(mdtree.fit(rent, "cart", criterion="variance")) == str(mdtree.fit(rent, "cart"))

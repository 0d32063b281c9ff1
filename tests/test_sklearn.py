"""The scikit-learn adapter."""

import subprocess
import sys

import pytest

import mdtree
from mdtree.fitting.options import ALGORITHMS, configure, options_of

pytest.importorskip("sklearn")
pd = pytest.importorskip("pandas")

import numpy as np  # noqa: E402
from sklearn.model_selection import GridSearchCV, cross_val_score  # noqa: E402
from sklearn.pipeline import make_pipeline  # noqa: E402
from sklearn.preprocessing import StandardScaler  # noqa: E402
from sklearn.utils.estimator_checks import check_estimator  # noqa: E402

from mdtree.sklearn import TreeClassifier  # noqa: E402

IRIS, PENGUINS = mdtree.read("iris"), mdtree.read("penguins")


@pytest.mark.parametrize("algorithm", ["id3", "omni"])
def test_it_passes_scikit_learns_checks(algorithm):
    reason = "cross-validation keeps a weighted row in one fold, but deals out repeated rows"
    expected = (
        {"check_sample_weight_equivalence_on_dense_data": reason} if algorithm == "omni" else {}
    )
    results = check_estimator(
        TreeClassifier(algorithm), expected_failed_checks=expected, on_skip=None
    )
    assert sum(result["status"] == "passed" for result in results) > 40


def test_it_takes_every_option():
    options = {option for kind in ALGORITHMS for option in options_of(configure(kind))}
    assert set(TreeClassifier().get_params()) == {"algorithm", *options}
    with pytest.raises(mdtree.MdtreeError, match="angle_step does not apply"):
        TreeClassifier("id3", angle_step=15).fit(IRIS.rows, IRIS.labels)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_it_grows_the_librarys_tree(algorithm):
    frame = pd.DataFrame(IRIS.rows, columns=IRIS.names)
    model = TreeClassifier(algorithm).fit(frame, IRIS.labels)
    assert str(model.tree_) == str(mdtree.fit(IRIS, algorithm))


def test_searches_and_parallel_scores():
    X, y = np.array(IRIS.rows[50:]), IRIS.labels[50:]
    pipeline = make_pipeline(StandardScaler(), TreeClassifier("lac2"))
    serial = cross_val_score(pipeline, X, y, scoring="roc_auc")
    assert serial.mean() > 0.85
    assert list(cross_val_score(pipeline, X, y, scoring="roc_auc", n_jobs=2)) == list(serial)
    search = GridSearchCV(pipeline, {"treeclassifier__max_depth": np.arange(2)}).fit(X, y)
    assert search.best_params_ == {"treeclassifier__max_depth": 1}


@pytest.mark.parametrize("convert", [lambda frame: frame, pd.DataFrame.convert_dtypes])
def test_a_frame_with_text_and_gaps(convert):
    frame = convert(pd.DataFrame(PENGUINS.rows, columns=PENGUINS.names))
    model = TreeClassifier("c45").fit(frame, pd.Series(PENGUINS.labels))
    assert model.tree_.schema.attributes == PENGUINS.schema.attributes
    assert list(model.predict(frame)) == mdtree.fit(PENGUINS, "c45").predict(PENGUINS)


def test_categories_and_booleans_are_not_numbers():
    frame = pd.DataFrame({"zone": pd.Categorical([1, 2, 3, None]), "wet": [True, False] * 2})
    model = TreeClassifier("id3").fit(frame.assign(size=[1, 2, 3, 4]), list("abab"))
    kinds = [attribute.values for attribute in model.tree_.schema.attributes]
    assert kinds == [("1", "2", "3"), ("True", "False"), None]


def test_probabilities_follow_classes_and_agree_with_predict_on_ties():
    model = TreeClassifier("id3").fit([[0], [0], [1], [2]], ["z", "a", "z", "m"])
    rows = [[0], [1], [2], [None]]
    shares = model.predict_proba(rows)
    assert list(model.classes_) == ["a", "m", "z"]
    assert shares.tolist() == [[0.5, 0, 0.5], [0, 0, 1], [0, 1, 0], [0.25, 0.25, 0.5]]
    assert list(model.predict(rows)) == list(model.classes_[shares.argmax(axis=1)]) == list("azmz")


def test_mdtree_does_not_import_it():
    code = "import sys, mdtree.experiments; assert 'sklearn' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

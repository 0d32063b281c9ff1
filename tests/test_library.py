"""Dataset, fit and predict, as a program calls them."""

from collections import Counter
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from strategies import THESIS_FIVE

import mdtree
from mdtree import Dataset, MdtreeError
from mdtree.data.folds import folds

ROWS, LABELS, NAMES = [[1, "a"], [2, "b"], [None, "a"], [4, None]], list("NYNY"), ["x", "c"]


@pytest.mark.parametrize(
    "rows",
    [
        pd.DataFrame(ROWS, columns=NAMES),
        pd.DataFrame(ROWS, columns=NAMES).convert_dtypes(),
        pd.DataFrame(ROWS, columns=NAMES).astype({"c": "category"}),
        np.array(ROWS, dtype=object),
        [dict(zip(NAMES, row)) for row in ROWS],
        [[Decimal(1), "a"], [np.float32(2), np.str_("b")], [np.nan, "a"], [np.int64(4), np.nan]],
    ],
)
def test_any_kind_of_table(rows):
    data, plain = Dataset(rows, np.array(LABELS), NAMES), Dataset(ROWS, LABELS, NAMES)
    assert (data.schema, data.rows, data.labels) == (plain.schema, plain.rows, plain.labels)
    assert mdtree.fit(plain).predict(rows) == mdtree.fit(plain).predict(ROWS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], []), "no rows"),
        (([[1]], "AB"), "labels must be a list"),
        (([[1]], ["A", "B"]), "1 rows but 2 labels"),
        (([[1], [1, 2]], ["A", "B"]), "row 2 has 2 values"),
        (([1, 2], ["A", "B"]), "list of rows"),
        (([[1], [2]], ["A", None]), "row 2 has no class"),
        (([[1], [float("inf")]], ["A", "B"]), "row 2, column 'x1'"),
        (([[1], [10**400]], ["A", "B"]), "row 2, column 'x1'"),
        (([[1], ["one"]], ["A", "B"]), "'one' is a word among numbers"),
        (([[1, 2]], ["A"], ["x", "x"]), "named 'x'"),
        (([[]], ["A"]), "no attributes"),
    ],
)
def test_a_bad_table(arguments, message):
    with pytest.raises(MdtreeError, match=message):
        Dataset(*arguments)


@pytest.mark.parametrize(
    ("algorithm", "options", "message"),
    [
        ("c4.5", {}, "did you mean 'c45'"),
        ("id3", {"depth": 2}, "did you mean 'max_depth'"),
        ("id3", {"width": 2}, "does not apply to id3"),
        ("c45", {"criterion": "gini"}, "does not apply to c45"),
        ("id3", {"criterion": "ginni"}, "did you mean 'gini'"),
        ("id3", {"max_depth": -1}, "max_depth must be"),
        ("id3", {"min_rows": float("nan")}, "min_rows must be"),
        ("id3", {"significance": 5}, "from 0 to 1"),
        ("id3", {"prune": True}, "no way to prune"),
        ("lac2", {"angle_step": 0}, "angle_step must be"),
        ("nlac", {"width": "some"}, "width"),
    ],
)
def test_a_bad_option(algorithm, options, message):
    with pytest.raises(MdtreeError, match=message):
        mdtree.fit(mdtree.read("golf"), algorithm, **options)


def test_categories_are_matched_loosely_and_columns_by_name():
    tree = mdtree.fit(mdtree.read("golf"))
    row = {"windy": True, "Outlook": " RAIN", "Humidity": "High", "Temperature": "Hot", "Day": 3}
    assert tree.predict([row, {**row, "windy": False}]) == ["N", "P"]
    with pytest.raises(MdtreeError, match="no column 'Temperature'"):
        tree.predict([{"Outlook": "Rain"}])
    with pytest.raises(MdtreeError, match=r"write \[row\]"):
        tree.predict(["Rain", "Cool", "High", "True"])
    assert tree.predict([]) == []


def test_a_split_is_stratified_and_seeded():
    iris = mdtree.read("iris")
    train, test = iris.split(0.3, seed=4)
    assert set(Counter(test.labels).values()) == {15}
    assert sorted(train.rows + test.rows) == sorted(iris.rows)
    assert iris.split(0.3, seed=4)[1].rows == test.rows != iris.split(0.3, seed=5)[1].rows


def test_folds_test_each_row_once():
    divisions = folds(mdtree.read("penguins").labels, 5, seed=0)
    assert sorted(i for _, test in divisions for i in test) == list(range(344))
    assert all(sorted(train + test) == list(range(344)) for train, test in divisions)


@pytest.mark.parametrize("algorithm", THESIS_FIVE)
def test_public_data(reference, cli, algorithm, tmp_path):
    """Every file runs, and the tree fits it unless it has gaps or contradicts itself."""
    paths = [*reference.glob("data/numeric/*.csv"), *reference.glob("data/mixed/*.csv")]
    assert paths
    for path in paths:
        assert cli("fit", path, "-a", algorithm, "-o", tmp_path / "tree.json")[0] == 0
        data = mdtree.read(path)
        consistent = len(set(zip(data.rows, data.labels))) == len(set(data.rows))
        if consistent and not any(None in row for row in data.rows):
            assert mdtree.load(tmp_path / "tree.json").accuracy(data) == 1, path.name


@pytest.mark.parametrize(
    ("algorithm", "attributes", "options", "cure"),
    [
        *[(name, 3000, {}, "--ignore") for name in ("je", "lac1", "lac2", "nlac", "omni")],
        ("lac2", 40, {"angle_step": 0.1}, "angle_step"),
        ("nlac", 40, {"width": 10}, "width"),
        ("nlac", 20, {"width": "all", "degree": 5}, "degree"),
    ],
)
def test_a_hopeless_job_is_refused(algorithm, attributes, options, cure):
    data = Dataset(np.random.default_rng(0).random((10, attributes)), list("NY" * 5))
    with pytest.raises(MdtreeError, match=cure):
        mdtree.fit(data, algorithm, **options)


def test_too_many_classes_are_refused():
    with pytest.raises(MdtreeError, match="1,001 classes"):
        mdtree.fit(Dataset([[i] for i in range(1001)], range(1001)))


def test_progress_counts_the_nodes():
    seen = []
    mdtree.fit(mdtree.read("golf"), progress=seen.append)
    assert seen == [1, 2, 3]


def test_names_pick_a_dataframes_columns():
    frame = pd.DataFrame({"a": [1, 2], "b": [9, 8]})
    assert Dataset(frame, ["N", "Y"], pd.Index(["b", "a"])).rows == [(9, 1), (8, 2)]
    assert Dataset(frame, ["N", "Y"], ["x", "y"]).rows == [(1, 9), (2, 8)]
    assert mdtree.fit(Dataset(frame, ["N", "Y"])).predict([frame.iloc[1][::-1]]) == ["Y"]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda iris: Dataset([[1], [2]], [1, "1"]),
        lambda iris: Dataset([[1], [2]], {0: "a", 1: "b"}),
        lambda iris: iris.split(0.3, seed=None),
        lambda iris: iris.split(1),
        lambda iris: mdtree.fit(iris.take([])),
        lambda iris: mdtree.ReducedError(iris, share=0.5),
        lambda iris: mdtree.CostComplexity(0.1, folds=3),
    ],
)
def test_other_mistakes(mistake):
    with pytest.raises(MdtreeError):
        mistake(mdtree.read("iris"))

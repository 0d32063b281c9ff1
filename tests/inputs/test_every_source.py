"""A file, lists, an array, pandas, Polars, the adapter and a saved tree all read rows alike."""

import csv
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import mdtree
from mdtree import Dataset, MdtreeError
from mdtree.files import read_rows
from mdtree.sklearn import TreeClassifier

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

START = datetime(2024, 1, 31, 12)
KINDS = [
    [1, 2, 30, -4],
    [0.5, 1.25, -2e-07, 1e20],
    [True, False],
    ["light rain", "Light Rain", "fog", "None"],
    ["007", "042", "010"],
    ["12%", "0.5%", "80%"],
    ["$5", "$1,200.50"],
    [START + timedelta(days=n) for n in (0, 1, 400)],
    [timedelta(hours=n) for n in (-1, 2, 50)],
]


@st.composite
def tables(draw):
    size = draw(st.integers(2, 7))
    columns = {
        f"x{number}": [kind[0], *(draw(st.sampled_from([*kind, None])) for _ in range(size - 1))]
        for number, kind in enumerate(
            draw(st.lists(st.sampled_from(KINDS), min_size=1, max_size=3)), 1
        )
    }
    # A file is refused if capitals are all that tells a column's cells apart.
    assume({"light rain", "Light Rain"} not in [set(cells) - {None} for cells in columns.values()])
    return columns, ["a", *(draw(st.sampled_from("ab")) for _ in range(size - 1))]


def in_memory(columns):
    rows = [list(row) for row in zip(*columns.values())]
    text = np.array([["nan" if cell is None else str(cell) for cell in row] for row in rows])
    return [rows, text, np.array(rows, dtype=object), pd.DataFrame(columns), pl.DataFrame(columns)]


@given(table=tables())
def test_every_source_gives_the_same_rows_tree_and_answers(table, tmp_path):
    columns, labels = table
    path, sources = tmp_path / "table.csv", in_memory(columns)
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows([[*columns, "class"], *zip(*columns.values(), labels)])
    data = mdtree.read(path)
    tree = mdtree.fit(data)
    tree.save(tmp_path / "tree.json")
    saved, expected = mdtree.load(tmp_path / "tree.json"), tree.predict_proba(data)
    mappings = [dict(zip(columns, row)) for row in sources[0]]
    for rows in [*sources, mappings]:
        assert Dataset(rows, labels).rows == data.rows
        assert saved.predict_proba(rows) == expected
    for rows in (sources[0], mappings):
        assert [saved.predict_proba([row])[0] for row in rows] == expected
    assert saved.predict_proba(read_rows(path, saved.schema)) == expected
    for rows in sources:
        model = TreeClassifier("id3").fit(rows, labels)
        assert (model.tree_, list(model.predict(rows))) == (tree, tree.predict(data))


def test_booleans_and_zeros_and_ones_stand_for_each_other():
    booleans = pd.get_dummies(pd.DataFrame({"sky": ["sun", "fog", "rain", "sun"]}))
    forms, labels = [booleans, booleans.astype(int), booleans.astype(float)], list("abca")
    for train in forms:
        tree, model = mdtree.fit(Dataset(train, labels)), TreeClassifier("id3").fit(train, labels)
        assert all(tree.predict(rows) == list(model.predict(rows)) == labels for rows in forms)


def test_numbers_that_numpy_made_text_get_a_threshold():
    rows = np.array([[20, "a"], [25, "b"], [50, "a"], [55, "b"]])
    assert str(mdtree.fit(Dataset(rows, list("NNYY")))).startswith("x1 <= 37.5")


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"x": pd.Categorical([10, 30, 20, 20])}),
        pl.DataFrame({"x": pl.Series(["10", "30", "20", "20"], dtype=pl.Categorical)}),
    ],
)
def test_a_declared_category_stays_one(frame):
    trees = (
        mdtree.fit(Dataset(frame, list("abcc"))),
        TreeClassifier().fit(frame, list("abcc")).tree_,
    )
    assert [tree.schema.attributes[0].values for tree in trees] == [("10", "30", "20")] * 2


@pytest.mark.parametrize("unit", ["D", "ns"])
def test_an_array_of_dates_is_ordered(unit):
    days = np.array(
        [["2024-01-01"], ["2024-01-02"], ["NaT"], ["2024-03-01"]], f"datetime64[{unit}]"
    )
    model = TreeClassifier("id3").fit(days, list("aaab"))
    assert model.tree_.predict([[datetime(2023, 5, 5)], ["2025-01-01"]]) == ["a", "b"]


def test_a_number_among_dates_is_not_taken_for_a_date():
    with pytest.raises(MdtreeError, match="among numbers"):
        Dataset([[START], [5]], list("ab"))


def test_trees_differ_if_their_numbers_stand_for_other_things():
    def tree(*cells, **options):
        return mdtree.fit(Dataset([[cell] for cell in cells], list("ab"), **options))

    trees = [tree(0, 1), tree("0%", "1%"), tree("$0", "$1")]
    trees += [tree(*levels, ordered={"x1": levels}) for levels in (["lo", "hi"], ["hi", "lo"])]
    assert [trees.count(each) for each in trees] == [1] * 5
    assert tree("0,5", "1,5") == tree(0.5, 1.5)


def test_a_square_polars_frame_is_read_by_name():
    tree = mdtree.fit(Dataset(pl.DataFrame({"a": [1, 1], "b": [2, 9]}), pl.Series(["N", "Y"])))
    assert tree.predict(pl.DataFrame({"b": [9, 2], "a": [1, 1]})) == ["Y", "N"]


@pytest.mark.parametrize(
    "train, new, options",
    [
        ("light rain", "LightRain", []),
        ("2024-01-05", "2024-01-05", ["--categorical", "x"]),
        ("007", "7", []),
    ],
)
def test_the_command_and_the_library_agree_on_a_file(cli, tmp_path, train, new, options):
    (tmp_path / "train.csv").write_text(
        f"x,class\n{train},Y\n11,N\n11,N\n".replace("11", "1" + train)
    )
    (tmp_path / "new.csv").write_text(f"x,class\n{new},Y\n")
    cli("fit", tmp_path / "train.csv", "-o", tmp_path / "tree.json", *options)
    tree = mdtree.load(tmp_path / "tree.json")
    assert cli("predict", tmp_path / "tree.json", tmp_path / "new.csv")[1] == "Y\n"
    assert tree.predict(mdtree.read(tmp_path / "new.csv").take([0])) == ["Y"]


def test_a_dataframe_loses_its_ids_unless_it_is_asked_to_keep_them():
    frame = pd.DataFrame({"id": ["D1", "D2", "D3"], "sky": ["sun", "sun", "fog"]})
    with pytest.warns(UserWarning, match="left out column 'id'"):
        assert Dataset(frame, list("aab")).names == ["sky"]
    model = TreeClassifier("id3").fit(frame, list("aab"))
    assert list(model.predict(frame[::-1])) == list("baa")
    assert list(model.feature_importances_) == [0, 1]
    assert Dataset(frame, list("aab"), categorical=["id"]).names == ["id", "sky"]


def test_a_programs_doubtful_spellings_stand_as_given():
    rows = [["AA"], ["Aa"], ["aa"], ["NA"]]
    assert mdtree.fit(Dataset(rows, list("abcd"))).predict(rows) == list("abcd")
    assert Dataset([["ABC"], ["abc"]], list("ab")).rows == [("ABC",), ("abc",)]


@pytest.mark.parametrize("learn", [Dataset, TreeClassifier().fit])
def test_a_measurement_is_not_a_class(learn):
    with pytest.raises(MdtreeError, match="regression"):
        learn([[n] for n in range(40)], [500 + 35 * n for n in range(40)])


def test_a_dataset_takes_names_of_columns_as_read_does():
    data = Dataset([[1, 2], [3, 4]], ["N", "Y"], ["zip_code", "x"], categorical="Zip code,X")
    assert data.rows == [("1", "2"), ("3", "4")]


LEVELS = ["low", "mid", "high", "top"]
CELLS, LABELS = ["mid"] * 4 + ["low"] * 3 + ["high"] * 2, list("yyyynnnnn")


def test_ordered_categories_get_thresholds_from_every_source(cli, tmp_path):
    path, saved = tmp_path / "table.csv", tmp_path / "tree.json"
    path.write_text("level,class\n" + "".join(map("{},{}\n".format, CELLS, LABELS)))
    flags = ["-a", "cart", "--max-depth", 1, "--ordered", "level=low,mid,high,top", "-o", saved]
    text = cli("fit", path, *flags)[1]
    assert text == "level <= low: n (3 rows)\nlevel > low: y (6 rows, 2 wrong)\n"
    frames = [
        pd.DataFrame({"level": pd.Categorical(CELLS, LEVELS, ordered=True)}),
        pl.DataFrame({"level": pl.Series(CELLS, dtype=pl.Enum(LEVELS))}),
    ]
    trees = [mdtree.fit(Dataset(frame, LABELS), "cart", max_depth=1) for frame in frames]
    trees += [TreeClassifier("cart", max_depth=1).fit(frames[0], LABELS).tree_, mdtree.load(saved)]
    for tree in trees:
        assert f"{tree}\n" == text
        assert tree.predict([["Low"], ["top"]]) == ["n", "y"]
        assert tree.predict_proba([["other"]]) == tree.predict_proba([[None]])
        assert (
            tree.predict(frames[1])
            == tree.predict(read_rows(path, tree.schema))
            == list("yyyynnnyy")
        )


def test_levels_that_are_numbers_are_not_taken_for_positions():
    data = Dataset([[3], [1], [2]], list("abb"), ordered={"x1": [3, 1, 2]})
    tree = mdtree.fit(data)
    assert tree.predict(data.rows) == tree.predict([[3], [1.0], ["2"]]) == list("abb")


@pytest.mark.parametrize(
    "ordered, message",
    [
        ("x1=low,mid", "'high' is not one of the levels"),
        ("x1", "two or more"),
        ("x=a,b", "no column"),
    ],
)
def test_a_wrong_order_is_refused(ordered, message):
    with pytest.raises(MdtreeError, match=message):
        Dataset([[cell] for cell in CELLS], LABELS, ordered=ordered)


@pytest.mark.parametrize("ordered", [False, True])
def test_numeric_overrules_the_category_dtype(ordered):
    frame = pd.DataFrame({"x": pd.Categorical([10, 30, 20, None], ordered=ordered)})
    data = Dataset(frame, list("abab"), numeric="x")
    assert data.rows == [(10,), (30,), (20,), (None,)]
    assert mdtree.fit(data).predict(frame[:3]) == list("aba")
    with pytest.raises(MdtreeError, match="given to both"):
        Dataset(frame, list("abab"), numeric="x", categorical="x")

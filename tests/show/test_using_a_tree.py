"""Rules, the exported Python and saved trees all say what the tree says."""

import json
import pickle
import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from strategies import WILD, datasets

import mdtree
from mdtree import Dataset, Decision, Leaf, MdtreeError, Quadrant, Threshold, Tree
from mdtree.fitting.options import ALGORITHMS

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version-1.json"


def exported(tree):
    program = {}
    exec(tree.to_python(), program)
    return program["predict"]


def reloaded(tree, folder):
    tree.save(folder / "tree.json")
    return mdtree.load(folder / "tree.json")


def probes(data):
    """The training rows, and each again with one value unknown, new or from another row."""
    rows = [dict(zip(data.names, row)) for row in data.rows]
    changed = [
        row | {attribute.name: value}
        for row, other in zip(rows, reversed(rows))
        for attribute in data.schema.attributes
        for value in (None, other[attribute.name], 0.25 if attribute.is_numeric else None)
    ]
    return rows + changed


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(max_examples=settings().max_examples // 4)
@given(data=datasets(WILD) | datasets(WILD, gaps=True) | datasets(gaps=True, width=3, rows=25))
def test_a_copy_predicts_as_the_original_does(algorithm, data, tmp_path):
    tree, rows = mdtree.fit(data, algorithm, prune="none"), probes(data)
    assert list(map(exported(tree), rows)) == tree.predict(rows)
    for copy in (reloaded(tree, tmp_path), pickle.loads(pickle.dumps(tree))):
        assert (copy, str(copy)) == (tree, str(tree))
        assert copy.predict_proba(rows) == tree.predict_proba(rows)
    assert len(tree.rules().splitlines()) == tree.leaf_count


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_copies_of_a_real_tree(algorithm, tmp_path):
    data = mdtree.read("penguins").take(range(0, 344, 3))
    tree, rows = mdtree.fit(data, algorithm), probes(data)[::3]
    assert list(map(exported(reloaded(tree, tmp_path)), rows)) == tree.predict(rows)


def test_the_export_runs_alone_with_awkward_names(tmp_path):
    names = ["class of ship", '6" pipe\\']
    rows = [["O'Neil", 1], ['"""\nimport os', 1], ["O'Neil", 2], ["{x}", 2], ["é", 1]]
    tree = mdtree.fit(Dataset(rows, ["R&D", "<5", "it's", "a\nb", "R&D"], names))
    asked = [dict(zip(names, row)) for row in [*rows, ["O'Neil", None], [None, None]]]
    program = tree.to_python() + f"print(ascii([predict(row) for row in {asked}]))"
    (tmp_path / "tree.py").write_text(program, encoding="utf-8")
    output = subprocess.check_output([sys.executable, "-I", "-S", tmp_path / "tree.py"], text=True)
    assert output.strip() == ascii(tree.predict(asked))


def test_the_export_refuses_a_row_that_lacks_a_key():
    tree = mdtree.fit(mdtree.read("golf"))
    assert tree.to_python().isascii()
    with pytest.raises(ValueError, match="the row has no column 'Temperature'"):
        exported(tree)({"Outlook": "Sunny"})


def test_depth_200(tmp_path):
    root = Leaf((1.0, 0.0), 0)
    for n in reversed(range(200)):
        root = Decision((1.0, 200.0 - n), Threshold(0, n), (Leaf((0.0, 1.0), 1), root))
    tree = Tree(Dataset([[0], [1]], ["N", "Y"], ["x"]).schema, root)
    assert reloaded(tree, tmp_path) == tree
    assert list(map(exported(tree), [{"x": 500}, {"x": 199}, {"x": None}])) == ["N", "Y", "Y"]
    assert tree.rules().splitlines()[-2] == "if 198 < x <= 199 then class = Y (1 row)"


@pytest.mark.parametrize("labels", [[0, 1], [0.0, 1.5], [False, True], ["0", "1"], [1, 2.5]])
def test_labels_keep_their_types(labels, tmp_path):
    tree = mdtree.fit(Dataset([[1], [2]], labels))
    rows = [{"x1": 1}, {"x1": 2}]
    assert repr(reloaded(tree, tmp_path).predict(rows)) == repr(labels)
    assert repr(list(map(exported(tree), rows))) == repr(labels)


def test_rules_merge_conditions():
    tree = mdtree.fit(Dataset([[-3], [-1], [1]], ["N", "Y", "N"], ["x"]))
    assert [rule.split(" then")[0] for rule in tree.rules().splitlines()] == [
        "if x <= -2",
        "if -2 < x <= 0",
        "if x > 0",
    ]
    assert mdtree.fit(Dataset([[1]], ["Y"])).rules() == "always class = Y (1 row)"


def test_rules_merge_quadrants_with_thresholds():
    end = Leaf((1.0,), 0)
    inner = Decision((4.0,), Quadrant(0, 1, (2, 3)), (end,) * 4)
    root = Decision((5.0,), Threshold(0, 5.00001), (inner, end), rounded=Threshold(0, 5))
    rules = Tree(Dataset([[0, 0]], ["Y"], ["x", "y"]).schema, root).rules().splitlines()
    assert rules[0].startswith("if x < 2 and y < 3 then")
    assert rules[3].startswith("if 2 <= x <= 5 and y >= 3 then")


def test_a_test_of_ones_own_has_rules_but_no_export():
    class Parity(Threshold):
        def branch(self, row):
            return int(row[0]) % 2

        def conditions(self, names):
            return ["x is even", "x is odd"]

    root = Decision((1.0, 1.0), Parity(0, 0), (Leaf((1.0, 0.0), 0), Leaf((0.0, 1.0), 1)))
    tree = Tree(Dataset([[0], [1]], ["N", "Y"]).schema, root)
    assert tree.rules().startswith("if x is even then class = N")
    with pytest.raises(MdtreeError, match="Parity test.*comparisons"):
        tree.to_python()


def test_version_2_still_loads():
    tree = mdtree.load(VERSION_1.with_name("version-2.json"))
    rows = [["fog", "20%", "2025-01-01"], ["sun", "30%", None], ["rain", "20%", None]]
    assert (tree.predict(rows), tree.criterion) == (["yes", "no", "no"], "gini")
    with pytest.raises(MdtreeError, match="percentages"):
        tree.predict([["fog", 0.2, None]])


def test_version_3_still_loads():
    tree = mdtree.load(VERSION_1.with_name("version-3.json"))
    assert str(tree) == "level <= mid: no (2 rows)\nlevel > mid: yes (1 row)"


def test_version_1_still_loads():
    tree = mdtree.load(VERSION_1)
    rows = [["clear", 1, 1], ["clear", 1, 3], ["clear", 11, 3], ["fog", 0, 0]]
    rows += [["grey", 1, 3], ["grey", 3, 4], ["grey", 4, 4]]
    assert tree.predict(rows) == ["no", "yes", "no", "no", "yes", "yes", "no"]
    assert tree.fallback_count == 1
    assert "y + 0.4872 x <= 2.75: no (2 rows)" in str(tree)


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('"version": 1', '"version": 99', "newer mdtree"),
        ('"mdtree"', '"other"', "not a saved tree"),
        ("]\n}", "", "damaged or is not a saved tree"),
        ('"value": 10.0', '"value": NaN', "damaged .node 1: 'value'"),
        ('"attribute": "x"', '"attribute": "sky"', "'sky' is not numeric"),
        ('"children": [3, 4]', '"children": [3, 3]', "node 2: it needs a child"),
        ('"children": [3, 4]', '"children": [0, 4]', "node 2: it needs a child"),
        ('"class": "yes"', '"class": "maybe"', "no class 'maybe'"),
        ("[7.5, 6.0]", "[7.5, -6.0]", "out of range"),
    ],
)
def test_a_damaged_file(tmp_path, old, new, message):
    (tmp_path / "tree.json").write_text(VERSION_1.read_text().replace(old, new))
    with pytest.raises(MdtreeError, match=message):
        mdtree.load(tmp_path / "tree.json")


def places(value):
    """Every container in a piece of JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_no_single_change_makes_a_tree_that_crashes(tmp_path):
    saved, refused = json.loads(VERSION_1.read_text()), 0
    for (container, key), junk in product(list(places(saved)), [None, "x", 0, 10**400, [], [[]]]):
        before, container[key] = container[key], junk
        (tmp_path / "tree.json").write_text(json.dumps(saved))
        container[key] = before
        try:
            tree = mdtree.load(tmp_path / "tree.json")
        except MdtreeError:
            refused += 1
            continue
        assert len(tree.predict([[None, None, None], ["grey", 3, 4], ["clear", 1, 1]])) == 3
        assert str(tree) and tree.rules()
    assert refused > 0.8 * 6 * len(list(places(saved)))


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "tree.json").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(MdtreeError, match="No space"):
        mdtree.load(VERSION_1).save(tmp_path / "tree.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_export_is_short_and_made_of_nested_ifs():
    program = mdtree.fit(mdtree.read("golf")).to_python()
    assert len(program.splitlines()) <= 60
    assert "    if row['Outlook'] == 'Sunny':\n        if row['Humidity'] == 'High':\n" in program


def test_a_great_many_empty_branches_are_not_listed():
    rows = [["p", "a"], ["p", "b"], ["p", "b"], *(["q", f"v{n}"] for n in range(40))]
    data = Dataset((rows + [["q", "b"]] * 4) * 2, list("YNN" + "Y" * 44) * 2, ["x", "y"])
    tree = mdtree.fit(data, criterion="gain-ratio")
    assert "|   y = (any other value): N (no rows)" in str(tree).splitlines()
    rows = [{"x": x, "y": y} for x in ("p", "q", None) for y in ("a", "b", "v7", None)]
    assert list(map(exported(tree), rows)) == tree.predict(rows)


def test_many_empty_branches_are_shown_together():
    rows = [["p", "a"], ["p", "b"], ["p", "b"], *(["q", value] for value in "abbcdefg")]
    tree = mdtree.fit(Dataset(rows * 2, list("YNNYYYYYYYY") * 2, ["x", "y"]))
    assert "|   y in {c, d, e, f, g}: N (no rows)" in str(tree).splitlines()
    assert "if x = p and y in {c, d, e, f, g} then class = N (no rows)" in tree.rules()
    rows = [{"x": x, "y": y} for x in ("p", "q", None) for y in (*"abcg", None)]
    assert list(map(exported(tree), rows)) == tree.predict(rows)


def test_the_text_grows_in_step_with_the_rows_despite_hundreds_of_categories():
    def printed(size):
        random = Random(0)
        values = [f"v{n}" for n in range(size // 5)] + [None] * (size // 45)
        rows = [random.choices(values, k=2) for _ in range(size)]
        return str(
            mdtree.fit(Dataset(rows, random.choices("YN", k=size), categorical=["x1", "x2"]))
        )

    small, large = printed(200), printed(600)
    assert "more branches, each with less than one row" in large
    assert len(large) < 4 * len(small)

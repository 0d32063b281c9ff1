"""Ordered categories are numbers to the algorithms, and names wherever people read them."""

import operator
import re

import pytest
from matplotlib.figure import Figure

import mdtree
from mdtree.data.schema import Attribute, Schema
from mdtree.inputs.cells import Notation, attribute_with
from mdtree.show import plots
from mdtree.show.conditions import printable

LEVELS = ["low", "mid", "high", "top"]
LEVEL = attribute_with("level", None, Notation(levels=tuple(LEVELS)))
SCHEMA = Schema((LEVEL, Attribute("age")), ("no", "yes"))
ROWS = [(float(level), float(age)) for level in range(4) for age in (1, 5)]
DATA = mdtree.Dataset.from_schema(SCHEMA, ROWS, ["no"] * 4 + ["yes"] * 4)
TREE = mdtree.fit(DATA)
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@pytest.mark.parametrize("sign", SIGNS)
@pytest.mark.parametrize("bound", [0, 0.5, 1, 2.9])
def test_a_named_bound_holds_for_the_same_categories(sign, bound):
    named = LEVELS.index(printable(mdtree.Comparison.of(0, sign, bound), SCHEMA).value)
    assert [SIGNS[sign](i, named) for i in range(4)] == [SIGNS[sign](i, bound) for i in range(4)]


def test_they_are_printed_drawn_and_saved_by_name(tmp_path):
    TREE.save(tmp_path / "tree.json")
    tree = mdtree.load(tmp_path / "tree.json")
    assert str(tree) == "level <= mid: no (4 rows)\nlevel > mid: yes (4 rows)"
    assert tree.rules().startswith("if level <= mid then")
    assert "≤ mid" in tree.to_dot()


def test_they_are_plotted_by_name():
    ax = Figure().subplots()
    plots.plot_node(ax, TREE, DATA)
    assert ax.get_title() == "level ≤ mid"
    ticks = zip(ax.get_xticks(), (label.get_text() for label in ax.get_xticklabels()))
    assert list(ticks) == list(enumerate(LEVELS))


@pytest.mark.parametrize("algorithm", ["id3", "c45", "je"])
def test_they_are_explained_by_name(algorithm):
    text = str(mdtree.explain(DATA, algorithm))
    assert re.search("level (≤ mid|< high)", text) and not re.search(r"level [≤<>≥] \d", text)


def test_they_are_exported_by_name():
    exec(source := TREE.to_python(), program := {})
    assert "# level <= mid" in source
    answers = [program["predict"]({"level": level, "age": 1}) for level in LEVELS]
    assert answers == ["no", "no", "yes", "yes"]
    with pytest.raises(ValueError, match="level must be one of"):
        program["predict"]({"level": 1, "age": 1})


@pytest.mark.parametrize("show", [str, mdtree.Tree.rules, mdtree.Tree.to_dot])
def test_a_line_comes_with_a_key_to_them(show):
    line = mdtree.Decision((4, 4), mdtree.Line(0, 1, 3, 1, 9), TREE.root.children)
    assert "level is in steps from low" in show(mdtree.Tree(SCHEMA, line))
    assert "steps" not in show(TREE)

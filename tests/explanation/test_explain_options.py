"""The options of `explain`, its command, and how a large problem is shortened."""

import random
import re

import pytest
from working_text import missing, words

import mdtree
from mdtree import Dataset, MdtreeError, explain, read
from mdtree.fitting.options import ALGORITHMS


@pytest.mark.parametrize("algorithm", ["je", "lac1", "lac2", "nlac"])
def test_any_pair_can_be_worked(algorithm):
    heading = "sepal_length and sepal_width ---"
    asked = explain(
        read("iris"), algorithm, max_depth=2, nodes=1, pair=["sepal_width", "sepal_length"]
    )
    plain = explain(read("iris"), algorithm, max_depth=2, nodes=1)
    assert heading in " ".join(str(asked).split()) and heading not in " ".join(str(plain).split())
    assert str(asked.section("The tree")) == str(plain.section("The tree"))
    assert "do best" not in str(asked) and "reconstructed" not in str(asked)


@pytest.mark.parametrize(
    "arguments", ["--pair X,Y", "-a je --pair X", "-a je --pair X,X", "-a lac2 --pair X,W"]
)
def test_a_wrong_pair_is_refused(arguments, cli):
    status, _, messages = cli("explain", "table-4.3", *arguments.split())
    assert (status, messages.count("\n")) == (2, 1)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_thesis_numbers_can_be_turned_off(algorithm):
    citation = re.compile(r"   \(\d\.\d+\)$|[Ee]quations?\s|Section|Yildiz", re.MULTILINE)
    for options in {"significance": 0.9, "prune": "reduced-error"}, {"predict": [None] * 3}:
        off = explain(read("table-4.3"), algorithm, equation_numbers=False, **options)
        assert not citation.search(str(off))
    assert citation.search(str(explain(read("table-4.3"), algorithm)))


def test_a_prediction_through_a_line():
    text = words("table-3.1", "lac2", predict={"X": 2, "Y": 3})
    assert not missing(text, "(3) + 0.4872 (2) = 3.9744", "The tree answers 1.")


def test_a_prediction_does_no_sum_for_an_upright_line():
    text = words("penguins", "lac2", predict=["Biscoe", None, 18, 190, 3800, "male", 2008])
    assert not missing(text, "flipper_length_mm = 190. So it", "the yes branch", "is on island")


def test_a_prediction_with_an_unknown_value():
    text = words("golf", predict=[None, "Hot", "High", "False"])
    assert not missing(text, "5, 4 and 5", "0.2857 · 4/4 + 0.3571 · 3/3 = 0.6429", "answers P.")


def test_large_data_is_cut_short_and_says_how_to_see_more():
    text = words("penguins", "lac2", max_depth=1)
    assert not missing(text, "8 of 344 rows", "--rows all")
    assert not missing(text, "Row island bill_length_mm", "sex year species")  # in two parts
    text = words("iris", nodes=2, top=3, rows=4)
    assert not missing(text, "top 2 of 8 nodes", "best 3 of", "4 of 150 rows", "--nodes all")
    assert "Node 3" not in text
    assert "Shown:" not in words("iris", nodes="all", top="all", rows="all")


def test_a_very_wide_or_deep_tree_stays_short():
    wide = Dataset([[f"day {i}"] for i in range(500)], [i % 2 for i in range(500)])
    deep = Dataset([[i] for i in range(200)], [i % 2 for i in range(200)])
    assert "top 60 of 500 branches" in words(wide)
    assert "top 60 of 398 branches" in words(deep)
    assert "20 of 399 steps" in words(deep, predict=[None])


def test_a_shortened_tree_keeps_every_branch_of_the_root():
    """Pieces of rows give many tiny branches, which the tree's text counts and does not list."""
    choice = random.Random(0).choice
    values = [None] * 3 + [f"v{i}" for i in range(22)]
    rows = [[choice(values), choice(values)] for _ in range(200)]
    data = Dataset(rows, [choice("AB") for _ in rows])
    assert "more branches" in str(mdtree.fit(data))
    shown = str(explain(data, nodes=1).section("The tree"))
    assert len(re.findall(r"^    x\d = v", shown, re.MULTILINE)) == 22


def test_a_grid_of_long_numbers_fits_the_page():
    data = Dataset([[i / 7, i * 5 % 9 / 11] for i in range(9)], list("AAABABBBB"))
    grid = str(explain(data, "je", nodes=1)).partition("in brackets")[2].partition("The scores")
    assert 60 < max(map(len, grid[0].splitlines())) <= 88


def test_one_section():
    notes = explain(read("golf"))
    assert str(notes.section("The tree")).endswith("Windy = True: N (2 rows)")
    assert "Node 3" not in str(notes.section("Node 2: Outlook = Sunny"))
    with pytest.raises(MdtreeError, match="did you mean 'The tree'"):
        notes.section("the trees")


def test_predicting_on_the_command_line(cli):
    status, output, messages = cli("explain", "golf", "--predict", "sunny, Hot, Damp, ?")
    assert (status, output.splitlines()[-1]) == (0, "The tree answers N.")
    assert "'Damp'" in messages
    assert "--predict needs" in cli("explain", "golf", "--predict", "Sunny")[2]


def test_the_command(cli, tmp_path):
    assert cli("explain", "golf") == (0, f"{explain(read('golf'))}\n", "")
    assert cli("explain", "golf", "--title", "Week 3", "-o", tmp_path / "a.txt")[:2] == (0, "")
    assert (tmp_path / "a.txt").read_text(encoding="utf-8").startswith("Week 3\n======\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "a.pdf"],
        ["--nodes", "0"],
        ["--top", "some"],
        ["--degree", "2"],
        ["--predict", "Sunny"],
    ],
)
def test_a_mistake_is_one_line(cli, arguments):
    status, output, messages = cli("explain", "golf", *arguments)
    assert (status, output, messages.count("\n")) == (2, "", 1)


def test_the_input_is_never_overwritten(cli, tmp_path):
    table = tmp_path / "table.txt"
    table.write_text("x,class\n1.5,a\n2.5,b\n")
    assert cli("explain", table, "-o", table)[0] == 2
    assert table.read_text().startswith("x,class")

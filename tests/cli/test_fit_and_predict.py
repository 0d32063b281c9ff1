"""The `fit` and `predict` commands, used one after the other."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import mdtree
from mdtree.files.source import locate

GOLF = Path(locate("golf")).read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def predict(cli):
    """Fit one text and predict another. Returns the status, the labels and the messages."""

    def run(train, new, fit=(), options=()):
        Path("train.csv").write_text(train, encoding="utf-8")
        Path("new.csv").write_text(new, encoding="utf-8")
        assert cli("fit", "train.csv", "-o", "tree.json", *fit)[0] == 0
        status, output, messages = cli("predict", "tree.json", "new.csv", *options)
        return status, output.split(), messages

    return run


def test_fit_loads_nothing_slow_that_a_plain_tree_does_not_need():
    code = "import sys, mdtree.cli; mdtree.cli.main(['fit', 'iris']); print(*sys.modules)"
    root = Path(mdtree.__file__).parent.parent
    loaded = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=root, text=True)
    slow = "mdtree.extensions.regression mdtree.model.evaluation mdtree.model.ensembles"
    slow += " mdtree.explanation datetime json pathlib shutil threading"
    assert "mdtree.cli.fit" in loaded and set(slow.split()) & set(loaded.split()) == set()


def test_columns_are_matched_by_name(predict):
    train = "class,a,b\nY,1,9\nN,9,1\n"
    assert predict(train, "b,a\n9,1\n1,9\n", ["--target", "class"]) == (0, ["Y", "N"], "")


def test_a_score_and_a_confusion_matrix_where_there_is_a_class(predict):
    new = "note,CLASS,x\n,y,1\nhm,,9\n,Y,9\n,maybe,1\n"
    status, labels, messages = predict("x,class\n1,Y\n9,N\n", new)
    assert (status, labels) == (0, ["Y", "N", "N", "Y"])
    assert "1 of 3 rows right; 1 row without a class" in messages
    matrix = [line.split() for line in messages.splitlines()[-3:]]
    assert matrix == [
        ["Y", "1", "1", "50.0%", "50.0%"],
        ["N", "0", "0", "0.0%", "-"],
        ["maybe", "1", "0", "-", "0.0%"],
    ]


def test_the_confusion_matrix_lines_up_with_wide_letters(predict):
    table = "x,class\n1,是的\n9,否\n"
    assert predict(table, table)[2].splitlines()[-3:] == [
        "actual \\ predicted  是的  否  precision  recall",
        "是的                   1   0     100.0%  100.0%",
        "否                     0   1     100.0%  100.0%",
    ]


def test_kinds_come_from_the_tree(predict):
    train = "doors,class\n2,N\n4,Y\n5more,Y\n"
    assert predict(train, "doors\n2\n4.0\n?\n") == (0, ["N", "Y", "Y"], "")
    status, _, messages = predict("x,class\n1,Y\n9,N\n", "x\nlow\nhigh\n")
    assert status == 2 and "row 2, column 'x': 'low' is not a number" in messages


def test_an_unseen_category_is_unknown_and_is_mentioned(predict):
    train = "sky,class\nlight rain,Y\nlight rain,Y\nTrue,N\n"
    assert predict(train, "sky\n LIGHT  RAIN\ntrue\n") == (0, ["Y", "N"], "")
    status, labels, messages = predict(train, "sky\ntrue\nhail\n")
    assert (status, labels) == (0, ["N", "Y"])
    assert "column 'sky', row 3: 'hail' never seen in training" in messages


def test_a_missing_column_is_an_error(predict):
    status, labels, messages = predict(GOLF, "Outlook,Humidity,Windy\nSunny,High,True\n")
    assert (status, labels) == (2, []) and "no column 'Temperature'" in messages


def test_a_row_of_unknowns_gets_a_label_and_a_blank_row_a_note(predict):
    status, labels, messages = predict("a,b,class\n1,1,Y\n9,9,N\n", "a,b\n9,9\n,\n?,\n9,\n")
    assert (status, labels) == (0, ["N", "Y", "N"]) and "skipped row 3: blank" in messages


def test_a_blank_first_row_gets_the_note_too(predict):
    status, labels, messages = predict("x,class\n1,Y\n9,N\n", "x\n\n9\n")
    assert (status, labels) == (0, ["N"]) and "skipped row 2: blank" in messages


@pytest.mark.parametrize("row", ["{},Hot,High,True", "{},Hot,High,True,?", "P,{},Hot,High,True"])
def test_no_header_is_matched_by_position(predict, row):
    new = f"{row.format('Overcast')}\n{row.format('Sunny')}\n"
    status, _, messages = predict(GOLF, new)
    assert status == 2 and "--no-header" in messages
    assert predict(GOLF, new, options=["--no-header"])[:2] == (0, ["P", "N"])


def test_rows_that_spell_the_names_are_still_rows(predict):
    train = "a,b,class\na,b,Y\nb,a,N\n"
    status, labels, messages = predict(train, "a,b\na,b\nb,a\n")
    assert (status, labels) == (0, ["Y", "N"]) and "--no-header" in messages
    assert predict(train, "a,b\na,b\nb,a\n", options=["--header"]) == (0, ["Y", "N"], "")


def test_a_column_with_no_name_is_found_again(predict):
    assert predict(",x,class\nu,1,Y\nu,1,Y\nv,1,N\n", ",x\nv,1\nu,1\n") == (0, ["N", "Y"], "")
    assert predict("column1,class\n1,Y\n9,N\n", ",column1\n0,9\n")[:2] == (0, ["N"])


def test_no_header_in_training_too(predict):
    fit = ["--no-header", "--target", "x2", "--ignore", "x1"]
    for new in ("7,N,9\n8,Y,1\n", "9\n1\n"):
        assert predict("1,Y,1\n2,N,9\n", new, fit, ["--no-header"])[:2] == (0, ["N", "Y"])


def test_rows_to_prune_against_are_matched_by_name(cli):
    lines = Path(locate("golf-test")).read_text().lower().splitlines()
    backwards = [",".join(reversed(line.split(","))) for line in lines]
    Path("test.csv").write_text("\n".join([*backwards, "?,true,high,hot,rain"]))
    _, output, messages = cli("fit", "golf", "--prune-data", "test.csv")
    assert output == cli("fit", "golf", "--prune-data", "golf-test")[1] != cli("fit", "golf")[1]
    assert "test.csv: left out 1 row" in messages


@pytest.mark.parametrize(
    "name, method",
    [("tree", "__str__"), ("rules", "rules"), ("dot", "to_dot"), ("python", "to_python")],
)
def test_formats(cli, name, method):
    status, output, _ = cli("fit", "golf", "--format", name, "-o", "tree.json")
    assert (status, output.strip()) == (0, getattr(mdtree.load("tree.json"), method)().strip())


@pytest.mark.parametrize(
    "arguments, on_terminal",
    [
        (["fit", "sky.csv"], r"\u662f"),
        (["fit", "sky.csv", "--format", "rules"], r"\u662f"),
        (["fit", "sky.csv", "--format", "python"], "'是'"),
        (["fit", "sky.csv", "--format", "dot"], "是"),
        (["predict", "sky.json", "sky.csv"], r"\u662f"),
    ],
)
def test_output_that_cannot_encode_a_name(cli, monkeypatch, arguments, on_terminal):
    def printed(is_terminal):
        output = io.TextIOWrapper(io.BytesIO(), encoding="ascii", newline="")
        output.isatty = lambda: is_terminal
        with monkeypatch.context() as patch:
            patch.setattr("sys.stdout", output)
            assert cli(*arguments)[0] == 0
        return output.buffer.getvalue().decode()

    Path("sky.csv").write_text("größe,class\n1,是\n2,否\n", encoding="utf-8")
    cli("fit", "sky.csv", "-o", "sky.json")
    assert printed(is_terminal=False) == cli(*arguments)[1]
    assert on_terminal in printed(is_terminal=True)


@pytest.mark.parametrize(
    "arguments",
    [["in", "-o", "./in"], ["in", "-o", "link"], ["golf", "--prune-data", "in", "-o", "in"]],
)
def test_fit_never_overwrites_its_input(cli, arguments):
    Path("in").write_text(GOLF)
    os.link("in", "link")
    status, _, messages = cli("fit", *arguments)
    assert (status, Path("in").read_text()) == (2, GOLF) and "input" in messages


@pytest.mark.parametrize(
    "command, name", [("fit", "a.json"), ("explain", "a.md"), ("draw", "a.svg")]
)
def test_a_missing_folder_is_refused_before_the_table_is_read(cli, command, name):
    assert "make its folder first" in cli(command, "missing.csv", "-o", f"nowhere/{name}")[2]


def test_fit_never_overwrites_a_file_on_standard_input(cli, monkeypatch):
    Path("in").write_text(GOLF)
    with open("in") as file:
        monkeypatch.setattr("sys.stdin", file)
        assert (cli("fit", "-", "-o", "in")[0], Path("in").read_text()) == (2, GOLF)


@pytest.mark.parametrize(
    "arguments",
    [
        ["fit", "golf", "-o", "tree.py"],
        ["fit", "golf", "-o", "no/folder.json"],
        ["fit", "-", "--prune-data", "-"],
        ["fit", "."],
        ["predict", "missing.json", "golf"],
        ["predict", locate("golf"), "golf"],
    ],
)
def test_a_mistake_is_one_line(cli, arguments):
    status, output, messages = cli(*arguments)
    assert (status, output, messages.count("\n"), os.listdir()) == (2, "", 1, [])

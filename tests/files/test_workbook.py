"""A workbook gives the same table as its CSV file."""

import csv
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

import mdtree
from mdtree import MdtreeError
from mdtree.files.source import locate

openpyxl = pytest.importorskip("openpyxl")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def workbook(tmp_path):
    def write(rows, **styles):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for letter, style in styles.items():
            for cell in book.active[letter]:
                cell.number_format = style
        book.active = book.create_sheet("notes")
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return write


def test_the_first_sheet_gives_the_tree_of_its_csv_file(cli, workbook):
    rows = csv.reader(Path(locate("penguins")).read_text().splitlines())
    typed = [[float(cell) if cell[0].isdigit() else cell.strip("?") for cell in r] for r in rows]
    assert cli("fit", workbook([["Penguins"], [], *typed]))[1] == cli("fit", "penguins")[1]


def test_cells_are_read_as_the_sheet_shows_them(workbook):
    rows = [
        ["share", "code", "x", "wet", "day", "wait", "class"],
        [0.07, 7, 1.234, True, date(1970, 1, 2), timedelta(hours=30), 1],
        [0.5, 310, 950, False, None, timedelta(minutes=1), 0],
    ]
    data = mdtree.read(workbook(rows, A="0%", B="000"))
    assert data.rows == [
        (7, "007", 1.234, "TRUE", 864e5, 108000),
        (50, "310", 950, "FALSE", None, 60),
    ]
    assert data.labels == ["1", "0"]


def test_what_cannot_be_read_is_named(workbook, monkeypatch):
    path = workbook([["x", "class"], [1, "a"], ["=A2+1", "b"]])
    with pytest.raises(MdtreeError, match="formula in cell A3 has no value"):
        mdtree.read(path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(MdtreeError, match="cannot read this workbook"):
        mdtree.read(path)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(MdtreeError, match=r"pip install .*\[xlsx\]"):
        mdtree.read(path)


def test_of_several_sheets_one_must_be_named(cli, workbook):
    book = openpyxl.load_workbook(path := workbook([["name", "meaning"], ["x", "size"]]))
    for row in [["x", "class"], [1, "a"], [3, "b"]]:
        book["notes"].append(row)
    book.save(path)
    status, _, message = cli("fit", path)
    assert status == 2 and "'Sheet', 'notes'" in message and "--sheet" in message
    assert cli("fit", path, "--sheet", "notes")[1].startswith("x <= 2: a")
    assert "did you mean 'notes'" in cli("fit", path, "--sheet", "note")[2]


def test_padding_is_not_a_percent_sign(workbook):
    assert mdtree.read(workbook([["x", "class"], [1.5, "a"]], A="0.0_%")).rows == [(1.5,)]

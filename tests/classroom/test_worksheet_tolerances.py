"""A worksheet allows for rounding by the amounts that the manual gives, and for no more."""

import pytest
from assignment_tools import hand_in
from by_hand import Student

from mdtree.classroom.worksheets.marking import mark_answers
from mdtree.classroom.worksheets.questions import Variant
from mdtree.classroom.worksheets.stored import read_worksheets
from mdtree.cli import main


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheet")
    hand_in(folder, {"roster.csv": "s001", "secret.txt": "the phrase 0"})
    files = ["--roster", folder / "roster.csv", "--secret-file", folder / "secret.txt"]
    command = ["worksheet", "lac2", *files, "--format", "md", "-o", folder / "out"]
    assert main(list(map(str, command))) == 0
    sheets = read_worksheets(folder / "out/teacher")
    page = (folder / "out/students/s001.md").read_text("utf-8")
    return Variant(sheets, sheets.entries[0]), Student(page).answers


@pytest.mark.parametrize(
    "part_of_key, allowed, too_much",
    [
        ("angles, Row", 0.4, 1.6),
        (", Angle", 0.4, 1.6),
        ("H(S)", 0.004, 0.008),
        ("Pivot", 0.005, 0.2),
    ],
)
def test_an_answer_may_be_only_a_little_out(sheet, part_of_key, allowed, too_much):
    variant, answers = sheet
    key = next(key for key in answers if part_of_key in key)

    def passes(error):
        first, *rest = answers[key].strip("()").replace(";", ",").split(",")
        typed = "; ".join([f"{float(first) + error:.4f}", *rest])
        marks = mark_answers(variant, answers | {key: typed}).marks
        return next(m.passed for m in marks if m.name.endswith(key.partition(",")[0]))

    assert [passes(error) for error in (allowed, too_much, -too_much)] == [True, False, False]

"""Marking worksheets, as filled in by simulated students who know nothing of mdtree."""

import json
from pathlib import Path

import pytest
from assignment_tools import gradebook, hand_in
from by_hand import Student
from hypothesis import given, settings
from hypothesis import strategies as st

from mdtree.classroom.worksheets.kinds import KINDS
from mdtree.classroom.worksheets.marking import mark_answers
from mdtree.classroom.worksheets.paper import Paper
from mdtree.classroom.worksheets.questions import Variant
from mdtree.classroom.worksheets.stored import read_worksheets
from mdtree.cli import main

FIXTURES = Path(__file__).parents[1] / "fixtures"


def make(folder, kind, students, *options, first=1):
    """Make sheets, and return each one's Markdown with its variant."""
    roster = "\n".join(f"s{n:03}" for n in range(first, first + students))
    hand_in(folder, {"roster.csv": roster, "secret.txt": "the phrase 0"})
    files = ["--roster", folder / "roster.csv", "--secret-file", folder / "secret.txt"]
    command = ["worksheet", kind, *files, "--format", "md", "-o", folder / "out", *options]
    assert main(list(map(str, command))) == 0
    sheets = read_worksheets(folder / "out/teacher")
    pages = [(folder / f"out/students/{id}.md").read_text("utf-8") for id in roster.split()]
    return list(zip(pages, [Variant(sheets, entry) for entry in sheets.entries]))


@pytest.fixture(scope="module", params=KINDS)
def sheets(request, tmp_path_factory):
    extras = "classify,pruning,gain-ratio" + ",subsets" * (request.param == "id3")
    return make(tmp_path_factory.mktemp("sheets"), request.param, 2, "--ask", extras)


def lost(variant, answers):
    """The feedback on each question that did not earn all its marks."""
    marks = mark_answers(variant, answers).marks
    return {mark.name.partition(" ")[2]: mark.feedback for mark in marks if not mark.passed}


def test_a_careful_student_earns_every_mark_and_meets_no_close_call(sheets):
    for page, variant in sheets:
        student = Student(page)
        assert lost(variant, student.answers) == {}
        assert len(student.leads) == 1 + variant.kind.work.lower_nodes
        assert min(student.leads) > 0.049


def test_every_blank_counts(sheets):
    page, variant = sheets[0]
    answers = Student(page).answers
    assert mark_answers(variant, {}).score == 0
    for key in list(answers)[::7]:
        assert list(lost(variant, answers | {key: ""})) == [key.partition(",")[0]]


def test_decimal_commas_and_two_decimals_will_do(sheets):
    for page, variant in sheets:
        answers = Student(page).answers
        for key in answers:
            if key.endswith(("H(S)", "Gain", "left")) and ";" not in answers[key]:
                answers[key] = f"{float(answers[key]):.2f}"
        commas = {k: v if k.endswith("Best") else v.replace(".", ",") for k, v in answers.items()}
        assert lost(variant, commas).keys() <= {"gain ratio"}  # which divides two rounded numbers


@pytest.mark.parametrize(
    ("mistake", "question", "named"),
    [
        ("a miscount", "tests", "should give"),
        ("natural logarithms", "table", "Likely mistake: natural logarithms"),
        ("no weights", "tests", "Likely mistake: branches not weighted"),
    ],
)
def test_a_mistake_is_followed_through_and_costs_once(sheets, mistake, question, named):
    for page, variant in sheets:
        found = lost(variant, Student(page, mistake).answers)
        assert list(found) == [question] and named in found[question]
        assert mistake == "no weights" or "\n" not in found[question]


def test_a_wrong_tree_costs_no_marks_in_the_questions_that_use_it(tmp_path):
    """On this sheet, not weighting the branches also changes a test that is not asked for."""
    [(page, variant)] = make(tmp_path, "threshold", 1, "--ask", "classify,pruning", first=13)
    assert list(lost(variant, Student(page, "no weights").answers)) == ["tests"]
    assert list(lost(variant, StopsAtTheRoot(page).answers)) == ["branches"]


class StopsAtTheRoot(Student):
    """A student who makes a leaf of every branch."""

    def grow(self, rows, parent=None, test=None):
        tree = super().grow(rows, parent, test)
        return tree if test else (tree[0], None, [], None)


def test_a_number_that_two_mistakes_give_is_put_down_to_the_one_already_paid_for():
    paper = Paper({"first, Gain": "0.3", "second, Gain": "0.2"})
    for name, wrong in ("first", {"weights": 0.3}), ("second", {"logs": 0.2, "weights": 0.2}):
        paper.question(name, 1, "")
        paper.number("Gain", 0.5, wrong)
    blank = paper.blanks[1]
    assert (blank.mistake, blank.is_earned) == ("weights", True)


def test_made_up_answers_are_not_followed(sheets):
    for page, variant in sheets:
        zeros = {k: "0 0" if ";" in v else "0" for k, v in Student(page).answers.items()}
        tests = next(m for m in mark_answers(variant, zeros).marks if m.name.endswith("tests"))
        assert tests.share < 0.4


def test_thresholds_may_come_in_any_order_but_only_once(tmp_path):
    [(page, variant)] = make(tmp_path, "threshold", 1)
    answers = Student(page).answers
    swap = lambda text: text.translate(str.maketrans("14", "41")) if "no." in text else text  # noqa: E731
    assert lost(variant, {swap(key): swap(value) for key, value in answers.items()}) == {}
    first = {k: v for k, v in answers.items() if "X no. 1" in k}
    repeated = {k.replace("1", n): v for k, v in first.items() for n in "234"}
    assert mark_answers(variant, answers | repeated).marks[1].share < 0.85


def test_no_typing_breaks_the_marker(sheets):
    page, variant = sheets[0]
    answers = Student(page).answers
    odd = ["0", "0 0", "-3 99", "9" * 99, "1/0", "٣"]
    texts = st.sampled_from([*answers.values(), *odd]) | st.text()

    @settings(max_examples=6)
    @given(st.dictionaries(st.sampled_from(list(answers)), texts, min_size=10, max_size=30))
    def check(changes):
        assert all(0 <= mark.share <= 1 for mark in mark_answers(variant, answers | changes).marks)

    check()


@pytest.mark.parametrize(
    "arguments",
    [
        "id3 --criterion gini --ask subsets,pruning",
        "je --criterion gini",
        "id3 --table golf --ask classify,pruning,subsets,gain-ratio",
        "threshold --table table-3.1 --ask classify,pruning",
        "je --table table-3.1",
        "lac1 --table table-3.1",
        "lac2 --table table-3.1",
    ],
)
def test_another_criterion_or_the_teachers_own_table(tmp_path, arguments):
    kind, *options = arguments.split()
    for page, variant in make(tmp_path, kind, 1, *options):
        assert lost(variant, Student(page).answers) == {}


def test_golf_has_the_textbook_answers(tmp_path):
    make(tmp_path, "id3", 1, "--table", "golf", "--ask", "gain-ratio,subsets", "--title", "Exam")
    key = (tmp_path / "out/teacher/s001.key.md").read_text("utf-8")
    assert key.startswith("# Key: Exam")
    outlook = (
        "| Outlook | Sunny **3, 2** | Overcast **0, 4** | Rain **2, 3** | **0.694** | **0.247** |"
    )
    assert outlook in key and "| Outlook | **1.577** | **0.156** |" in key
    assert "| **0, 4** | **5, 5** | **0.357** |" in key


def test_files_that_cannot_be_marked_as_they_are(tmp_path, cli):
    pages = [page for page, _ in make(tmp_path, "je", 5)]
    right = Student(pages[0])
    work = {
        "s001/a.json": right.file("2026-10-02"),
        "s001/b.json": Student(pages[0], "no weights").file("2026-10-01"),
        "s002-answers (1).json": right.file(),
        "s003.json": right.file().replace(right.variant, "je-0"),
        "s004.json": json.dumps({"mdtree_answers": 1, "answers": []}),
    }
    cli("grade", tmp_path / "out", hand_in(tmp_path / "all", work), "-o", tmp_path / "marks")
    rows = gradebook(tmp_path / "marks")
    assert [row["total"] for row in rows.values()] == ["20", "", "", "", ""]
    causes = ["the latest", "It is for s001, and earns 20/20", "another", "no answers", "nothing"]
    assert all(cause in row["notes"] for row, cause in zip(rows.values(), causes))
    assert "s001" not in (tmp_path / "marks/s002/feedback.txt").read_text("utf-8")


@pytest.mark.parametrize("kind", KINDS)
def test_stored_sheets_and_saved_answers_keep_their_marks(cli, tmp_path, kind):
    folder = FIXTURES / "worksheets-v2" / kind
    output = cli("grade", folder, folder / "s0-answers.json", "-o", tmp_path)[1]
    assert "passed" in output and "failed" not in output and "partly" not in output

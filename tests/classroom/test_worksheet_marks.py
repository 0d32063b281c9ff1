"""Marking worksheets, as filled in by simulated students who know nothing of mdtree."""

import json
import re
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
from assignment_tools import gradebook, hand_in
from by_hand import MISTAKES, Student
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


def complaints(variant, answers):
    """The blanks that cost marks."""
    lines = "\n".join(lost(variant, answers).values()).splitlines()
    return [line.partition(":")[0] for line in lines if "earns" not in line and "lost" not in line]


def test_one_slip_in_any_blank_costs_that_blank_and_no_other(sheets):
    page, variant = sheets[0]
    random, keys, charged = Random(0), list(Student(page).answers), 0
    root = f"tests, {Student(page).answers['root, Best']},"
    for key in keys:
        if key.startswith(("tests", "gain ratio")) and root not in key and random.random() < 0.8:
            continue  # the rows of the tests that lose are all alike
        divisor = random.choice(["sum", "table", "own"])
        found = complaints(variant, Student(page, None, key, random, divisor).answers)
        assert found in ([], [key])  # a slip can give the key's answer, or one that ties
        charged += len(found)
    assert charged > len(keys) / 4


@pytest.mark.parametrize("divisor", ["sum", "table", "own"])
def test_a_miscounted_row_costs_one_blank_whatever_the_divisor(sheets, divisor):
    page, variant = sheets[1]
    answers = Student(page).answers
    at_root = [k for k in answers if f"tests, {answers['root, Best']}," in k and ";" in answers[k]]
    for key in "table, Counts", at_root[-1]:
        assert complaints(variant, Student(page, None, key, Random(0), divisor).answers) == [key]


def test_a_named_mistake_made_throughout_is_charged_in_one_question(sheets):
    page, variant = sheets[0]
    for mistake, (name, kinds) in MISTAKES.items():
        if variant.kind.name in kinds.split():
            marks = mark_answers(variant, Student(page, mistake).answers).marks
            [mark] = [mark for mark in marks if not mark.passed]
            assert f"Likely mistake: {name}" in mark.feedback
            assert any(each.startswith(name) for each in mark.mistakes)


def test_made_up_answers_earn_next_to_nothing(sheets):
    (_, variant), random = sheets[0], Random(0)

    def guess(blank, numbers):
        if blank.choices:
            return random.choice(blank.choices)
        return " ".join(str(random.choice(numbers)) for _ in range(blank.size))

    for numbers in [0], [1], [0, 1, 2, 3, 4, 0.5, 0.25]:
        guesses = [{b.key: guess(b, numbers) for b in variant.key.blanks} for _ in range(3)]
        reports = [mark_answers(variant, answers) for answers in guesses]
        assert fmean(report.score / report.out_of for report in reports) < 0.08


def test_one_right_gain_among_wrong_tests_keeps_the_marks_of_the_later_questions(sheets):
    page, variant = sheets[0]
    answers = Student(page).answers
    wrong = {b.key: "77 " * b.size for b in variant.key.tests.needed}
    gain = max(
        (key for key in wrong if key.endswith("Gain") and answers[key] != "1"), key=answers.get
    )
    del wrong[gain]
    assert list(lost(variant, answers | wrong)) == ["tests"]


def test_wrong_tests_cost_no_later_question_that_was_worked_out(sheets):
    page, variant = sheets[0]
    answers = Student(page).answers
    wrong = {b.key: "77 " * b.size for b in variant.key.tests.needed}
    wrong |= {key: "77" for key in answers if key.endswith("Gain")}
    assert lost(variant, answers | wrong).keys() <= {"tests", "branches"}


def test_with_no_right_decimal_only_the_answers_that_anyone_can_guess_are_lost(tmp_path):
    [(page, variant)] = make(tmp_path, "id3", 1, "--table", "golf", "--ask", "subsets")
    answers = Student(page).answers
    wrong = {b.key: "77 " * b.size for b in variant.key.tests.needed}
    wrong |= {key: "77" for key in answers if key.endswith(("Gain", "left"))}
    report = mark_answers(variant, answers | wrong)
    assert [mark.share for mark in report.marks] == [1, 0, 0, 0, 6 / 9, 0]  # six subsets' counts
    assert "choices, 0s and 1s" in report.notes[-1]


def test_a_root_that_follows_from_a_mistake_earns_its_marks_and_is_corrected(tmp_path):
    """On this sheet, not weighting the branches also changes a test that is not asked for."""
    [(page, variant)] = make(tmp_path, "threshold", 1, "--ask", "classify,pruning", first=13)
    answers, right = Student(page, "no weights").answers, Student(page).answers
    assert list(lost(variant, answers)) == ["tests"]
    assert mark_answers(variant, answers).marks[2].feedback == (
        f"root, Best: {answers['root, Best']} follows from an earlier mistake, so it earns the "
        f"marks. The right answer is {right['root, Best']}."
    )
    assert mark_answers(variant, right).marks[2].feedback == ""


@pytest.mark.parametrize(("kind", "heading"), [("threshold", "t"), ("je", "s, t")])
def test_each_wrong_item_of_a_list_is_told_a_different_missing_one(tmp_path, kind, heading):
    [(page, variant)] = make(tmp_path, kind, 1)
    first, *rest = [b for b in variant.key.blanks if b.key.endswith(f", {heading}")][:4]
    wrong = {b.key: f"{20 + n} " * b.size for n, b in enumerate([first, *rest])}
    wrong[rest[-1].key] = first.answer.replace(",", ";")  # so this one is not missing
    feedback = lost(variant, Student(page).answers | wrong)["tests"]
    told = re.findall(rf", {heading}: .* should give (.*)\.", feedback)
    assert told == [blank.answer for blank in rest]


@pytest.mark.parametrize("kind", ["je", "lac1"])
def test_a_dash_is_a_side_with_no_rows(tmp_path, kind):
    [(page, variant)] = make(tmp_path, kind, 1, "--table", "table-3.1")
    answers = {k: "-" if v == "0; 0" else v for k, v in Student(page).answers.items()}
    assert "-" in answers.values() and lost(variant, answers) == {}


def test_the_new_rows_are_not_all_of_one_class(sheets):
    for _, variant in sheets:
        assert len({b.answer for b in variant.key.blanks if b.key.startswith("classify")}) == 2


def test_no_further_row_is_near_the_line(tmp_path, cli):
    cli(
        "worksheet",
        "lac2",
        "--seed",
        186,
        "--ask",
        "classify,pruning",
        "--format=md",
        "-o",
        tmp_path,
    )
    student = Student((tmp_path / "students/practice-186.md").read_text("utf-8"))
    a, c = (float(student.answers[f"root, {name}"]) for name in "ac")
    rows = [row for table in student.further for row in table.values()]
    assert min(abs(y + a * x - c) / (1 + a * a) ** 0.5 for x, y, _ in rows) > 0.2


def test_other_options_make_other_sheets_whose_answers_are_told_apart(tmp_path, cli):
    options = "", "--criterion gini", "--table golf", "--ask pruning"
    made = [make(tmp_path / str(n), "id3", 1, *each.split())[0] for n, each in enumerate(options)]
    assert len({variant.entry.code for _, variant in made}) == len(options)
    work = hand_in(tmp_path / "all", {"s001.json": Student(made[1][0]).file()})
    assert "another worksheet" in cli("grade", tmp_path / "0/out", work)[1]


def test_an_exam_needs_no_roster_and_marks_anyone(tmp_path, cli):
    cli("worksheet", "id3", "--table", "golf", "--format", "md,html", "-o", tmp_path / "exam")
    pages = [path.read_text("utf-8") for path in sorted((tmp_path / "exam/students").iterdir())]
    assert "Name:" in pages[1] and "practice" not in pages[1] and "data-check=" not in pages[0]
    work = {"ann.json": Student(pages[1]).file(), "bob.json": Student(pages[1], "base 10").file()}
    cli("grade", tmp_path / "exam", hand_in(tmp_path / "all", work), "-o", tmp_path / "marks")
    assert [row["total"] for row in gradebook(tmp_path / "marks").values()] == ["20", "19"]


def test_a_number_that_two_mistakes_give_is_put_down_to_the_one_already_paid_for():
    paper = Paper({"first, Gain": "0.3", "second, Gain": "0.2"})
    for name, wrong in ("first", {"weights": 0.3}), ("second", {"logs": 0.2, "weights": 0.2}):
        paper.question(name, 1, "")
        paper.number("Gain", 0.5, wrong)
    blank = paper.blanks[1]
    assert (blank.mistake, blank.is_earned) == ("weights", True)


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
    texts = st.sampled_from([*answers.values(), *odd]) | st.text("0123456789 ,.;/-−e()٣²°a\n\0")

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

"""One record of the marks: late work, regrading, adjustments, feedback and the class's summary."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest
from assignment_tools import (
    CANVAS,
    MOODLE,
    RIGHT,
    WRONG,
    canvas_comments,
    csv_rows,
    gradebook,
    hand_in,
    inside,
    make_kit,
    moodle_feedback,
    rewrite,
    totals,
    unzipped,
    zipped,
)

from mdtree.classroom.marks import homework
from mdtree.classroom.marks.record import Result
from mdtree.classroom.marks.similarity import fingerprint, sameness_notes
from mdtree.classroom.marks.submissions import Submission
from mdtree.classroom.roster import Student
from mdtree.cli import main

TESTS = Path(__file__).parents[1]
NATURAL = rewrite(
    RIGHT,
    "entropy",
    "from math import log\nreturn -sum(p * log(p) for p in proportions(counts) if p)",
)
FIRST = {"doejane_101_9001_tasks.py": RIGHT, "doejane_102_9002_tasks.py": WRONG}
LATE = {"doejane_LATE_102_9050_tasks.py": RIGHT}
DOWNLOADS = {"first.zip": zipped(FIRST), "late.zip": zipped(LATE), "r.csv": CANVAS}


def imported(name="canvas.csv"):
    return {row[1]: row[-1] for row in csv_rows(f"marks/{name}")[2:]}


def contents():
    return {path: path.read_bytes() for path in Path("marks").rglob("*") if path.is_file()}


def test_late_work_a_regrade_and_an_adjustment_end_in_one_file_to_import(grade):
    grade(DOWNLOADS, "first.zip --roster r.csv")
    first = contents()
    grade({}, "late.zip --adjust 102=-2")
    assert "changed (1): Doe, Jane (102)" in grade.messages
    grade({}, "--adjust am=7,5")
    rows = grade({}, "first.zip")
    assert "kept the earlier mark" in grade.messages
    assert totals(rows) == {"101": "10", "102": "8", "103": "", "104": "", "105": "7.5"}
    assert imported() == {"101": "10.00", "102": "8.00", "105": "7.50"}
    assert rows["102"]["notes"] == "Late. You adjusted this: -2."
    assert Path("marks/102/feedback.txt").read_text().endswith("by your teacher to 8/10\n")
    assert set(first.values()) <= set(contents().values()), "a file was lost"
    assert totals(grade({}, "late.zip"))["102"] == "8", "a regrade keeps the adjustment"
    assert list(totals(grade({}, "--adjust 101=+5 --adjust 102=")).values())[:2] == ["10", "10"]


def test_marking_one_extension_writes_nothing_about_the_others(grade):
    grade(DOWNLOADS, "first.zip --roster r.csv")
    first = contents()
    assert [path.name for path in Path("marks").glob("canvas*")] == ["canvas.csv"]
    grade({}, "late.zip")
    assert f"import {Path('marks/canvas-2.csv')} into Canvas" in grade.messages
    assert imported("canvas-2.csv") == {"102": "10.00"} and list(imported()) == ["101", "102"]
    changed = {path.parts[1] for path, content in contents().items() if first.get(path) != content}
    assert {name for name in changed if name.isdigit()} == {"102"}
    assert not re.search("10[1345]", grade.output + grade.messages)
    assert list(unzipped("marks/feedback-1.zip")) == list(FIRST)
    assert list(unzipped("marks/feedback-2.zip")) == list(LATE)


@pytest.mark.parametrize("order", ["first.zip late.zip", "late.zip first.zip"])
@pytest.mark.parametrize("options", ["", "--roster r.csv"])
def test_of_two_canvas_downloads_the_later_upload_counts(grade, order, options):
    rows = grade(DOWNLOADS, f"{order} {options}")
    assert [total for total in totals(rows).values() if total] == ["10", "10"]


def test_of_two_plain_downloads_the_later_counts_and_the_earlier_cannot_come_back(grade):
    work = {"a/s1.py": WRONG, "b/s1.py": RIGHT, "c/s1.pdf": "%PDF", "r.csv": "id\ns1"}
    assert totals(grade(work, "a b --roster r.csv")) == {"s1": "10"}
    for download in "ac":
        assert totals(grade({}, download)) == {"s1": "10"} and "kept" in grade.messages


def test_the_assignment_in_canvas_is_remembered_once_it_has_our_marks(grade):
    grade(DOWNLOADS, "first.zip --roster r.csv")
    grade({"r.csv": CANVAS.replace("Homework 1", "2.5 [kit]")}, "late.zip --roster r.csv")
    assert csv_rows("marks/canvas.csv")[0][-1] == "2.5 [kit] (71)"


@pytest.mark.parametrize("text", [RIGHT, "It is not a program."])
def test_work_that_matched_nobody_has_one_row_after_it_is_renamed(grade, text):
    work = {"a/who.txt": text, "a/s2.py": WRONG, "r.csv": "id\ns1\ns2"}
    assert list(grade(work, "a --roster r.csv")) == ["s1", "s2", "who"]
    assert "Marked 1 of 2 students" in grade.output, "such work is left out of the summary"
    assert list(grade({"b/s1.txt": text}, "b")) == ["s1", "s2"]


def test_a_roster_that_was_forgotten_at_first_leaves_no_spare_rows(grade):
    work = {"Jane Doe_101_assignsubmission_file/tasks.py": RIGHT}
    work |= {"Ed Poe_104_assignsubmission_file/essay.pdf": "%PDF"}
    grade({"all.zip": zipped(work), "r.csv": MOODLE}, "all.zip")
    assert len(grade({}, "all.zip --roster r.csv")) == 5


def test_an_adjustment_follows_the_work_to_another_roster(grade):
    work = {f"doejane_{n}_1_tasks.py": RIGHT for n in (101, 102)}
    grade(
        {"all.zip": zipped(work), "r.csv": CANVAS}, "all.zip --roster r.csv --id 4 --adjust jd=-2"
    )
    grade({}, "all.zip --roster r.csv")
    assert imported() == {"101": "8.00", "102": "10.00"}


def test_an_adjustment_is_not_lost_because_a_student_has_the_same_text(grade):
    work = {"a/who.py": RIGHT, "a/s1.py": RIGHT, "r.csv": "id\ns1"}
    grade(work, "a --roster r.csv --adjust who=-2")
    assert totals(grade({}, "a")) == {"s1": "10", "who": "8"}


@pytest.mark.parametrize("wrong", ["r.csv", "other.zip"])
def test_a_wrong_download_is_shown_but_not_recorded(grade, wrong):
    grade(DOWNLOADS, "first.zip --roster r.csv")
    first = contents()
    other_class = {"other.zip": zipped({"a_7_1_tasks.py": RIGHT, "b_8_2_tasks.py": RIGHT})}
    assert "nothing was recorded" in grade(other_class, wrong)
    assert grade.output and contents() == first


def test_an_adjustment_gives_no_mark_that_the_teacher_did_not_mean(grade):
    assert "out of 10" in grade(DOWNLOADS, "first.zip --roster r.csv --adjust 101=75")
    grade({}, "first.zip --roster r.csv --adjust 103=-2")
    assert "103" not in imported(), "a penalty on work that has not come yet is not a 0"
    grade({"rr.py": RIGHT}, "rr.py")
    assert imported()["103"] == "8.00" and "feedback for Roe, Rick" in grade.messages


def test_an_edited_gradebook_is_never_lost(grade):
    grade({"s1.py": RIGHT}, "s1.py")
    assert "--adjust" in grade({"marks/gradebook.csv": "s1,11"}, "s1.py")
    assert totals(grade({}, "s1.py --force")) == {"s1": "10"}
    assert b"s1,11" in contents().values()


def test_marks_out_of_other_points_or_for_other_homework_are_not_mixed(grade, cli):
    grade(DOWNLOADS, "first.zip --roster r.csv")
    stored = Path("kit/teacher/assignment.json")
    stored.write_text(stored.read_text().replace('"points": 10.0', '"points": 4.0'))
    grade({}, "late.zip")
    assert imported() == {"102": "4.00"} and "have changed (1): Doe, Jane (101)" in grade.messages
    shutil.copytree("kit", "week3")
    assert "the marks for kit" in cli("grade", "week3", "late.zip", "-o", "marks")[2]


def test_a_renamed_homework_keeps_its_record_and_its_assignment_in_canvas(grade, cli):
    hand_in(Path(), {"101.py": RIGHT, "102.py": WRONG, "r.csv": CANVAS})
    cli("grade", "kit", "101.py", "--roster", "r.csv")
    cli("grade", Path("kit").rename("week3"), "102.py")
    heading, _, *marks = [row[-1] for row in csv_rows("week3/teacher/grades/canvas.csv")]
    assert (heading, marks) == ("2.5 [kit]", ["10.00", "0.00"])


def test_runs_at_the_same_time_lose_nothing(grade, monkeypatch):
    students, mark_files = [f"s{n}" for n in range(4)], homework.mark_files
    all_marked = Barrier(len(students), timeout=60)

    def mark_then_wait(*arguments):
        report = mark_files(*arguments)
        all_marked.wait()
        return report

    monkeypatch.setattr(homework, "mark_files", mark_then_wait)
    hand_in(Path(), {f"{student}.py": RIGHT for student in students})
    with ThreadPoolExecutor(len(students)) as pool:
        assert set(pool.map(lambda s: main(["grade", "kit", f"{s}.py"]), students)) == {0}
    assert totals(gradebook(Path("kit/teacher/grades"))) == dict.fromkeys(students, "10")


def test_a_stored_record_still_opens(grade):
    shutil.copytree(TESTS / "fixtures/record-v1", "marks")
    assert grade(DOWNLOADS, "late.zip")["102"]["notes"] == "Late. You adjusted this: +1."
    assert imported() == {"101": "10.00", "102": "10.00"}
    assert "cannot read" in grade({"marks/record.json": "[]"}, "late.zip")


def test_canvas_gets_feedback_in_the_kind_of_file_that_was_uploaded(grade):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": NATURAL}]})
    work = {
        "doejane_101_1_tasks.py": NATURAL,
        "doejane_101_2_notes.pdf": "%PDF",
        "doejane_LATE_102_3_lab_2.ipynb": notebook,
        "roerick_103_4_lab.zip": zipped({"tasks.py": NATURAL}),
        "poeed_104_text.html": "See me.",
    }
    grade({"all.zip": zipped(work), "r.csv": CANVAS}, "all.zip --roster r.csv")
    sent = canvas_comments("marks/feedback-1.zip", work)
    assert list(sent) == ["101", "102", "103"] and "feedback to: Poe, Ed" in grade.messages
    assert all(line.startswith(b"# ") for line in sent["101"].splitlines())
    [cell] = json.loads(sent["102"])["cells"]
    assert cell["cell_type"] == "markdown"
    in_zip = unzipped(hand_in(Path(), {"sent.zip": sent["103"]}) / "sent.zip")["feedback.txt"]
    for text in sent["101"].decode(), cell["source"], in_zip.decode():
        assert "natural logarithms" in text and "Total: 0/10" in text


def test_moodle_gets_feedback_even_for_work_that_came_by_email(grade):
    work = {"all/Jane Doe_101_assignsubmission_file/tasks.py": NATURAL, "rr@example.edu.py": RIGHT}
    grade(
        work | {"r.csv": MOODLE.replace("Rick Roe", "R_i/ck")},
        "all rr@example.edu.py --roster r.csv",
    )
    sent = moodle_feedback("marks/feedback-1.zip")
    assert list(sent) == ["101", "103"]
    assert "natural logarithms" in sent["101"] and "Total: 10/10" in sent["103"]


def test_the_summary_is_of_the_whole_class(grade):
    work = {"s1.py": RIGHT, "s2.py": WRONG, "s3.py": NATURAL, "s4.py": NATURAL}
    grade({"s5.py": RIGHT, "r.csv": "id\ns1\ns2\ns3\ns4\ns5\ns6"}, "s5.py --roster r.csv")
    grade(inside("all", work), "all --adjust s2=5")
    summary = Path("marks/summary.txt").read_text()
    assert grade.output.endswith(summary)
    assert [" ".join(line.split()) for line in summary.splitlines() if line] == [
        "Marked 5 of 6 students.",
        "Lowest 0, median 5, mean 5.0, highest 10, out of 10.",
        "from 80% 2 ############",
        "from 60% 0",
        "from 40% 1 ######",
        "from 20% 0",
        "from 0% 2 ############",
        "Mean marks:",
        "entropy 4.0/10",
        "Students who made each likely mistake:",
        "2 natural logarithms; bits need base 2",
        "1 returning an example's answer, or some other constant, whatever the input",
    ]


def disguised(source):
    """The same program with other names, comments and docstrings."""
    source = re.sub(r'""".*?"""', '"Mine."  # all my own work', source, flags=re.DOTALL)
    return re.sub(r"\b(row|part|counts)\b", r"my_\1", source)


def test_long_programs_that_differ_only_in_names_are_noted(tmp_path):
    assignment = make_kit("tree", tmp_path)
    own = (TESTS / "student_work.py").read_text()
    sources = {
        "ann": own,
        "bob": disguised(own),
        "cy": own.replace("accuracy(pruned, rows) >=", "accuracy(pruned, rows) >"),
        "di": disguised(assignment.solutions),
        "ed": (tmp_path / "student/tasks.py").read_text(),
        "flo": (tmp_path / "student/tasks.py").read_text(),
        "gus": f"def grow(rows): return 0x{'f' * 5000}, '\\d'",
    }
    notes = sameness_notes(
        {
            id: Result(Submission(Student(id), paths=[id]), None, 0, fingerprint(assignment, text))
            for id, text in sources.items()
        }
    )
    assert {id: note.partition("same as ")[2] for id, note in notes.items()} == {
        "ann": "the work of bob.",
        "bob": "the work of ann.",
        "di": "our solution.",
    }


def test_the_note_spans_runs_changes_no_mark_and_reaches_no_student(grade):
    long = RIGHT + "def unused(n): return " + " + ".join(["n"] * 100)
    grade(
        inside("all", {"a_101_1_tasks.py": long, "b_102_2_tasks.py": RIGHT}) | {"r.csv": CANVAS},
        "all --roster r.csv",
    )
    rows = grade({"more/c_103_3_tasks.py": disguised(long), "more/d_104_4_tasks.py": RIGHT}, "more")
    assert [row["notes"][-12:] for row in rows.values()][:4] == [
        "work of 103.",
        "",
        "work of 101.",
        "",
    ]
    assert set(imported().values()) == {"10.00"}
    sent = [
        *unzipped("marks/feedback-2.zip").values(),
        *map(Path.read_bytes, Path("marks/103").iterdir()),
    ]
    assert not any(b"same as" in text for text in sent)

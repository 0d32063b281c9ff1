"""Marking a whole class, and writing down the results. Worksheets and programs both come here."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from mdtree.classroom.folder import file_name, read_record
from mdtree.classroom.grading.files import File
from mdtree.classroom.grading.marking import is_program, mark_files
from mdtree.classroom.grading.reports import Report, report_text, results_json
from mdtree.classroom.grading.stored import read_assignment
from mdtree.classroom.roster import Student
from mdtree.classroom.sandbox import safest_runner
from mdtree.classroom.spreadsheet import csv_text
from mdtree.classroom.submissions import Submission
from mdtree.errors import MdtreeError

RECORD = ".graded"
MOST_AT_ONCE = 8  # each child process may take half a gigabyte
ABSENT = "Handed in nothing."
NOT_ON_ROSTER = "Matches nobody on the roster."


class Homework(NamedTuple):
    """All that the gradebook needs to know about an assignment or a set of worksheets."""

    title: str
    points: Mapping[str, float]  # for each task or question
    is_work: Callable[[File], bool]
    mark: Callable[[Submission], Report]
    students: Sequence[Student] = ()  # those whom it was made for, if it stores them
    protection: str = ""  # a line about how students' code is run
    stop: Callable[[], None] = lambda: None


def open_assignment(teacher: Path) -> Homework:
    """Return the programming assignment in a teacher's folder, ready to mark."""
    try:
        assignment = read_assignment(teacher, with_solutions=True)
    except (ValueError, OSError) as error:
        raise MdtreeError(f"cannot use the assignment in {teacher}: {error}") from error
    runner, protection = safest_runner()
    return Homework(
        assignment.title,
        {task.name: task.points for task in assignment.tasks},
        partial(is_program, assignment),
        lambda submission: mark_files(assignment, submission.files, runner),
        protection=protection,
        stop=runner.stop,
    )


def mark_class(homework: Homework, submissions: Sequence[Submission]) -> Iterator[Report]:
    """Yield each submission's report, in order. The threads mostly wait for child processes."""
    has_roster = any(submission.is_on_roster for submission in submissions)

    def mark(submission: Submission) -> Report:
        report = homework.mark(submission) if submission.paths else Report([], [ABSENT])
        stray = [NOT_ON_ROSTER] if has_roster and not submission.is_on_roster else []
        return report._replace(notes=[*stray, *submission.notes, *report.notes])

    with ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        try:
            yield from pool.map(mark, submissions)
        finally:  # after Ctrl-C, do not wait for the other students
            pool.shutdown(wait=False, cancel_futures=True)
            homework.stop()


def result_files(
    homework: Homework, results: Sequence[tuple[Submission, Report]]
) -> dict[str, str]:
    """Return the gradebook, and a folder of feedback for each student."""
    headings = [*homework.points, "total", "out of"]
    rows, files = [["student", *headings, "notes", "name", "files"]], {}
    for submission, report in results:
        id, name, _ = submission.student
        scores = [*(mark.score for mark in report.marks), report.score, report.out_of]
        cells = [f"{score:g}" for score in scores] if report.marks else [""] * len(headings)
        rows.append([id, *cells, teacher_notes(report), name, "; ".join(submission.paths)])
        files[f"{file_name(id)}/feedback.txt"] = f"{submission.student}\n{report_text(report)}"
        files[f"{file_name(id)}/results.json"] = results_json(report)
    return {"gradebook.csv": csv_text(rows), **files}


def teacher_notes(report: Report) -> str:
    """Return all of a report's notes, including the one that the student does not see."""
    return " ".join([*report.notes, report.for_teacher]).strip()


def unused_folder(teacher: Path) -> Path:
    """Return a new folder for this run, so that marking a latecomer loses no other marks."""
    folders = (teacher / f"grades-{number}" for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def refuse_to_drop_students(folder: Path, submissions: Sequence[Submission]) -> None:
    """Refuse to replace the results of a student who has no work in this run."""
    feedback = [folder / name for name, _ in read_record(folder, RECORD) if name.endswith(".txt")]
    earlier = {
        f.parent.name for f in feedback if f.is_file() and ABSENT not in f.read_text("utf-8")
    }
    present = {file_name(submission.student.id) for submission in submissions if submission.paths}
    if dropped := sorted(earlier - present):
        raise MdtreeError(
            f"{folder} holds the marks of students who are not in this run, such as {dropped[0]}; "
            "choose another folder, or add --force to replace them"
        )

"""Writing down a class's results."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from mdtree.classroom.folder import file_name, read_record
from mdtree.classroom.grading.reports import Report, report_text, results_json
from mdtree.classroom.homework import ABSENT, Homework
from mdtree.classroom.spreadsheet import csv_text
from mdtree.classroom.submissions import Submission
from mdtree.errors import MdtreeError

RECORD = ".graded"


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

"""Marking a whole class, and writing down the results."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from mdtree.classroom.folder import file_name, read_record
from mdtree.classroom.grading.marking import Report
from mdtree.classroom.grading.process import Runner
from mdtree.classroom.grading.reports import report_text, results_json
from mdtree.classroom.grading.stored import CASES, Assignment, read_assignment
from mdtree.classroom.grading.submissions import mark_submission
from mdtree.classroom.spreadsheet import csv_text
from mdtree.errors import MdtreeError

RECORD = ".graded"
MOST_AT_ONCE = 8  # each child may take half a gigabyte


def teacher_folder(folder: Path) -> Path:
    """An assignment's teacher/, given either that or the folder around it."""
    if (folder / "teacher" / CASES).is_file():
        return folder / "teacher"
    if (folder / CASES).is_file():
        return folder
    raise MdtreeError(
        f"{folder} holds no teacher/{CASES}; name first the folder that `mdtree assignment` made"
    )


def open_assignment(teacher: Path) -> Assignment:
    try:
        return read_assignment(teacher, with_solutions=True)
    except (ValueError, OSError) as error:
        raise MdtreeError(f"cannot use the assignment in {teacher}: {error}") from error


def mark_class(
    assignment: Assignment, students: Mapping[str, Path]
) -> Iterator[tuple[str, Report]]:
    """Each student's report, in order. The threads just wait for children, which do the work."""
    runner = Runner()
    with ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        try:
            reports = pool.map(lambda p: mark_submission(assignment, p, runner), students.values())
            yield from zip(students, reports)
        finally:  # after Ctrl-C, wait for nobody
            pool.shutdown(wait=False, cancel_futures=True)
            runner.stop()


def result_files(assignment: Assignment, reports: Mapping[str, Report]) -> dict[str, str]:
    """The gradebook, and a folder for each student with their feedback."""
    heading = ["student", *(task.name for task in assignment.tasks), "total", "out of", "notes"]
    rows = [gradebook_row(name, report) for name, report in reports.items()]
    files = {"gradebook.csv": csv_text([heading, *rows])}
    for name, report in reports.items():
        files[f"{file_name(name)}/feedback.txt"] = f"{name}\n{report_text(report)}"
        files[f"{file_name(name)}/results.json"] = results_json(report)
    return files


def gradebook_row(name: str, report: Report) -> list[object]:
    scores = [*(mark.score for mark in report.marks), report.score, report.out_of]
    return [name, *(int(s) if s == int(s) else s for s in scores), " ".join(report.notes)]


def unused_folder(teacher: Path) -> Path:
    """A new one for each run, so that marking a latecomer loses nobody else's marks."""
    folders = (teacher / f"grades-{number}" for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def refuse_to_drop_students(folder: Path, students: Mapping[str, Path]) -> None:
    earlier = {Path(name).parent.name for name in read_record(folder, RECORD)} - {""}
    if dropped := sorted(earlier - set(map(file_name, students))):
        raise MdtreeError(
            f"{folder} holds the marks of students who are not in this run, such as {dropped[0]}; "
            "choose another folder, or add --force to replace them"
        )

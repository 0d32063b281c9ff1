"""Marking a whole class. Worksheets and programs both come here."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mdtree.classroom.grading.files import File
from mdtree.classroom.grading.marking import is_program, mark_files
from mdtree.classroom.grading.reports import Report
from mdtree.classroom.grading.stored import read_assignment
from mdtree.classroom.marks.record import Result
from mdtree.classroom.marks.sandbox import safest_runner
from mdtree.classroom.marks.similarity import fingerprint
from mdtree.classroom.marks.submissions import Submission
from mdtree.classroom.roster import Student
from mdtree.errors import MdtreeError

MOST_AT_ONCE = 8  # each child process may take half a gigabyte


class Homework(NamedTuple):
    """All that the gradebook needs to know about an assignment or a set of worksheets."""

    title: str
    points: Mapping[str, float]  # for each task or question
    is_work: Callable[[File], bool]
    mark: Callable[[Submission], Report]
    students: Sequence[Student] = ()  # those whom it was made for, if it stores them
    protection: str = ""  # a line about how students' code is run
    stop: Callable[[], None] = lambda: None
    fingerprint: Callable[[str], str] = lambda program: ""


def open_assignment(teacher: Path, allow_no_sandbox: bool) -> Homework:
    """Return the programming assignment in a teacher's folder, ready to mark."""
    try:
        assignment = read_assignment(teacher, with_solutions=True)
    except (ValueError, OSError) as error:
        raise MdtreeError(f"cannot use the assignment in {teacher}: {error}") from error
    runner, protection = safest_runner(allow_no_sandbox)
    return Homework(
        assignment.title,
        {task.name: task.points for task in assignment.tasks},
        partial(is_program, assignment),
        lambda submission: mark_files(assignment, submission.files, runner),
        protection=protection,
        stop=runner.stop,
        fingerprint=partial(fingerprint, assignment),
    )


def mark_class(homework: Homework, submissions: Sequence[Submission]) -> Iterator[Result]:
    """Yield each submission's result, in order. The threads mostly wait for child processes."""
    out_of = sum(homework.points.values())
    with ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        try:
            for submission, report in zip(submissions, pool.map(homework.mark, submissions)):
                report = report._replace(notes=[*submission.notes, *report.notes])
                yield Result(submission, report, out_of, homework.fingerprint(report.program))
        finally:  # after Ctrl-C, do not wait for the other students
            pool.shutdown(wait=False, cancel_futures=True)
            homework.stop()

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
from mdtree.classroom.roster import Student
from mdtree.classroom.sandbox import safest_runner
from mdtree.classroom.submissions import Submission
from mdtree.errors import MdtreeError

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

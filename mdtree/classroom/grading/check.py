"""What a student's `check.py` runs: the grader, with the visible cases alone."""

import io
import sys
from argparse import ArgumentParser
from pathlib import Path

from .process import Runner
from .reports import report_text
from .stored import WORK, read_assignment
from .submissions import mark_submission


def main(kit: Path) -> int:
    """The exit status is 0 if all that was checked passed, 1 if not, and 2 for a wrong command."""
    assignment = read_assignment(Path(__file__).parent, with_solutions=False)
    names = ", ".join(task.name for task in assignment.tasks)
    parser = ArgumentParser(description=f"Check your {WORK}.", epilog=f"The tasks are {names}.")
    parser.add_argument("task", metavar="TASK", nargs="?", help="leave out to check them all")
    asked = parser.parse_args().task
    chosen = [task for task in assignment.tasks if asked in (None, task.name, *task.equations)]
    if not chosen:
        parser.error(f"there is no task {asked!r}; choose from {names}")
    try:  # all are marked, since the chosen one may call any other
        report = mark_submission(assignment, kit / WORK, Runner())
    except KeyboardInterrupt:
        return 130
    marks = [mark for mark in report.marks if mark.task in chosen]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    print(report_text(report._replace(marks=marks)), end="")
    return 0 if all(mark.passed for mark in marks) else 1

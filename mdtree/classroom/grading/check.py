"""What a student's `check.py` runs: the grader, with the visible cases alone."""

import io
import sys
from argparse import ArgumentParser
from pathlib import Path

from .files import files_in
from .process import Runner
from .reports import report_text
from .stored import WORK, read_assignment
from .work import mark_files


def main(kit: Path) -> int:
    """Check a kit. Return 0 if all that was checked passed, and 1 if not."""
    assignment = read_assignment(Path(__file__).parent, with_solutions=False)
    names = ", ".join(task.name for task in assignment.tasks)
    parser = ArgumentParser(description=f"Check your {WORK}.", epilog=f"The tasks are {names}.")
    parser.add_argument("task", metavar="TASK", nargs="?", help="leave out to check them all")
    asked = parser.parse_args().task
    chosen = [task.name for task in assignment.tasks if asked in (None, task.name, *task.equations)]
    if not chosen:
        parser.error(f"there is no task {asked!r}; choose from {names}")
    try:  # all are marked, since the chosen one may call any other
        report = mark_files(assignment, files_in(kit / WORK), Runner())
    except KeyboardInterrupt:
        return 130
    marks = [mark for mark in report.marks if mark.name in chosen]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    print(report_text(report._replace(marks=marks)), end="")
    return 0 if marks and all(mark.passed for mark in marks) else 1

"""The grader's two programs: a student's `check.py`, and Gradescope's `run_autograder`."""

import io
import sys
from argparse import ArgumentParser
from pathlib import Path

from .files import files_in
from .marking import mark_files
from .process import Runner
from .reports import report_text, results_json
from .stored import WORK, read_assignment


def check(kit: Path) -> int:
    """Check a kit on the visible cases. Return 0 if all that was checked passed, and 1 if not."""
    assignment = read_assignment(kit / "grading", with_solutions=False)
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


def gradescope(root: Path) -> None:
    """Mark what is in submission/ by the assignment in source/, and write results/results.json."""
    assignment = read_assignment(root / "source", with_solutions=True)
    report = mark_files(assignment, files_in(root / "submission"), Runner())
    draft = root / "results" / "draft.json"
    draft.write_text(results_json(report), encoding="utf-8")
    draft.replace(root / "results" / "results.json")

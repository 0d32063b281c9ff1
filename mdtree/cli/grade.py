"""`mdtree grade`: mark students' work on an assignment."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mdtree.classroom import gradebook
from mdtree.classroom.folder import write_folder
from mdtree.classroom.grading.marking import Report
from mdtree.classroom.grading.reports import report_text
from mdtree.classroom.handed_in import find_students
from mdtree.cli.console import progress, say
from mdtree.errors import MdtreeError

EXAMPLE = """
mdtree grade week2 submissions
mdtree grade week2 late/s017/tasks.py -o late-marks
# This runs students' code with your rights, unless you run it in a container.
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="the folder that `mdtree assignment` made")
    add(
        "submissions",
        metavar="SUBMISSION",
        type=Path,
        nargs="+",
        help="a student's file or folder, or a folder of those",
    )
    add(
        "-o",
        "--output",
        metavar="FOLDER",
        type=Path,
        help="where the results go (default: DIR/teacher/grades-1, then grades-2, ...)",
    )
    add("--force", action="store_true", help="replace results in FOLDER even if you edited them")


def run(args: Namespace) -> None:
    if args.force and not args.output:
        raise MdtreeError("--force needs -o; without it, each run has a new folder")
    teacher = gradebook.teacher_folder(args.folder)
    assignment = gradebook.open_assignment(teacher)
    students = find_students(args.submissions, assignment)
    output = args.output or gradebook.unused_folder(teacher)
    if not args.force:
        gradebook.refuse_to_drop_students(output, students)
    reports: dict[str, Report] = {}
    with progress("grading") as show:
        for name, report in gradebook.mark_class(assignment, students):
            reports[name] = report
            show(f"{len(reports)} of {len(students)}")
    files = gradebook.result_files(assignment, reports)
    write_folder(output, files, force=args.force, record=gradebook.RECORD)
    print(summary(reports), end="", flush=True)
    say(f"wrote {output / 'gradebook.csv'}, with each student's feedback beside it")


def summary(reports: dict[str, Report]) -> str:
    """All the feedback for one student, or a line each for a class."""
    if len(reports) == 1:
        return report_text(*reports.values())
    width = max(map(len, reports))
    return "".join(
        "  ".join([name.ljust(width), f"{report.score:g}/{report.out_of:g}", *report.notes[:1]])
        + "\n"
        for name, report in reports.items()
    )

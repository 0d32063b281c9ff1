"""`mdtree grade`: mark students' programs or worksheets."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from mdtree.classroom import course_sites, gradebook
from mdtree.classroom.folder import write_folder
from mdtree.classroom.grading.reports import Report, report_text
from mdtree.classroom.grading.stored import CASES
from mdtree.classroom.homework import NOT_ON_ROSTER, Homework, mark_class, open_assignment
from mdtree.classroom.roster import Student
from mdtree.classroom.submissions import Matcher, Submission, find_submissions
from mdtree.classroom.worksheets.marking import as_homework
from mdtree.classroom.worksheets.stored import STORED, read_worksheets
from mdtree.cli.console import progress, say
from mdtree.cli.roster_options import add_roster_arguments, chosen_roster
from mdtree.errors import MdtreeError, require_number
from mdtree.show.columns import padded, width

EXAMPLE = """
mdtree grade week2 submissions.zip --roster roster.csv
mdtree grade week2 late/s017/tasks.py -o late-marks
"""
NOBODY_MATCHES = (
    "no work matches any student; give as --roster the Canvas gradebook or this assignment's "
    "Moodle grading worksheet, or name each file or folder with its student's id"
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="made by `mdtree worksheet` or `assignment`")
    work = "a course site's zip, a folder of students' work, or one student's file or folder"
    add("downloads", metavar="DOWNLOAD", type=Path, nargs="+", help=work)
    results = "where the results go (default: DIR/teacher/grades-1, then grades-2, ...)"
    add("-o", "--output", metavar="FOLDER", type=Path, help=results)
    add("--column", metavar="TITLE", help="the Canvas assignment to fill (default: a new one)")
    add("--depth", metavar="N", type=int, help="how many folders down each student's work is")
    add("--force", action="store_true", help="replace results in FOLDER even if you edited them")
    add("--allow-no-sandbox", action="store_true", help="run programs even without bubblewrap")
    add_roster_arguments(parser)


def run(args: Namespace) -> None:
    if args.force and not args.output:
        raise MdtreeError("--force needs -o; without it, each run has a new folder")
    require_number("--depth", args.depth or 0, 0, whole=True)
    teacher = args.folder / "teacher" if (args.folder / "teacher").is_dir() else args.folder
    roster = chosen_roster(args)
    homework = open_homework(teacher, roster.students if roster else [], args.allow_no_sandbox)
    folder_name = teacher.resolve().parent.name
    column = course_sites.canvas_column(roster, args.column, homework.title, folder_name)
    students = roster.students if roster else homework.students
    matcher = Matcher(students, course_sites.site_ids(roster) if roster else {})
    submissions = find_submissions(args.downloads, matcher, homework.is_work, args.depth)
    output = args.output or gradebook.unused_folder(teacher)
    if not args.force:
        gradebook.refuse_to_drop_students(output, submissions)
    results = marked(homework, submissions)
    to_import = course_sites.files_to_import(roster, results, column) if roster else {}
    files = gradebook.result_files(homework, results) | to_import
    write_folder(output, files, force=args.force, record=gradebook.RECORD)
    print(summary(results), end="", flush=True)
    say_exceptions(results)
    say(f"wrote {output / 'gradebook.csv'}, with each student's feedback beside it")
    for name in to_import:
        say(f"import {output / name} into {Path(name).stem.title()}")
    if students and not any(each.paths for each in submissions if each.is_on_roster):
        say(NOBODY_MATCHES)
    elif roster and not roster.site:
        say(
            "for a file to import, use Canvas's gradebook or Moodle's grading worksheet as --roster"
        )


def open_homework(teacher: Path, students: Sequence[Student], allow_no_sandbox: bool) -> Homework:
    """Return the assignment or the worksheets in a teacher's folder."""
    if (teacher / CASES).is_file():
        return open_assignment(teacher, allow_no_sandbox)
    if (sheets := read_worksheets(teacher)) is None:
        raise MdtreeError(
            f"{teacher} holds no homework; name first the folder that `mdtree worksheet` or "
            "`mdtree assignment` made"
        )
    if not (teacher / STORED).is_file():
        raise MdtreeError("these sheets are for paper only; run `mdtree worksheet` on them again")
    return as_homework(sheets, students)


def marked(homework: Homework, submissions: list[Submission]) -> list[tuple[Submission, Report]]:
    """Return each submission with its report, showing progress on the way."""
    if homework.protection:
        say(homework.protection)
    reports = []
    with progress("grading") as show:
        for report in mark_class(homework, submissions):
            reports.append(report)
            show(f"{len(reports)} of {len(submissions)}")
    return list(zip(submissions, reports))


def summary(results: Sequence[tuple[Submission, Report]]) -> str:
    """Return all the feedback for one student, or a line for each student in a class."""
    if len(results) == 1:
        return report_text(results[0][1])
    size = max(width(str(submission.student)) for submission, _ in results)
    lines = [
        f"{padded(str(each.student), size, 'l')}  {report.total}  {gradebook.teacher_notes(report)}"
        for each, report in results
    ]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def say_exceptions(results: Sequence[tuple[Submission, Report]]) -> None:
    """List the students and the work that the teacher must look at."""
    lists = {
        "handed in nothing": [each for each, _ in results if not each.paths],
        "matches nobody": [each for each, r in results if NOT_ON_ROSTER in r.notes],
        "not marked; see the notes": [each for each, r in results if each.paths and not r.marks],
    }
    for heading, found in lists.items():
        if found:
            say(f"{heading} ({len(found)}): {'; '.join(str(each.student) for each in found)}")

"""`mdtree grade`: mark students' programs or worksheets."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from mdtree.classroom.grading.stored import CASES
from mdtree.classroom.marks.gradebook import Gradebook
from mdtree.classroom.marks.homework import Homework, mark_class, open_assignment
from mdtree.classroom.marks.record import OUT_OF_DATE, Result
from mdtree.classroom.marks.results_folder import next_run, read_record, write_results
from mdtree.classroom.marks.site_uploads import canvas_column
from mdtree.classroom.marks.submissions import find_submissions
from mdtree.classroom.roster import Roster
from mdtree.classroom.worksheets.marking import as_homework
from mdtree.classroom.worksheets.stored import STORED, read_worksheets
from mdtree.cli.console import progress, say
from mdtree.cli.results import print_result
from mdtree.cli.roster_options import add_roster_arguments, chosen_roster
from mdtree.errors import MdtreeError, require_number
from mdtree.show.columns import padded, width

EXAMPLE = """
mdtree grade week2 submissions.zip --roster roster.csv
mdtree grade week2 late/s017/tasks.py --adjust s017=-2
"""
NOBODY_MATCHES = (
    "no work matches any student, so nothing was recorded; give as --roster the Canvas gradebook "
    "or this assignment's Moodle grading worksheet, or name each file with its student's id"
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="made by `mdtree worksheet` or `assignment`")
    work = "a course site's zip, a folder of students' work, or one student's file or folder"
    add("downloads", metavar="DOWNLOAD", type=Path, nargs="*", default=[], help=work)
    results = "where the class's marks are kept (default: DIR/teacher/grades)"
    add("-o", "--output", metavar="FOLDER", type=Path, help=results)
    adjust = "set a student's total, or change it by +N or -N; may be repeated"
    add("--adjust", metavar="ID=MARK", type=adjustment, action="append", default=[], help=adjust)
    add("--column", metavar="TITLE", help="the Canvas assignment to fill (default: a new one)")
    add("--depth", metavar="N", type=int, help="how many folders down each student's work is")
    add("--force", action="store_true", help="replace the gradebook even if you edited it")
    add("--allow-no-sandbox", action="store_true", help="run programs even without bubblewrap")
    add_roster_arguments(parser)


def adjustment(text: str) -> tuple[str, str]:
    """Return the id and the mark in a value of --adjust. An empty mark undoes an adjustment."""
    if not (found := re.fullmatch(r"(.+?) *= *([-+]?\d+([.,]\d+)?|)", text)):
        raise ArgumentTypeError(f"write ID=15, ID=+2 or ID=-2, not {text!r}")
    return found[1], found[2].replace(",", ".")


def run(args: Namespace) -> None:
    require_number("--depth", args.depth or 0, 0, whole=True)
    teacher = args.folder / "teacher" if (args.folder / "teacher").is_dir() else args.folder
    output, name = args.output or teacher / "grades", teacher.resolve().parent.name
    record = read_record(output, name, args.force)
    roster = chosen_roster(args) or record.roster
    homework = open_homework(teacher, roster, args.allow_no_sandbox or not args.downloads)
    if not (args.downloads or args.adjust or record.results):
        raise MdtreeError("nothing is marked yet; name the students' work after the folder")
    column = canvas_column(roster, args.column, record.canvas_column, homework.title, name)
    if not roster.students:
        roster = Roster(list(homework.students))
    results = mark_downloads(args, homework, roster)
    with next_run(output) as number:
        record = read_record(output, name, args.force)  # another run may have added to it
        record.roster, record.canvas_column = roster, column
        before = {id: result.total for id, result in record.results.items()}
        refused = record.update(results, homework.points)
        changed = {new.student.id for new in results if record.results[new.student.id] is new}
        changed |= {record.adjust(id, mark, homework.points) for id, mark in args.adjust}
        book = Gradebook(record, homework.points, changed)
        if changed and changed <= book.unmatched:
            show_marks(book)
            raise MdtreeError(NOBODY_MATCHES)
        remarks = write_results(output, number, book)
    show_marks(book)
    show_class(book, before)
    say_list("kept the earlier mark, as this work is older or cannot be marked", refused)
    for remark in remarks:
        say(remark)


def open_homework(teacher: Path, roster: Roster, allow_no_sandbox: bool) -> Homework:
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
    return as_homework(sheets, roster.students)


def mark_downloads(args: Namespace, homework: Homework, roster: Roster) -> list[Result]:
    """Return the result of each submission in the downloads, showing progress on the way."""
    if homework.protection and args.downloads:
        say(homework.protection)
    results = []
    with progress("grading") as show:
        submissions = find_submissions(args.downloads, roster, homework.is_work, args.depth)
        for result in mark_class(homework, submissions):
            results.append(result)
            show(f"{len(results)} of {len(submissions)}")
    return results


def show_marks(book: Gradebook) -> None:
    """Print all of one student's feedback, or a line for each of several students."""
    size = max((width(str(result.student)) for result in book.changed), default=0)
    for result in book.changed:
        if len(book.changed) == 1:
            print_result(result.feedback)
            say(f"that is the feedback for {result.student}. {book.notes(result)}".rstrip())
        else:
            name = padded(str(result.student), size, "l")
            print_result(f"{name}  {result.total_text}  {book.notes(result)}".rstrip())


def show_class(book: Gradebook, before: Mapping[str, float | None]) -> None:
    """Say who needs attention, given the totals before this run.

    The summary and the lists about the whole class are left out if the run was about one student.
    """
    everyone, changed = book.results.values(), book.changed
    if len(changed) != 1:
        print_result(f"\n{book.summary()}")
        say_list("handed in nothing", [each for each in everyone if not each.submission.paths])
        say_list("matches nobody", [each for each in changed if each.student.id in book.unmatched])
        say_list("not marked; see the notes", [each for each in changed if each.total is None])
    out_of_date = [each for each in everyone if OUT_OF_DATE in each.report.notes]
    say_list("mark again, as the points have changed", out_of_date)
    say_list("changed", [r for r in changed if before.get(r.student.id) not in (None, r.total)])


def say_list(heading: str, results: Sequence[Result]) -> None:
    if results:
        say(f"{heading} ({len(results)}): {'; '.join(str(each.student) for each in results)}")

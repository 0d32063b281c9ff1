"""`mdtree worksheet`: make a different sheet for each student, with keys."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from pathlib import Path

from mdtree.classroom.folder import SECRET, write_folder
from mdtree.classroom.roster import Student, by_any_id
from mdtree.classroom.secret import derived_random, find_secret, secret_to_keep
from mdtree.classroom.worksheets import handouts
from mdtree.classroom.worksheets.criteria import CRITERIA
from mdtree.classroom.worksheets.fair_tables import GENERATOR
from mdtree.classroom.worksheets.kinds import KINDS, Kind
from mdtree.classroom.worksheets.paper import read_numbers
from mdtree.classroom.worksheets.questions import EXTRAS, subset_attributes
from mdtree.classroom.worksheets.stored import EXAM, Worksheets
from mdtree.cli.console import progress, say
from mdtree.cli.data_options import is_same_file
from mdtree.cli.processes import processes
from mdtree.cli.roster_options import add_roster_arguments, chosen_roster
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_name
from mdtree.files import open_table
from mdtree.files.options import ReadingOptions
from mdtree.files.training import training_set
from mdtree.inputs.dataset import Dataset

EXAMPLE = """
mdtree worksheet id3 --roster roster.csv -o week-3
mdtree worksheet id3 --table golf --ask pruning -o exam
mdtree worksheet lac2 --seed 1 --format html,tex -o practice
"""
MOST_ROWS, MOST_TESTS = 40, 50  # in a teacher's own table, and at its root
OTHER_FLAG = r"(^| )--(?!target|ignore|categorical)[a-z]"  # `fit` has more flags for its table
SHEETS_PER_PROCESS, MOST_PROCESSES = 25, 8  # a smaller share is not worth starting a process for


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", metavar="KIND", type=str.lower, help=", ".join(KINDS))
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to fill")
    add("--seed", metavar="N", type=int, help="make one practice sheet, with no roster")
    add("--title", metavar="TEXT", help="for the sheets and the gradebook")
    add("--criterion", metavar="NAME", default="entropy", help="entropy (the default) or gini")
    add("--ask", metavar="NAMES", action="append", help=f"more questions: {','.join(EXTRAS)}")
    add("--table", metavar="FILE", help="give everyone this table, as in an exam; needs no roster")
    add("--target", metavar="COLUMN", help="that table's class (default: its last column)")
    add("--ignore", metavar="COLUMNS", action="append", help="columns of it to leave out")
    add("--categorical", metavar="COLUMNS", action="append", help="numbers that are categories")
    secret = f"decides the variants (default: a new one, kept in DIR/{SECRET})"
    add("--secret-file", metavar="FILE", help=secret)
    formats = f"some of {','.join(handouts.FORMATS)}, with commas between (default: html)"
    add("--format", metavar="NAMES", action="append", help=formats)
    add("--force", action="store_true", help="replace edited files and other sheets")
    add_roster_arguments(parser)


def run(args: Namespace) -> None:
    formats = names("format", args.format, handouts.FORMATS) or ["html"]
    students = chosen_students(args)
    purpose = "class" if args.roster else "exam" if args.seed is None else "practice"
    secret = find_secret(args.secret_file, args.output) if args.roster else purpose.encode()
    sheets, order = chosen_sheets(args, secret), handouts.Order(purpose, secret, formats)
    handouts.add_students(sheets, students, args.output, args.force)
    jobs = min(len(students) // SHEETS_PER_PROCESS, os.cpu_count() or 1, MOST_PROCESSES) or 1
    with processes(jobs) as executor, progress("making worksheets") as report:
        files = handouts.folder_files(sheets, order, report, executor)
    if args.roster or (args.output / SECRET).is_file():  # an assignment may depend on it too
        files |= secret_to_keep(secret, args.secret_file, args.output)
    for source in filter(None, [args.roster, args.table]):
        if any(is_same_file(source, str(args.output / name)) for name in files):
            raise MdtreeError(f"{source} is this command's input; choose another folder")
    write_folder(args.output, files, force=args.force)
    if args.roster:
        page, teacher = args.output / handouts.CLASS_PAGE, args.output / "teacher"
        say(f"post {page} for your class of {len(students):,}, and keep {teacher} to yourself")
        say_shared_ids(students)
    elif purpose == "exam":
        say(f"the exam is in {args.output / 'students'}, and its key in {args.output / 'teacher'}")
    else:
        say(f"the practice sheet is in {args.output / 'students'}")


def say_shared_ids(students: list[Student]) -> None:
    """Name the students who have an id in common with another student."""
    unique = set(by_any_id(students))
    if sharing := "; ".join(str(s) for s in students if not s.plain_ids <= unique):
        cure = "each must type another id, or get their file in students/ from you"
        say(f"these students share an id, which opens no sheet, so {cure}: {sharing}")


def names(kind: str, given: list[str] | None, known: Collection[str]) -> list[str]:
    """Return the names in an option that may be repeated, and may hold commas."""
    found = " ".join(given or []).lower().replace(",", " ").split()
    for name in found:
        require_name(kind, name, known)
    return found


def chosen_sheets(args: Namespace, secret: bytes) -> Worksheets:
    """Return the worksheets that the options describe, as yet without students."""
    require_name("kind of worksheet", args.kind, KINDS)
    require_name("criterion for a worksheet", args.criterion, CRITERIA)
    check = f"{derived_random(secret, 'check').getrandbits(32):08X}"
    title, schema = args.title or KINDS[args.kind].title, KINDS[args.kind].schema
    extras = names("extra question", args.ask, EXTRAS)
    table = []
    if args.table:
        data = own_table(args)
        check_table(KINDS[args.kind](CRITERIA[args.criterion], data.schema), Sample.of(data))
        schema, table = data.schema, [(*row, label) for row, label in zip(data.rows, data.labels)]
    elif args.target or args.ignore or args.categorical:
        raise MdtreeError("--target, --ignore and --categorical describe a table; add --table FILE")
    if "subsets" in extras and not subset_attributes(schema, table):
        raise MdtreeError("--ask subsets needs an id3 sheet, with an attribute of 3 or 4 values")
    if "gain-ratio" in extras and args.criterion != "entropy":
        raise MdtreeError("--ask gain-ratio builds on entropy; leave out --criterion")
    return Worksheets(args.kind, GENERATOR, check, args.criterion, title, extras, schema, table)


def own_table(args: Namespace) -> Dataset:
    """Return the teacher's own table."""
    options = ReadingOptions(args.target, ignore=args.ignore, categorical=args.categorical)
    try:
        with open_table(args.table, lambda note: say(for_a_sheet(note)), None, options) as file:
            return training_set(file, options)
    except MdtreeError as error:
        raise MdtreeError(for_a_sheet(str(error))) from None


def for_a_sheet(message: str) -> str:
    """Return a message about a table, less any cure that needs a flag which --table lacks."""
    if not re.search(OTHER_FLAG, message):
        return message
    problem, *cures = re.split("; or |; |, or ", message)
    usable = [cure for cure in cures if not re.search(OTHER_FLAG, cure)]
    return f"{problem}; {', or '.join(usable) or 'for a sheet, settle that in the file itself'}"


def check_table(kind: Kind, rows: Sample) -> None:
    """Refuse a teacher's table that a student could not work by hand on this kind of sheet."""
    if not kind.fits(rows.schema):
        raise MdtreeError(f"{kind.name} sheets need a table with {kind.needs}; see --help")
    if len(rows) > MOST_ROWS or any(None in row for row in rows.rows):
        raise MdtreeError(f"a sheet's table may have {MOST_ROWS} rows, and no unknown value")
    for i in rows.schema.numeric:
        attribute = rows.schema.attributes[i]
        for value in rows.values(i):
            # A student could not type a threshold between two dates, or one such as 2e-07.
            if read_numbers(text := attribute.text(value), 1) != (value,):
                cure = f"change the column, or pass --ignore {attribute.name!r}"
                raise MdtreeError(f"a sheet needs ordinary numbers, and not {text}; {cure}")
    tests = kind.tests(rows)
    if not any(test.allowed for test in tests):
        raise MdtreeError(f"no test of {kind.name} divides this table; choose another kind")
    if len(tests) > MOST_TESTS:
        raise MdtreeError(f"the root has {len(tests)} tests to score; the limit is {MOST_TESTS}")


def chosen_students(args: Namespace) -> list[Student]:
    """Return the students on the roster, or one stand-in for a practice sheet or an exam."""
    if args.roster is not None and args.seed is not None:
        raise MdtreeError("give --roster FILE for a class, or --seed N for practice, but not both")
    if args.roster is None and args.seed is None and not args.table:
        raise MdtreeError("give --roster FILE for a class, --seed N for practice, or --table FILE")
    if roster := chosen_roster(args):
        if roster.site == "moodle" and not all(each.other_ids for each in roster.students):
            say("this roster lacks emails, so students must type ids such as 'Participant 101'")
        return roster.students
    if args.secret_file:
        raise MdtreeError("a sheet without a roster has no secret; leave out --secret-file")
    return [Student(EXAM if args.seed is None else f"practice-{args.seed}")]

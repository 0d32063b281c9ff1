"""`mdtree worksheet`: make a different sheet for each student, with keys."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from pathlib import Path

from mdtree.classroom.folder import SECRET, write_folder
from mdtree.classroom.roster import Student, by_any_id
from mdtree.classroom.secret import derived_random, find_secret, secret_to_keep
from mdtree.classroom.worksheets import handouts
from mdtree.classroom.worksheets.criteria import CRITERIA
from mdtree.classroom.worksheets.extra_questions import EXTRAS
from mdtree.classroom.worksheets.handouts import CLASS_PAGE, FORMATS, PRACTICE
from mdtree.classroom.worksheets.kinds import KINDS
from mdtree.classroom.worksheets.own_table import check_extras, check_table
from mdtree.classroom.worksheets.stored import Worksheets
from mdtree.classroom.worksheets.variants import GENERATOR
from mdtree.cli.console import progress, say
from mdtree.cli.data_options import is_same_file
from mdtree.cli.roster_options import add_roster_arguments, chosen_roster
from mdtree.errors import MdtreeError, require_name
from mdtree.files import open_table
from mdtree.files.training import training_set
from mdtree.inputs.dataset import Dataset

EXAMPLE = """
mdtree worksheet id3 --roster roster.csv -o week-3
mdtree worksheet id3 --roster roster.csv --table golf --ask pruning -o exam
mdtree worksheet lac2 --seed 1 --format html,tex -o practice
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", metavar="KIND", type=str.lower, help=", ".join(KINDS))
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to fill")
    add("--seed", metavar="N", type=int, help="make one practice sheet, with no roster")
    add("--title", metavar="TEXT", help="for the sheets and the gradebook")
    add("--criterion", metavar="NAME", default="entropy", help="entropy (the default) or gini")
    add("--ask", metavar="NAMES", action="append", help=f"more questions: {','.join(EXTRAS)}")
    add("--table", metavar="FILE", help="give everyone this table, as in an exam")
    add("--target", metavar="COLUMN", help="that table's class (default: its last column)")
    add("--ignore", metavar="COLUMNS", action="append", help="columns of it to leave out")
    add("--categorical", metavar="COLUMNS", action="append", help="numbers that are categories")
    secret = f"decides the variants (default: a new one, kept in DIR/{SECRET})"
    add("--secret-file", metavar="FILE", help=secret)
    formats = f"some of {','.join(FORMATS)}, with commas between (default: html)"
    add("--format", metavar="NAMES", action="append", help=formats)
    add("--force", action="store_true", help="replace edited files and other sheets")
    add_roster_arguments(parser)


def run(args: Namespace) -> None:
    formats, students = names("format", args.format or ["html"], FORMATS), chosen_students(args)
    secret = PRACTICE if args.roster is None else find_secret(args.secret_file, args.output)
    sheets = handouts.with_students(chosen_sheets(args, secret), students, args.output, args.force)
    with progress("making worksheets") as report:
        files = handouts.folder_files(sheets, secret, formats, lambda n: report(f"student {n:,}"))
    if args.roster or (args.output / SECRET).is_file():  # an assignment may depend on it too
        files |= secret_to_keep(secret, args.secret_file, args.output)
    for source in filter(None, [args.roster, args.table]):
        if any(is_same_file(source, str(args.output / name)) for name in files):
            raise MdtreeError(f"{source} is this command's input; choose another folder")
    write_folder(args.output, files, force=args.force)
    if args.roster is None:
        say(f"the practice sheet is in {args.output / 'students'}")
        return
    page, teacher = args.output / CLASS_PAGE, args.output / "teacher"
    say(f"post {page} for your class of {len(students):,}, and keep {teacher} to yourself")
    reachable = {student.id for student in by_any_id(students).values()}
    if shut_out := [student for student in students if student.id not in reachable]:
        say(
            f"{len(shut_out)} share all their ids, such as {shut_out[0]}; send them students/ files"
        )


def names(kind: str, given: list[str], known: Collection[str]) -> list[str]:
    """Return the names in an option that may be repeated, and may hold commas."""
    found = [name for name in ",".join(given).lower().replace(" ", "").split(",") if name]
    for name in found:
        require_name(kind, name, known)
    return found


def chosen_sheets(args: Namespace, secret: bytes) -> Worksheets:
    """Return the worksheets that the options describe, as yet without students."""
    require_name("kind of worksheet", args.kind, KINDS)
    require_name("criterion for a worksheet", args.criterion, CRITERIA)
    data = own_table(args)
    kind = KINDS[args.kind](CRITERIA[args.criterion], data.schema if data else None)
    extras = names("extra question", args.ask or [], EXTRAS)
    if data:
        check_table(kind, data)
    check_extras(kind, extras)
    table = [(*row, label) for row, label in zip(data.rows, data.labels)] if data else []
    check = f"{derived_random(secret, 'check').getrandbits(32):08X}"
    title = args.title or kind.title
    return Worksheets(
        args.kind, GENERATOR, check, args.criterion, title, extras, kind.schema, table
    )


def own_table(args: Namespace) -> Dataset | None:
    """Read the teacher's own table, if there is one, and say any notes about it."""
    options = {k: v for k in ("target", "ignore", "categorical") if (v := getattr(args, k))}
    if not args.table:
        if options:
            raise MdtreeError(f"--{min(options)} describes a table; add --table FILE")
        return None
    with open_table(args.table, say, None) as table:
        return training_set(table, args.target, args.ignore, {"categorical": args.categorical})


def chosen_students(args: Namespace) -> list[Student]:
    if (args.roster is None) == (args.seed is None):
        raise MdtreeError("give either --roster FILE for a class, or --seed N for a practice sheet")
    if roster := chosen_roster(args):
        if roster.site == "moodle" and not all(each.other_ids for each in roster.students):
            say("this roster lacks emails, so students must type ids such as 'Participant 101'")
        return roster.students
    if args.secret_file:
        raise MdtreeError("a practice sheet has no secret; leave out --secret-file")
    return [Student(f"practice-{args.seed}")]

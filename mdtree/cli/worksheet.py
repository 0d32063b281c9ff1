"""`mdtree worksheet`: make a different sheet for each student, with keys."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mdtree.classroom.folder import SECRET, write_folder
from mdtree.classroom.roster import Student
from mdtree.classroom.secret import find_secret, secret_to_keep
from mdtree.classroom.worksheets.handouts import FORMATS, handouts, refuse_other_sheets
from mdtree.classroom.worksheets.kinds import KINDS
from mdtree.cli.console import progress, say
from mdtree.cli.data_options import is_same_file
from mdtree.cli.roster_options import add_roster_arguments, chosen_roster
from mdtree.errors import MdtreeError, require_name
from mdtree.show.text import counted

EXAMPLE = """
mdtree worksheet id3 --roster roster.csv -o week-3
mdtree worksheet lac2 --seed 1 --format html,tex -o practice
"""
PRACTICE = b"practice"  # no secret: anyone may make a practice sheet's key


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("kind", metavar="KIND", type=str.lower, help=", ".join(KINDS))
    parser.add_argument("-o", "--output", metavar="DIR", type=Path, required=True, help="to fill")
    parser.add_argument("--seed", metavar="N", type=int, help="make one practice sheet instead")
    secret = f"settles the variants (default: a new one, kept in DIR/{SECRET})"
    parser.add_argument("--secret-file", metavar="FILE", help=secret)
    formats = f"some of {','.join(FORMATS)}, with commas between (default: html)"
    parser.add_argument("--format", metavar="NAMES", action="append", help=formats)
    parser.add_argument(
        "--force", action="store_true", help="replace edited files and other sheets"
    )
    add_roster_arguments(parser)


def run(args: Namespace) -> None:
    require_name("kind of worksheet", args.kind, KINDS)
    kind, formats, students = KINDS[args.kind], chosen_formats(args), chosen_students(args)
    secret = PRACTICE if args.roster is None else find_secret(args.secret_file, args.output)
    if not args.force:
        refuse_other_sheets(args.output, kind, students, secret)
    with progress("making worksheets") as report:
        files = handouts(kind, students, secret, formats, lambda n: report(f"student {n:,}"))
    if args.roster or (args.output / SECRET).is_file():  # an assignment may depend on it too
        files |= secret_to_keep(secret, args.secret_file, args.output)
    if args.roster and any(is_same_file(args.roster, str(args.output / name)) for name in files):
        raise MdtreeError(f"{args.roster} is this command's input; choose another folder")
    write_folder(args.output, files, force=args.force)
    made = counted(len(students), "sheet")
    say(f"{made} in {args.output / 'students'}; keep {args.output / 'teacher'} to yourself")


def chosen_formats(args: Namespace) -> list[str]:
    formats = ",".join(args.format or ["html"]).lower().replace(" ", "").split(",")
    for name in formats:
        require_name("format", name, FORMATS)
    return formats


def chosen_students(args: Namespace) -> list[Student]:
    if (args.roster is None) == (args.seed is None):
        raise MdtreeError("give either --roster FILE for a class, or --seed N for a practice sheet")
    if roster := chosen_roster(args):
        return roster.students
    if args.secret_file:
        raise MdtreeError("a practice sheet has no secret; leave out --secret-file")
    return [Student(f"practice-{args.seed}")]

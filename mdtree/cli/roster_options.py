"""The arguments that say which roster to read, and how."""

from argparse import ArgumentParser, Namespace

from mdtree.classroom.roster import Roster, read_roster
from mdtree.cli.console import say
from mdtree.errors import MdtreeError


def add_roster_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the roster")
    add = group.add_argument
    add("--roster", metavar="FILE", help="a CSV file with a student on each row")
    add("--id", metavar="COLUMN", help="the heading or number of the students' ids")
    add("--encoding", metavar="NAME", help="such as cp1252 (default: utf-8)")
    add("--header", action="store_const", const=True, help="the first row holds headings")
    add("--no-header", dest="header", action="store_const", const=False, help="it is a student")


def chosen_roster(args: Namespace) -> Roster | None:
    """Read the roster that the arguments name, if any, and say which rows are not students."""
    if args.roster is None:
        if {args.id, args.encoding, args.header} != {None}:
            raise MdtreeError("--id, --encoding and --header describe a roster; add --roster FILE")
        return None
    roster = read_roster(args.roster, id_column=args.id, encoding=args.encoding, header=args.header)
    if roster.left_out and not roster.site:
        numbers = ", ".join(str(row.number) for row in roster.left_out)
        say(f"{args.roster}: these rows are titles, remarks or staff, and not students: {numbers}")
    return roster

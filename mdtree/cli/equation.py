"""`mdtree equation`: find where one of the thesis's equations lives, and read it."""

from argparse import ArgumentParser, Namespace

from mdtree.cli.results import print_result
from mdtree.errors import MdtreeError, require_name
from mdtree.model import equations
from mdtree.show.index import index_markdown, index_text, source_text

EXAMPLE = """
mdtree equation 4.6
mdtree equation yildiz 2.1
mdtree equation
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("number", metavar="NUMBER", nargs="*", help="leave out to list them all")
    parser.add_argument("--markdown", action="store_true", help="list them as a Markdown page")


def run(args: Namespace) -> None:
    known = equations()
    if not args.number:
        print_result(index_markdown(known) if args.markdown else index_text(known))
        return
    if args.markdown:
        raise MdtreeError("--markdown lists every equation, so it takes no NUMBER")
    number = " ".join(args.number).capitalize()
    parts = [name for name in known if number in (name, name.rstrip("abcd"))]
    for name in [number] if number in known or not parts else parts:
        require_name("equation", name, known)
        print_result(source_text(name, known[name]))

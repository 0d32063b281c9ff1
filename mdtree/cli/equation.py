"""`mdtree equation`: find where one of the thesis's equations lives, and read it."""

from argparse import ArgumentParser, Namespace

from mdtree.cli.results import print_result
from mdtree.errors import MdtreeError, require_name
from mdtree.model import equations
from mdtree.show.index import Equations, index_markdown, index_text, source_text

EXAMPLE = """
mdtree equation 4.6
mdtree equation entropy
mdtree equation yildiz 2.1
mdtree equation
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("number", metavar="NUMBER", nargs="*", help="or a name; none lists all")
    parser.add_argument("--markdown", action="store_true", help="list them as a Markdown page")


def run(args: Namespace) -> None:
    known = equations()
    if not args.number:
        print_result(index_markdown(known) if args.markdown else index_text(known))
        return
    if args.markdown:
        raise MdtreeError("--markdown lists every equation, so it takes no NUMBER")
    for number in matching(" ".join(args.number), known):
        print_result(source_text(number, known[number]))


def matching(words: str, known: Equations) -> list[str]:
    """Return the equations that have this number, or this name, or else mention these words."""
    number, words = words.capitalize(), plain(words)
    numbered = [each for each in known if number in (each, each.rstrip("abcd"))]
    if numbered or not words[:1].isalpha():
        require_name("equation", numbered[0] if numbered else number, known)
        return [number] if number in known else numbered
    named = [each for each, code in known.items() if plain(code.__name__) == words]
    mentioning = [
        each for each, code in known.items() if words in plain(f"{code.__name__} {code.__doc__}")
    ]
    if not mentioning:
        raise MdtreeError(f"no equation mentions {words!r}; `mdtree equation` lists them all")
    one_for_each_function = {known[each]: each for each in reversed(named or mentioning)}
    return list(one_for_each_function.values())[::-1]


def plain(text: str) -> str:
    """Return text in lower case, with single spaces between its words."""
    return " ".join(text.lower().replace("_", " ").replace("-", " ").split())

"""`mdtree equation`: find where one of the thesis's equations lives, and read it."""

from argparse import ArgumentParser, Namespace
from typing import Any

from mdtree.cli.results import print_result
from mdtree.errors import MdtreeError, require_name
from mdtree.model import equations
from mdtree.show.equations import Equations, index_markdown, index_text, source_text

EXAMPLE = """
mdtree equation 4.6
mdtree equation entropy
mdtree equation yildiz 2.1
mdtree equation
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `mdtree equation`."""
    parser.add_argument("number", metavar="NUMBER", nargs="*", help="or a name; none lists all")
    parser.add_argument("--markdown", action="store_true", help="list them as a Markdown page")


def run(args: Namespace) -> None:
    """Print the source of the equations that were asked for, or else list them all."""
    known = equations()
    if not args.number:
        print_result(index_markdown(known) if args.markdown else index_text(known))
        return
    if args.markdown:
        raise MdtreeError("--markdown lists every equation, so it takes no NUMBER")
    text = " ".join(args.number)
    for number in with_number(text, known) or with_words(plain(text), known):
        print_result(source_text(number, known[number]))


def with_number(text: str, known: Equations) -> list[str]:
    """Return the equation that has this number, or else its parts, such as 6.1a to 6.1d for 6.1."""
    number = text.capitalize()
    parts = [each for each in known if each.rstrip("abcd") == number]
    if not parts and not plain(text)[:1].isalpha():  # it cannot be a name, so it is a number
        require_name("equation", number, known)
    return [number] if number in known else parts


def with_words(words: str, known: Equations) -> list[str]:
    """Return the equations whose function has this name, or else mentions these words."""
    first_numbers: dict[Any, str] = {}  # some functions stand for several equations
    for number, code in known.items():
        first_numbers.setdefault(code, number)
    named = [code for code in first_numbers if plain(code.__name__) == words]
    mentioning = [c for c in first_numbers if words in plain(f"{c.__name__} {c.__doc__}")]
    if not mentioning:
        raise MdtreeError(f"no equation mentions {words!r}; `mdtree equation` lists them all")
    return [first_numbers[code] for code in named or mentioning]


def plain(text: str) -> str:
    """Return text in lower case, with single spaces between its words."""
    return " ".join(text.lower().replace("_", " ").replace("-", " ").split())

"""The `mdtree` command.

Each subcommand is a module with an `EXAMPLE`, `add_arguments(parser)` and `run(args)`. Only the one
that is asked for is imported.
"""

import gc
import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from mdtree import __version__
from mdtree.cli.console import PROGRESS, say
from mdtree.errors import MdtreeError, require_name
from mdtree.fitting.plain_code import is_debugger_attached, shortcuts_set_to

COMMANDS = {
    "play": "open the playground: move points, and watch the tree change",
    "fit": "grow a tree and print it",
    "predict": "classify rows with a saved tree",
    "explain": "show the working, node by node",
    "draw": "draw a tree as a diagram",
    "plot": "plot decision regions, constructions and curves",
    "compare": "compare algorithms on the same splits of the data",
    "equation": "look up one of the thesis's equations, or list them all",
    "worksheet": "make a different sheet for each student, to work by hand",
    "assignment": "make a programming assignment",
    "grade": "grade submissions to an assignment",
}


class Parser(ArgumentParser):
    """A parser that reports a mistake in the arguments in one line, like any other mistake."""

    def __init__(self, prog: str, description: str, example: str) -> None:
        epilog = "examples:\n" + "\n".join(f"  {line}" for line in example.strip().splitlines())
        layout = partial(RawDescriptionHelpFormatter, width=79)  # asking the terminal is slow
        super().__init__(prog, description=description, epilog=epilog, formatter_class=layout)

    def error(self, message: str) -> NoReturn:
        raise MdtreeError(f"{message}; see {self.prog} --help")


def program() -> int:
    """Run `main` as a whole program, with less time spent on collecting garbage.

    A tree is many small objects with few cycles, so Python's collector need not look often. And
    it need not look at all when the program is about to end.
    """
    gc.set_threshold(50_000)
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 2 for a mistake of the user's, 130 for Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console speaks Unicode
    try:
        status = run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (MdtreeError, OSError) as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        say("stopped")
        return 130


def run(argv: list[str]) -> int:
    """Run the subcommand that the first argument names. With none, list them."""
    if not argv or argv[0].startswith("-"):
        parser = overview()
        parser.parse_args(argv)
        parser.print_help()
        return 0
    name, *arguments = argv
    require_name("command", name, COMMANDS)
    command = import_module(f"mdtree.cli.{name}")
    summary = COMMANDS[name]
    parser = Parser(f"mdtree {name}", f"{summary[0].upper()}{summary[1:]}.", command.EXAMPLE)
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(arguments)
    # The progress line would hide what a user types: a table, or commands for a debugger.
    will_user_type = ("-" in arguments and os.isatty(0)) or is_debugger_attached()
    if sys.stderr.isatty() and not will_user_type:
        PROGRESS.start(parser.prog)
    try:
        with shortcuts_set_to(getattr(args, "shortcuts", None)):
            return command.run(args) or 0
    finally:
        PROGRESS.stop()


def overview() -> Parser:
    """Return the parser of `mdtree --help` and `mdtree --version`."""
    listing = "\n".join(f"  {name:<12}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        "mdtree",
        f"Decision trees to read and learn from.\n\ncommands:\n{listing}",
        "mdtree fit golf\nmdtree explain table-3.1 -a lac2\nmdtree fit --help",
    )
    parser.usage = "mdtree COMMAND [options]"
    parser.add_argument("--version", action="version", version=f"mdtree {__version__}")
    return parser

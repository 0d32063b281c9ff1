"""Results, which go to standard output, and their scores, which go to standard error."""

import io
import sys

from mdtree.cli.console import PROGRESS, say
from mdtree.show.text import counted


def print_result(text: str, *, is_program: bool = False) -> None:
    """Print text for a person in the terminal's encoding, and all else in UTF-8.

    A terminal shows an escape for any letter that it lacks. In a file, a pipe or a program, that
    escape would be a different name.
    """
    PROGRESS.stop()
    if isinstance(sys.stdout, io.TextIOWrapper) and (is_program or not sys.stdout.isatty()):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    print(text.removesuffix("\n"), flush=True)


def say_scores(scores: object, lead_in: str = "", unscored: int = 0) -> None:
    """Say how a model's answers compare with the labels. Some rows may have had no label."""
    headline, _, matrix = str(scores).partition("\n")
    aside = f"; {counted(unscored, 'row')} without a class not scored" if unscored else ""
    say(lead_in + headline + aside)
    if matrix:
        print(matrix, file=sys.stderr)

"""Results, which go to standard output."""

import io
import sys


def print_result(text: str, *, is_program: bool = False) -> None:
    """Print text for a person in the terminal's encoding, and all else in UTF-8.

    A terminal shows an escape for any letter that it lacks. In a file, a pipe or a program, that
    escape would be a different name.
    """
    if isinstance(sys.stdout, io.TextIOWrapper) and (is_program or not sys.stdout.isatty()):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    print(text.removesuffix("\n"), flush=True)

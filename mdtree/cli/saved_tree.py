"""Loading a saved tree for a command, with any kinds of test that the user has defined."""

import os
from argparse import ArgumentParser
from typing import Any

from mdtree.errors import MdtreeError
from mdtree.model import load
from mdtree.tree.splits import Split


def add_splits_argument(parser: ArgumentParser) -> None:
    text = "for a saved tree with your own kinds of test: the Python file that defines them"
    parser.add_argument("--splits", metavar="FILE.py", help=text)


def saved_tree(path: str, splits_file: str | None) -> Any:
    """Return a saved tree or ensemble. `splits_file` is run, so only a command may name it."""
    if splits_file is None:
        return load(path)
    if not splits_file.endswith(".py") or not os.path.isfile(splits_file):
        raise MdtreeError(f"--splits needs a Python file, and {splits_file} is not one")
    from mdtree.fitting.own_algorithm import module_of

    found = vars(module_of(os.path.abspath(splits_file))).values()
    return load(path, splits=[c for c in found if isinstance(c, type) and issubclass(c, Split)])

"""The arguments that say which table to read, and how."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager
from typing import Any

from mdtree.cli.console import say
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files import open_table
from mdtree.files.source import locate
from mdtree.files.training import training_set
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.table import Table

DATA = "a CSV, TSV, ARFF or .xlsx file, - for standard input, or a bundled table such as golf"
KINDS = ("numeric", "categorical", "as_typed")
INPUTS = ("data", "model", "prune_data")  # every argument that can name a file to read
COLUMN_FLAGS = {
    "--ignore": "leave these out; put commas between names",
    "--numeric": "read these as numbers, even if they look like codes or ids",
    "--categorical": "read these as categories, even if they hold numbers or ids",
    "--as-typed": "read these as categories exactly as typed: AA is not Aa, and NA is a value",
}


def add_data_arguments(parser: ArgumentParser, *, optional: bool = False) -> None:
    """Add a table to learn from, with all the options for reading it."""
    parser.add_argument("data", metavar="DATA", nargs="?" if optional else None, help=DATA)
    group = parser.add_argument_group("reading the table")
    group.add_argument("--target", metavar="COLUMN", help="the class (default: the last column)")
    text = "the target is a number to predict, not a class"
    group.add_argument("--regression", action="store_const", const=True, help=text)
    for flag, text in COLUMN_FLAGS.items():
        group.add_argument(flag, metavar="COLUMNS", action="append", help=text)
    add_file_arguments(group)


def add_file_arguments(group: Any) -> None:
    """Add the options that say how a file is written, to learn from or to classify."""
    group.add_argument("--decimal", metavar="MARK", help="the decimal mark: point or comma")
    group.add_argument("--unknown", metavar="TEXT", action="append", help="also means unknown")
    group.add_argument("--encoding", metavar="NAME", help="the file's encoding (default: utf-8)")
    either = group.add_mutually_exclusive_group()
    for flag, value, text in [
        ("--header", True, "the first row holds names, even if it looks like data"),
        ("--no-header", False, "the first row is data; the columns are x1, x2, ..."),
    ]:
        either.add_argument(flag, dest="header", action="store_const", const=value, help=text)


def given_data_flags(args: Namespace) -> list[str]:
    """Return the flags for reading a table that the user gave."""
    names = ["target", "regression", "ignore", *KINDS, "decimal", "unknown", "encoding"]
    flags = [f"--{name.replace('_', '-')}" for name in names if getattr(args, name) is not None]
    return flags if args.header is None else [*flags, "--header" if args.header else "--no-header"]


def open_file(source: str, args: Namespace, schema: Schema | None) -> AbstractContextManager[Table]:
    """Open a table with the options that the user gave. Its notes go to standard error."""
    unknown = ["--" if text == [] else text for text in args.unknown or ()]  # argparse drops a --
    return open_table(source, say, schema, args.encoding, args.header, args.decimal, unknown)


def read_data(args: Namespace) -> Dataset:
    """Return the training set that the arguments name."""
    refuse_to_share_input(args)
    kinds = {kind: getattr(args, kind) for kind in KINDS}
    with open_file(args.data, args, None) as table:
        return training_set(table, args.target, args.ignore, kinds, bool(args.regression))


def read_companion(source: str, args: Namespace, data: Dataset) -> Dataset:
    """Return further rows with the same columns as `data`, such as those to prune against."""
    from mdtree.files.new_rows import labelled_rows

    with open_file(source, args, data.schema) as table:
        return labelled_rows(data.schema, table)


def inputs(args: Namespace) -> list[str]:
    return [source for name in INPUTS if (source := getattr(args, name, None)) is not None]


def refuse_to_share_input(args: Namespace) -> None:
    if inputs(args).count("-") > 1:
        raise MdtreeError("only one file can come from standard input; give a path for the other")


def refuse_to_overwrite(output: str | None, args: Namespace) -> None:
    """Stop if the output file is one of the command's inputs, under any name."""
    if output is not None and any(is_same_file(source, output) for source in inputs(args)):
        raise MdtreeError(f"{output} is this command's input; write to another file")


def is_same_file(source: str, output: str) -> bool:
    try:
        read = os.stat(sys.stdin.fileno() if source == "-" else locate(source))
        return os.path.samestat(read, os.stat(output))
    except (OSError, MdtreeError):  # one of them does not exist, so nothing can be lost
        return False

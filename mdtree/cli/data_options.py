"""The arguments that say which table to read, and how."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager

from mdtree.cli.console import say
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files import open_table
from mdtree.files.new_rows import labelled_rows
from mdtree.files.options import add_reading_flags, options_in
from mdtree.files.source import locate
from mdtree.files.training import training_set
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.table import Table, flag_for

DATA = "a CSV, TSV, ARFF or .xlsx file, - for standard input, or a bundled table such as golf"
INPUTS = ("data", "model", "prune_data", "test")  # every argument that names a file to read


def add_data_arguments(parser: ArgumentParser, *, optional: bool = False) -> None:
    """Add a table to learn from, with all the options for reading it."""
    parser.add_argument("data", metavar="DATA", nargs="?" if optional else None, help=DATA)
    add_reading_flags(parser.add_argument_group("reading the table"))


def given_data_flags(args: Namespace) -> list[str]:
    """Return the flags for reading a table that the user gave."""
    given = {name: value for name, value in vars(options_in(args)).items() if value is not None}
    return [flag_for("no_header" if value is False else name) for name, value in given.items()]


def open_file(source: str, args: Namespace, schema: Schema | None) -> AbstractContextManager[Table]:
    """Open a table with the options that the user gave. Its notes go to standard error."""
    return open_table(source, say, schema, options_in(args))


def read_data(args: Namespace) -> Dataset:
    """Return the training set that the arguments name."""
    refuse_to_share_input(args)
    with open_file(args.data, args, None) as table:
        return training_set(table, options_in(args))


def read_companion(source: str, args: Namespace, data: Dataset) -> Dataset:
    """Return further rows with the same columns as `data`, such as those to prune against."""
    with open_file(source, args, data.schema) as table:
        return labelled_rows(data.schema, table, args.count)


def inputs(args: Namespace) -> list[str]:
    return [source for name in INPUTS if (source := getattr(args, name, None)) is not None]


def refuse_to_share_input(args: Namespace) -> None:
    if inputs(args).count("-") > 1:
        raise MdtreeError("only one file can come from standard input; give a path for the other")


def check_output_file(args: Namespace) -> None:
    """Before any work is done, refuse an -o that has no folder, or is an input under any name."""
    if args.output is None:
        return
    if any(is_same_file(source, args.output) for source in inputs(args)):
        raise MdtreeError(f"{args.output} is this command's input; write to another file")
    if not os.path.isdir(os.path.dirname(args.output) or "."):
        raise MdtreeError(f"cannot write {args.output}: make its folder first")


def is_same_file(source: str, output: str) -> bool:
    try:
        read = os.stat(sys.stdin.fileno() if source == "-" else locate(source))
        return os.path.samestat(read, os.stat(output))
    except (OSError, MdtreeError):  # one of them does not exist, so nothing can be lost
        return False

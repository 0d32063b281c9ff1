"""The arguments that say which table to read, and how."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any

from mdtree.cli.console import say
from mdtree.errors import MdtreeError
from mdtree.files import open_table
from mdtree.files.matching import labelled_rows
from mdtree.files.source import locate, source_name
from mdtree.files.training import training_set
from mdtree.inputs.dataset import Dataset

DATA = "a CSV, TSV or ARFF file, - for standard input, or a bundled table such as golf or iris"
INPUTS = ("data", "model", "prune_data")  # every argument that can name a file to read


def add_data_arguments(parser: ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument("data", metavar="DATA", nargs="?" if optional else None, help=DATA)
    group = parser.add_argument_group("reading the table")
    group.add_argument("--target", metavar="COLUMN", help="the class (default: the last column)")
    for flag, text in [
        ("--ignore", "leave these out; put commas between names"),
        ("--categorical", "read these as categories, even if they hold numbers"),
    ]:
        group.add_argument(flag, metavar="COLUMNS", action="append", help=text)
    add_file_arguments(group)


def add_file_arguments(group: Any) -> None:
    """The options that apply to any table, whether to learn from or to predict."""
    group.add_argument("--encoding", metavar="NAME", help="such as cp1252 (default: utf-8)")
    either = group.add_mutually_exclusive_group()
    for flag, value, text in [
        ("--header", True, "the first row holds names, even if it looks like data"),
        ("--no-header", False, "the first row is data; the columns are x1, x2, ..."),
    ]:
        either.add_argument(flag, dest="header", action="store_const", const=value, help=text)


def given_data_flags(args: Namespace) -> list[str]:
    """Those of these flags that the user set."""
    names = ["target", "ignore", "categorical", "encoding"]
    flags = [f"--{name}" for name in names if getattr(args, name) is not None]
    return flags if args.header is None else [*flags, "--header" if args.header else "--no-header"]


def read_data(args: Namespace) -> Dataset:
    """The table that the arguments name."""
    refuse_to_share_input(args)
    with open_table(args.data, args.encoding, args.header) as table:
        data = training_set(table, args.target, args.ignore, args.categorical)
    say_notes(args.data, data.notes)
    return data


def read_companion(source: str, args: Namespace, data: Dataset) -> Dataset:
    """Further rows with the same columns as `data`, such as those to prune against."""
    with open_table(source, args.encoding, args.header, data.schema) as table:
        companion = labelled_rows(table, data.schema)
    say_notes(source, companion.notes)
    return companion


def say_notes(source: str, notes: Iterable[str]) -> None:
    for note in notes:
        say(f"{source_name(source)}: {note}")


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

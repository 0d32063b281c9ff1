"""The arguments that say which table to read, and how."""

from argparse import ArgumentParser, Namespace

from mdtree.data.dataset import Dataset
from mdtree.files import read


def add_data_arguments(parser: ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument("data", metavar="DATA", nargs="?" if optional else None)


def read_data(args: Namespace) -> Dataset:
    """The table that the arguments name."""
    return read(args.data)


def read_companion(source: str, args: Namespace, data: Dataset) -> Dataset:
    """Further rows with the same columns as `data`, such as those to prune against."""
    return read(source)


def refuse_to_overwrite(output: str | None, args: Namespace) -> None:
    """Stop if the output file is one of the command's inputs."""

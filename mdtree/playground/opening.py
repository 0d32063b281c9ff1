"""Bringing a table in: an example, or the learner's own file."""

import shlex
import sys
from argparse import ArgumentError, ArgumentParser
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path

from mdtree.errors import MdtreeError, require_name
from mdtree.files import WORKBOOKS, parse
from mdtree.files.header import CLASS_NAMES
from mdtree.files.options import ReadingOptions, add_reading_flags, options_in
from mdtree.files.source import TABLES, bundled_names
from mdtree.files.training import training_set
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.spellings import fold
from mdtree.inputs.table import Table
from mdtree.playground.shapes import SHAPES, shape
from mdtree.playground.tables import Json, table_of


def example(name: str) -> Json:
    """Return a shape or a bundled table. No other name is ever taken for a path."""
    require_name("example", name, [*SHAPES, *bundled_names()])
    file = Path(TABLES, f"{name}.csv")
    table = shape(name) if name in SHAPES else table_of(read_upload(file.read_bytes()), name)
    return {"table": table | {"isExample": True}}


def column_names(content: str, flags: str) -> Json:
    """Return the names of a file's columns, and the one that seems to be the class."""
    names = [column.name for column in parse_upload(b64decode(content), flags)[0].columns]
    likely = [name for name in names if fold(name) in CLASS_NAMES]
    return {"names": names, "target": (likely or names)[-1]}


def upload(name: str, content: str, flags: str, choices: Sequence[str] = ()) -> Json:
    """Return the table in a file, given as base 64. The `choices` are more flags."""
    data = read_upload(b64decode(content), f"{shlex.join(choices)} {flags}")
    return {"table": table_of(data, name), "notes": data.notes}


def read_upload(content: bytes, flags: str = "") -> Dataset:
    """Return the table in a file's bytes. The flags are those that `mdtree fit` has for reading."""
    return training_set(*parse_upload(content, flags))


def parse_upload(content: bytes, flags: str) -> tuple[Table, ReadingOptions]:
    """Return the columns in a file's bytes, and the options that the flags give."""
    if sys.platform == "emscripten" and content.startswith(WORKBOOKS):
        raise MdtreeError("this site cannot read a workbook; save it as CSV, and open that")
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    add_reading_flags(parser)
    try:
        args, others = parser.parse_known_args(shlex.split(flags))
    except (ArgumentError, ValueError) as error:
        raise MdtreeError(f"the options cannot be read: {error}") from error
    if others:
        raise MdtreeError(f"{others[0]!r} is not an option for reading a table")
    options = options_in(args)
    return parse(content, options), options

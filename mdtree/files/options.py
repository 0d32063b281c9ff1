"""The options for reading a file, and their flags, which the commands and the playground share."""

from dataclasses import dataclass, fields
from typing import Any

from mdtree.errors import require_name
from mdtree.inputs.table import Names, Orders

DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
DATE_ORDERS = ("day-first", "month-first", "year-first")

COLUMN_FLAGS = {  # each flag's placeholder and help
    "--target": ("COLUMN", "the class (default: the last column)"),
    "--count": ("COLUMN", "says how many times each row occurs"),
    "--ignore": ("COLUMNS", "leave these out; put commas between names"),
    "--numeric": ("COLUMNS", "read these as numbers, even if they look like codes or ids"),
    "--categorical": ("COLUMNS", "read these as categories, even if they hold numbers or ids"),
    "--as-typed": ("COLUMNS", "the same, but exactly as typed: AA is not Aa, and NA is a value"),
    "--ordered": ("COLUMN=LEVELS", "categories with an order, such as level=low,mid,high"),
}
FILE_FLAGS = {
    "--unknown": ("TEXT", "also means unknown"),
    "--decimal": ("MARK", "the decimal mark: point or comma"),
    "--dates": ("ORDER", "how to read 01/02/2024: day-first or month-first"),
    "--sheet": ("NAME", "the sheet of a workbook"),
    "--encoding": ("NAME", "the file's encoding (default: utf-8)"),
}


@dataclass(frozen=True)
class ReadingOptions:
    """What the user has said about a file. docs/files.md describes each option."""

    target: str | None = None
    regression: bool | None = None
    count: str | None = None
    ignore: Names = None
    numeric: Names = None
    categorical: Names = None
    as_typed: Names = None
    ordered: Orders = None
    unknown: Names = None
    decimal: str | None = None
    dates: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: bool | None = None

    def __post_init__(self) -> None:
        require_name("decimal mark", self.decimal or ".", DECIMAL_MARKS)
        require_name("order of dates", self.dates or "day-first", DATE_ORDERS)


def options_in(args: Any) -> ReadingOptions:
    """Return the options among some parsed flags."""
    given = {field.name: getattr(args, field.name, None) for field in fields(ReadingOptions)}
    if given["unknown"]:  # argparse drops the value of --unknown=--
        given["unknown"] = ["--" if text == [] else text for text in given["unknown"]]
    return ReadingOptions(**given)


def add_reading_flags(parser: Any, *, to_learn: bool = True) -> None:
    """Add the flags to an argparse parser. A file to classify has no flags about its columns."""
    from argparse import BooleanOptionalAction

    flags = COLUMN_FLAGS | FILE_FLAGS if to_learn else FILE_FLAGS
    for flag, (placeholder, text) in flags.items():
        action = "append" if placeholder in ("COLUMNS", "COLUMN=LEVELS", "TEXT") else "store"
        parser.add_argument(flag, metavar=placeholder, action=action, help=text)
    if to_learn:
        text = "the target is a number to predict, not a class"
        parser.add_argument("--regression", action="store_const", const=True, help=text)
    text = "the first row holds names; or it is data, and the columns are x1, x2, ..."
    parser.add_argument("--header", action=BooleanOptionalAction, help=text)

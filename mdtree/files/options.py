"""The options for reading a file. Each is an argument of `read`, and a flag of the commands."""

from dataclasses import dataclass, field, fields
from typing import Any

from mdtree.errors import require_name
from mdtree.inputs.table import Names, Orders, flag_for

DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
DATE_ORDERS = ("day-first", "month-first", "year-first")
FOR_ANY_FILE = ("unknown", "decimal", "dates", "sheet", "encoding")  # the rest are only to learn


def flag(placeholder: str, meaning: str) -> Any:
    """Return an option that is None unless it is given, with what `--help` says about it."""
    return field(default=None, metadata={"metavar": placeholder, "help": meaning})


@dataclass(eq=False, repr=False)
class ReadingOptions:
    """What the user has said about a file. docs/files.md describes each option."""

    target: str | None = flag("COLUMN", "the class (default: the last column)")
    count: str | None = flag("COLUMN", "says how many times each row occurs")
    ignore: Names = flag("COLUMNS", "leave these out; put commas between names")
    numeric: Names = flag("COLUMNS", "read these as numbers, even if they look like codes or ids")
    categorical: Names = flag("COLUMNS", "read these as categories, even numbers or ids")
    as_typed: Names = flag("COLUMNS", "the same, but as typed: AA is not Aa, and NA is a value")
    ordered: Orders = flag("COLUMN=LEVELS", "categories with an order, such as level=low,mid,high")
    unknown: Names = flag("TEXT", "also means unknown")
    decimal: str | None = flag("MARK", "the decimal mark: point or comma")
    dates: str | None = flag("ORDER", "how to read 01/02/2024: day-first or month-first")
    sheet: str | None = flag("NAME", "the sheet of a workbook")
    encoding: str | None = flag("NAME", "the file's encoding (default: utf-8)")
    regression: bool | None = None
    header: bool | None = None

    def __post_init__(self) -> None:
        require_name("decimal mark", self.decimal or ".", DECIMAL_MARKS)
        require_name("order of dates", self.dates or "day-first", DATE_ORDERS)


def options_in(args: Any) -> ReadingOptions:
    """Return the options among some parsed flags."""
    given = {option.name: getattr(args, option.name, None) for option in fields(ReadingOptions)}
    if given["unknown"]:  # argparse drops the value of --unknown=--
        given["unknown"] = ["--" if text == [] else text for text in given["unknown"]]
    return ReadingOptions(**given)


def add_reading_flags(parser: Any, *, to_learn: bool = True) -> None:
    """Add the flags to an argparse parser. A file to classify has no flags about its columns."""
    from argparse import BooleanOptionalAction

    for option in fields(ReadingOptions):
        if option.metadata and (to_learn or option.name in FOR_ANY_FILE):
            action = "append" if option.type in (Names, Orders) else "store"
            parser.add_argument(flag_for(option.name), action=action, **option.metadata)
    if to_learn:
        text = "the target is a number to predict, not a class"
        parser.add_argument("--regression", action="store_const", const=True, help=text)
    text = "the first row holds names; or it is data, and the columns are x1, x2, ..."
    parser.add_argument("--header", action=BooleanOptionalAction, help=text)

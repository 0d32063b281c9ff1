"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    r"""Return a table as CSV, in which no text can be read as a formula. Give numbers as numbers.

    It starts with a byte order mark, without which Excel garbles accents.

    >>> csv_text([["=1+1", "Zoë", -2.5]])
    "\ufeff'=1+1,Zoë,-2.5\r\n"
    """
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([map(as_cell, row) for row in rows])
    return "\ufeff" + buffer.getvalue()


def as_cell(value: object) -> object:
    """Return a value as it is written. A number, or a sign by itself, is not a formula."""
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return value if re.fullmatch(r"[+-][0-9]*(\.[0-9]+)?", value) else f"'{value}"
    return value + 0.0 if isinstance(value, float) else value  # adding zero turns -0.0 into 0.0

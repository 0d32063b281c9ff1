"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    r"""A table as CSV. Give numbers as numbers: text is always kept from being read as a formula.

    It starts with a byte order mark, without which Excel garbles accents.

    >>> csv_text([["=1+1", "Zoë", -2.5]])
    "\ufeff'=1+1,Zoë,-2.5\r\n"
    """
    buffer = io.StringIO()
    csv.writer(buffer).writerows([map(as_cell, row) for row in rows])
    return "\ufeff" + buffer.getvalue()


def as_cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return f"'{value}"
    return value + 0.0 if isinstance(value, float) else value  # adding zero turns -0.0 into 0.0

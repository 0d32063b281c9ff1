"""Cutting delimited text into rows of cells."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mdtree.errors import MdtreeError
from mdtree.inputs.table import rows_text

SEPARATORS = "\t;|,"  # the comma is last, as it may be a decimal mark
SAMPLE = 100  # the rows that it takes to see a file's shape


class Records(NamedTuple):
    """The rows that are not blank, their numbers in a spreadsheet, and notes for the user."""

    cells: list[list[str]]
    numbers: list[int]
    notes: list[str]
    separator: str = ","
    is_quoted: bool = False  # the file starts with a double quote, as R's files do

    def remove(self, positions: Sequence[int], reason: str = "") -> None:
        """Take out the rows at these rising positions. If there is a reason, add it as a note."""
        if positions and reason:
            self.notes.append(f"skipped {rows_text([self.numbers[i] for i in positions])}{reason}")
        for i in reversed(positions):
            del self.cells[i], self.numbers[i]


def choose_separator(text: str, *, spaces: bool = True) -> str:
    """Return the separator that cuts the most lines into the same number of cells.

    >>> choose_separator("a;b\\n1,5;Y\\n"), choose_separator("a  b\\n1.5  Y\\n")
    (';', ' ')
    """
    lines = list(islice(filter(str.strip, io.StringIO(text[:1_000_000])), SAMPLE))

    def agreement(separator: str) -> int:
        widths = Counter(len(row) for line in lines for row in rows_of(line[:100_000], separator))
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max(SEPARATORS, key=agreement)
    if spaces and agreement(best) <= 0.25 * len(lines) and agreement(" ") > 0.6 * len(lines):
        return " "
    return best if agreement(best) else ","


def rows_of(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    lines = map(str.strip, io.StringIO(text)) if separator == " " else io.StringIO(text)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def split_records(text: str, separator: str | None = None) -> Records:
    """Return the rows that are not blank. If a cell spans lines, its quotes must be in order."""
    separator = separator or choose_separator(text)
    rows: list[list[str]] = []
    try:
        rows.extend(rows_of(text, separator))
        if len(rows) < text.count("\n") + (not text.endswith("\n")):
            rows.clear()
            rows.extend(rows_of(text, separator, strict=True))
    except csv.Error as error:
        problem = f'a " that is not closed where its cell ends ({error})'
        raise MdtreeError(f"row {len(rows) + 1} has {problem}; close it or remove it") from error
    is_quoted = text.lstrip().startswith('"')
    return without_blank_rows(rows)._replace(separator=separator, is_quoted=is_quoted)


def without_blank_rows(rows: list[list[str]]) -> Records:
    numbers = [number for number, row in enumerate(rows, 1) if any(map(clean, row))]
    return Records([rows[number - 1] for number in numbers], numbers, [])


def clean(cell: str) -> str:
    """Return a cell without the spaces around it, or the single quotes that Weka puts there.

    >>> clean(" 'build wind' "), clean("O'Neil")
    ('build wind', "O'Neil")
    """
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 2 and cell[0] == cell[-1] == "'" else cell


def filled(row: list[str]) -> list[str]:
    return [cell for cell in map(clean, row) if cell]


def cells_at(position: int, rows: Sequence[Sequence[str]]) -> list[str]:
    """Return the cells in one column, from the rows that are long enough to have one."""
    return [clean(row[position]) for row in rows if position < len(row)]


def usual_length(rows: list[list[str]]) -> int:
    """Return the commonest length of a row. A tie goes to later rows, as titles come first."""
    return Counter(map(len, reversed(rows))).most_common(1)[0][0]


def extent(row: list[str]) -> int:
    """Return how many cells a row has, not counting empty ones at its end."""
    return max((i for i, cell in enumerate(row, 1) if cell.strip()), default=0)

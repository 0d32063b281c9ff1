"""Cutting delimited text into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import notation_of
from mdtree.inputs.spellings import name_key
from mdtree.inputs.table import rows_text

SEPARATORS = "\t;|,"  # the comma is last, as it may be a decimal mark
SAMPLE = 100  # this many rows are enough to show a file's shape


class Records:
    """A file's rows that are not blank, their numbers in a spreadsheet, and notes for the user."""

    def __init__(
        self, rows: list[list[str]], separator: str = ",", is_quoted: bool = False
    ) -> None:
        for row in rows:
            row[:] = map(unquoted if "'" in "".join(row) else str.strip, row)  # strip is quicker
        self.cells = list(filter(any, rows))
        self.numbers = [number for number, row in enumerate(rows, 1) if any(row)]
        self.notes: list[str] = []
        self.separator = separator
        self.is_quoted = is_quoted  # the first two lines start with a quote, as in R's files

    def remove(self, positions: Sequence[int], reason: str) -> None:
        """Take out the rows at these positions, which are in rising order, and add a note."""
        if positions:
            self.notes.append(f"skipped {rows_text([self.numbers[i] for i in positions])}{reason}")
        for position in reversed(positions):
            self.pop(position)

    def pop(self, position: int) -> list[str]:
        """Take out one row, and return it."""
        del self.numbers[position]
        return self.cells.pop(position)


def records_in(text: str, schema: Schema | None) -> Records:
    """Return the rows in the text of a CSV or TSV file.

    A file to classify may have just one column. Then a space or a decimal comma separates nothing.
    """
    first_line = text.lstrip().partition("\n")[0]
    if schema and [*map(name_key, schema.names)] == [name_key(first_line.strip('"'))]:
        text = re.sub(r'(?m)^""$', "?", text)  # pandas writes "" for an unknown value on its own
        return split_records(text, ";" if notation_of(schema.attributes[0]).decimal == "," else ",")
    return split_records(text, choose_separator(text))


def choose_separator(text: str, *, spaces: bool = True) -> str:
    """Return the separator that cuts the most lines into the same number of cells.

    Spaces are the separator only if they suit most of the lines, and the others suit few.

    >>> choose_separator("a;b\\n1,5;Y\\n"), choose_separator("a  b\\n1.5  Y\\n")
    (';', ' ')
    """
    lines = list(islice(filter(str.strip, io.StringIO(text[:1_000_000])), SAMPLE))

    def agreement(separator: str) -> int:
        cut = (line[:100_000] for line in lines if separator in line)
        widths = Counter(len(row) for line in cut for row in rows_of(line, separator))
        return max((count for width, count in widths.items() if width > 1), default=0)

    scores = {separator: agreement(separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=scores.__getitem__)
    if spaces and scores[best] <= 0.25 * len(lines) and agreement(" ") > 0.6 * len(lines):
        return " "
    return best if scores[best] else ","


def rows_of(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    """Return an iterator over the rows. If it is `strict`, a quote out of place is an error."""
    lines = map(str.strip, io.StringIO(text)) if separator == " " else io.StringIO(text)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def split_records(text: str, separator: str) -> Records:
    """Return the rows that are not blank. If a cell spans lines, its quotes must be in order."""
    rows: list[list[str]] = []
    try:
        rows.extend(rows_of(text, separator))
        if len(rows) <= text.removesuffix("\n").count("\n"):  # so some cell spans lines
            rows.clear()
            rows.extend(rows_of(text, separator, strict=True))
    except csv.Error as error:
        problem = 'a " that is not closed where its cell ends'
        if "limit" in str(error):  # in a large file, an open quote also makes a very long cell
            problem = f"a cell of over {csv.field_size_limit():,} characters, or {problem}"
        raise MdtreeError(f"row {len(rows) + 1} has {problem}; correct it") from error
    return Records(rows, separator, is_quoted=bool(re.match(r'".*\n"', text)))


def unquoted(cell: str) -> str:
    """Return a cell without the spaces around it, or the single quotes that Weka puts there.

    >>> unquoted(" 'build wind' "), unquoted("O'Neil")
    ('build wind', "O'Neil")
    """
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 2 and cell[0] == cell[-1] == "'" else cell


def non_empty(row: list[str]) -> list[str]:
    return list(filter(None, row))


def cells_at(position: int, rows: Sequence[Sequence[str]]) -> list[str]:
    """Return the cells in one column, from the rows that are long enough to have one."""
    return [row[position] for row in rows if position < len(row)]


def usual_length(rows: list[list[str]]) -> int:
    """Return the commonest length of a row. A tie goes to later rows, as titles come first."""
    lengths = Counter(map(len, reversed(rows)))
    return max(lengths, key=lengths.__getitem__)


def used_length(row: list[str]) -> int:
    """Return how many cells a row has, not counting empty ones at its end."""
    return max((number for number, cell in enumerate(row, 1) if cell), default=0)

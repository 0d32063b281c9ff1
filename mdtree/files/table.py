"""A file's cells, still as text: what the CSV and ARFF readers make, and all else starts from."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from mdtree.data.schema import Attribute
from mdtree.errors import MdtreeError
from mdtree.files.numerals import NOT_AVAILABLE, is_numeral, plain_number, reading
from mdtree.inputs.cells import fold

Cell = str | None  # None is unknown


@dataclass
class Column:
    """A name, the cells under it, and the row of the file that each cell came from."""

    name: str
    cells: Sequence[Cell]
    rows: Sequence[int]
    declared: Attribute | None = None  # what an ARFF header says it is

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each known cell occurs, in order of first appearance."""
        counts: Counter[Any] = Counter(self.cells)
        del counts[None]
        return counts

    @cached_property
    def plain(self) -> dict[str, float]:
        """The cells that are numbers as they stand, with their values."""
        return {cell: x for cell in self.counts if (x := plain_number(cell)) is not None}

    @cached_property
    def with_comma(self) -> dict[str, float]:
        """The cells that would be plain numbers with a point for their comma, with those values."""
        cells = (cell for cell in self.counts if "," in cell)
        return {
            cell: x for cell in cells if (x := plain_number(cell.replace(",", "."))) is not None
        }

    @cached_property
    def numerals(self) -> list[str]:
        """The different cells that are numbers, plain or not."""
        plain, with_comma = self.plain, self.with_comma
        return [c for c in self.counts if c in plain or c in with_comma or is_numeral(c)]

    @cached_property
    def words(self) -> list[str]:
        """The different cells that have no place in a numeric column."""
        if len(self.numerals) == len(self.counts):
            return []
        others = self.counts.keys() - self.numerals
        return [cell for cell in self.counts if cell in others and fold(cell) not in NOT_AVAILABLE]

    @property
    def is_all_numbers(self) -> bool:
        return bool(self.numerals) and not self.words

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks with which every number in the column can be read."""
        return {
            mark
            for mark, easy in [(".", self.plain), (",", self.with_comma)]
            if all(
                c in easy or c.isdecimal() or reading(c, mark) is not None for c in self.numerals
            )
        }

    def error(self, cell: str, problem: str) -> MdtreeError:
        """A complaint about the first cell that holds this text."""
        row = self.rows[self.cells.index(cell)]
        return MdtreeError(f"row {row}, column {self.name!r}: {quoted(cell)} {problem}")

    def take(self, positions: Sequence[int]) -> "Column":
        cells, rows = [self.cells[i] for i in positions], [self.rows[i] for i in positions]
        return replace(self, cells=cells, rows=rows)


@dataclass
class Table:
    """Columns of equal length, and notes for the user on whatever the reader had to decide."""

    columns: list[Column]
    separator: str = ","
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def uses_na(self) -> bool:
        """Is NA this file's way to say unknown? Elsewhere it may be North America."""
        return any("NA" in column.counts and column.is_all_numbers for column in self.columns)

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks of those numeric columns that leave no doubt."""
        each = [column.marks for column in self.columns if not column.words]
        return {max(marks) for marks in each if len(marks) == 1}

    def find(self, name: str) -> Column | None:
        """The column of this name: as written if possible, or else as people might retype it."""
        found = [column for column in self.columns if column.name == name] or [
            column for column in self.columns if name_key(column.name) == name_key(name)
        ]
        if len(found) > 1:
            raise MdtreeError(f"{len(found)} columns are named {name!r}; rename all but one")
        return found[0] if found else None


def name_key(name: str) -> str:
    """What two ways to type a column's name have in common.

    >>> name_key("Bill  Length"), name_key("bill_length")
    ('bill length', 'bill length')
    """
    return fold(str(name).replace("_", " "))


def spelling_key(cell: str) -> str:
    """What two ways to type a category have in common.

    >>> [spelling_key(cell) for cell in ["Light  RAIN", "yes.", "1.0", "1.10", "> 1 1/2"]]
    ['lightrain', 'yes', '1', '1.10', '>1 1/2']
    """
    if not cell.isascii():
        from unicodedata import normalize

        cell = normalize("NFKC", cell)  # full-width letters as ordinary ones
    key = re.sub(r"(?<!\d) | (?!\d)", "", fold(cell))  # a space counts only between digits
    return re.sub(r"^(-?\d+)\.0+$|(?<=\w)\.$", r"\1", key)  # nor does a final .0 or full stop


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 40 else cell[:37] + "...")


def some(items: Sequence[object]) -> str:
    """The start of a list, for a message.

    >>> some([2, 5, 7, 8, 9])
    '2, 5, 7 and 2 more'
    """
    more = f" and {len(items) - 3:,} more" if len(items) > 3 else ""
    return ", ".join(map(str, items[:3])) + more


def rows_text(rows: Sequence[int]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {some(rows)}"

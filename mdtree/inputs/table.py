"""A table's cells before they are understood. Files and rows in memory both take this form."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isfinite
from typing import Any

from mdtree.errors import MdtreeError
from mdtree.inputs.cells import is_known
from mdtree.inputs.numerals import is_numeral, number_with, plain_number
from mdtree.inputs.spellings import name_key


@dataclass(eq=False, repr=False)
class Column:
    """A name, the cells under it, and each cell's row number.

    A cell is text, None for unknown, or a number that a program gave.
    """

    name: str
    cells: Sequence[Any]
    rows: Sequence[int]
    kind: str = ""  # "numeric", "categorical" or "as_typed", if the user said which
    declared: str = ""  # "numeric" or "categorical", if an ARFF header or a DataFrame said which
    values: tuple[str, ...] = ()  # the categories that an ARFF header lists
    dates: dict[str, str] = field(default_factory=dict)  # an ARFF file's dates, as year-month-day
    is_ready: bool = False  # every known cell is a finite number, so none needs checking

    @cached_property
    def different(self) -> dict[Any, int]:
        """How often each known cell occurs, in order of first appearance."""
        counts = Counter(self.cells)
        del counts[None]
        return counts

    @cached_property
    def types(self) -> set[type]:
        """The types of the known cells."""
        return {float} if self.is_ready else set(map(type, self.different))

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each piece of text occurs, in order of first appearance."""
        cells = self.different if str in self.types else {}
        return {cell: count for cell, count in cells.items() if isinstance(cell, str)}

    @cached_property
    def easy(self) -> dict[str, dict[str, float]]:
        """For each decimal mark, the pieces of text that are plain numbers, with their values."""
        try:  # most columns hold nothing else, and this is much quicker
            numbers = {text: float(text) + 0.0 for text in self.counts}
            if isfinite(sum(numbers.values())) and "_" not in "".join(numbers):
                return {".": numbers, ",": {}}
        except ValueError:
            pass
        easy: dict[str, dict[str, float]] = {".": {}, ",": {}}
        for text in self.counts:
            if (number := plain_number(text.replace(",", "."))) is not None:
                easy["," if "," in text else "."][text] = number
        return easy

    def hard(self, mark: str) -> list[str]:
        """Return the numerals that are more than digits and this decimal mark, such as $1,200."""
        easy = self.easy[mark]
        return [text for text in self.numerals if text not in easy and not text.isdecimal()]

    @cached_property
    def numerals(self) -> list[str]:
        """The different pieces of text that are numbers, plain or not."""
        point, comma = self.easy.values()
        return [text for text in self.counts if text in point or text in comma or is_numeral(text)]

    @cached_property
    def words(self) -> list[str]:
        """The different pieces of text that are neither numbers nor ways to write unknown."""
        numerals = set(self.numerals)
        return [text for text in self.counts if text not in numerals and is_known(text)]

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks with which every number in the column can be read."""
        return {m for m in ".," if all(number_with(text, m) is not None for text in self.hard(m))}

    def error(self, cell: Any, problem: str) -> MdtreeError:
        """Return an error about the first cell that has this value."""
        row = self.rows[self.cells.index(cell)]
        return MdtreeError(f"row {row}, column {self.name!r}: {quoted(cell)} {problem}")

    def take(self, positions: Sequence[int]) -> "Column":
        cells, rows = [self.cells[i] for i in positions], [self.rows[i] for i in positions]
        return replace(self, cells=cells, rows=rows)

    def without(self, unknown: Sequence[str]) -> "Column":
        """Return the column with these pieces of text made unknown, unless it is taken as typed."""
        if self.kind == "as_typed" or not any(text in self.counts for text in unknown):
            return self
        return replace(self, cells=[None if cell in unknown else cell for cell in self.cells])


@dataclass(eq=False, repr=False)
class Table:
    """Columns of equal length, with notes for the user on whatever the reader had to decide."""

    columns: list[Column]
    separator: str = ","
    notes: list[str] = field(default_factory=list)
    decimal: str = ""  # the decimal mark, if the user or the format says which it is
    unknown: tuple[str, ...] = ()  # the user's own ways to write an unknown value
    is_file: bool = True  # in a file, doubt stops the reading; a program's cells stand as given
    has_names: bool = True  # the columns came with their names, so a name can show ids

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def numeric_columns(self) -> list[Column]:
        """The columns of text that hold only numbers and unknown values."""
        return [column for column in self.columns if column.numerals and not column.words]

    def find(self, name: str) -> Column | None:
        """Return the column of this name: as written if possible, or else in another case."""
        found = [column for column in self.columns if column.name == name]
        found = found or [c for c in self.columns if name_key(c.name) == name_key(name)]
        if len(found) > 1:
            raise MdtreeError(f"{len(found)} columns are named {name!r}; rename all but one")
        return found[0] if found else None

    def take(self, positions: Sequence[int]) -> "Table":
        return replace(self, columns=[column.take(positions) for column in self.columns])

    def option(self, kind: str, column: Column) -> str:
        """Return the flag, or the argument of `Dataset`, that gives a column this kind."""
        if self.is_file:
            return f"--{kind.replace('_', '-')} {column.name!r}"
        dtype = " (or give it the category dtype)" if kind != "numeric" else ""
        return f"{kind}=[{column.name!r}] to Dataset{dtype}"


def quoted(cell: Any) -> str:
    """Return a cell as a message shows it."""
    text = str(cell) if len(str(cell)) <= 40 else str(cell)[:37] + "..."
    return repr(text) if isinstance(cell, str) else text


def some(items: Sequence[object]) -> str:
    """Return the start of a list, for a message.

    >>> some([2, 5, 7, 8, 9])
    '2, 5, 7 and 2 more'
    """
    more = f" and {len(items) - 3:,} more" if len(items) > 3 else ""
    return ", ".join(map(str, items[:3])) + more


def rows_text(rows: Sequence[int]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {some(rows)}"

"""A table's cells before they are understood. Files and rows in memory both take this form."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from mdtree.errors import MdtreeError, suggestion
from mdtree.inputs.numerals import is_known, is_numeral, number_with, plain_number
from mdtree.inputs.spellings import category_text, grouped, name_key

Names = str | Iterable[str] | None  # what the user gives for an option: one text, several, or none
Orders = Mapping[str, Iterable[Any]] | Names  # {"level": ["low", "high"]}, or "level=low,high"

ENOUGH_ROWS = 8  # in fewer rows than this, any column may have no value twice


@dataclass(eq=False, repr=False)
class Column:
    """A name, the cells under it, and each cell's row number.

    A cell is text, None for unknown, or a number that a program gave. Each piece of text is a
    numeral (such as 1.5 or $1,200), or a way to write an unknown number (such as NA), or a word.
    """

    name: str
    cells: Sequence[Any]
    rows: Sequence[int]
    kind: str = ""  # "numeric", "categorical", "as_typed", "ordered" or "count", if the user said
    declared: str = ""  # "numeric" or "categorical", if an ARFF header or a DataFrame said which
    values: tuple[str, ...] = ()  # the categories that an ARFF header lists
    levels: tuple[str, ...] = ()  # the categories from lowest to highest, if they have an order
    is_ready: bool = False  # every known cell is a finite number, so none needs checking

    @cached_property
    def types(self) -> set[type]:
        """The types of the known cells."""
        return set(map(type, self.cells)) - {type(None)}

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each piece of text occurs, in order of first appearance."""
        counts = Counter(() if self.is_ready else self.cells)
        return {cell: count for cell, count in counts.items() if isinstance(cell, str)}

    @cached_property
    def plain_numbers(self) -> dict[str, dict[str, float]]:
        """For each decimal mark, the pieces of text that are plain numbers, with their values."""
        by_mark: dict[str, dict[str, float]] = {".": {}, ",": {}}
        for text in self.counts:
            if (number := plain_number(text.replace(",", "."))) is not None:
                by_mark["," if "," in text else "."][text] = number
        return by_mark

    def formatted(self, mark: str) -> Iterator[str]:
        """Yield the numerals that are more than digits and this decimal mark, such as $1,200."""
        plain = self.plain_numbers[mark]
        return (text for text in self.numerals if text not in plain and not text.isdecimal())

    @cached_property
    def numerals(self) -> list[str]:
        """The different pieces of text that are numbers, plain or not."""
        point, comma = self.plain_numbers.values()
        return [text for text in self.counts if text in point or text in comma or is_numeral(text)]

    @cached_property
    def words(self) -> list[str]:
        """The different pieces of text that are neither numbers nor ways to write unknown."""
        numerals = set(self.numerals)
        return [text for text in self.counts if text not in numerals and is_known(text)]

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks with which every number in the column can be read."""
        return {m for m in ".," if None not in (number_with(x, m) for x in self.formatted(m))}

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
    """Columns of equal length, with notes for the user on whatever the reader had to decide.

    A table remembers what it has worked out about its columns. To change them, make a new table.
    """

    columns: list[Column]
    separator: str = ","
    notes: list[str] = field(default_factory=list)
    decimal: str = ""  # the decimal mark, if the user or the format says which it is
    dates: str = ""  # "day-first" or the like, if the user says
    unknown: tuple[str, ...] = ()  # the user's own ways to write an unknown value
    is_file: bool = True  # in a file, doubt stops the reading; a program's cells stand as given
    has_names: bool = True  # the columns came with their names, so a name can show ids

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks of the numeric columns that can be read with only one."""
        return {max(c.marks) for c in self.columns if not c.words and len(c.marks) == 1}

    @property
    def count_column(self) -> Column | None:
        """The column that says how many times each row occurs, if the user named one."""
        named = [column for column in self.columns if column.kind == "count"]
        if len(named) > 1:
            raise MdtreeError(f"{self.flag('count')} takes one column, not {len(named)}")
        return named[0] if named else None

    @cached_property
    def columns_by_key(self) -> dict[str, list[Column]]:
        return grouped(self.columns, lambda column: name_key(column.name))

    def find(self, name: str) -> Column | None:
        """Return the column of this name: as written if possible, or else in another case."""
        similar = self.columns_by_key.get(name_key(name), [])
        found = [column for column in similar if column.name == name] or similar
        if len(found) > 1:
            places = " and ".join(str(self.columns.index(column) + 1) for column in found)
            raise MdtreeError(f"columns {places} are each named {name!r}; rename all but one")
        return found[0] if found else None

    def named(self, name: str, option: str) -> Column:
        """Return the column that the user named in an option."""
        if (column := self.find(name)) is None:
            hint = suggestion(name, self.names)
            raise MdtreeError(f"there is no column {name!r} for {self.flag(option)}; {hint}")
        return column

    def select(self, names: Names, option: str) -> list[Column]:
        """Return the columns that the user listed in an option. Commas may separate the names."""
        lists = ([text] if self.find(text) else text.split(",") for text in listed(names))
        return [self.named(name, option) for parts in lists for name in parts]

    def set_kinds(self, kinds: Mapping[str, Names]) -> None:
        """Record how the user wants some columns read. `kinds` names the columns of each kind."""
        for kind, names in kinds.items():
            for column in self.select(names, kind):
                if not self.is_file and column.kind == column.declared:
                    column.kind = ""  # a DataFrame's dtype gave it, and the user may overrule that
                # The other kinds are all categorical, so they do not contradict each other.
                if column.kind not in ("", kind) and {column.kind, kind} & {"numeric", "count"}:
                    both = f"{self.flag(column.kind)} and {self.flag(kind)}"
                    raise MdtreeError(f"column {column.name!r} is given to both {both}")
                column.kind, column.levels = kind, ()

    def set_orders(self, orders: Orders) -> None:
        """Record the order that the user gave to the categories of some columns."""
        if not isinstance(orders, Mapping):
            orders = dict(text.partition("=")[::2] for text in listed(orders))
        for name, given in orders.items():
            self.set_kinds({"ordered": name})
            parts = given.split(",") if isinstance(given, str) else given
            levels = tuple(category_text(part).strip() for part in parts)
            if len(set(levels) - {""}) < max(len(levels), 2):
                example = f"{self.flag('ordered')} {name}=low,mid,high"
                raise MdtreeError(f"list two or more different levels, as in {example}")
            self.named(name, "ordered").levels = levels

    def note(self, column: Column, text: str) -> None:
        """Tell the user how one column was read."""
        self.notes.append(f"column {column.name!r}: {text}")

    def renamed(self, names: Iterable[str]) -> "Table":
        return replace(self, columns=[replace(c, name=n) for c, n in zip(self.columns, names)])

    def take(self, positions: Sequence[int]) -> "Table":
        return replace(self, columns=[column.take(positions) for column in self.columns])

    def flag(self, option: str) -> str:
        """Return an option's name as the user gives it: a flag for a file, or else an argument."""
        return flag_for(option) if self.is_file else option

    def option(self, kind: str, column: Column) -> str:
        """Return the flag, or the argument of `Dataset`, that gives a column this kind."""
        if self.is_file:
            return f"{self.flag(kind)} {column.name!r}"
        dtype = " (or give it the category dtype)" if kind == "categorical" else ""
        return f"{kind}=[{column.name!r}] to Dataset{dtype}"

    def options_for_words(self, column: Column) -> str:
        """Return the options that cure a column which cannot be read as numbers."""
        ignore = f" or {self.option('ignore', column)}" if self.is_file else ""
        return self.option("categorical", column) + ignore


def flag_for(option: str) -> str:
    return "--" + option.replace("_", "-")


def listed(names: Names) -> list[str]:
    """Return what the user gave for an option, as a list of texts."""
    if names is None:
        return []
    return [names] if isinstance(names, str) else list(map(str, names))


def quoted(cell: Any) -> str:
    """Return a cell as a message shows it."""
    cell = "?" if cell is None else cell
    text = str(cell) if len(str(cell)) <= 40 else str(cell)[:37] + "..."
    return repr(text) if isinstance(cell, str) else text


def first_few(items: Sequence[Any], show: Callable[[Any], str] = quoted) -> str:
    """Return the start of a list, for a message.

    >>> first_few([2, 5, 7, 8, 9]), first_few(["a", "b"])
    ('2, 5, 7 and 2 more', "'a', 'b'")
    """
    more = f" and {len(items) - 3:,} more" if len(items) > 3 else ""
    return ", ".join(map(show, items[:3])) + more


def rows_text(rows: Sequence[int]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {first_few(rows)}"

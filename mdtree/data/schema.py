"""The columns that a tree was grown on, and how to read other rows in their terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, isinf
from typing import Any

from mdtree.data.values import Label, Row, Value, all_finite_floats, category_text, fold, plain
from mdtree.errors import MdtreeError


class Lookup:
    """Finds a name in a list: as written if possible, or else with case and spacing set aside.

    >>> lookup = Lookup(["true", "02", "a", "A"])
    >>> [lookup.position(name) for name in (True, 2.0, "A", "maybe")]
    [0, 1, 3, None]
    """

    def __init__(self, names: Sequence[Any]) -> None:
        last_first = list(enumerate(names))[::-1]
        self.exact = {name: i for i, name in last_first}
        self.loose = {self.key(name): i for i, name in last_first}

    def position(self, name: Any) -> int | None:
        return self.exact[name] if name in self.exact else self.loose.get(self.key(name))

    @staticmethod
    def key(name: Any) -> str:
        try:
            return fold(float(fold(name)))
        except ValueError:
            return fold(name)


@dataclass(frozen=True)
class Attribute:
    """A column: numeric, or categorical with these values in this order."""

    name: str
    values: tuple[str, ...] | None = None

    @property
    def is_numeric(self) -> bool:
        return self.values is None

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.values or ())

    def read(self, cells: Sequence[Any]) -> Sequence[Value]:
        """A column of cells as floats or as known categories. Any other category is unknown.

        >>> Attribute("Windy", ("false", "true")).read([True, " FALSE", "gale", None])
        ['true', 'false', None, None]
        """
        if self.values is None:
            if all_finite_floats(cells):
                return cells
            return [self._number(plain(cell), row) for row, cell in enumerate(cells, 1)]
        if set(map(type, cells)) <= {str, type(None)} and {*cells} <= {None, *self.values}:
            return cells
        return [self._category(plain(cell), self.values) for cell in cells]

    def _category(self, cell: Any, values: Sequence[str]) -> str | None:
        position = None if cell is None else self.lookup.position(category_text(cell))
        return None if position is None else values[position]

    def _number(self, cell: Any, row: int) -> float | None:
        if cell is None or isinstance(cell, str) and fold(cell) in ("", "?", "na", "n/a"):
            return None
        try:
            number = float(cell)
        except (TypeError, ValueError, OverflowError):
            number = inf
        if isinf(number):
            raise MdtreeError(
                f"row {row}, column {self.name!r}: {cell!r} is not a finite number; "
                "correct it, or use None for an unknown value"
            )
        return None if number != number else number


@dataclass(frozen=True)
class Schema:
    """The attributes, the classes in order, and the name of the class column.

    The core refers to attributes and to classes by their positions here.
    """

    attributes: tuple[Attribute, ...]
    classes: tuple[Label, ...]
    target: str = "class"

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(attribute.name for attribute in self.attributes)

    @cached_property
    def numeric(self) -> list[int]:
        return [i for i, attribute in enumerate(self.attributes) if attribute.is_numeric]

    @cached_property
    def categorical(self) -> list[int]:
        return [i for i, attribute in enumerate(self.attributes) if not attribute.is_numeric]

    def class_positions(self, labels: Sequence[Any]) -> list[int | None]:
        """Where each label stands among the classes: None for a class that is not one of them."""
        lookup = Lookup(self.classes)
        return [lookup.position(label) for label in labels]

    def find_columns(self, names: Sequence[Any]) -> list[int]:
        """Where each attribute stands among another table's column names."""
        lookup = Lookup([str(name) for name in names])
        found = []
        for name in self.names:
            position = lookup.position(name)
            if position is None or (names[position] != name and names[position] in self.names):
                raise MdtreeError(f"the rows have no column {name!r}, which the tree was grown on")
            found.append(position)
        return found

    def read(self, rows: Sequence[Any], names: Sequence[Any] | None = None) -> list[Row]:
        """Rows in this schema's order and kinds: from mappings, or from sequences of cells.

        Sequences are matched by `names` if they are given, and otherwise by position.

        >>> schema = Schema((Attribute("x"), Attribute("y")), ("N", "P"))
        >>> schema.read([{"y": 2, "x": 1}]), schema.read([[2, None]], names=["y", "x"])
        ([(1.0, 2.0)], [(None, 2.0)])
        """
        if len(rows) == 0:
            return []
        if any(hasattr(kind, "keys") for kind in set(map(type, rows))):
            rows = [self._in_order(row) if hasattr(row, "keys") else row for row in rows]
        columns = columns_of(rows, len(self.names if names is None else names))
        if names is not None:
            columns = [columns[position] for position in self.find_columns(names)]
        return list(zip(*map(Attribute.read, self.attributes, columns)))

    def _in_order(self, row: Mapping[Any, Any]) -> list[Any]:
        if all(name in row for name in self.names):
            return [row[name] for name in self.names]
        keys = list(row.keys())
        return [row[keys[position]] for position in self.find_columns(keys)]


def columns_of(rows: Sequence[Any], width: int) -> list[list[Any]]:
    """The columns of a table, once it is clear that every row is `width` cells long."""
    for kind in set(map(type, rows)):
        if issubclass(kind, str | bytes) or not hasattr(kind, "__getitem__"):
            raise MdtreeError("expected a list of rows; for a single row, write [row]")
    if set(map(len, rows)) - {width}:
        number, row = next((n, row) for n, row in enumerate(rows, 1) if len(row) != width)
        raise MdtreeError(f"row {number} has {len(row)} values, but there are {width} attributes")
    return [[row[i] for row in rows] for i in range(width)]

"""Reading rows in the terms of the columns that a tree was grown on."""

from collections.abc import Mapping, Sequence
from math import inf, isinf
from typing import Any

from mdtree.data.schema import Attribute, Row, Schema, Value
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import all_finite_floats, category_text, fold, plain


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


def read_column(attribute: Attribute, cells: Sequence[Any]) -> Sequence[Value]:
    """A column of cells as floats or as known categories. Any other category is unknown.

    >>> read_column(Attribute("Windy", ("false", "true")), [True, " FALSE", "gale", None])
    ['true', 'false', None, None]
    """
    if attribute.values is None:
        if all_finite_floats(cells):
            return cells
        return [_number(attribute, plain(cell), row) for row, cell in enumerate(cells, 1)]
    if set(map(type, cells)) <= {str, type(None)} and {*cells} <= {None, *attribute.values}:
        return cells
    lookup = Lookup(attribute.values)
    return [_category(lookup, plain(cell), attribute.values) for cell in cells]


def _category(lookup: Lookup, cell: Any, values: Sequence[str]) -> str | None:
    position = None if cell is None else lookup.position(category_text(cell))
    return None if position is None else values[position]


def _number(attribute: Attribute, cell: Any, row: int) -> float | None:
    if cell is None or isinstance(cell, str) and fold(cell) in ("", "?", "na", "n/a"):
        return None
    try:
        number = float(cell)
    except (TypeError, ValueError, OverflowError):
        number = inf
    if isinf(number):
        raise MdtreeError(
            f"row {row}, column {attribute.name!r}: {cell!r} is not a finite number; "
            "correct it, or use None for an unknown value"
        )
    return None if number != number else number


def class_positions(schema: Schema, labels: Sequence[Any]) -> list[int | None]:
    """Where each label stands among the classes: None for a class that is not one of them."""
    lookup = Lookup(schema.classes)
    return [lookup.position(label) for label in labels]


def find_columns(schema: Schema, names: Sequence[Any]) -> list[int]:
    """Where each attribute stands among another table's column names."""
    lookup = Lookup([str(name) for name in names])
    found = []
    for name in schema.names:
        position = lookup.position(name)
        if position is None or (names[position] != name and names[position] in schema.names):
            raise MdtreeError(f"the rows have no column {name!r}, which the tree was grown on")
        found.append(position)
    return found


def read_table(
    schema: Schema, rows: Sequence[Any], names: Sequence[Any] | None = None
) -> list[Row]:
    """Rows in this schema's order and kinds: from mappings, or from sequences of cells.

    Sequences are matched by `names` if they are given, and otherwise by position.

    >>> schema = Schema((Attribute("x"), Attribute("y")), ("N", "P"))
    >>> read_table(schema, [{"y": 2, "x": 1}]), read_table(schema, [[2, None]], names=["y", "x"])
    ([(1.0, 2.0)], [(None, 2.0)])
    """
    if len(rows) == 0:
        return []
    if any(hasattr(kind, "keys") for kind in set(map(type, rows))):
        rows = [_in_order(schema, row) if hasattr(row, "keys") else row for row in rows]
    columns = columns_of(rows, len(schema.names if names is None else names))
    if names is not None:
        columns = [columns[position] for position in find_columns(schema, names)]
    return list(zip(*map(read_column, schema.attributes, columns)))


def _in_order(schema: Schema, row: Mapping[Any, Any]) -> list[Any]:
    if all(name in row for name in schema.names):
        return [row[name] for name in schema.names]
    keys = list(row.keys())
    return [row[keys[position]] for position in find_columns(schema, keys)]


def columns_of(rows: Sequence[Any], width: int) -> list[list[Any]]:
    """The columns of a table, once it is clear that every row is `width` cells long."""
    for kind in set(map(type, rows)):
        if issubclass(kind, str | bytes) or not hasattr(kind, "__getitem__"):
            raise MdtreeError("expected a list of rows; for a single row, write [row]")
    if set(map(len, rows)) - {width}:
        number, row = next((n, row) for n, row in enumerate(rows, 1) if len(row) != width)
        raise MdtreeError(f"row {number} has {len(row)} values, but there are {width} attributes")
    return [[row[i] for row in rows] for i in range(width)]

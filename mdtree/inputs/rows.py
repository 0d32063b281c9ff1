"""Reading a table's rows in the terms of the columns that a tree was grown on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from mdtree.data.schema import Attribute, Label, Row, Schema, Value
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import is_known, notation_of, read_category, read_number
from mdtree.inputs.decimal_mark import decimal_mark
from mdtree.inputs.spellings import Lookup
from mdtree.inputs.table import Column, Table, quoted, rows_text, some


def rows_in(schema: Schema, table: Table) -> list[Row]:
    """Return the table's rows with the schema's columns, which are found by name."""
    columns = table.columns
    if table.names != list(schema.names):
        columns = [column_for(name, table, schema) for name in schema.names]
    return list(zip(*(read_column(*pair, table) for pair in zip(schema.attributes, columns))))


def column_for(name: str, table: Table, schema: Schema) -> Column:
    """Return the column of this name, which must not belong to another attribute."""
    column = table.find(name)
    if column is None or (column.name != name and column.name in schema.names):
        raise MdtreeError(
            f"there is no column {name!r}, which the tree was grown on; "
            f"add it, or rename one of {some([*map(quoted, table.names)])}"
        )
    return column


def read_column(attribute: Attribute, column: Column, table: Table) -> Sequence[Value]:
    """Return the column's cells as values of the attribute."""
    if table.unknown and not notation_of(attribute).as_typed:
        column = column.without(table.unknown)
    if attribute.values is None:
        return read_numbers(attribute, column, table)
    if {*column.cells} <= {None, *attribute.values}:
        return column.cells
    read = partial(read_category, lookup=Lookup(attribute.values), notation=notation_of(attribute))
    found = read_each(column, read)
    unseen = dict.fromkeys(t for t in column.counts if found[t] is None and is_known(t))
    if unseen:
        rows = [row for row, cell in zip(column.rows, column.cells) if cell in unseen]
        table.notes.append(
            f"column {column.name!r}, {rows_text(rows)}: "
            f"{some([*map(quoted, unseen)])} never seen in training, so treated as unknown"
        )
    return list(map(found.get, column.cells))


def read_numbers(attribute: Attribute, column: Column, table: Table) -> Sequence[float | None]:
    """Return the column's cells as numbers. Those that need no checking take a quicker way."""
    notation = notation_of(attribute)
    is_plain = notation.unit not in ("%", "date", "duration") and not notation.unknown
    if is_plain and column.is_ready:
        return [None if cell is None else float(cell) for cell in column.cells]
    mark = "." if column.declared else decimal_mark(column, table, notation)

    def read(cell: Any) -> float | None:
        return read_number(column.dates.get(cell, cell), notation, mark)

    found = read_each(column, read, column.easy[mark] if is_plain else {})
    return list(map(found.get, column.cells))


def read_each(column: Column, read: Callable[[Any], Any], known: Any = ()) -> dict[Any, Any]:
    """Return the value of each different cell. An error gives the row of the first bad one."""
    found = dict(known)
    for cell in column.different:
        if cell not in found:
            try:
                found[cell] = read(cell)
            except MdtreeError as problem:
                raise column.error(cell, str(problem)) from None
    return found


def class_positions(schema: Schema, labels: Sequence[Label]) -> list[int | None]:
    """Return each label's position among the classes, or None if it is not one of them."""
    lookup = Lookup(schema.classes)
    found = {label: lookup.find(label) for label in set(labels)}
    positions = {label: schema.classes.index(c[0]) for label, c in found.items() if len(c) == 1}
    return list(map(positions.get, labels))

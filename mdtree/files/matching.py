"""Reading further rows in the terms of a tree or a training set: nothing is inferred afresh."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mdtree.data.schema import Attribute, Label, Row, Schema
from mdtree.errors import MdtreeError
from mdtree.files.kinds import without_na
from mdtree.files.numeric import read_numbers
from mdtree.files.table import Column, Table, quoted, rows_text, some, spelling_key
from mdtree.files.training import labelled_positions
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.rows import Lookup


class NewRows(NamedTuple):
    """A file's rows in order, each with its class if the file gives one."""

    rows: list[Row]
    labels: list[Label | None]
    notes: list[str]


def new_rows(table: Table, schema: Schema) -> NewRows:
    """Every row of the table, whether or not it has a class."""
    columns = [column_for(name, table, schema) for name in schema.names]
    cells = [read_as(*pair, table) for pair in zip(schema.attributes, columns)]
    rows = list(zip(*cells))
    classes = table.find(schema.target)
    if classes is None or any(classes is column for column in columns):
        return NewRows(rows, [None] * len(rows), table.notes)
    found, strangers = match(classes, schema.classes, table)
    if strangers:
        table.notes.append(f"classes that were not in training: {some([*map(quoted, strangers)])}")
    labels = list(map((found | dict(zip(strangers, strangers))).get, classes.cells))
    return NewRows(rows, labels, table.notes)


def labelled_rows(table: Table, schema: Schema) -> Dataset:
    """The rows that have a class, to test or prune with. A new class is listed after the others."""
    rows, labels, notes = new_rows(table, schema)
    classes = column_for(schema.target, table, schema)
    texts = [None if label is None else str(label) for label in labels]
    positions = labelled_positions(replace(classes, cells=texts), table)
    known = [label for label in labels if label is not None]
    schema = replace(schema, classes=tuple(dict.fromkeys([*schema.classes, *known])))
    return Dataset.from_schema(schema, [rows[i] for i in positions], known, notes)


def column_for(name: str, table: Table, schema: Schema) -> Column:
    column = table.find(name)
    if column is None or column.name != name and column.name in schema.names:
        raise MdtreeError(
            f"there is no column {name!r}, which the tree was grown on; "
            f"add it, or rename one of {some([*map(quoted, table.names)])}"
        )
    return column


def read_as(attribute: Attribute, column: Column, table: Table) -> list[Any]:
    if attribute.values is None:
        return read_numbers(column, table)
    found, strangers = match(column, attribute.values, table)
    if strangers:
        unseen = set(strangers)
        rows = [row for row, cell in zip(column.rows, column.cells) if cell in unseen]
        table.notes.append(
            f"column {column.name!r}, {rows_text(rows)}: "
            f"{some([*map(quoted, strangers)])} never seen in training, so treated as unknown"
        )
    return list(map(found.get, column.cells))


def match(column: Column, values: Sequence[Any], table: Table) -> tuple[dict[Any, Any], list[str]]:
    """The value that each of the column's cells stands for, and the cells that stand for none."""
    exact, loose = Lookup(values), Lookup([spelling_key(str(value)) for value in values])
    found = {}
    for cell in column.counts:
        for position in (loose.position(spelling_key(cell)), exact.position(cell)):
            if position is not None:
                found[cell] = values[position]
    return found, [cell for cell in without_na(column, table).counts if cell not in found]


def names_could_be_a_row(table: Table, schema: Schema) -> bool:
    """If the attribute `a` has the value `a`, a file that starts with `a` may have no header."""
    are_values = all(each.name in (each.values or ()) for each in schema.attributes)
    return are_values and set(schema.names) <= set(table.names) and schema.target not in table.names


def named_by_position(table: Table, schema: Schema) -> Table:
    """Give a table with no header the names that the tree knows its columns by.

    If the tree was grown on such a table too, x1, x2, ... already match. Otherwise the columns are
    the attributes in order, with the class last, first or absent.
    """
    if set(schema.names) <= set(table.names) and schema.target.removeprefix("x").isdigit():
        return table
    names = list(schema.names)
    if len(table.columns) == len(names) + 1:
        names.insert(class_place(table, schema), schema.target)
    if len(table.columns) != len(names):
        raise MdtreeError(
            f"there are {len(table.columns)} columns, but the tree has {len(names)} attributes; "
            "add a row of names, so that they can be matched"
        )
    return replace(table, columns=[replace(c, name=n) for c, n in zip(table.columns, names)])


def class_place(table: Table, schema: Schema) -> int:
    """The last column or else the first: whichever holds only the tree's classes and unknowns."""
    for place in (len(table.columns) - 1, 0):
        if not match(table.columns[place], schema.classes, table)[1]:
            return place
    raise MdtreeError(
        "there is one column more than the tree has attributes, and neither the first nor the last "
        "holds its classes; add a row of names, so that they can be matched"
    )

"""Reading a file of rows to classify, to test a tree with, or to prune against."""

from dataclasses import replace

from mdtree.data.schema import Label, Schema
from mdtree.errors import MdtreeError
from mdtree.files.training import labelled_positions
from mdtree.inputs.cells import TargetName
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.kinds import counted_positions, numeric_attribute
from mdtree.inputs.numerals import is_known
from mdtree.inputs.rows import class_positions, column_for, read_column, rows_in
from mdtree.inputs.table import Column, Table, first_few


def labels_in(schema: Schema, table: Table) -> list[Label | None]:
    """Return each row's class, or None where the file gives none."""
    column = table.find(schema.target)
    # A column called "Class" may be an attribute, though the tree's class is called "class".
    if column is None or any(column is column_for(name, table, schema) for name in schema.names):
        return [None] * len(table.columns[0].cells)
    if isinstance(schema.target, TargetName):
        return list(read_column(schema.target.attribute, column, table))
    if not schema.classes:  # a regression tree that does not say how its target was written
        return list(numeric_attribute(column.without(table.unknown), table)[1])
    found, unseen = match_classes(column.without(table.unknown), schema)
    if unseen:
        table.notes.append(f"classes never seen in training: {first_few(unseen)}")
    return list(map((found | dict(zip(unseen, unseen))).get, column.cells))


def labelled_rows(schema: Schema, table: Table, count: str | None = None) -> Dataset:
    """Return the rows that have a class. A new class is listed after the schema's own.

    If the table has the column that `count` names, that says how many times each row occurs.
    """
    rows, labels = rows_in(schema, table), labels_in(schema, table)
    column = replace(column_for(schema.target, table, schema), cells=labels)
    positions = labelled_positions(column, table)
    known = [label for label in labels if label is not None]
    if schema.classes:
        schema = replace(schema, classes=tuple(dict.fromkeys([*schema.classes, *known])))
    data = Dataset.from_schema(schema, [rows[i] for i in positions], known)
    counts = table.find(count) if count else None
    return data.take(counted_positions(counts.take(positions), table)) if counts else data


def match_classes(column: Column, schema: Schema) -> tuple[dict[str, Label], list[str]]:
    """Return the class that each piece of text stands for, and the pieces that stand for none."""
    pairs = zip(column.counts, class_positions(schema, list(column.counts)))
    found = {text: schema.classes[position] for text, position in pairs if position is not None}
    return found, [text for text in column.counts if text not in found and is_known(text)]


def with_names_of(schema: Schema, table: Table, header: bool | None) -> Table:
    """Return the table with the names that the tree knows its columns by.

    Without a header, the columns are the attributes in order, with the class last, first or absent.
    If the tree was grown on such a file too, the names x1, x2, ... already match.
    """
    has_names = set(schema.names) <= set(table.names)
    # If the attribute "smoker" has a value "smoker", a row of data can look like the names.
    are_values = all(each.name in (each.values or ()) for each in schema.attributes)
    if header is None and has_names and are_values and schema.target not in table.names:
        table.notes.append("took the first row for the names; if it is data, pass --no-header")
    if header is not False or (has_names and schema.target.removeprefix("x").isdigit()):
        return table
    names, columns = list(schema.names), table.columns
    for end in (len(names), 0):
        if len(columns) == len(names) + 1 and not match_classes(columns[end], schema)[1]:
            names.insert(end, schema.target)
    if len(columns) != len(names):
        raise MdtreeError(
            f"there are {len(columns)} columns for {len(names)} attributes, and perhaps the "
            "tree's classes first or last; add a row of names, so that they can be matched"
        )
    return table.renamed(names)

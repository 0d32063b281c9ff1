"""The table that the learner edits, which travels to and from the page as JSON.

A table has a `name`, its `columns`, its `target`, its `classes` and its `rows`. A row has `cells`,
a `label` that is a position in `classes`, and `held`, which is true if the row is held out. The
table's `styles` number each class's colour and marker, so that they stay when a class is added.
"""

from collections.abc import Sequence
from typing import Any

from mdtree.data.folds import hold_out
from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.inputs.cells import Notation, attribute_with, notation_of, read_number
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.inputs.numerals import is_ambiguous
from mdtree.model import fit
from mdtree.show.palette import class_ranks
from mdtree.tree.nodes import decisions

Json = dict[str, Any]

LIMITS = {"rows": 2000, "columns": 30, "classes": 20}


def table_of(data: Dataset, name: str) -> Json:
    """Return a dataset as a table for the page.

    The order of the classes breaks ties, and the order of the categories is that of the branches.
    Usually both follow the rows. If the file declared another order, as ARFF can, we keep it.
    """
    schema = require_dataset(data).schema
    columns = list(map(column_of, schema.attributes))
    table = {"name": name, "columns": columns, "target": schema.target, "declared": False}
    table |= {"classes": list(map(str, schema.classes)), "styles": class_ranks(schema)}
    pairs = zip(data.rows, map(schema.classes.index, data.labels))
    table["rows"] = [{"cells": list(row), "label": label, "held": False} for row, label in pairs]
    require_small(table)
    table["plane"] = first_plane(data)
    if not is_same(dataset_of(table, table["rows"]), data):
        table["declared"] = True
        for column, attribute in zip(columns, schema.attributes):
            column["order"] = list(attribute.values or ())
    return table


def column_of(attribute: Attribute) -> Json:
    """Return an attribute as a column of a table. `attribute_of` turns it back."""
    column = {"name": attribute.name, "numeric": attribute.is_numeric, "order": []}
    notation = notation_of(attribute)
    if notation.scale:
        column |= {"levels": notation.levels} if notation.levels else {"unit": notation.unit}
    if notation.style == "h:mm":
        column["style"] = notation.style
    return column


def first_plane(data: Dataset) -> list[str]:
    """Return the names of the numeric attributes to plot at first: the two that ID3 tests first."""
    tested = [node.split.attributes[0] for node in decisions(fit(data, max_depth=2).root)]
    numeric = [a for a in dict.fromkeys(tested + data.schema.numeric) if a in data.schema.numeric]
    return [data.schema.names[attribute] for attribute in sorted(numeric[:2])]


def dataset_of(table: Json, rows: Any, names: Sequence[str] = ()) -> Dataset:
    """Return some of a table's rows as a dataset. If `names` are given, keep only those columns."""
    attributes, columns = [], []
    for i, column in enumerate(table["columns"]):
        if not names or column["name"] in names:
            cells = [row["cells"][i] for row in rows]
            attributes.append(attribute_of(column, cells))
            columns.append([float(c) if isinstance(c, int) else c for c in cells])
    labels = [table["classes"][row["label"]] for row in rows]
    classes = table["classes"] if table["declared"] else dict.fromkeys(labels)
    schema = Schema(tuple(attributes), tuple(classes), table["target"])
    return Dataset.from_schema(schema, list(zip(*columns)), labels)


def attribute_of(column: Json, cells: Sequence[Any] = ()) -> Attribute:
    """Return a column as an attribute. If it is categorical, its values come from its cells."""
    known = [value for value in [*column["order"], *cells] if value is not None]
    values = None if column["numeric"] else tuple(dict.fromkeys(known))
    levels, style = tuple(column.get("levels", ())), str(column.get("style", ""))
    notation = Notation(column.get("unit", ""), levels=levels, style=style)
    return attribute_with(column["name"], values, notation)


def is_same(first: Dataset, second: Dataset) -> bool:
    """Return whether two datasets have the same rows, and list their names in the same order."""
    one, other = ([(a.name, a.values) for a in data.schema.attributes] for data in (first, second))
    return (one, first.schema.classes, first.rows) == (other, second.schema.classes, second.rows)


def require_small(table: Json) -> None:
    """Refuse a table that is too large to edit on a page."""
    for part, most in LIMITS.items():
        if len(table[part]) > most:
            sizes = f"{len(table[part]):,} {part}, and the playground takes up to {most:,}"
            raise MdtreeError(f"this table has {sizes}; use fewer, or run mdtree fit")


def rows_to_hold_out(labels: list[int]) -> Json:
    """Return the positions of a quarter of the rows, with the classes in proportion."""
    return {"held": hold_out(labels, test_share=0.25, seed=0)[1]}


def cell_texts(cells: list[tuple[Json, float]]) -> Json:
    """Return some dates, durations or ordered categories as text. Each comes with its column."""
    return {"texts": [attribute_of(column).text(cell) for column, cell in cells]}


def typed_cell(text: str, column: Json) -> Json:
    """Return the number that the learner has typed in a column, with either decimal mark."""
    if levels := column.get("levels"):
        require_name("category", text, levels)
        return {"cell": levels.index(text)}
    mark = "," if text.rfind(",") > text.rfind(".") else "."
    try:
        if mark == "," and is_ambiguous(text):
            raise MdtreeError("could be two different numbers; write it without the comma")
        return {"cell": read_number(text, notation_of(attribute_of(column)), mark)}
    except MdtreeError as error:
        raise MdtreeError(f"{text!r} {error}") from error

"""From a table of text to a training set."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError, suggestion
from mdtree.files.advice import class_advice, id_advice
from mdtree.files.kinds import is_numeric, read_categories, without_na
from mdtree.files.numeric import read_numbers
from mdtree.files.table import Column, Table, rows_text
from mdtree.inputs.dataset import Dataset

Names = str | Iterable[str]


def training_set(table: Table, target: str | None, ignore: Names, categorical: Names) -> Dataset:
    """The rows that have a class, with each column's kind told from its cells."""
    refuse_duplicates(table.names)
    ignored = select(table, ignore, "--ignore")
    forced = select(table, categorical, "--categorical")
    class_name = choose_class(table, target, ignored)
    *columns, class_column = labelled_columns(table, class_name, ignored)
    attributes, cells = zip(*(read_column(each, table, each.name in forced) for each in columns))
    classes, labels = read_categories(class_column, table)
    schema = Schema(attributes, classes, class_name)
    suspects = zip(attributes, cells) if len(attributes) > 1 else []  # the only one has to stay
    advice = [note for suspect in suspects for note in id_advice(*suspect)]
    advice += class_advice(schema, len(labels), is_chosen=target is not None)
    known = [label for label in labels if label is not None]
    return Dataset.from_schema(schema, list(zip(*cells)), [*known], table.notes + advice)


def refuse_duplicates(names: list[str]) -> None:
    name, uses = Counter(names).most_common(1)[0]
    if uses > 1:
        places = " and ".join(str(i) for i, other in enumerate(names, 1) if other == name)
        raise MdtreeError(f"columns {places} are each named {name!r}; rename all but one")


def select(table: Table, names: Names | None, option: str) -> list[str]:
    """The columns that an option names. Commas may part several names."""
    selected = []
    for text in map(str, [names] if isinstance(names, str) else names or ()):
        parts = [text] if table.find(text) else text.split(",")
        selected += [column_name(table, part, option) for part in parts]
    return selected


def column_name(table: Table, name: str, option: str) -> str:
    column = table.find(name)
    if column is None:
        raise MdtreeError(
            f"there is no column {name!r} for {option}; {suggestion(name, table.names)}"
        )
    return column.name


def choose_class(table: Table, target: str | None, ignored: list[str]) -> str:
    """The column that the user named, or else the last that is not ignored."""
    kept = [name for name in table.names if name not in ignored]
    if len(kept) < 2:
        cure = "ignore fewer" if ignored else "put commas, semicolons or tabs between them"
        raise MdtreeError(f"a tree needs two columns or more, an attribute and a class; {cure}")
    name = kept[-1] if target is None else column_name(table, str(target), "--target")
    if name in ignored:
        raise MdtreeError(f"column {name!r} is the class, so take it out of --ignore")
    return name


def labelled_columns(table: Table, class_name: str, ignored: list[str]) -> list[Column]:
    """The attributes and then the class, without the rows whose class is unknown."""
    kept = [without_na(each, table) for each in table.columns if each.name not in ignored]
    columns = sorted(kept, key=lambda column: column.name == class_name)
    if None not in columns[-1].cells:
        return columns
    positions = labelled_positions(columns[-1], table)
    return [column.take(positions) for column in columns]


def labelled_positions(classes: Column, table: Table) -> list[int]:
    """Which rows have a class. The others are counted in a note."""
    if not classes.counts:
        raise MdtreeError(
            f"the class column, {classes.name!r}, is empty; fill it, or name another with --target"
        )
    if blank := [row for row, cell in zip(classes.rows, classes.cells) if cell is None]:
        count = "1 row" if len(blank) == 1 else f"{len(blank):,} rows"
        table.notes.append(
            f"left out {count} with no class in {classes.name!r}: {rows_text(blank)}"
        )
    return [i for i, cell in enumerate(classes.cells) if cell is not None]


def read_column(column: Column, table: Table, categorical: bool) -> tuple[Attribute, list[Any]]:
    if not categorical and is_numeric(column, table):
        return Attribute(column.name), read_numbers(column, table)
    values, cells = read_categories(column, table)
    return Attribute(column.name, values), cells

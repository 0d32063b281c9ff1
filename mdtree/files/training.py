"""Choosing a file's class column, attributes and rows, to make a training set."""

from collections.abc import Mapping
from dataclasses import replace

from mdtree.errors import MdtreeError
from mdtree.files.header import CLASS_NAMES
from mdtree.files.totals import refuse_totals
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.kinds import unknown_words
from mdtree.inputs.spellings import fold
from mdtree.inputs.table import ENOUGH_ROWS, Column, Names, Table, rows_text

TWO_COLUMNS = "put commas, semicolons or tabs between them, or put them on a workbook's first sheet"


def training_set(
    table: Table,
    target: str | None,
    ignore: Names,
    kinds: Mapping[str, Names],
    regression: bool = False,
) -> Dataset:
    """Return the rows that have a class. `kinds` names the columns that the user gave each kind."""
    table.set_kinds(kinds)
    table = replace(table, columns=[column.without(table.unknown) for column in table.columns])
    ignored = [column.name for column in table.select(ignore, "ignore")]
    classes = choose_class(table, target, ignored)
    classes = classes.without(unknown_words(classes, table))
    positions = labelled_positions(classes, table)
    if len(positions) < len(classes.cells):
        table, classes = table.take(positions), classes.take(positions)
    refuse_totals(table, classes)
    columns = [column for column in table.columns if column.name not in [*ignored, classes.name]]
    data = Dataset.from_columns(table, columns, classes, regression)
    if target is None and not classes.kind and not regression:
        refuse_unlikely_class(data)
    return data


def choose_class(table: Table, target: str | None, ignored: list[str]) -> Column:
    """Return the column that the user named, or else the last that is not ignored."""
    kept = [column for column in table.columns if column.name not in ignored]
    if len(kept) < 2:
        cure = "ignore fewer" if ignored else TWO_COLUMNS
        raise MdtreeError(f"a tree needs two columns or more, an attribute and a class; {cure}")
    column = kept[-1] if target is None else table.named(str(target), "target")
    if column.name in ignored:
        raise MdtreeError(f"column {column.name!r} is the class, so take it out of --ignore")
    named_so = [other.name for other in kept if fold(other.name) in CLASS_NAMES]
    if target is None and named_so and column.name not in named_so:
        raise MdtreeError(
            f"the class could be {named_so[0]!r} or the last column; "
            f"pass --target {named_so[0]!r} or --target {column.name!r}"
        )
    return column


def refuse_unlikely_class(data: Dataset) -> None:
    """Refuse to take the last column for the class if it looks like remarks or names."""
    name, count = data.schema.target, len(set(data.labels))
    is_likely = fold(name) in CLASS_NAMES or 1 < count <= 0.8 * len(data)
    if len(data) >= ENOUGH_ROWS and not is_likely:
        values = "only one value" if count == 1 else f"{count:,} different values"
        raise MdtreeError(
            f"the last column, {name!r}, has {values} in {len(data):,} rows, so it may not be the "
            "class; name the class with --target"
        )


def labelled_positions(classes: Column, table: Table) -> list[int]:
    """Return the positions of the rows that have a class. A note counts the others."""
    if not classes.types:
        raise MdtreeError(f"the class, {classes.name!r}, is empty; name another with --target")
    if blank := [row for row, cell in zip(classes.rows, classes.cells) if cell is None]:
        rows = "1 row" if len(blank) == 1 else f"{len(blank):,} rows"
        table.notes.append(f"left out {rows} with no class in {classes.name!r}: {rows_text(blank)}")
    return [i for i, cell in enumerate(classes.cells) if cell is not None]

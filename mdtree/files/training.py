"""Choosing a file's class column, attributes and rows, to make a training set."""

from dataclasses import replace

from mdtree.errors import MdtreeError
from mdtree.files.header import CLASS_NAMES
from mdtree.files.options import ReadingOptions
from mdtree.files.totals import refuse_totals
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.kinds import check_for_counts, unknown_words
from mdtree.inputs.spellings import fold
from mdtree.inputs.table import ENOUGH_ROWS, Column, Table, rows_text


def training_set(table: Table, options: ReadingOptions) -> Dataset:
    """Return the rows that have a class, with each column read as the options say."""
    kinds = ["numeric", "categorical", "as_typed", "count"]
    table.set_kinds({kind: getattr(options, kind) for kind in kinds})
    table.set_orders(options.ordered)
    table = replace(table, columns=[column.without(table.unknown) for column in table.columns])
    ignored = [column.name for column in table.select(options.ignore, "ignore")]
    classes = choose_class(table, options.target, ignored)
    classes = classes.without(unknown_words(classes, table))
    positions = labelled_positions(classes, table)
    if len(positions) < len(classes.cells):
        table, classes = table.take(positions), classes.take(positions)
    refuse_totals(table, classes)
    columns = [column for column in table.columns if column.name not in [*ignored, classes.name]]
    # If nobody has named the class, the last column may be counts, names or remarks instead.
    is_guess = options.target is None and not classes.kind and not options.regression
    check_for_counts([*columns, classes] if is_guess else columns, table)
    data = Dataset.from_columns(table, columns, classes, bool(options.regression))
    if is_guess:
        refuse_unlikely_class(data)
    return data


def choose_class(table: Table, target: str | None, ignored: list[str]) -> Column:
    """Return the column that the user named, or else the last that is not ignored."""
    kept = [
        column for column in table.columns if column.name not in ignored and column.kind != "count"
    ]
    if len(kept) < 2:
        cure = "ignore fewer" if ignored else "put commas, semicolons or tabs between them"
        raise MdtreeError(f"a tree needs two columns or more, an attribute and a class; {cure}")
    column = kept[-1] if target is None else table.named(str(target), "target")
    if column not in kept or column.levels:
        flag = table.flag("ignore" if column.name in ignored else column.kind)
        raise MdtreeError(f"column {column.name!r} is the class, so take it out of {flag}")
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
        table.notes.append(f"left out {rows} with no value in {classes.name!r}: {rows_text(blank)}")
    return [i for i, cell in enumerate(classes.cells) if cell is not None]

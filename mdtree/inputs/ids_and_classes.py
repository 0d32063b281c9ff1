"""Reading a training set's columns, less any that hold ids, and reading its classes."""

import re
from collections.abc import Sequence
from typing import Any

from mdtree.data.schema import Attribute, Label
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import notation_of
from mdtree.inputs.kinds import has_units, learn_column, with_usual_spellings
from mdtree.inputs.numerals import is_numeral, number_with
from mdtree.inputs.table import ENOUGH_ROWS, Column, Table

Classes = tuple[Label, ...]

ID_NAME = r"(?i:(^|[\W_])id$|^id[\W_]|^rid$|^Unnamed: 0$)|[a-z](Id|ID)$"  # RID is "record id"


def learn_columns(table: Table, columns: list[Column]) -> list[tuple[Attribute, Sequence[Any]]]:
    """Return each attribute with its values, less the columns of ids if there are any others."""
    learned = {column: learn_column(column, table) for column in columns}
    may_have_ids = table.has_names and not table.count_column  # with counts, every value repeats
    ids = [column for column in columns if may_have_ids and holds_ids(column, *learned[column])]
    for column in ids if len(ids) < len(columns) else ():
        del learned[column]
        # How the column was read no longer matters, so we take back any note about that.
        table.notes[:] = [n for n in table.notes if not n.startswith(f"column {column.name!r}")]
        table.notes.append(
            f"left out column {column.name!r}, whose ids only tell the rows apart; "
            f"to keep it, pass {table.option('categorical', column)}"
        )
    if table.is_file and len(columns) > 1 and columns[0] in learned:
        check_first(columns[0], *learned[columns[0]], table)
    return list(learned.values())


def holds_ids(column: Column, attribute: Attribute, values: Sequence[Any]) -> bool:
    """Return whether a column only tells the rows apart, and so says nothing about new rows.

    Section 2.4.1 shows why ID3 would prefer such a column to every other. Numbers can all differ
    and still be a measurement, so they are ids only if the column's name says so.
    """
    if column.kind or (attribute.is_numeric and not are_plain_and_whole(attribute, values)):
        return False
    known = len(values) - values.count(None)
    if len(set(values) - {None}) < 0.85 * max(known, 3):
        return False
    is_long = known >= ENOUGH_ROWS and not column.declared
    are_names = not attribute.is_numeric and (is_long or column.name.casefold() == "name")
    return are_names or bool(re.search(ID_NAME, column.name))


def check_first(column: Column, attribute: Attribute, values: Sequence[Any], table: Table) -> None:
    """Refuse a file's first column if it numbers the rows. If it might hold ids, add a note."""
    if column.kind or len(set(values)) < max(len(values), 5):
        return
    is_whole, ignore = are_plain_and_whole(attribute, values), table.option("ignore", column)
    counts_rows = is_whole and 0 <= min(values) <= max(values) <= 1.1 * len(values)  # allows gaps
    if counts_rows and len(values) >= ENOUGH_ROWS and not column.declared:
        cure = f"pass {ignore}, or {table.option('numeric', column)} to keep it"
        raise MdtreeError(f"column {column.name!r} counts up like row numbers; {cure}")
    if counts_rows or (is_whole and min(values) >= 1000) or not attribute.is_numeric:
        table.notes.append(f"column {column.name!r} has no value twice; for ids, pass {ignore}")


def are_plain_and_whole(attribute: Attribute, values: Sequence[Any]) -> bool:
    """Return whether a column has a whole number in every row, with no unit such as $ or %."""
    return attribute.is_numeric and not notation_of(attribute).unit and are_whole(values)


def are_whole(values: Sequence[Any]) -> bool:
    return all(value is not None and value.is_integer() for value in values)


def learn_classes(column: Column, table: Table) -> tuple[Classes, Sequence[Any]]:
    """Return the classes, and the class of each row."""
    labels = with_usual_spellings(column, table)
    classes = column.values or tuple(dict.fromkeys(labels))
    refuse_measurement(classes, column, table)
    return classes, labels


def refuse_measurement(classes: Classes, column: Column, table: Table) -> None:
    """Refuse a class column that holds a measurement, unless the user says that it does not."""
    if column.kind or column.declared == "categorical":
        return
    if has_units(column) or are_measurements(list(map(str, classes)), len(column.cells)):
        regression = "--regression" if table.is_file else "regression=True to Dataset"
        other = "; or name another class with --target" if table.is_file else ""
        raise MdtreeError(
            f"the class column, {column.name!r}, is a measurement with {len(classes):,} "
            f"different values; pass {regression} to predict a number, "
            f"or pass {table.option('categorical', column)} if each value is a class{other}"
        )


def are_number_classes(classes: Classes, column: Column) -> bool:
    """Return whether there are over two classes, all numbers, that nobody said were classes."""
    is_declared = column.kind or column.declared == "categorical"
    return not is_declared and len(classes) > 2 and all(is_numeral(str(c)) for c in classes)


def are_measurements(classes: list[str], row_count: int) -> bool:
    """Return whether the classes are many different numbers, other than grades or codes.

    Many is over 10 with decimals, over 30 without, or more than half as many as the rows. Grades
    are whole numbers up to 10. Codes count up from 0, 1 or 2, with few gaps.
    """
    if len(classes) < 4 or not all(map(is_numeral, classes)):
        return False
    numbers = [number_with(text, ".") or number_with(text, ",") or 0.0 for text in classes]
    if not are_whole(numbers):
        return len(numbers) > min(10, row_count / 2)
    most_span = len(numbers) * (1 if len(numbers) > row_count / 2 else 1.5)  # few rows: no gaps
    are_codes = 0 <= min(numbers) <= 2 and max(numbers) - min(numbers) < most_span
    return not are_codes and max(map(abs, numbers)) > 10 and len(numbers) > min(30, row_count / 2)

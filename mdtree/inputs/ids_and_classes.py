"""Leaving out a column of ids, and refusing a class that is a measurement."""

import re
from collections.abc import Sequence
from typing import Any

from mdtree.data.schema import Attribute, Label
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import notation_of
from mdtree.inputs.kinds import has_units, learn_column
from mdtree.inputs.numerals import is_numeral, number_with
from mdtree.inputs.table import ENOUGH_ROWS, Column, Table

PERSON = "student|patient|passenger|cust(omer)?|emp(loyee)?"
ID_NAME = (  # PassengerId, student_id, Student, userid, Roll No.
    rf"[a-z](Id|ID)$|(?i:(^|[\W_])id$|^id[\W_]|^({PERSON})$"
    rf"|^({PERSON}|user|member|roll|serial|account|phone|order|ticket)[\W_]*(id|no|nr|number)\.?$)"
)
ROW_NAME = (  # these name an id only if the cells agree: a day or an index can be a measurement
    r"(?i)(^|[\W_])(no|nr|num|number|index|name|e-?mail|#)\.?$|^(unnamed.*|.id|s\.?no|row|day|date"
    r"|example|instance|sample|case|record|obs|observation|item|object|person)$"
)
MEASURE_NAME = r"(?i)^[a-z]\d?$|hour|days|week|month|year|^age|time|dose|level|size|score|exper"


def learn_columns(table: Table, columns: list[Column]) -> list[tuple[Attribute, Sequence[Any]]]:
    """Return each attribute with its values, less the columns of ids if there are any others."""
    kept, ids, id_notes = [], [], []
    for column in columns:
        notes_before = len(table.notes)
        learned = learn_column(column, table)
        if table.has_names and len(columns) > 1 and holds_ids(*learned, column, table):
            del table.notes[notes_before:]
            ids.append(learned)
            id_notes.append(
                f"left out column {column.name!r}, whose ids only tell the rows apart; "
                f"to keep it, pass {table.option('categorical', column)}"
            )
        else:
            kept.append(learned)
    table.notes += id_notes if kept else []
    return kept or ids


def holds_ids(attribute: Attribute, values: Sequence[Any], column: Column, table: Table) -> bool:
    """Return whether a column only tells the rows apart, and so says nothing about new rows.

    Section 2.4.1 shows why ID3 would prefer such a column to every other.
    """
    is_quantity = notation_of(attribute).unit or (attribute.is_numeric and not are_whole(values))
    if column.kind or is_quantity:
        return False
    known = len(values) - values.count(None)
    share = len(set(values) - {None}) / max(known, 3)
    if share < 0.85:
        return False
    is_id, is_row = (bool(re.search(name, column.name)) for name in (ID_NAME, ROW_NAME))
    if is_id or (is_row and "name" in column.name.lower()):
        return True
    if not attribute.is_numeric:
        is_long = known >= ENOUGH_ROWS and not column.declared
        return share >= 0.9 and (is_row or is_long or are_numbered(values))
    if is_row:
        return are_row_numbers(sorted(values))
    is_first = table.is_file and column.name == table.columns[0].name and not column.declared
    is_measure = re.search(MEASURE_NAME, column.name) and known <= 30
    is_count = known >= ENOUGH_ROWS and values[0] in (0, 1) and are_row_numbers(values)
    if is_first and is_count and not is_measure:
        cure = f"{table.option('ignore', column)}, or {table.option('numeric', column)} to keep it"
        raise MdtreeError(f"column {column.name!r} counts up like row numbers; pass {cure}")
    return False


def are_numbered(values: Sequence[Any]) -> bool:
    """Return whether five or more values go T1, T2, T3, ..."""
    prefix = str(values[0]).removesuffix("1")
    return len(values) > 4 and all(value == f"{prefix}{n}" for n, value in enumerate(values, 1))


def are_whole(values: Sequence[Any]) -> bool:
    return all(value is not None and value.is_integer() for value in values)


def are_row_numbers(values: Sequence[Any]) -> bool:
    """Return whether whole numbers count up in ones, perhaps with a few rows deleted.

    >>> are_row_numbers([1, 2, 3]), are_row_numbers([1, 2, 9]), are_row_numbers([1, 1, 2])
    (True, False, False)
    """
    steps = [after - before for before, after in zip(values, values[1:])]
    return min(steps) > 0 and steps.count(1) >= 0.9 * len(steps)


def refuse_measurement(classes: Sequence[Label], column: Column, table: Table) -> None:
    """Refuse a class column that holds a measurement, unless the user says that it does not."""
    if column.kind or column.declared == "categorical":
        return
    if has_units(column) or are_measurements(list(map(str, classes)), len(column.cells)):
        regression = "--regression" if table.is_file else "regression=True"
        other = "; or name another class with --target" if table.is_file else ""
        raise MdtreeError(
            f"the class column, {column.name!r}, is a measurement with {len(classes):,} "
            f"different values; pass {regression} to predict a number, "
            f"or {table.option('categorical', column)} if each value is a class{other}"
        )


def are_number_classes(classes: Sequence[Label], column: Column) -> bool:
    """Return whether there are over two classes, all numbers, that nobody said were classes."""
    is_declared = column.kind or column.declared == "categorical"
    return not is_declared and len(classes) > 2 and all(is_numeral(str(c)) for c in classes)


def are_measurements(classes: list[str], row_count: int) -> bool:
    """Return whether the classes are many different numbers, other than grades or codes."""
    if len(classes) < 4 or not all(map(is_numeral, classes)):
        return False
    numbers = [number_with(text, ".") or number_with(text, ",") or 0.0 for text in classes]
    if not are_whole(numbers):
        return len(numbers) > min(10, row_count / 2)
    most_span = len(numbers) * (1 if len(numbers) > row_count / 2 else 1.5)  # few rows: no gaps
    are_codes = 0 <= min(numbers) <= 2 and max(numbers) - min(numbers) < most_span
    return not are_codes and max(map(abs, numbers)) > 10 and len(numbers) > min(30, row_count / 2)

"""Leaving out a column of ids, and refusing a class that is a measurement."""

import re
from collections.abc import Sequence
from typing import Any

from mdtree.data.schema import Attribute, Label
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import notation_of
from mdtree.inputs.kinds import has_units
from mdtree.inputs.numerals import is_numeral, number_with
from mdtree.inputs.table import Column, Table

ID_NAME = (  # student_id, PassengerId, Roll No.
    r"(?i:(^|[\W_])id$|^id[\W_])|[a-z](Id|ID)$"
    r"|(?i:^(student|roll|serial|account|customer|patient|employee)[\W_]*(no|nr|number)\.?$)"
)
ROW_NAME = (  # these name an id only if the cells agree: a day or an index can be a measurement
    r"(?i)(^|[\W_])(no|nr|num|number|index|name|#)\.?$|^(unnamed.*|.id|s\.?no|row|day|date|example"
    r"|instance|sample|case|record|obs|observation|item|object|person|patient|student|customer)$"
)
ENOUGH = 8  # in fewer rows than this, any column may have no value twice


def holds_ids(attribute: Attribute, values: Sequence[Any], column: Column, table: Table) -> bool:
    """Return whether a column only tells the rows apart, and so says nothing about new rows.

    Section 2.4.1 shows why ID3 would prefer such a column to every other.
    """
    if column.kind or len(values) < 3 or notation_of(attribute).unit:
        return False
    is_id, is_row = (bool(re.search(name, column.name)) for name in (ID_NAME, ROW_NAME))
    if attribute.values is not None:
        known = len(values) - values.count(None)
        is_long = known >= ENOUGH and not column.declared
        are_different = len(set(values) - {None}) >= 0.9 * max(known, 3)
        return are_different and (is_id or is_row or is_long or are_numbered(values))
    if is_id:
        return are_whole(values) and len(set(values)) >= 0.9 * len(values)
    if is_row:
        return are_whole(values) and are_row_numbers(sorted(values))
    if table.is_file and column.name == table.names[0] and not column.declared:
        refuse_row_numbers(values, column, table)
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


def refuse_row_numbers(values: Sequence[Any], column: Column, table: Table) -> None:
    """Refuse a first column that counts 1, 2, 3, ..., unless it is the x of a small exercise."""
    is_variable = re.fullmatch(r"[A-Za-z]\d?", column.name) and len(values) <= 30
    is_long = len(values) >= ENOUGH and not is_variable
    if is_long and values[0] in (0, 1) and are_whole(values) and are_row_numbers(values):
        raise MdtreeError(
            f"column {column.name!r} counts up like row numbers; pass "
            f"{table.option('ignore', column)}, or {table.option('numeric', column)} to keep it"
        )


def refuse_measurement(classes: Sequence[Label], column: Column, table: Table) -> None:
    """Refuse a class column that holds a measurement, unless the user says that it does not."""
    if column.kind or column.declared == "categorical":
        return
    texts = list(map(str, classes))
    if has_units(column) or are_measurements(texts, len(column.cells)):
        other = "name the class with --target" if table.is_file else "group the values"
        raise MdtreeError(
            f"the class column, {column.name!r}, is a measurement with {len(texts):,} different "
            f"values, but mdtree classifies and does no regression; {other}, or pass "
            f"{table.option('categorical', column)} if each value is a class"
        )


def are_measurements(classes: list[str], row_count: int) -> bool:
    """Return whether the classes are many different numbers, other than codes: 0, 1, 2, ..."""
    if len(classes) < 4 or not all(map(is_numeral, classes)):
        return False
    numbers = [number_with(text, ".") or number_with(text, ",") or 0.0 for text in classes]
    if are_whole(numbers) and 0 <= min(numbers) <= 2 and max(numbers) <= 1.5 * len(numbers):
        return False
    return len(numbers) > min(30 if are_whole(numbers) else 10, row_count / 2)

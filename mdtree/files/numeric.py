"""A column as numbers. Where a cell could mean two things, the rest of the file must say which."""

from math import isinf

from mdtree.files.numerals import is_ambiguous, reading, undress
from mdtree.files.table import Column, Table, quoted


def read_numbers(column: Column, table: Table) -> list[float | None]:
    """The column's values. It must hold nothing but numbers and unknowns."""
    if column.words:
        raise column.error(column.words[0], "is not a number; correct it, or write ? for unknown")
    values = column.plain
    if not is_plain(column, table):
        values = dressed_values(column, table)
    return list(map(values.get, column.cells))  # type: ignore[arg-type]


def is_plain(column: Column, table: Table) -> bool:
    """Can the cells be taken as they stand? Not even 1.234 can, in a file of decimal commas."""
    if len(column.plain) < len(column.numerals):
        return False
    pointed = [cell for cell in column.plain if "." in cell]
    return not (pointed and all(map(is_ambiguous, pointed)) and "," in settled_marks(table))


def dressed_values(column: Column, table: Table) -> dict[str, float]:
    mark = decimal_mark(column, table)
    values = {cell: reading(cell, mark) or 0.0 for cell in column.numerals}
    first = column.numerals[0]
    for cell, value in values.items():
        if isinf(value):
            raise column.error(cell, "is infinite; give a finite number, or write ? for unknown")
        if undress(cell)[1] != undress(first)[1]:
            raise column.error(cell, f"is not in the units of {quoted(first)}; write them alike")
    decimal_commas = mark == "," and table.separator != ","  # too ordinary to remark on
    for cell, value in values.items():
        if undress(cell)[1] or is_ambiguous(cell) or "," in cell and not decimal_commas:
            table.notes.append(f"column {column.name!r}: read {quoted(cell)} as {value:.15g}")
            break
    return values


def decimal_mark(column: Column, table: Table) -> str:
    """The point or the comma: whichever the column allows, or else the file's other columns."""
    marks = possible_marks(column)
    if not marks:
        comma = next(cell for cell in column.numerals if reading(cell, ".") is None)
        raise column.error(comma, "has a decimal comma among decimal points; write them alike")
    doubtful = next(filter(is_ambiguous, column.numerals), None)
    if doubtful is None:
        return max(marks)
    if len(marks) == 2:
        custom = {"."} if "." in doubtful else {","} if table.separator == ";" else marks
        marks = settled_marks(table) or custom
    if len(marks) == 2 or could_be_a_slip(doubtful, max(marks), column):
        raise column.error(
            doubtful,
            "could hold decimals or thousands; "
            "write numbers with a decimal point and no separator between thousands",
        )
    return max(marks)


def could_be_a_slip(cell: str, mark: str, column: Column) -> bool:
    """1,234 among 0.512 and 2.75 may have the wrong decimal mark. Beside 1,234.5 it has not."""
    with_decimals = [other for other in column.numerals if mark in other]
    is_grouped = any("." in other and "," in other for other in with_decimals)
    return mark not in cell and bool(with_decimals) and not is_grouped


def possible_marks(column: Column) -> set[str]:
    """The decimal marks with which every number in the column can be read."""
    marked = [cell for cell in column.numerals if "." in cell or "," in cell]
    return {mark for mark in ".," if all(reading(cell, mark) is not None for cell in marked)}


def settled_marks(table: Table) -> set[str]:
    """The decimal marks of those numeric columns that leave no doubt."""
    each = [possible_marks(column) for column in table.columns if not column.words]
    return {max(marks) for marks in each if len(marks) == 1}

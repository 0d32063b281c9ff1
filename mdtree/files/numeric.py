"""A column as numbers. Where a cell could mean two things, the rest of the file must say which."""

from math import isinf
from typing import Any

from mdtree.files.numerals import is_ambiguous, reading, undress
from mdtree.files.table import Column, Table, quoted


def read_numbers(column: Column, table: Table) -> list[float | None]:
    """The column's values. It must hold nothing but numbers and unknowns."""
    if column.words:
        raise column.error(column.words[0], f"is not a number; {stray_cure(column)}")
    values: dict[Any, float] = column.plain
    if len(values) < len(column.numerals) or "," in table.marks:
        values = dressed_values(column, table)
    return list(map(values.get, column.cells))


def stray_cure(column: Column) -> str:
    if column.numerals and column.cells[0] == column.words[0]:
        return "delete the row if it gives units; otherwise correct it, or write ? for unknown"
    return "correct it, or write ? for unknown"


def dressed_values(column: Column, table: Table) -> dict[str, float]:
    """Each number's value, where there are decimal commas, groups of thousands or signs."""
    mark = decimal_mark(column, table)
    values = column.plain.copy() if mark == "." else column.with_comma.copy()
    dressed = [cell for cell in column.numerals if cell not in values]
    values |= {cell: reading(cell, mark) or 0.0 for cell in dressed}
    for cell in dressed:
        if isinf(values[cell]):
            raise column.error(cell, "is infinite; give a finite number, or write ? for unknown")
    if signed := [cell for cell in dressed if undress(cell)[1]]:
        require_one_unit(column, signed[0])
    surprising = signed + list(filter(is_ambiguous, dressed))
    if table.separator == "," or column.marks != {","}:  # else decimal commas are to be expected
        surprising += column.with_comma
    if surprising:
        cell = surprising[0]
        table.notes.append(f"column {column.name!r}: read {quoted(cell)} as {values[cell]:.15g}")
    return values


def require_one_unit(column: Column, first: str) -> None:
    """12% beside 0.5 could be on either scale, and $5 is not €5."""
    unit = undress(first)[1]
    for cell in column.numerals:
        if undress(cell)[1] != unit:
            raise column.error(cell, f"is not in the units of {quoted(first)}; write them alike")


def decimal_mark(column: Column, table: Table) -> str:
    """The point or the comma: whichever the column allows, or else the file's other columns."""
    marks = column.marks
    if not marks:
        comma = next(cell for cell in column.numerals if reading(cell, ".") is None)
        raise column.error(comma, "has a decimal comma among decimal points; write them alike")
    settled = column.plain if marks == {"."} else column.with_comma if marks == {","} else {}
    doubtful = next((c for c in column.numerals if c not in settled and is_ambiguous(c)), None)
    if doubtful is None:
        return max(marks)
    if len(marks) == 2:
        custom = {"."} if "." in doubtful else {","} if table.separator == ";" else marks
        marks = table.marks or custom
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

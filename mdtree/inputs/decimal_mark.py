"""Deciding whether a column's decimal mark is the point or the comma."""

import re

from mdtree.inputs.cells import Notation
from mdtree.inputs.numerals import is_ambiguous, number_with, split_sign
from mdtree.inputs.table import Column, Table

POINT_CURRENCIES = ("$", "£", "¥", "₹")  # with these signs, 1,200 is twelve hundred


def decimal_mark(column: Column, table: Table, notation: Notation) -> str:
    """Return the mark that the user gave, or else the only one that the column's numbers allow.

    If they allow both, and 1,234 or 1.234 is among them, other evidence must decide: the other
    columns, then the training data, then custom.
    """
    marks = {table.decimal} & column.marks if table.decimal else column.marks
    if not marks:
        mark = table.decimal or "."
        other = next(text for text in column.numerals if number_with(text, mark) is None)
        name = "comma among decimal points" if mark == "." else "point among decimal commas"
        cure = "write them alike" + (", or pass the other --decimal mark" if column.marks else "")
        raise column.error(other, f"has a decimal {name}; {cure}")
    hard = (text for mark in sorted(marks) for text in column.hard(mark))
    doubtful = next(filter(is_ambiguous, hard), None)
    if doubtful is None or table.decimal:
        return max(marks)
    if len(marks) == 2:
        marks = {max(other.marks) for other in table.numeric_columns if len(other.marks) == 1}
        marks = marks or set(notation.decimal) or usual_mark(doubtful, column, table, notation)
    if len(marks) != 1 or could_be_a_slip(doubtful, max(marks), column):
        cure = "pass --decimal point or --decimal comma" if table.is_file else "give it as a number"
        raise column.error(doubtful, f"could hold decimals or thousands; {cure}")
    return max(marks)


def usual_mark(text: str, column: Column, table: Table, notation: Notation) -> set[str]:
    """Return the mark that goes with the currency or the separator, if nothing speaks against it.

    Files with semicolons have decimal commas, and others have points. But 1.200 beside 950 may
    well be twelve hundred: a program that wrote 950 would have written 1.2.
    """
    if notation.unrecorded and ("." in text or table.separator == ";"):
        return set(".,") & set(text)
    if "," in text and table.separator != ";" and split_sign(text)[1] in POINT_CURRENCIES:
        return {"."}
    has_hundreds = any(re.fullmatch(r"\D*\d\d\d\D*", other) for other in column.numerals)
    has_final_zero = any(re.search(r"\.\d\d0", other) for other in column.numerals)
    if has_hundreds and (has_final_zero or table.separator != ","):
        return set()
    return {"," if table.separator == ";" else "."} & set(text)


def could_be_a_slip(text: str, mark: str, column: Column) -> bool:
    """Return whether 1,234 stands among numbers like 2.75, with none like 1,234.5 to explain it."""
    with_decimals = [other for other in column.numerals if mark in other]
    is_grouped = any("." in other and "," in other for other in with_decimals)
    return mark not in text and bool(with_decimals) and not is_grouped

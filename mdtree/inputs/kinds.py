"""Deciding whether a column is numeric or categorical, and what its categories are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mdtree.data.schema import Attribute, Value
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import Notation, attribute_with
from mdtree.inputs.numerals import quantity
from mdtree.inputs.rows import decimal_mark, read_numbers
from mdtree.inputs.spellings import are_one_value, category_text, is_familiar_pair, similar_groups
from mdtree.inputs.table import Column, Table, first_few, quoted

FEW_VALUES = 10  # a column with no more numbers than this may be using them as names
OPEN_ENDED = r"(?i)[<>≤≥]|\d\+|more|less|plus|over|under|\d ?- ?\d"  # 5more, >4, 10+, 3-5
MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
REST_OF_A_DATE = rf"^$|^/|^:|{MONTH}"
DATE_OR_TIME = (
    r"\d{4}([-/.])\d\d?\1\d|\d\d?([-.])\d\d?\2\d{4}|\d\d?/\d\d?/\d\d"  # 2024-12-31, 31/12/24
    rf"|(\d\d?[-. ]+{MONTH}[a-z]*|{MONTH}[a-z]*\.? \d\d?)[-., ]+\d\d"  # 31 Dec 2024, Dec 31, 2024
    r"|.*\d:\d\d(:\d\d|$| ?[AaPp][Mm])"  # 23:59, 11:59 PM
)
LIKE_NA = r"[A-Z]{2,5}$|(?i:europe|asia|africa|oceania|emea|apac|latam)"  # NA may be a place too
CURRENCY = r"^([A-Z]{1,2}\$|Rs\.?|Rp|kr\.?|USD|EUR|GBP|INR|CHF) ?"  # those written in letters
UNITS = {"date": ", the milliseconds since 1970", "duration": " seconds"}


def learn_column(column: Column, table: Table) -> tuple[Attribute, Sequence[Value]]:
    """Return the attribute that a training column shows, and the column's values."""
    if is_numeric(column, table):
        return numeric_attribute(column, table)
    values, cells = categories(column, table)
    return attribute_with(column.name, values, Notation(as_typed=column.kind == "as_typed")), cells


def is_numeric(column: Column, table: Table) -> bool:
    """Return whether the column is numeric. One that is nearly so is refused."""
    if column.kind or column.declared or not column.counts:
        return (column.kind or column.declared or "numeric") == "numeric"
    if not column.words:
        return not has_codes(column, table)
    cure = f"or pass {table.option('categorical', column)}"
    cure += f" or {table.option('ignore', column)}" if table.is_file else ""
    if has_dates(column, cure):
        return True
    if column.types != {str} or has_stray_words(column):
        units = "delete the row if it gives units, " * (column.cells[0] == column.words[0])
        unknown = f"pass --unknown={quoted(column.words[0])}" if table.is_file else "write ?"
        problem = f"is a word among numbers; {units}correct it, or {unknown} for unknown, {cure}"
        raise column.error(column.words[0], problem)
    if has_units(column):
        raise column.error(column.words[0], f"is a number with a unit; remove the units, {cure}")
    if column.numerals and not is_scale(column):
        mixture = f"column {column.name!r} mixes numbers with {quoted(column.words[0])}"
        table.notes.append(f"{mixture}, so it is categorical; if that means unknown, write ?")
    return False


def has_codes(column: Column, table: Table) -> bool:
    """Return whether the cells are strings of digits that a number would change, such as 007."""
    if not all(text.isdecimal() for text in column.numerals):
        return False
    codes = [text for text in column.numerals if len(text) > 15 or (text[0] == "0" and text[1:])]
    if codes:
        table.notes.append(
            f"column {column.name!r}: read codes such as {quoted(codes[0])} as names; "
            f"if they are numbers, pass {table.option('numeric', column)}"
        )
    return bool(codes)


def has_dates(column: Column, cure: str) -> bool:
    """Return whether the column holds dates or durations. 01/02/2024 could be either of two."""
    dates = [w for w in column.words if not w.isalpha() and re.match(DATE_OR_TIME, w[:40])]
    if len(dates) <= (len(column.words) + len(column.numerals)) / 2:
        return False
    for word in column.words:
        if quantity(word, ".")[0] is None:
            form = "write dates as 2024-12-31 and times as 23:59:00"
            raise column.error(word, f"cannot be put in order; {form}, {cure}")
    return True


def has_stray_words(column: Column) -> bool:
    """Return whether the column's words are mistakes among measurements, and not categories."""
    if len(column.numerals) > FEW_VALUES:
        return len(column.numerals) > len(column.words)
    numbers = sum(column.counts[text] for text in column.numerals)
    words = sum(column.counts[text] for text in column.words)
    are_whole = all(text.lstrip("-").isdigit() for text in column.numerals)
    if words >= numbers or (are_whole and is_scale(column)):
        return False
    are_rare = words == 1 or words < numbers / 20
    return are_rare or not are_whole or numbers < 1.5 * len(column.numerals)


def is_scale(column: Column) -> bool:
    """Return whether the column's words continue its numbers, as in 2, 3, 4, 5more."""
    return all(re.search(OPEN_ENDED, word) for word in column.words)


def has_units(column: Column) -> bool:
    """Return whether the column is many different numbers with one ending, as in 5.1 cm."""
    if len(column.words) <= min(FEW_VALUES, max(4, 0.75 * len(column.cells))):
        return False
    words = [re.sub(CURRENCY, "", word).lstrip("-") for word in column.words]
    endings = {word.lstrip("-0123456789., ") for word in words}
    is_amount = re.match(CURRENCY, column.words[0]) or not re.search(REST_OF_A_DATE, min(endings))
    return len(endings) == 1 and bool(is_amount) and all(word[:1].isdigit() for word in words)


def numeric_attribute(column: Column, table: Table) -> tuple[Attribute, Sequence[Value]]:
    """Return a numeric attribute that remembers how the column is written, and the numbers."""
    mark = decimal_mark(column, table, Notation())
    formatted = column.words or list(column.formatted(mark))
    unit = next(filter(None, (quantity(text, mark)[1] for text in formatted)), "")
    unit = "date" if column.dates else unit
    is_in_doubt = len(column.marks) == 2 and any("." in text for text in column.numerals)
    needs_mark = mark == "," or is_in_doubt or any("," in text for text in formatted)
    notation = Notation(unit, mark if needs_mark else "", table.unknown)
    attribute = attribute_with(column.name, None, notation)
    numbers = read_numbers(attribute, column, table)
    if examples := formatted or list(column.dates):
        value = f"{numbers[column.cells.index(examples[0])]:.15g}{UNITS.get(unit, '')}"
        table.notes.append(f"column {column.name!r}: read {quoted(examples[0])} as {value}")
    return attribute, numbers


def target_numbers(column: Column, table: Table) -> list[Any]:
    """Return the numbers that a regression tree is to predict."""
    if column.kind not in ("", "numeric"):
        both = f"{table.flag(column.kind)} and {table.flag('regression')}"
        raise MdtreeError(f"column {column.name!r} is given to both {both}")
    numbers = list(numeric_attribute(column, table)[1])
    if None in numbers:
        raise column.error(column.cells[numbers.index(None)], "is not a number to predict")
    return numbers


def categories(column: Column, table: Table) -> tuple[tuple[str, ...], Sequence[str | None]]:
    """Return the column's categories, in order of first appearance, and each cell's category."""
    if column.types - {str}:
        texts = [None if cell is None else category_text(cell) for cell in column.cells]
        column = replace(column, cells=texts)
    column = column.without(unknown_words(column, table))
    cells = with_usual_spellings(column, table)
    values = (value for value in dict.fromkeys(cells) if value is not None)
    return column.values or tuple(values), cells


def with_usual_spellings(column: Column, table: Table) -> Sequence[Any]:
    """Return the cells, with each category in the commonest of its spellings."""
    if column.kind == "as_typed" or column.declared == "categorical":
        return column.cells
    usual: dict[str, str] = {}
    for spellings in similar_groups(column.counts):
        if are_one_value(spellings, column.counts):
            usual |= dict.fromkeys(spellings, max(spellings, key=column.counts.__getitem__))
        elif table.is_file:
            cure = f"spell them alike, or pass {table.option('as_typed', column)} if they differ"
            raise column.error(spellings[1], f"may or may not be {quoted(spellings[0])}; {cure}")
    if merged := [f"{text!r} as {value!r}" for text, value in usual.items() if text != value]:
        table.notes.append(f"column {column.name!r}: read {first_few(merged)}")
    return [usual.get(cell, cell) for cell in column.cells] if usual else column.cells


def unknown_words(column: Column, table: Table) -> list[str]:
    """Return the pieces of text that mean unknown in a categorical column.

    R writes NA for unknown, but NA is also North America. It is unknown where it is clearly unlike
    the other categories, or where it is not like them and a numeric column uses it too.
    """
    if column.kind == "as_typed" or column.declared == "categorical":
        return []
    if column.numerals and not column.words:
        return list(column.counts.keys() - column.numerals)
    if "NA" not in column.counts:
        return ["NaN", "nan"]
    others = [text for text in column.words if text != "NA"]
    is_unlike = is_familiar_pair(others) or all(text == text.lower() for text in others)
    is_alike = not is_familiar_pair(others) and any(re.match(LIKE_NA, text) for text in others)
    if not is_alike and (is_unlike or table.has_na_among_numbers):
        as_typed = table.option("as_typed", column)
        table.notes.append(f"column {column.name!r}: read 'NA' as unknown; or pass {as_typed}")
        return ["NA", "NaN", "nan"]
    if table.is_file:
        cure = f"pass {table.option('as_typed', column)} for a category, or else --unknown NA"
        raise column.error("NA", f"could be a category or an unknown value; {cure}")
    return ["NaN", "nan"]

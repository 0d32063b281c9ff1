"""Deciding whether a column is numeric or categorical, and what its categories are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mdtree.data.schema import Attribute
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import Notation, TargetName, attribute_with, notation_of
from mdtree.inputs.numerals import split_sign
from mdtree.inputs.rows import decimal_mark, read_levels, read_numbers, time_style
from mdtree.inputs.spellings import category_text, fold, is_familiar_pair, usual_spellings
from mdtree.inputs.table import Column, Table, first_few, quoted
from mdtree.inputs.times import OTHER_ZONE, STYLES, looks_like_a_time

Learned = tuple[Attribute, Sequence[Any]]  # an attribute, and its value in each row

FEW_VALUES = 10  # a column with no more numbers than this may be using them as names
OPEN_ENDED = r"(?i)[<>≤≥]|\d\+|more|less|plus|over|under|\d ?- ?\d"  # 5more, >4, 10+, 3-5
CURRENCY = r"[A-Z]{1,2}\$|Rs\.?|Rp|kr\.?|USD|EUR|GBP|INR|CHF"  # those written in letters
WITH_UNIT = rf"({CURRENCY}) ?-?\d[\d., ]*|-?\d[\d., ]*([^-\d]+\d?)"  # USD 5, 5.1 cm, 40 m2
COUNT_NAMES = ("count", "counts", "freq")
MOST_COUNTED_ROWS = 1_000_000


def learn_column(column: Column, table: Table) -> Learned:
    """Return the attribute that a training column shows, and the column's values."""
    if levels := column.levels:
        attribute = attribute_with(column.name, None, Notation(levels=levels))
        return attribute, read_levels(levels, column, table)
    if is_numeric(column, table):
        return numeric_attribute(column, table)
    return categorical_attribute(column, table)


def is_numeric(column: Column, table: Table) -> bool:
    """Return whether the column is numeric. One with more numbers than words is refused."""
    if column.kind or column.declared or not column.counts:
        return (column.kind or column.declared or "numeric") == "numeric"
    if not column.words:
        return not has_codes(column, table)
    if has_times(column) and column.types == {str}:
        return True
    word, cure = column.words[0], f"or pass {table.options_for_words(column)}"
    is_mixed = bool(column.numerals) and not is_scale(column)
    if column.types != {str} or (is_mixed and len(column.numerals) > len(column.words)):
        units = "delete the row if it gives units, " if column.cells[0] == word else ""
        unknown = f"pass --unknown={quoted(word)}" if table.is_file else "write ?"
        problem = f"is a word among numbers; {units}correct it, or {unknown} for unknown, {cure}"
        raise column.error(word, problem)
    if has_units(column):
        raise column.error(word, f"is a number with a unit; remove the units, {cure}")
    if is_mixed:
        mixture = f"column {column.name!r} mixes numbers with {quoted(word)}"
        table.notes.append(f"{mixture}, so it is categorical; if that means unknown, write ?")
    return False


def has_codes(column: Column, table: Table) -> bool:
    """Return whether the cells are strings of digits that a number would change, such as 007."""
    if not all(text.isdecimal() for text in column.numerals):
        return False
    codes = [text for text in column.numerals if len(text) > 15 or (text[0] == "0" and text[1:])]
    if codes:
        cure = f"if they are numbers, pass {table.option('numeric', column)}"
        table.note(column, f"read codes such as {quoted(codes[0])} as names; {cure}")
    return bool(codes)


def has_times(column: Column) -> bool:
    """Return whether most of the column's different cells look like dates or durations."""
    times = [word for word in column.words if looks_like_a_time(word)]
    return len(times) > (len(column.words) + len(column.numerals)) / 2


def is_scale(column: Column) -> bool:
    """Return whether the column's words continue a few whole numbers, as in 2, 3, 4, 5more."""
    are_few = len(column.numerals) <= FEW_VALUES and all(map(str.isdecimal, column.numerals))
    return are_few and all(re.search(OPEN_ENDED, word) for word in column.words)


def has_units(column: Column) -> bool:
    """Return whether the column is many different numbers with one unit, as in 5.1 cm."""
    if len(column.words) <= min(FEW_VALUES, max(4, 0.75 * len(column.cells))):
        return False
    matches = (re.fullmatch(WITH_UNIT, word[:60]) for word in column.words)
    units = {match and match.groups() for match in matches}
    return len(units) == 1 and None not in units


def numeric_attribute(column: Column, table: Table) -> Learned:
    """Return a numeric attribute that remembers how the column is written, and the numbers."""
    if has_times(column):
        return time_attribute(column, table)
    mark = decimal_mark(column, table, Notation())
    formatted = list(column.formatted(mark))
    unit = next(filter(None, (split_sign(text)[1] for text in formatted)), "")
    # The attribute keeps the decimal mark if this column could not have been read without it.
    is_in_doubt = len(column.marks) == 2 and any("." in text for text in column.numerals)
    needs_mark = mark == "," or is_in_doubt or any("," in text for text in formatted)
    notation = Notation(unit, mark if needs_mark else "", table.unknown)
    attribute = attribute_with(column.name, None, notation)
    numbers = read_numbers(attribute, column, table)
    if formatted:
        value = numbers[column.cells.index(formatted[0])]
        table.note(column, f"read {quoted(formatted[0])} as {value:.15g}")
    return attribute, numbers


def time_attribute(column: Column, table: Table) -> Learned:
    """Return an attribute of dates or durations that remembers their style, and the numbers."""
    style = time_style(column, table, Notation())
    unit = "date" if style in STYLES["date"] else "duration"
    attribute = attribute_with(column.name, None, Notation(unit, "", table.unknown, style=style))
    no_zone = [text for text in column.words if not re.search(f"{OTHER_ZONE}|UTC|GMT|Z", text)]
    if unit == "date" and no_zone and any(re.search(OTHER_ZONE, text) for text in column.words):
        raise column.error(no_zone[0], "has no time zone, but other dates have; add its zone")
    if style in ("day-first", "month-first", "h:mm"):  # these could be taken in another way
        table.note(column, f"read {quoted(column.words[0])} as {style}")
    return attribute, read_numbers(attribute, column, table)


def learn_target(column: Column, table: Table) -> tuple[TargetName, Sequence[Any]]:
    """Return the name of the column that a regression tree is to predict, and its numbers."""
    are_words = column.words and not column.numerals and not has_times(column)
    if are_words or column.kind not in ("", "numeric"):
        problem = f"regression needs numbers, but {column.name!r} holds categories"
        raise MdtreeError(f"{problem}; name another column with {table.flag('target')}")
    attribute, numbers = numeric_attribute(column, table)
    if None in numbers:
        raise column.error(column.cells[numbers.index(None)], "is not a number to predict")
    if scale := notation_of(attribute).scale:
        table.note(column, f"the predictions will be in {scale}")
    return TargetName.of(attribute), numbers


def categorical_attribute(column: Column, table: Table) -> Learned:
    """Return an attribute with its categories in order of first appearance, and each cell's."""
    if column.types - {str}:
        texts = [None if cell is None else category_text(cell) for cell in column.cells]
        column = replace(column, cells=texts)
    cells = with_usual_spellings(column.without(unknown_words(column, table)), table)
    values = column.values or tuple(value for value in dict.fromkeys(cells) if value is not None)
    return attribute_with(column.name, values, Notation(as_typed=column.kind == "as_typed")), cells


def with_usual_spellings(column: Column, table: Table) -> Sequence[Any]:
    """Return the cells, with each category in the commonest of its spellings."""
    if column.kind == "as_typed" or column.declared == "categorical":
        return column.cells
    usual, doubtful = usual_spellings(column.counts)
    if doubtful and table.is_file:
        cure = f"spell them alike, or pass {table.option('as_typed', column)} if they differ"
        raise column.error(doubtful[1], f"may or may not be {quoted(doubtful[0])}; {cure}")
    if merged := [f"{text!r} as {value!r}" for text, value in usual.items() if text != value]:
        table.note(column, f"read {first_few(merged, show=str)}")
    return [usual.get(cell, cell) for cell in column.cells] if merged else column.cells


def unknown_words(column: Column, table: Table) -> list[str]:
    """Return the pieces of text that mean unknown in a categorical column.

    R writes NA for unknown, but NA is also North America. So it is unknown only beside a familiar
    pair, such as male and female.
    """
    if column.kind == "as_typed" or column.declared == "categorical":
        return []
    if column.numerals and not column.words:
        return list(column.counts.keys() - column.numerals)
    as_typed = table.option("as_typed", column)
    if "NA" in column.counts and is_familiar_pair(column.words):
        table.note(column, f"read 'NA' as unknown; or pass {as_typed}")
        return ["NA", "NaN", "nan"]
    if "NA" in column.counts and table.is_file:
        cure = f"pass {as_typed} for a category, or else --unknown NA"
        raise column.error("NA", f"could be a category or an unknown value; {cure}")
    return ["NaN", "nan"]


def check_for_counts(columns: list[Column], table: Table) -> None:
    """Refuse a file's column of numbers called count, unless the user says what it is.

    It may say how often each row occurs. A program's column stands as given, with a note.
    """
    suspects = [c for c in columns if fold(c.name) in COUNT_NAMES and not c.kind and not c.words]
    if suspects and table.has_names and not table.count_column:
        count, numeric = (table.option(kind, suspects[0]) for kind in ("count", "numeric"))
        doubt = f"column {suspects[0].name!r} may say how often each row occurs"
        table.notes.append(f"{doubt}; if so, pass {count}, and otherwise {numeric}")
        if table.is_file:
            raise MdtreeError(table.notes[-1])


def counted_positions(column: Column, table: Table) -> list[int]:
    """Return each row's position, as many times as a column of counts says that the row occurs."""
    _, counts = numeric_attribute(column, table)
    for cell, count in zip(column.cells, counts):
        if count is None or count < 0 or count % 1:
            raise column.error(cell, "is not a count; write a whole number, 0 or more")
    if not 0 < sum(counts) <= MOST_COUNTED_ROWS:
        total = f"the counts in {column.name!r} add up to {sum(counts):,.0f} rows"
        raise MdtreeError(f"{total}; they must make from 1 to {MOST_COUNTED_ROWS:,}")
    return [position for position, count in enumerate(counts) for _ in range(int(count))]

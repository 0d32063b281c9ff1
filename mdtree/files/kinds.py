"""Telling a numeric column from a categorical one, and listing a column's categories."""

import re
from dataclasses import replace

from mdtree.files.numerals import NOT_AVAILABLE
from mdtree.files.numeric import stray_cure
from mdtree.files.table import Column, Table, quoted, some, spelling_key

FEW = 10  # a column with no more numbers than this may be using them as names
OPEN_ENDED = r"(?i)[<>≤≥]|\d\+|more|less|plus|over|under|\d ?- ?\d"  # 5more, >4, 10+, 3-5
REST_OF_A_DATE = r"(?i)^$|^/|^:|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
IF_UNKNOWN = "if that means unknown, write ? in its place"


def is_numeric(column: Column, table: Table) -> bool:
    """Is the column all numbers and unknowns? One that nearly is must be put right, not guessed."""
    if column.declared:
        return column.declared.is_numeric
    if not column.words:
        return True
    cure = f"or pass --categorical {column.name!r} or --ignore {column.name!r}"
    if has_strays(column):
        problem = f"is a word among numbers; {stray_cure(column)}, {cure}"
        raise column.error(column.words[0], problem)
    if has_units(column):
        raise column.error(column.words[0], f"is a number with a unit; remove the units, {cure}")
    if column.numerals and not is_scale(column):
        mixture = f"column {column.name!r} mixes numbers with {quoted(column.words[0])}"
        table.notes.append(f"{mixture}, so it is categorical; {IF_UNKNOWN}")
    return False


def has_strays(column: Column) -> bool:
    """Are the column's words mistakes among measurements, and not categories beside others?"""
    if len(column.numerals) > FEW:
        return len(column.numerals) > len(column.words)
    numbers = sum(column.counts[cell] for cell in column.numerals)
    words = sum(column.counts[cell] for cell in column.words)
    are_codes = all(cell.lstrip("-").isdigit() for cell in column.numerals)
    if words >= numbers or (are_codes and is_scale(column)):
        return False
    are_rare = words == 1 or words < numbers / 20
    return are_rare or not are_codes or numbers < 1.5 * len(column.numerals)


def is_scale(column: Column) -> bool:
    """Does the column count on in words, as 2, 3, 4, 5more does?"""
    return all(re.search(OPEN_ENDED, word) for word in column.words)


def has_units(column: Column) -> bool:
    """Is the column many different numbers, all followed by the same thing, as in 5.1 cm?"""
    words = column.words
    are_many = len(words) > FEW or len(words) > max(4, 0.75 * len(column.cells))
    if not are_many or not all(word.lstrip("-")[:1].isdigit() for word in words):
        return False
    endings = {word.lstrip("-0123456789., ") for word in words}
    return len(endings) == 1 and not re.search(REST_OF_A_DATE, endings.pop())


def without_na(column: Column, table: Table) -> Column:
    """The column with NA as unknown, if it stands among numbers here or elsewhere."""
    unknown = {cell for cell in column.counts if cell.casefold() in NOT_AVAILABLE}
    if unknown and not column.is_all_numbers:
        unknown &= {"NA"} if table.uses_na else set()
    if column.declared or not unknown:
        return column
    return replace(column, cells=[None if cell in unknown else cell for cell in column.cells])


def read_categories(column: Column, table: Table) -> tuple[tuple[str, ...], list[str | None]]:
    """The column's values in order, and its cells. Of several spellings, the commonest stands."""
    if column.declared and column.declared.values is not None:
        return column.declared.values, list(column.cells)
    spellings: dict[str, list[str]] = {}
    for cell in column.counts:
        spellings.setdefault(spelling_key(cell), []).append(cell)
    usual: dict[str | None, str] = {}
    for cells in spellings.values():
        usual |= dict.fromkeys(cells, max(cells, key=column.counts.__getitem__))
    merged = [f"{cell!r} as {value!r}" for cell, value in usual.items() if cell != value]
    if merged:
        table.notes.append(f"column {column.name!r}: read {some(merged)}")
    if "NA" in usual:  # R writes this for unknown, but only a numeric column can prove it
        table.notes.append(f"column {column.name!r}: read 'NA' as a category; {IF_UNKNOWN}")
    return tuple(dict.fromkeys(usual.values())), list(map(usual.get, column.cells))

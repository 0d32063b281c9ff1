"""Finding the table in a CSV or TSV file: its header, its rows, and whatever lies around them."""

import re
from collections import Counter
from collections.abc import Sequence

from mdtree.data.values import fold
from mdtree.errors import MdtreeError
from mdtree.files.advice import ENOUGH
from mdtree.files.header import LOOK_AHEAD, judge
from mdtree.files.numerals import is_numeral
from mdtree.files.records import (
    SAMPLE,
    Records,
    choose_separator,
    clean,
    extent,
    filled,
    split_records,
)
from mdtree.files.table import Cell, Column, Table, name_key, quoted, rows_text, some

TOTALS = r"(grand |sub)?(totals?|sum):?"


def read_delimited(text: str, header: bool | None, expected: Sequence[str] = ()) -> Table:
    """The file's table. If we know the names to expect, they show us where the header is."""
    first_line = text.lstrip().partition("\n")[0].strip('"')
    is_one_column = len(expected) == 2 and name_key(first_line) == name_key(expected[0])
    separator = "," if is_one_column else choose_separator(text)
    records = split_records(text, separator)
    if not records.cells:
        raise MdtreeError("the file is empty; it needs a row of names, and then the data")
    table = Table([], separator)
    names = take_header(records, header, expected, table.notes)
    drop_foot(records, table.notes)
    if not records.cells:
        raise MdtreeError("there are no rows below the names; add some, or pass --no-header")
    table.columns = make_columns(names, records, table.notes)
    if expected:
        note_blank_rows(records, table.notes)
    return table


def take_header(
    records: Records, header: bool | None, expected: Sequence[str], notes: list[str]
) -> list[str] | None:
    """Remove the names from the records, along with anything above them, and return them."""
    rows = records.cells
    start = row_with_names(rows, expected) if expected and header is not False else None
    is_certain = start is not None or header is not None
    start = first_full_row(records, header) if start is None else start
    if start:
        notes.append(f"skipped {rows_text(records.numbers[:start])}, above the table")
        del rows[:start], records.numbers[:start]
    if header is False:
        return None
    if not is_certain:
        check_header(records, notes)
    names = rows[0]
    del rows[0], records.numbers[0]
    drop_decoration(records, names, notes)
    return list(map(clean, names))


def row_with_names(rows: list[list[str]], expected: Sequence[str]) -> int | None:
    """The first row with the most of the expected names, if it has at least half of them."""
    keys = set(map(name_key, expected))
    found = [len(keys & set(map(name_key, filled(row)))) for row in rows[:SAMPLE]]
    return found.index(max(found)) if max(found) >= len(keys) / 2 else None


def first_full_row(records: Records, header: bool | None) -> int:
    """Where the table starts: after any titles, notes, and headings that span several columns."""
    rows, sample = records.cells, records.cells[:SAMPLE]
    length = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    if header is False:  # a row of data may have any number of empty cells
        return next(i for i, row in enumerate(sample) if len(row) > length / 2)
    width = max(len(filled(row)) for row in sample if len(row) == length)
    start = next(i for i, row in enumerate(sample) if len(filled(row)) > width / 2)
    full = next(i for i, row in enumerate(sample) if len(filled(row)) >= width)
    if width == 2 and full == start and records.numbers[start] + 1 not in records.numbers[:SAMPLE]:
        full += 1  # two cells and then a blank row: perhaps a title with a comma in it
    is_better = (
        start < full < len(rows) and judge(rows[full], rows[full + 1 : LOOK_AHEAD]) == "names"
    )
    return full if is_better else start


def check_header(records: Records, notes: list[str]) -> None:
    """Never take a row of data for names."""
    first, *below = records.cells[:LOOK_AHEAD]
    if below.count(first) < len(below) / 10:  # joining two files repeats the names
        below = [row for row in below if row != first]
    verdict = judge(first, below)
    row = f"row {records.numbers[0]} ({some([*map(quoted, filled(first))])})"
    if verdict == "data":
        raise MdtreeError(
            f"{row} looks like data, not names; "
            "pass --no-header if it is data, or --header if it names the columns"
        )
    if verdict == "probably names":
        notes.append(f"took {row} for the names; if it is data, pass --no-header")
    elif len(below) > 10 and judge(below[0], below[1:]) == "names":
        notes.append(f"row {records.numbers[1]} looks like more names; if so, delete it")


def drop_decoration(records: Records, names: list[str], notes: list[str]) -> None:
    """Remove a line ruled under the names, and any row that only repeats them."""
    rows = records.cells
    if rows and all(re.fullmatch(r"[-=:+]{3,}", cell) for cell in filled(rows[0])):
        del rows[0], records.numbers[0]
    if names in rows and not any(map(is_numeral, names)):
        repeats = [i for i, row in enumerate(rows) if row == names]
        notes.append(f"skipped {rows_text([records.numbers[i] for i in repeats])}: the names again")
        for i in reversed(repeats):
            del rows[i], records.numbers[i]


def drop_foot(records: Records, notes: list[str]) -> None:
    """Remove totals and notes from below the table."""
    rows = records.cells
    dropped: list[int] = []
    while len(rows) > 1 and len(dropped) < SAMPLE and is_foot(rows):
        rows.pop()
        dropped.insert(0, records.numbers.pop())
    if dropped:
        notes.append(f"skipped {rows_text(dropped)}: totals or notes below the table")


def is_foot(rows: list[list[str]]) -> bool:
    """Is the last row a total, or a lone remark? Either starts with a word new to its column."""
    last, word = rows[-1], clean(rows[-1][0])
    width = len(rows[0])
    is_remark = len(word.split()) > 2 or ":" in word or (len(last) < width and not word.isalnum())
    is_lone = width > 1 and extent(last) == 1 and is_remark
    is_total = re.fullmatch(TOTALS, fold(word)) and any(map(is_numeral, filled(last)))
    if not (is_lone or is_total) or is_numeral(word):
        return False
    return sum(fold(row[0]) == fold(word) for row in rows) == 1


def note_blank_rows(records: Records, notes: list[str]) -> None:
    """Someone who pastes predictions beside their rows must know if any row got none."""
    first, last = records.numbers[0], records.numbers[-1]
    if last - first >= len(records.numbers):
        blank = sorted(set(range(first, last)) - set(records.numbers))
        notes.append(f"skipped {rows_text(blank)}: blank; for a row of unknowns, write ? in it")


def make_columns(names: list[str] | None, records: Records, notes: list[str]) -> list[Column]:
    """The columns, less any that has neither a name nor a value. Unnamed ones are x1, x2, ..."""
    rows = records.cells
    if names and lacks_first_name(names, rows):
        names = ["", *names]
    width = extent(names) if names else usual_extent(rows)
    refuse_ragged(records, width)
    columns = []
    for i, name in enumerate(names[:width] if names else [""] * width):
        cells = cells_of(rows, i)
        if names and not name and i == 0 and is_index(cells):
            notes.append("left out column 1, which has no name and only numbers the rows")
        elif name or not names or any(cells):
            columns.append(Column(name or f"x{i + 1}", cells, records.numbers))
    return columns


def lacks_first_name(names: list[str], rows: list[list[str]]) -> bool:
    """R numbers the rows in a first column, and leaves no place for it among the names."""
    fits = (extent(row) == len(names) + 1 and row[0] == str(n) for n, row in enumerate(rows, 1))
    return len(rows) >= ENOUGH and all(fits)


def usual_extent(rows: list[list[str]]) -> int:
    """The columns of a table with no header: as far as any row of the usual length has a value."""
    length = Counter(map(len, rows)).most_common(1)[0][0]
    usual = [row for row in rows if len(row) == length]
    return next(i for i in range(length, 0, -1) if any(row[i - 1].strip() for row in usual))


def refuse_ragged(records: Records, width: int) -> None:
    for number, row in zip(records.numbers, records.cells):
        if len(row) < width:
            raise MdtreeError(
                f"row {number} ends after column {len(row)}, but there are {width} columns; "
                "complete it, with ? for each unknown value"
            )
        if len(row) > width and "".join(row[width:]).strip():
            raise MdtreeError(
                f"row {number} has a value in column {extent(row)}, but there are {width} columns; "
                "name that column, or put quotes around any cell that holds the separator"
            )


def cells_of(rows: list[list[str]], position: int) -> list[Cell]:
    cells = [row[position] for row in rows]
    texts = map(clean if "'" in "".join(cells) else str.strip, cells)
    return [None if text in ("", "?") else text for text in texts]


def is_index(cells: list[Cell]) -> bool:
    """Are these the row labels that pandas and R write: whole numbers, all different?"""
    return all(cell and cell.isdecimal() for cell in cells) and len(set(cells)) == len(cells)

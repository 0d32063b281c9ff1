"""From the text of a CSV or TSV file to named columns."""

from collections.abc import Sequence

from mdtree.errors import MdtreeError
from mdtree.files.advice import ENOUGH
from mdtree.files.margins import drop_foot, take_header
from mdtree.files.numerals import is_numeral
from mdtree.files.records import (
    Records,
    choose_separator,
    clean,
    extent,
    split_records,
    usual_length,
)
from mdtree.files.table import Cell, Column, Table, name_key, rows_text


def read_delimited(text: str, header: bool | None, expected: Sequence[str] = ()) -> Table:
    """The file's table. If we know the names to expect, they show us where the header is."""
    first_line = text.lstrip().partition("\n")[0]
    is_one_column = len(expected) == 2 and name_key(first_line.strip('"')) == name_key(expected[0])
    separator = "," if is_one_column else choose_separator(text)
    records = split_records(text, separator)
    if not records.cells:
        raise MdtreeError("the file is empty; it needs a row of names, and then the data")
    notes: list[str] = []
    not_blank = set(records.numbers)
    names = take_header(records, header, expected, notes)
    drop_foot(records, notes)
    if not records.cells:
        raise MdtreeError("there are no rows below the names; add some, or pass --no-header")
    if expected:
        note_blank_rows(records.numbers, not_blank, notes)
    if not names:
        return Table(numbered_columns(records), separator, notes)
    if lacks_first_name(names, records.cells, is_quoted=first_line.startswith(f'"{names[0]}"')):
        names = ["", *names]
    return Table(named_columns(names, records, expected, notes), separator, notes)


def note_blank_rows(data_rows: list[int], not_blank: set[int], notes: list[str]) -> None:
    """Someone who pastes predictions beside their rows must know if any row got none."""
    above = max((row for row in not_blank if row < data_rows[0]), default=0)
    if blank := [row for row in range(above + 1, data_rows[-1]) if row not in not_blank]:
        notes.append(f"skipped {rows_text(blank)}: blank; for a row of unknowns, write ? in it")


def numbered_columns(records: Records) -> list[Column]:
    """x1, x2, ..., as far as any row of the usual length has a value."""
    length = usual_length(records.cells)
    usual = [row for row in records.cells if len(row) == length]
    width = next(i for i in range(length, 0, -1) if any(row[i - 1].strip() for row in usual))
    columns = enumerate(cut_into_columns(records, width), 1)
    return [Column(f"x{number}", cells, records.numbers) for number, cells in columns]


def named_columns(
    names: list[str], records: Records, expected: Sequence[str], notes: list[str]
) -> list[Column]:
    """The columns, less any without a name that is empty or only labels the rows."""
    columns = []
    for number, cells in enumerate(cut_into_columns(records, extent(names)), 1):
        name, stand_in = names[number - 1], f"column{number}"
        if name or (stand_in in expected and stand_in not in names):
            columns.append(Column(name or stand_in, cells, records.numbers))
        elif number == 1 and are_row_labels(cells):
            notes.append("left out column 1, which has no name and only labels the rows")
        elif any(cells):
            notes.append(f"column {number} has no name; to leave it out, pass --ignore {stand_in}")
            columns.append(Column(stand_in, cells, records.numbers))
    return columns


def lacks_first_name(names: list[str], rows: list[list[str]], *, is_quoted: bool) -> bool:
    """R's write.table labels the rows in a first column, and leaves no place for it in the names.

    A person may have forgotten the last name instead, so we want R's quotes or its 1, 2, 3, ...
    """
    if any(len(row) != len(names) + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    labels = cells_of(rows, 0)
    is_counted = len(rows) >= ENOUGH and labels == [str(n + 1) for n in range(len(rows))]
    return is_counted or (is_quoted and are_row_labels(labels))


def are_row_labels(cells: list[Cell]) -> bool:
    """Are these what pandas and R write: whole numbers or names, all different?"""
    are_labels = all(cell and (cell.isdecimal() or not is_numeral(cell)) for cell in cells)
    return are_labels and len(set(cells)) == len(cells)


def cut_into_columns(records: Records, width: int) -> list[list[Cell]]:
    """Each column's cells, once it is clear that no row is ragged."""
    for number, row in zip(records.numbers, records.cells):
        if len(row) < width:
            raise MdtreeError(
                f"row {number} ends after column {len(row)}, but there are {width} columns; "
                "complete it, with ? for each unknown value"
            )
        if len(row) > width and "".join(row[width:]).strip():
            raise MdtreeError(
                f"row {number} has a value in column {extent(row)}, but the last is {width}; "
                "name that column, or put quotes around any cell that holds the separator"
            )
    return [cells_of(records.cells, position) for position in range(width)]


def cells_of(rows: list[list[str]], position: int) -> list[Cell]:
    cells = [row[position] for row in rows]
    texts = map(clean if "'" in "".join(cells) else str.strip, cells)  # strip is much the quicker
    return [None if text in ("", "?") else text for text in texts]

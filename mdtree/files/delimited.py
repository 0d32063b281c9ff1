"""Turning the rows of a CSV file or of a sheet into named columns."""

import re

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files.header import take_header
from mdtree.files.records import (
    Records,
    choose_separator,
    split_records,
    used_length,
    usual_length,
)
from mdtree.files.totals import remove_footer
from mdtree.inputs.cells import notation_of
from mdtree.inputs.numerals import is_numeral
from mdtree.inputs.spellings import name_key
from mdtree.inputs.table import Column, Table, rows_text


def records_in(text: str, schema: Schema | None) -> Records:
    """Return the rows in the text of a CSV or TSV file. A file to classify may have one column."""
    first_line = text.lstrip().partition("\n")[0]
    if schema and [*map(name_key, schema.names)] == [name_key(first_line.strip('"'))]:
        text = re.sub(r'(?m)^""$', "?", text)  # pandas writes "" for an unknown value on its own
        return split_records(text, ";" if notation_of(schema.attributes[0]).decimal == "," else ",")
    return split_records(text, choose_separator(text))


def table_from(records: Records, header: bool | None, schema: Schema | None) -> Table:
    """Return the table among a file's rows. A schema's names show where the header is."""
    if not records.cells:
        raise MdtreeError("the file is empty; it needs a row of names, and then the data")
    expected, not_blank = [*schema.names, schema.target] if schema else [], set(records.numbers)
    names = take_header(records, header, expected)
    if not records.cells:
        raise MdtreeError("there are no rows below the names; add some, or pass --no-header")
    remove_footer(records, schema)
    above = max((row for row in not_blank if row < records.numbers[0]), default=0)
    if schema and (blank := sorted({*range(above + 1, records.numbers[-1])} - not_blank)):
        records.notes.append(f"skipped {rows_text(blank)}: blank; for a row of unknowns, write ?")
    if names and lacks_first_name(names, records):
        names = ["", *names]
    return named_table(names or numbered_names(records.cells), records, expected)


def numbered_names(rows: list[list[str]]) -> list[str]:
    """Return x1, x2, ..., as far as any row of the usual length has a value."""
    length = usual_length(rows)
    width = max(used_length(row) for row in rows if len(row) == length)
    return [f"x{number}" for number in range(1, width + 1)]


def lacks_first_name(names: list[str], records: Records) -> bool:
    """Return whether the names leave no place for a first column of row labels.

    R's write.table does that, and puts quotes around each label. Without those quotes, a person may
    have forgotten the last name instead.
    """
    rows = records.cells
    is_one_short = all(len(row) == len(names) + 1 for row in rows) and any(row[-1] for row in rows)
    return records.is_quoted and is_one_short and are_row_labels([row[0] for row in rows])


def are_row_labels(cells: list[str | None]) -> bool:
    """Return whether the cells are what pandas and R write: different whole numbers or names."""
    are_labels = all(cell and (cell.isdecimal() or not is_numeral(cell)) for cell in cells)
    return are_labels and len(set(cells)) == len(cells)


def named_table(names: list[str], records: Records, expected: list[str]) -> Table:
    """Return the table, less any column without a name that is empty or only labels the rows."""
    refuse_ragged_rows(records, width := used_length(names))
    columns, notes = [], records.notes
    for number, (name, texts) in enumerate(zip(names[:width], zip(*records.cells)), 1):
        cells, stand_in = [None if t in ("", "?") else t for t in texts], f"column{number}"
        if name or (stand_in in expected and stand_in not in names):
            columns.append(Column(name or stand_in, cells, records.numbers))
        elif number == 1 and are_row_labels(cells):
            notes.append("left out column 1, which has no name and only labels the rows")
        elif any(cells):
            notes.append(f"column {number} has no name; to leave it out, pass --ignore {stand_in}")
            columns.append(Column(stand_in, cells, records.numbers))
    return Table(columns, records.separator, notes)


def refuse_ragged_rows(records: Records, width: int) -> None:
    """Refuse a row that has too few cells, or a value beyond the last column."""
    for number, row in zip(records.numbers, records.cells):
        if len(row) < width:
            raise MdtreeError(
                f"row {number} ends after column {len(row)}, but there are {width} columns; "
                "complete it, with ? for each unknown value"
            )
        if len(row) > width and any(row[width:]):
            raise MdtreeError(
                f"row {number} has a value in column {used_length(row)}, but the last is {width}; "
                "name that column, or put quotes around any cell that holds the separator"
            )

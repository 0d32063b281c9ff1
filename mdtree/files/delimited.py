"""Turning the rows of a CSV file or of a sheet into named columns."""

import re

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files.header import take_header
from mdtree.files.records import Records, clean, extent, split_records, usual_length
from mdtree.files.totals import drop_foot
from mdtree.inputs.cells import notation_of
from mdtree.inputs.ids_and_classes import ENOUGH
from mdtree.inputs.numerals import is_numeral
from mdtree.inputs.spellings import name_key
from mdtree.inputs.table import Column, Table, rows_text

Cell = str | None  # None is unknown


def read_delimited(text: str, header: bool | None, schema: Schema | None) -> Table:
    """Return the table in the text of a CSV or TSV file."""
    first_line = text.lstrip().partition("\n")[0]
    separator = None
    if schema and [*map(name_key, schema.names)] == [name_key(first_line.strip('"'))]:  # one column
        separator = ";" if notation_of(schema.attributes[0]).decimal == "," else ","
        text = re.sub(r'(?m)^""$', "?", text)  # so pandas writes an unknown value there
    return table_from(split_records(text, separator), header, schema)


def table_from(records: Records, header: bool | None, schema: Schema | None) -> Table:
    """Return the table among a file's rows. A schema's names show where the header is."""
    if not records.cells:
        raise MdtreeError("the file is empty; it needs a row of names, and then the data")
    expected = [*schema.names, schema.target] if schema else []
    not_blank = set(records.numbers)
    names = take_header(records, header, expected)
    if not records.cells:
        raise MdtreeError("there are no rows below the names; add some, or pass --no-header")
    drop_foot(records, is_training=schema is None)
    if schema:
        note_blank_rows(records.numbers, not_blank, records.notes)
    if not names:
        names = numbered_names(records)
    elif lacks_first_name(names, records.cells, is_quoted=records.is_quoted):
        names = ["", *names]
    return named_table(names, records, expected)


def note_blank_rows(data_rows: list[int], not_blank: set[int], notes: list[str]) -> None:
    """Add a note on blank rows, since they get no prediction and the others move up."""
    above = max((row for row in not_blank if row < data_rows[0]), default=0)
    if blank := [row for row in range(above + 1, data_rows[-1]) if row not in not_blank]:
        notes.append(f"skipped {rows_text(blank)}: blank; for a row of unknowns, write ? in it")


def numbered_names(records: Records) -> list[str]:
    """Return x1, x2, ..., as far as any row of the usual length has a value."""
    length = usual_length(records.cells)
    usual = [row for row in records.cells if len(row) == length]
    width = next(i for i in range(length, 0, -1) if any(row[i - 1].strip() for row in usual))
    return [f"x{number}" for number in range(1, width + 1)]


def named_table(names: list[str], records: Records, expected: list[str]) -> Table:
    """Return the table, less any column without a name that is empty or only labels the rows."""
    columns, notes = [], records.notes
    for number, cells in enumerate(cut_into_columns(records, extent(names)), 1):
        name, stand_in = names[number - 1], f"column{number}"
        if name or (stand_in in expected and stand_in not in names):
            columns.append(Column(name or stand_in, cells, records.numbers))
        elif number == 1 and are_row_labels(cells):
            notes.append("left out column 1, which has no name and only labels the rows")
        elif any(cells):
            notes.append(f"column {number} has no name; to leave it out, pass --ignore {stand_in}")
            columns.append(Column(stand_in, cells, records.numbers))
    return Table(columns, records.separator, notes)


def lacks_first_name(names: list[str], rows: list[list[str]], *, is_quoted: bool) -> bool:
    """Return whether the names leave no place for a first column of row labels.

    R's write.table does that. A person may have forgotten the last name instead, so we look for
    R's quotes or its 1, 2, 3, ...
    """
    if any(len(row) != len(names) + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    labels = cells_of(rows, 0)
    is_counted = len(rows) >= ENOUGH and labels == [str(n + 1) for n in range(len(rows))]
    return is_counted or (is_quoted and are_row_labels(labels))


def are_row_labels(cells: list[Cell]) -> bool:
    """Return whether the cells are what pandas and R write: different whole numbers or names."""
    are_labels = all(cell and (cell.isdecimal() or not is_numeral(cell)) for cell in cells)
    return are_labels and len(set(cells)) == len(cells)


def cut_into_columns(records: Records, width: int) -> list[list[Cell]]:
    """Return each column's cells, once it is clear that no row is ragged."""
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

"""Turning the rows of a CSV file or of a sheet into named columns."""

import re

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files.header import take_header
from mdtree.files.orange import follow_declarations, take_declarations
from mdtree.files.records import Records, choose_separator, split_records, used_length, usual_length
from mdtree.files.totals import remove_footer
from mdtree.inputs.cells import notation_of
from mdtree.inputs.numerals import is_numeral
from mdtree.inputs.spellings import name_key
from mdtree.inputs.table import ENOUGH_ROWS, Column, Table, rows_text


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
    expected = [*schema.names, schema.target] if schema else []
    not_blank = set(records.numbers if schema else ())
    names = take_header(records, header, expected)
    declarations = take_declarations(records)
    if not records.cells:
        raise MdtreeError("there are no rows below the names; add some, or pass --no-header")
    remove_footer(records, is_training=schema is None)
    if schema:
        note_blank_rows(records, not_blank)
    if not names:
        names = numbered_names(records.cells)
    elif lacks_first_name(names, records):
        names = ["", *names]
    table = named_table(names[: used_length(names)], records, expected)
    follow_declarations(table, declarations)
    return table


def note_blank_rows(records: Records, not_blank: set[int]) -> None:
    """Add a note on blank rows, since they get no prediction and the others move up."""
    above = max((row for row in not_blank if row < records.numbers[0]), default=0)
    if blank := [row for row in range(above + 1, records.numbers[-1]) if row not in not_blank]:
        cure = "for a row of unknowns, write ? in it"
        records.notes.append(f"skipped {rows_text(blank)}: blank; {cure}")


def numbered_names(rows: list[list[str]]) -> list[str]:
    """Return x1, x2, ..., as far as any row of the usual length has a value."""
    length = usual_length(rows)
    usual = [row for row in rows if len(row) == length]
    width = next(i for i in range(length, 0, -1) if any(row[i - 1] for row in usual))
    return [f"x{number}" for number in range(1, width + 1)]


def lacks_first_name(names: list[str], records: Records) -> bool:
    """Return whether the names leave no place for a first column of row labels.

    R's write.table does that. A person may have forgotten the last name instead, so we look for
    R's quotes or its 1, 2, 3, ...
    """
    rows = records.cells
    if any(len(row) != len(names) + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    labels = column_cells(rows, 0)
    is_counted = len(rows) >= ENOUGH_ROWS and labels == [str(n + 1) for n in range(len(rows))]
    return is_counted or (records.is_quoted and are_row_labels(labels))


def are_row_labels(cells: list[str | None]) -> bool:
    """Return whether the cells are what pandas and R write: different whole numbers or names."""
    are_labels = all(cell and (cell.isdecimal() or not is_numeral(cell)) for cell in cells)
    return are_labels and len(set(cells)) == len(cells)


def named_table(names: list[str], records: Records, expected: list[str]) -> Table:
    """Return the table, less any column without a name that is empty or only labels the rows."""
    refuse_ragged_rows(records, len(names))
    columns, notes = [], records.notes
    for number, name in enumerate(names, 1):
        cells, stand_in = column_cells(records.cells, number - 1), f"column{number}"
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


def column_cells(rows: list[list[str]], position: int) -> list[str | None]:
    """Return the cells in one column, with None for each that is empty or holds a ?."""
    return [None if row[position] in ("", "?") else row[position] for row in rows]

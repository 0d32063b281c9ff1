"""Finding the row of names among a file's rows, and making a column under each name."""

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files.records import SAMPLE, Records, cells_at, non_empty, used_length, usual_length
from mdtree.files.totals import remove_footer
from mdtree.inputs.numerals import is_known, is_numeral
from mdtree.inputs.spellings import fold, name_key
from mdtree.inputs.table import ENOUGH_ROWS, Column, Table, first_few, rows_text
from mdtree.inputs.times import looks_like_a_time

CLASS_NAMES = ("class", "label", "target")
UNKNOWN_VALUES = ("?", "NA", "N/A", "NaN", "nan")  # but Na is sodium
ORANGE_ROLES = {"", "class", "meta", "m", "ignore", "i"}
ORANGE_TYPES = {"", "d", "discrete", "c", "continuous", "s", "string", "t", "time"}
LOOK_AHEAD = 300  # a row is compared with at most this many below it


def table_from(records: Records, header: bool | None, schema: Schema | None) -> Table:
    """Return the table among a file's rows. A schema's names show where the header is."""
    if not records.cells:
        raise MdtreeError("the file is empty; it needs a row of names, and then the data")
    expected = [*schema.names, schema.target] if schema else []
    not_blank = set(records.numbers)
    names = take_header(records, header, expected)
    if not records.cells:
        raise MdtreeError("there are no rows below the names; add some, or pass --no-header")
    remove_footer(records, schema)
    # Whoever classifies a file expects a label for each row, so a blank row needs a note.
    above = max((number for number in not_blank if number < records.numbers[0]), default=0)
    if schema and (blank := sorted(set(range(above + 1, records.numbers[-1])) - not_blank)):
        records.notes.append(f"skipped {rows_text(blank)}: blank; for a row of unknowns, write ?")
    if names and lacks_first_name(names, records):
        names = ["", *names]
    return named_table(names or numbered_names(records.cells), records, expected)


def take_header(records: Records, header: bool | None, expected: list[str]) -> list[str]:
    """Remove the names, along with anything above them, and return them if there are any."""
    found = row_with_names(records.cells, expected) if expected and header is not False else None
    start = table_start(records, header) if found is None else found
    records.remove(range(start), ", above the table")
    if header is False:
        return []
    if len(records.cells) > 1 and is_line_of_dashes(records.cells[1], records.cells[2:SAMPLE]):
        records.pop(1)
    if header is None and has_orange_rows(records):
        raise MdtreeError(
            "rows 2 and 3 look like Orange's types and roles; "
            "delete them and pass --target or, if they are data, pass --header or --no-header"
        )
    records.remove(repeated_names(records.cells), ": the names again")
    if header is None and found is None:
        check_header(records)
    return records.pop(0)


def row_with_names(rows: list[list[str]], expected: list[str]) -> int | None:
    """Return the position of the row with the most of the expected names, if it has half."""
    keys = set(map(name_key, expected))
    found = [len(keys & set(map(name_key, non_empty(row)))) for row in rows[:SAMPLE]]
    return found.index(max(found)) if max(found) >= len(keys) / 2 else None


def table_start(records: Records, header: bool | None) -> int:
    """Return the position of the first row that is not a title."""
    rows, numbers = records.cells[:LOOK_AHEAD], records.numbers
    length = usual_length(rows[:SAMPLE])
    if header is False:
        return next(i for i, row in enumerate(rows) if len(row) > length / 2)
    sizes = [len(non_empty(row)) for row in rows[:SAMPLE]]
    width = max(size for size, row in zip(sizes, rows) if len(row) == length)
    # A row that leaves half of the columns empty, and the last column too, is certainly a title.
    start = next(i for i, n in enumerate(sizes) if n > width / 2 or used_length(rows[i]) >= length)
    # A wider row may be one if it has gaps, as headings over groups of columns do; or if it starts
    # with #; or if a blank line follows it. Then the next full row must clearly be the names.
    full = next((i for i, size in enumerate(sizes) if size >= width and i > start), start)
    below = rows[full + 1 :]
    has_gaps = sizes[start] < width and len(non_empty(rows[start][1:])) < width - 1
    has_blank_line = numbers[full] > numbers[full - 1] + 1
    is_heading = has_blank_line and any(has_only_numbers(i, below) for i in range(length))
    may_be_a_title = has_gaps or is_heading or rows[start][0].startswith("#")
    return full if may_be_a_title and is_clearly_names(rows[full], below) else start


def is_line_of_dashes(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row only underlines the names. A value such as --- would come again."""
    cells = set(non_empty(row))
    are_dashes = all(len(cell) >= 3 and not cell.strip("-=:+") for cell in cells)
    return are_dashes and all(cells.isdisjoint(other) for other in below if other != row)


def has_orange_rows(records: Records) -> bool:
    """Return whether rows 2 and 3 give each column's type and role, as in Orange's .tab files."""
    rows = dict(zip(records.numbers[:3], map(set, records.cells)))
    types, roles = rows.get(2, {"none"}), rows.get(3, set())  # a blank row 3 gives no roles
    are_declarations = roles <= ORANGE_ROLES and ("class" in roles or types <= ORANGE_TYPES)
    return are_declarations and records.numbers[-1] > 3


def repeated_names(rows: list[list[str]]) -> list[int]:
    """Return the positions of the rows that repeat the names, as where two files were joined.

    Under the names "smoker" and "ill", the row "smoker,ill" may be data. So we return nothing if
    such rows are common, or if their cells are in other rows too.
    """
    names = rows[0]
    repeats = [i for i, row in enumerate(rows) if i and row == names]
    is_rare = 0 < len(repeats) < len(rows) / 10 and len(names) > 1
    others = [row for row in rows if row != names] if is_rare else []
    return repeats if is_rare and not count_repeated(names, others) else []


def check_header(records: Records) -> None:
    """Refuse a first row that looks like data, and add a note if we cannot be sure."""
    first, *below = records.cells[:LOOK_AHEAD]
    row = f"row {records.numbers[0]} ({first_few(non_empty(first))})"
    if is_like_data(first, below):
        cure = "pass --no-header if it is data, or --header if it names the columns"
        raise MdtreeError(f"{row} looks like data, not names; {cure}")
    if not is_clearly_names(first, below):
        records.notes.append(f"took {row} for the names; if it is data, pass --no-header")
    elif len(below) > 10 and is_clearly_names(below[0], below[1:]):
        records.notes.append(f"row {records.numbers[1]} may be more names; if so, delete it")


def is_like_data(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row has a number or an unknown value, or two cells that come again."""
    has_number = any(is_quantity(cell) or cell in UNKNOWN_VALUES for cell in row)
    return has_number or (count_repeated(row, below) >= 2 and not ends_with_class(row, below))


def is_clearly_names(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row is unlike those below it beyond doubt.

    It is if it has a word above a column of numbers, or ends with "class". It is also if there are
    many rows, and none of its cells comes again.

    >>> below = [["1.5", "Y"], ["2.5", "N"], ["3.5", "Y"], ["4.5", "N"]]
    >>> [is_clearly_names(row, below) for row in (["x", "play"], ["", "Y"], ["0.5", "N"])]
    [True, False, False]
    """
    return not is_like_data(row, below) and (
        any(cell and has_only_numbers(i, below) for i, cell in enumerate(row))
        or ends_with_class(row, below)
        or (len(below) >= ENOUGH_ROWS and not count_repeated(row, below))
    )


def ends_with_class(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row's last cell is a word such as "class", which is not among the values."""
    return fold(row[-1]) in CLASS_NAMES and row[-1] not in cells_at(len(row) - 1, below)


def count_repeated(row: list[str], below: list[list[str]]) -> int:
    """Return how many cells of a row come again in their columns.

    Capitals make no difference, except to a single letter: a column named A may have the value a.
    """

    def key(cell: str) -> str:
        return fold(cell) if len(cell) > 1 else cell

    return sum(key(c) in map(key, set(cells_at(i, below))) for i, c in enumerate(row) if c)


def has_only_numbers(position: int, rows: list[list[str]]) -> bool:
    """Return whether one column of the rows has known cells, and they are all quantities."""
    known = list(filter(is_known, set(cells_at(position, rows))))
    return bool(known) and all(map(is_quantity, known))


def is_quantity(cell: str) -> bool:
    """Return whether a cell is a number, or starts with a digit and is a date or a time."""
    return is_numeral(cell) or (cell[:1].isdigit() and looks_like_a_time(cell))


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
    """Return the table. A column with no name is left out if it is empty or only labels the rows.

    Any other is called after its place, as in "column3". A tree may expect it under that name.
    """
    width = used_length(names)
    refuse_ragged_rows(records, width)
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

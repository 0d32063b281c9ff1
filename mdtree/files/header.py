"""Finding the row of names, and removing it along with any titles above the table."""

import re
from collections.abc import Iterable

from mdtree.errors import MdtreeError
from mdtree.files.records import SAMPLE, Records, cells_at, non_empty, used_length, usual_length
from mdtree.inputs.numerals import is_known, is_numeral
from mdtree.inputs.spellings import fold, name_key
from mdtree.inputs.table import ENOUGH_ROWS, first_few, quoted
from mdtree.inputs.times import LIKE_A_TIME

CLASS_NAMES = ("class", "label", "target")
UNKNOWN_VALUES = ("?", "NA", "N/A", "NaN", "nan")  # but Na is sodium
ORANGE_ROLES = {"", "class", "meta", "m", "ignore", "i"}
ORANGE_TYPES = {"", "d", "discrete", "c", "continuous", "s", "string", "t", "time"}
LOOK_AHEAD = 300  # a row is compared with at most this many below it


def take_header(records: Records, header: bool | None, expected: list[str]) -> list[str]:
    """Remove the names, along with anything above them, and return them if there are any."""
    found = row_with_names(records.cells, expected) if expected and header is not False else None
    start = table_start(records, header) if found is None else found
    records.remove(range(start), ", above the table")
    if header is False:
        return []
    if len(records.cells) > 1 and is_ruled_line(records.cells[1 : SAMPLE + 1]):
        records.pop(1)
    if header is None and has_orange_rows(records):
        raise MdtreeError(
            "rows 2 and 3 look like Orange's types and roles; "
            "delete them and pass --target or, if they are data, pass --header or --no-header"
        )
    records.remove(repeats_of_first(records.cells), ": the names again")
    if header is None and found is None:
        check_header(records)
    return records.pop(0)


def row_with_names(rows: list[list[str]], expected: list[str]) -> int | None:
    """Return the first row with the most of the expected names, if it has at least half."""
    keys = set(map(name_key, expected))
    found = [len(keys & set(map(name_key, non_empty(row)))) for row in rows[:SAMPLE]]
    return found.index(max(found)) if max(found) >= len(keys) / 2 else None


def table_start(records: Records, header: bool | None) -> int:
    """Return the position of the first row that is not a title.

    A title leaves half of its row empty, and the last column too. A wider row is passed over only
    if the next full row is clearly names, and if the wider row has gaps (as headings over groups of
    columns do), starts with #, or is set apart by a blank line from names that stand above numbers.
    """
    rows, numbers = records.cells[:LOOK_AHEAD], records.numbers
    length, sizes = usual_length(rows[:SAMPLE]), [len(non_empty(row)) for row in rows[:SAMPLE]]
    if header is False:
        return next(i for i, row in enumerate(rows) if len(row) > length / 2)
    width = max(size for size, row in zip(sizes, rows) if len(row) == length)
    start = next(i for i, n in enumerate(sizes) if n > width / 2 or used_length(rows[i]) >= length)
    full = next((i for i, size in enumerate(sizes) if size >= width and i > start), start)
    below = rows[full + 1 :]
    is_set_apart = numbers[full] > numbers[full - 1] + 1
    has_gaps = sizes[start] < width and len(non_empty(rows[start][1:])) < width - 1
    is_heading = is_set_apart and any(are_numbers(cells_at(i, below)) for i in range(length))
    may_be_a_title = has_gaps or is_heading or rows[start][0].startswith("#")
    return full if may_be_a_title and is_clearly_names(rows[full], below) else start


def has_orange_rows(records: Records) -> bool:
    """Return whether rows 2 and 3 give each column's type and role, as in Orange's .tab files."""
    rows = dict(zip(records.numbers[:3], map(set, records.cells)))
    types, roles = rows.get(2, {"none"}), rows.get(3, set())
    are_declarations = roles <= ORANGE_ROLES and ("class" in roles or types <= ORANGE_TYPES)
    return are_declarations and records.numbers[-1] > 3


def is_ruled_line(rows: list[list[str]]) -> bool:
    """Return whether the first row is a line of dashes. A value such as --- would come again."""
    cells = set(non_empty(rows[0]))
    are_dashes = all(len(cell) >= 3 and not cell.strip("-=:+") for cell in cells)
    return are_dashes and all(cells.isdisjoint(row) for row in rows[1:SAMPLE] if row != rows[0])


def repeats_of_first(rows: list[list[str]]) -> list[int]:
    """Return the rows that repeat the names, as they do where two files were joined.

    Under the names smoker and ill, such a row may be data. Then it is common, or its cells are.
    """
    repeats = [i for i, row in enumerate(rows) if i and row == rows[0]]
    is_rare = 0 < len(repeats) < len(rows) / 10 and len(rows[0]) > 1
    others = [row for row in rows if row != rows[0]] if is_rare else []
    return repeats if is_rare and not count_repeated(rows[0], others) else []


def check_header(records: Records) -> None:
    """Refuse a first row that looks like data, and add a note if the evidence is thin."""
    first, *below = records.cells[:LOOK_AHEAD]
    row = f"row {records.numbers[0]} ({first_few([*map(quoted, non_empty(first))])})"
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


def ends_with_class(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row's last cell is a word such as "class", which is not among the values."""
    return fold(row[-1]) in CLASS_NAMES and row[-1] not in cells_at(len(row) - 1, below)


def is_clearly_names(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row is unlike those below it beyond doubt.

    It is if it has a word above a column of numbers, or ends with "class". It is also if there are
    many rows, and none of its cells comes again.

    >>> below = [["1.5", "Y"], ["2.5", "N"], ["3.5", "Y"], ["4.5", "N"]]
    >>> [is_clearly_names(row, below) for row in (["x", "play"], ["", "Y"], ["0.5", "N"])]
    [True, False, False]
    """
    is_above_numbers = any(cell and are_numbers(cells_at(i, below)) for i, cell in enumerate(row))
    is_unique = len(below) >= ENOUGH_ROWS and not count_repeated(row, below)
    is_clear = is_above_numbers or is_unique or ends_with_class(row, below)
    return is_clear and not is_like_data(row, below)


def count_repeated(row: list[str], below: list[list[str]]) -> int:
    """Return how many cells of a row come again in their columns. A, as a name, is not a."""

    def key(cell: str) -> str:
        return fold(cell) if len(cell) > 1 else cell

    return sum(key(c) in map(key, set(cells_at(i, below))) for i, c in enumerate(row) if c)


def are_numbers(cells: Iterable[str]) -> bool:
    known = list(filter(is_known, cells))
    return bool(known) and all(map(is_quantity, known))


def is_quantity(cell: str) -> bool:
    """Return whether a cell is a number, or starts with a digit and is a date or a time."""
    return is_numeral(cell) or (cell[:1].isdigit() and bool(re.search(LIKE_A_TIME, cell[:60])))

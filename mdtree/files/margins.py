"""Taking from a file's rows whatever is not data: titles, the names, ruled lines and totals."""

import re
from collections.abc import Sequence

from mdtree.errors import MdtreeError
from mdtree.files.header import LOOK_AHEAD, judge
from mdtree.files.numerals import NOT_AVAILABLE, is_numeral
from mdtree.files.records import SAMPLE, Records, clean, extent, filled, usual_length
from mdtree.files.table import name_key, quoted, rows_text, some
from mdtree.inputs.cells import fold

TOTALS = r"(grand |sub)?(totals?|sum):?"


def take_header(
    records: Records, header: bool | None, expected: Sequence[str], notes: list[str]
) -> list[str]:
    """Remove the names, along with anything above them, and return them if there are any."""
    if header is False:
        drop_titles(records, first_row_of_data(records.cells), notes)
        return []
    found = row_with_names(records.cells, expected)
    drop_titles(records, likeliest_header(records) if found is None else found, notes)
    if header is None and found is None:
        check_header(records, notes)
    names = records.cells[0]
    records.remove([0])
    if records.cells and is_ruled_line(records.cells):
        records.remove([0])
    if repeats := repeats_of(names, records.cells):
        notes.append(f"skipped {rows_text(records.remove(repeats))}: the names again")
    return list(map(clean, names))


def drop_titles(records: Records, count: int, notes: list[str]) -> None:
    if count:
        notes.append(f"skipped {rows_text(records.remove(range(count)))}, above the table")


def first_row_of_data(rows: list[list[str]]) -> int:
    """Only a short row is a title here, since a row of data may have any number of empty cells."""
    length = usual_length(rows[:SAMPLE])
    return next(i for i, row in enumerate(rows) if len(row) > length / 2)


def row_with_names(rows: list[list[str]], expected: Sequence[str]) -> int | None:
    """The first row with the most of the expected names, if it has at least half of them."""
    if not expected:
        return None
    keys = set(map(name_key, expected))
    found = [len(keys & set(map(name_key, filled(row)))) for row in rows[:SAMPLE]]
    return found.index(max(found)) if max(found) >= len(keys) / 2 else None


def likeliest_header(records: Records) -> int:
    """The first row that is no mere title, unless a full one soon after is plainly the names.

    A title leaves half of its row empty, and the last column too. Headings that span columns leave
    some of it. A title with commas in it may fill its row, but then a gap sets it apart.
    """
    rows, numbers = records
    length, sizes = usual_length(rows[:SAMPLE]), [len(filled(row)) for row in rows[:SAMPLE]]
    width = max(size for size, row in zip(sizes, rows) if len(row) == length)
    start = next(i for i, size in enumerate(sizes) if size > width / 2 or extent(rows[i]) >= length)
    full = [i for i, size in enumerate(sizes) if size >= width][:2]
    is_set_apart = numbers[full[-1]] > numbers[full[0]] + 1
    for i in reversed(full if is_set_apart else full[:1]):
        if i > start and judge(rows[i], rows[i + 1 : LOOK_AHEAD]) == "names":
            return i
    return start


def check_header(records: Records, notes: list[str]) -> None:
    """Never take a row of data for names without saying so."""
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


def is_ruled_line(rows: list[list[str]]) -> bool:
    """Is the first row a line of dashes? Where --- or +++ is a value, it comes again."""
    cells = filled(rows[0])
    if not all(re.fullmatch(r"[-=:+]{3,}", cell) for cell in cells):
        return False
    return all(set(cells).isdisjoint(filled(row)) for row in rows[1:SAMPLE] if row != rows[0])


def repeats_of(names: list[str], rows: list[list[str]]) -> list[int]:
    """The rows that only say the names again. Under the names a and b, the row a,b may be data."""
    if names not in rows or any(map(is_numeral, names)):
        return []
    verdict = judge(names, [row for row in rows[:LOOK_AHEAD] if row != names])
    if verdict == "data" or (verdict != "names" and max(map(len, filled(names))) == 1):
        return []
    return [i for i, row in enumerate(rows) if row == names]


def drop_foot(records: Records, notes: list[str]) -> None:
    """Remove totals and notes from below the table."""
    rows = records.cells
    dropped: list[int] = []
    while len(rows) > 1 and len(dropped) < SAMPLE and is_foot(rows):
        dropped[:0] = records.remove([len(rows) - 1])
    if dropped:
        notes.append(f"skipped {rows_text(dropped)}: totals or notes below the table")


def is_foot(rows: list[list[str]]) -> bool:
    """Is the last row a total or a remark, and not data? Then no row above has any of its words."""
    last = rows[-1]
    if not (is_total(last) or is_remark(last, len(rows[0]))):
        return False
    words = [(i, fold(cell)) for i, cell in enumerate(last) if is_word(cell)]
    return not any(i < len(row) and fold(row[i]) == word for i, word in words for row in rows[:-1])


def is_total(row: list[str]) -> bool:
    return bool(re.fullmatch(TOTALS, fold(clean(row[0])))) and any(map(is_numeral, filled(row)))


def is_remark(row: list[str], width: int) -> bool:
    """Is this a phrase on its own? A lone plain word is more likely a row that was cut short."""
    text = clean(row[0])
    is_phrase = len(text.split()) > 2 or ":" in text or (len(row) < width and not text.isalnum())
    return width > 1 and extent(row) == 1 and is_phrase and not is_numeral(text)


def is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and fold(cell) not in NOT_AVAILABLE and not is_numeral(cell)

"""Removing titles, the names and ruled lines from above a table."""

from collections.abc import Sequence

from mdtree.files.header import LOOK_AHEAD, are_numbers, check_header, judge
from mdtree.files.records import SAMPLE, Records, cells_at, clean, extent, filled, usual_length
from mdtree.inputs.numerals import is_numeral
from mdtree.inputs.spellings import name_key


def take_header(records: Records, header: bool | None, expected: Sequence[str]) -> list[str]:
    """Remove the names, along with anything above them, and return them if there are any."""
    found = None if header is False else row_with_names(records.cells, expected)
    start = table_start(records, header) if found is None else found
    records.remove(range(start), ", above the table")
    if header is False:
        return []
    if header is None and found is None:
        check_header(records)
    names = records.cells[0]
    records.remove([0])
    if records.cells and is_ruled_line(records.cells):
        records.remove([0])
    records.remove(repeats_of(names, records.cells), ": the names again")
    return list(map(clean, names))


def row_with_names(rows: list[list[str]], expected: Sequence[str]) -> int | None:
    """Return the first row with the most of the expected names, if it has at least half."""
    if not expected:
        return None
    keys = set(map(name_key, expected))
    found = [len(keys & set(map(name_key, filled(row)))) for row in rows[:SAMPLE]]
    return found.index(max(found)) if max(found) >= len(keys) / 2 else None


def table_start(records: Records, header: bool | None) -> int:
    """Return the position of the first row that is not a title.

    A title leaves half of its row empty, and the last column too. A wider row is passed over only
    if the next full row is clearly names, and if the wider row has gaps (as headings over groups of
    columns do), starts with #, or is set apart by a blank line from names that stand above numbers.
    """
    rows, numbers = records.cells, records.numbers
    length, sizes = usual_length(rows[:SAMPLE]), [len(filled(row)) for row in rows[:SAMPLE]]
    if header is False:
        return next(i for i, row in enumerate(rows) if len(row) > length / 2)
    width = max(size for size, row in zip(sizes, rows) if len(row) == length)
    start = next(i for i, size in enumerate(sizes) if size > width / 2 or extent(rows[i]) >= length)
    full = next((i for i, size in enumerate(sizes) if size >= width and i > start), start)
    below = rows[full + 1 : LOOK_AHEAD]
    if full == start or judge(rows[full], below) != "names":
        return start
    is_set_apart = numbers[full] > numbers[full - 1] + 1
    has_gaps = sizes[start] < width and len(filled(rows[start][1:])) < width - 1
    is_title = is_set_apart and any(are_numbers(cells_at(i, below)) for i in range(length))
    return full if has_gaps or is_title or rows[start][0].startswith("#") else start


def is_ruled_line(rows: list[list[str]]) -> bool:
    """Return whether the first row is a line of dashes. A value such as --- would come again."""
    cells = filled(rows[0])
    if any(len(cell) < 3 or cell.strip("-=:+") for cell in cells):
        return False
    return all(set(cells).isdisjoint(filled(row)) for row in rows[1:SAMPLE] if row != rows[0])


def repeats_of(names: list[str], rows: list[list[str]]) -> list[int]:
    """Return the rows that only repeat the names. Under the names a and b, a,b may be data."""
    if names not in rows or any(map(is_numeral, names)):
        return []
    verdict = judge(names, [row for row in rows[:LOOK_AHEAD] if row != names])
    if verdict == "data" or (verdict != "names" and max(map(len, filled(names))) == 1):
        return []
    return [i for i, row in enumerate(rows) if row == names]

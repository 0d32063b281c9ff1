"""Removing the rows that are not data: titles, the names, ruled lines, totals and footnotes."""

import re
from collections.abc import Sequence

from mdtree.files.header import LOOK_AHEAD, check_header, has_name_above_numbers, judge
from mdtree.files.records import SAMPLE, Records, clean, extent, filled, usual_length
from mdtree.inputs.numerals import is_numeral, number_with, split_sign
from mdtree.inputs.rows import is_known
from mdtree.inputs.spellings import fold, name_key
from mdtree.inputs.table import Column, Table, rows_text

SUMMARY = r"(?i)(grand |sub-?)?(totals?|sum|average|avg|mean|median|min|max|count|sd|std|stdev):?"
FOOTNOTE = r"(?i)(sources?|notes?) ?:|[*#] |\W+$"


def take_header(
    records: Records, header: bool | None, expected: Sequence[str], notes: list[str]
) -> list[str]:
    """Remove the names, along with anything above them, and return them if there are any."""
    if header is False:
        length = usual_length(records.cells[:SAMPLE])
        start = next(i for i, row in enumerate(records.cells) if len(row) > length / 2)
        drop_titles(records, start, notes)
        return []
    found = row_with_names(records.cells, expected)
    drop_titles(records, header_position(records) if found is None else found, notes)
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


def row_with_names(rows: list[list[str]], expected: Sequence[str]) -> int | None:
    """Return the first row with the most of the expected names, if it has at least half."""
    if not expected:
        return None
    keys = set(map(name_key, expected))
    found = [len(keys & set(map(name_key, filled(row)))) for row in rows[:SAMPLE]]
    return found.index(max(found)) if max(found) >= len(keys) / 2 else None


def header_position(records: Records) -> int:
    """Return the position of the first row that is not a title.

    A title leaves half of its row empty, and the last column too. A wider row is passed over only
    if the next full row is clearly names, and if the wider row has gaps (as headings over groups of
    columns do), starts with #, or is set apart by a blank line from names that stand above numbers.
    """
    rows, numbers = records
    length, sizes = usual_length(rows[:SAMPLE]), [len(filled(row)) for row in rows[:SAMPLE]]
    width = max(size for size, row in zip(sizes, rows) if len(row) == length)
    start = next(i for i, size in enumerate(sizes) if size > width / 2 or extent(rows[i]) >= length)
    full = next((i for i, size in enumerate(sizes) if size >= width and i > start), start)
    below = rows[full + 1 : LOOK_AHEAD]
    if full == start or judge(rows[full], below) != "names":
        return start
    is_set_apart = numbers[full] > numbers[full - 1] + 1
    has_gaps = sizes[start] < width and len(filled(rows[start][1:])) < width - 1
    is_title = is_set_apart and has_name_above_numbers(rows[full], below)
    return full if has_gaps or is_title or rows[start][0].startswith("#") else start


def is_ruled_line(rows: list[list[str]]) -> bool:
    """Return whether the first row is a line of dashes. A value such as --- would come again."""
    cells = filled(rows[0])
    if not all(re.fullmatch(r"[-=:+]{3,}", cell) for cell in cells):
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


def drop_foot(records: Records, notes: list[str], *, is_training: bool) -> None:
    """Remove footnotes from below the table, and totals or averages that the numbers confirm."""
    rows, end = records.cells, len(records.cells)
    lowest = max(1, end - 12)
    while end > lowest and is_footnote(records, end - 1, is_training):
        end -= 1
    for start in reversed(range(lowest, end)):
        if not is_summary_row(rows[start]) and extent(rows[start]) > 1:
            break
        if any(is_confirmed(row, rows[:start]) for row in rows[start:]):
            end = start if is_summary_row(rows[start]) else end
    if dropped := records.remove(range(end, len(rows))):
        notes.append(f"skipped {rows_text(dropped)}: totals or notes below the table")


def is_footnote(records: Records, position: int, is_training: bool) -> bool:
    """Return whether a row is a remark on its own.

    In training, a row with one cell has nothing to teach. A row to classify may be a book's title
    with every other value unknown, so there we need more evidence.
    """
    (rows, numbers), row = records, records.cells[position]
    text, is_short = clean(row[0]), len(row) < len(rows[0])
    if len(rows[0]) == 1 or extent(row) > 1 or text == "?" or is_numeral(text):
        return False
    is_phrase = len(text.split()) > 2 or ":" in text or (is_short and not text.isalnum())
    is_set_apart = is_short and numbers[position] > numbers[position - 1] + 1
    is_remark = re.match(FOOTNOTE, text) or (is_phrase and (is_training or is_set_apart))
    return bool(is_remark) and not any(other[0] == row[0] for other in rows[:position])


def is_summary_row(row: list[str]) -> bool:
    """Return whether a row is a word such as Total, followed only by numbers."""
    label, *rest = filled(row)
    return bool(rest and re.fullmatch(SUMMARY, label)) and all(map(is_numeral, rest))


def is_confirmed(row: list[str], above: list[list[str]]) -> bool:
    """Return whether a row that looks like a summary cannot be data, or adds up."""
    if not is_summary_row(row):
        return False
    for i, cell in enumerate(map(clean, row)):
        column = [clean(other[i]) for other in above[-SAMPLE:] if i < len(other)]
        known = list(filter(is_known, column))
        if cell and known[2:] and all(is_numeral(other) != is_numeral(cell) for other in known):
            return True  # a word below numbers, or a number below words
    return len(row) < len(above[-1]) or summarises(row, above)


def summarises(row: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """Return whether a row's numbers are all the sums, or all the means, of those above them.

    >>> summarises(["Mean", "1.7"], [["a", "1"], ["b", "2"], ["c", "2"]])
    True
    """
    columns = {
        i: [clean(other[i]) for other in above if i < len(other)]
        for i, cell in enumerate(row)
        if is_numeral(cell)
    }
    return len(above) > 1 and any(
        all(is_statistic(row[i], cells, mark, is_mean) for i, cells in columns.items())
        for mark in ".,"
        for is_mean in (False, True)
    )


def is_statistic(text: str, cells: list[str], mark: str, is_mean: bool) -> bool:
    """Return whether a number is the sum or the mean of some cells, to the digits that it shows."""
    value = number_with(text, mark)
    numbers = [x for cell in cells if (x := number_with(cell, mark)) is not None]
    if value is None or not numbers:
        return False
    decimals = len(split_sign(text)[0].partition(mark)[2])
    rounding_error = 0.51 * 0.1**decimals if decimals else min(0.51, abs(value) / 100)
    exact = sum(numbers) / (len(numbers) if is_mean else 1)
    return abs(value - exact) <= rounding_error + 1e-12 * abs(value)


def refuse_totals(table: Table, classes: Column) -> None:
    """Refuse a row that may be totals, if it would add a class that no other row has."""
    first, size = table.columns[0], len(classes.cells)
    if first.kind or classes.kind or classes.declared or size < 3:
        return
    for text in [text for text in classes.numerals if classes.counts[text] == 1][-30:]:
        i = classes.cells.index(text)
        is_total = bool(re.fullmatch(SUMMARY, fold(first.cells[i]).rpartition(" ")[2]))
        if not is_total and i == size - 1 and i > 3 and len(table.numeric_columns) > 1:
            *above, last = zip(*([cell or "" for cell in c.cells] for c in table.numeric_columns))
            is_total = summarises(last, above)
        if is_total:
            cure = f"delete the row, or pass {table.option('categorical', classes)} if it is data"
            raise classes.error(text, f"looks like a total or an average, not a class; {cure}")

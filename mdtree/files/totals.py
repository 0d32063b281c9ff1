"""Finding totals, averages and footnotes below a table."""

import re
from collections.abc import Sequence

from mdtree.errors import MdtreeError
from mdtree.files.records import SAMPLE, Records, cells_at, non_empty, used_length
from mdtree.inputs.numerals import is_known, is_numeral, number_with, split_sign
from mdtree.inputs.spellings import fold
from mdtree.inputs.table import Column, Table

SUMMARY = r"(?i)(grand |sub-?)?(totals?|sum|average|avg|mean|median|min|max|count|sd|std|stdev):?"
FOOTNOTE = r"(?i)(sources?|notes?) ?:|[*#] |\W+$"
STATISTICS = {"total": "sum", "sum": "sum", "av": "mean", "mean": "mean", "median": "median"}


def remove_footer(records: Records, *, is_training: bool) -> None:
    """Remove footnotes from below the table, and totals or averages that the numbers confirm."""
    rows, end = records.cells, len(records.cells)
    top = max(1, end - 12)  # a footer has at most 12 rows
    while end > top and is_footnote(records, end - 1, is_training):
        end -= 1
    for start in reversed(range(top, end)):
        if is_summary_row(rows[start]):
            if any(is_confirmed(row, rows[:start]) for row in rows[start:]):
                end = start
        elif used_length(rows[start]) > 1:
            break
    records.remove(range(end, len(rows)), ": totals or notes below the table")


def is_footnote(records: Records, position: int, is_training: bool) -> bool:
    """Return whether a row is a remark on its own.

    In training, a row with one cell has nothing to teach. A row to classify may be a book's title
    with every other value unknown, so there we need more evidence.
    """
    rows, numbers, row = records.cells, records.numbers, records.cells[position]
    text, is_short = row[0], len(row) < len(rows[0])
    if len(rows[0]) == 1 or used_length(row) > 1 or text == "?" or is_numeral(text):
        return False
    is_phrase = len(text.split()) > 2 or ":" in text or (is_short and not text.isalnum())
    is_set_apart = is_short and numbers[position] > numbers[position - 1] + 1
    is_remark = re.match(FOOTNOTE, text) or (is_phrase and (is_training or is_set_apart))
    return bool(is_remark) and text not in cells_at(0, rows[:position])


def is_summary_row(row: list[str]) -> bool:
    """Return whether a row is a word such as Total, followed only by numbers."""
    label, *rest = non_empty(row)
    return bool(rest and all(map(is_numeral, rest)) and re.fullmatch(SUMMARY, label))


def is_confirmed(row: list[str], above: list[list[str]]) -> bool:
    """Return whether a row of totals or averages adds up, or else cannot be a row of data."""
    label = fold(non_empty(row)[0])
    statistics = [statistic for word, statistic in STATISTICS.items() if word in label]
    if not statistics or not is_summary_row(row):
        return False
    for i, cell in enumerate(row):
        known = list(filter(is_known, cells_at(i, above[-SAMPLE:])))
        if cell and len(known) > 2 and is_numeral(cell) not in map(is_numeral, known):
            return True  # a word below numbers, or a number below words
    return len(row) < len(above[-1]) or summarises(row, above, statistics[0])


def summarises(row: Sequence[str], above: Sequence[Sequence[str]], statistic: str) -> bool:
    """Return whether each of a row's numbers is this statistic of the numbers above it.

    >>> summarises(["Mean", "1.7"], [["a", "1"], ["b", "2"], ["c", "2"]], "mean")
    True
    """
    pairs = [(cell, cells_at(i, above)) for i, cell in enumerate(row) if is_numeral(cell)]
    return len(above) > 1 and any(
        all(agrees(cell, cells, mark, statistic) for cell, cells in pairs) for mark in ".,"
    )


def agrees(text: str, cells: list[str], mark: str, statistic: str) -> bool:
    """Return whether a number is the statistic of some cells, to the digits that it shows."""
    from statistics import median

    value = number_with(text, mark)
    numbers = [x for cell in cells if (x := number_with(cell, mark)) is not None]
    if value is None or not numbers:
        return False
    decimals = len(split_sign(text)[0].partition(mark)[2])
    rounding_error = 0.51 * 0.1**decimals if decimals else min(0.51, abs(value) / 100)
    exact = {"sum": sum(numbers), "mean": sum(numbers) / len(numbers), "median": median(numbers)}
    return abs(value - exact[statistic]) <= rounding_error + 1e-12 * abs(value)


def refuse_totals(table: Table, classes: Column) -> None:
    """Refuse a row that may be totals or averages, and has a number in place of its class."""
    first = table.columns[0]
    if first.kind or classes.kind or classes.declared or len(classes.cells) < 3:
        return
    rare = [text for text in classes.numerals if classes.counts[text] == 1][-30:]
    labels = {i: fold(first.cells[i] or "") for i in map(classes.cells.index, rare)}
    suspects = [i for i in labels if re.fullmatch(SUMMARY, labels[i].rpartition(" ")[2])]
    if suspects or ends_with_totals(table, classes):
        raise MdtreeError(
            f"row {classes.rows[min(suspects, default=-1)]} looks like totals or averages; delete "
            f"it, or pass {table.option('categorical', classes)} if it is data"
        )


def ends_with_totals(table: Table, classes: Column) -> bool:
    """Return whether the last row adds up the others, whatever it is called.

    It must have a number that is new to its column, since rows of 0 and 1 can add up by chance.
    """
    last, numbers = classes.cells[-1], classes.plain_numbers["."]
    total = sum(number * classes.counts[text] for text, number in numbers.items())
    is_sum = last in numbers and total == 2 * numbers[last]
    is_new = last in classes.numerals and classes.counts[last] == 1
    if len(classes.cells) < 5 or not (is_sum or is_new) or len(table.numeric_columns) < 2:
        return False
    *above, row = zip(*([cell or "" for cell in column.cells] for column in table.numeric_columns))
    has_new_number = any(cell not in cells_at(i, above) for i, cell in enumerate(row))
    statistics = ["sum", "mean"] if is_new else ["sum"]
    return has_new_number and any(summarises(row, above, statistic) for statistic in statistics)

"""Finding totals, averages and footnotes below a table."""

import re
from collections.abc import Sequence
from typing import Any

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files.records import Records, cells_at, non_empty, used_length
from mdtree.inputs.numerals import is_numeral, number_with, split_sign
from mdtree.inputs.spellings import fold
from mdtree.inputs.table import Column, Table

SUMMARY = r"(?i)(grand |sub-?)?(totals?|sum|average|avg|mean|median|min|max|count|sd|std|stdev):?"
FOOTNOTE = r"(?i)(sources?|notes?) ?:|[*#] |\W+$"
LONGEST_FOOTER = 12  # rows


def remove_footer(records: Records, schema: Schema | None) -> None:
    """Remove footnotes from below the table, and totals or averages that the numbers confirm.

    A word such as Average may be a category. Then it is in the rows above, or the tree knows it.
    """
    known = {value for a in schema.attributes for value in a.values or ()} if schema else set()
    rows, end = records.cells, len(records.cells)  # the table ends just above the position `end`
    top = max(1, end - LONGEST_FOOTER)
    while end > top and is_footnote(records, end - 1, is_training=schema is None):
        end -= 1
    for start in reversed(range(top, end)):
        label, *numbers = non_empty(rows[start])
        if not all(map(is_numeral, numbers)) or not re.fullmatch(SUMMARY, label):
            break
        if fold(label) in map(fold, known.union(*rows[:start])):
            break
        if any(adds_up(row, rows[:start]) for row in rows[start:]):
            end = start
    records.remove(range(end, len(rows)), ": totals or notes below the table")


def is_footnote(records: Records, position: int, *, is_training: bool) -> bool:
    """Return whether a row is one cell that is marked as a note, or is a phrase outside the table.

    A phrase followed by empty cells has nothing to teach. But in a file to classify, it may be a
    book's title with every other value unknown.
    """
    rows, numbers, row = records.cells, records.numbers, records.cells[position]
    if len(rows[0]) == 1 or used_length(row) > 1 or row[0] in ["?", *cells_at(0, rows[:position])]:
        return False
    is_outside = is_training if len(row) > 1 else numbers[position] > numbers[position - 1] + 1
    return bool(re.match(FOOTNOTE, row[0])) or (is_outside and " " in row[0])


def adds_up(row: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """Return whether a row's numbers are the sums of those above, or the averages if it says so.

    >>> adds_up(["Mean", "1.7"], [["a", "1"], ["b", "2"], ["c", "2"]])
    True
    """
    from statistics import fmean, median

    label = "".join(row).casefold()
    statistic = median if "median" in label else fmean if re.search("mean|av", label) else sum
    positions = [i for i, cell in enumerate(row) if is_numeral(cell)]
    for mark in ".,":
        if all(agrees(row[i], cells_at(i, above), mark, statistic) for i in positions):
            return bool(positions) and len(above) > 1
    return False


def agrees(text: str, cells: list[str], mark: str, statistic: Any) -> bool:
    """Return whether a number is the statistic of some cells, to the digits that it shows."""
    value = number_with(text, mark)
    numbers = [x for cell in cells if (x := number_with(cell, mark)) is not None]
    if value is None or not numbers:
        return False
    decimals = len(split_sign(text)[0].partition(mark)[2])
    rounding_error = 0.51 * 0.1**decimals if decimals else min(0.51, abs(value) / 100)
    return bool(abs(value - statistic(numbers)) <= rounding_error + 1e-12 * abs(value))


def refuse_totals(table: Table, classes: Column) -> None:
    """Refuse a row of totals that is still in the table, where it would be a class of its own.

    Its class is a number that no other row has. Either its first cell is a word such as Total, or
    it is the last row and its numbers add up. The user may say what the columns are, to keep it.
    """
    first, size = table.columns[0], len(classes.cells)
    if first.kind or classes.kind or classes.declared or size < 3:
        return
    rare = {text for text in classes.numerals if classes.counts[text] == 1}
    labels = {i: first.cells[i] or "" for i, cell in enumerate(classes.cells) if cell in rare}
    suspects = [i for i in labels if re.fullmatch(SUMMARY, labels[i].rpartition(" ")[2])]
    numeric = [column for column in table.columns if column.numerals and not column.words]
    if size > 4 and size - 1 in labels and len(numeric) > 1:
        *above, last = zip(*([cell or "" for cell in column.cells] for column in numeric))
        suspects += [size - 1] if adds_up(last, above) else []
    if suspects:
        cure = table.option("numeric" if first in numeric else "categorical", first)
        problem = f"row {classes.rows[suspects[0]]} looks like totals or averages"
        raise MdtreeError(f"{problem}; delete it, or pass {cure} if it is data")

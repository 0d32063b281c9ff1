"""Is a row the columns' names, or is it data? A name is unlike the cells below it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import Literal

from mdtree.data.values import fold
from mdtree.files.advice import CLASS_NAMES
from mdtree.files.numerals import NOT_AVAILABLE, is_numeral
from mdtree.files.records import clean

Verdict = Literal["names", "probably names", "data"]

LOOK_AHEAD = 300  # rows


def judge(row: list[str], below: Sequence[list[str]]) -> Verdict:
    """Weigh the cells that are new to their columns against those that are at home there.

    >>> below = [["1.5", "Y"], ["2.5", "N"], ["3.5", "Y"], ["4.5", "N"]]
    >>> judge(["x", "play"], below), judge(["0.5", "N"], below)
    ('names', 'data')
    """
    columns = [
        (fold(cell), Counter(fold(clean(other[i])) for other in below if i < len(other)))
        for i, cell in enumerate(map(clean, row))
        if cell
    ]
    numbers = [cell for cell, _ in columns if is_numeral(cell)]
    new = [column for cell, column in columns if is_new(cell, column)]
    at_home = len(columns) - len(new) - (len(numbers) if is_series(numbers) else 0)
    chance = prod(map(chance_of_a_new_word, new))
    if len(new) == len(columns):
        is_plain = chance < 0.005 or any(cell in CLASS_NAMES for cell, _ in columns)
        return "names" if is_plain else "probably names"
    if len(new) >= at_home and chance < (0.005 if at_home else 0.2):
        return "names" if chance < 0.0005 and not numbers else "probably names"
    return "data"


def is_new(cell: str, column: Counter[str]) -> bool:
    """Is this a word that the column never has again?"""
    return cell not in column and cell != "?" and not is_numeral(cell)


def chance_of_a_new_word(column: Counter[str]) -> float:
    """How likely a row of data is to bring a word that the column has not got.

    Good and Turing's estimate is the share of cells that are the only one of their kind.
    """
    known = [cell for cell in column if cell not in ("", "?", *NOT_AVAILABLE)]
    if known and all(map(is_numeral, known)):
        return 0.001
    only = sum(column[cell] == 1 and not is_numeral(cell) for cell in known)
    return (only + 1) / (column.total() + 1)


def is_series(numbers: list[str]) -> bool:
    """Could these numbers be names, like years or column numbers?

    >>> is_series(["2010", "2015", "2020"]), is_series(["30", "64", "1"])
    (True, False)
    """
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(numbers)}
    return len(steps) == 1 and min(steps) > 0

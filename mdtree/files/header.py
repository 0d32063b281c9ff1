"""Is a row the columns' names, or is it data? A name is unlike the cells below it.

Each cell gives odds: how much likelier it is as a value of its column than as the column's name.
Their product is the odds that the row is data. The figures are only orders of magnitude.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import Literal

from mdtree.files.advice import CLASS_NAMES
from mdtree.files.numerals import NOT_AVAILABLE, is_numeral
from mdtree.files.records import clean, filled
from mdtree.inputs.cells import fold

Verdict = Literal["names", "probably names", "data"]

LOOK_AHEAD = 300  # rows
BEYOND_DOUBT = 0.005


def judge(row: list[str], below: Sequence[list[str]]) -> Verdict:
    """Names are beyond doubt only at long odds, and never if there are numbers among them.

    >>> below = [["1.5", "Y"], ["2.5", "N"], ["3.5", "Y"], ["4.5", "N"]]
    >>> [judge(row, below) for row in (["x", "play"], ["X", "Y"], ["0.5", "N"])]
    ['names', 'probably names', 'data']
    """
    cells, below = filled(row), below[:LOOK_AHEAD]
    numbers = list(filter(is_numeral, cells))
    odds = odds_of_numbers(numbers) * prod(
        odds_of_word(cell, [clean(other[i]) for other in below if i < len(other)])
        for i, cell in enumerate(map(clean, row))
        if cell and cell not in numbers
    )
    if odds < BEYOND_DOUBT and not numbers:
        return "names"
    is_lettered = is_alphabet(cells) or is_alphabet(cells[:-1])
    return "probably names" if odds <= (20 if is_lettered else 1) else "data"


def odds_of_word(word: str, column: list[str]) -> float:
    """A word that comes again is data, less surely if it is one letter or its case differs.

    >>> [odds_of_word(word, ["a", "rain"]) for word in ("rain", "Rain", "a", "A")]
    [100, 10, 10, 1]
    """
    counts = Counter(map(fold, column))
    if word in ("?", "NA", "N/A", "NaN", "nan"):  # but Na is sodium
        return 1000
    if fold(word) in counts:
        return (10 if len(word) > 1 else 1) * (10 if word in column else 1)
    return 0.0001 if fold(word) in CLASS_NAMES else chance_of_a_new_word(counts)


def chance_of_a_new_word(column: Counter[str]) -> float:
    """How likely a row of data is to bring a word that the column has not got.

    Good and Turing's estimate is the share of cells that are the only one of their kind. It is kept
    above 0.02, since a row that is odd in one column is often odd in the next.
    """
    known = [cell for cell in column if cell not in ("", "?", *NOT_AVAILABLE)]
    if known and all(map(is_numeral, known)):
        return 0.001
    only = sum(column[cell] == 1 and not is_numeral(cell) for cell in known)
    return max((only + 1) / (column.total() + 1), 0.02)


def odds_of_numbers(numbers: list[str]) -> float:
    """Numbers are data, unless they rise in even steps, as years or column numbers do.

    >>> odds_of_numbers(["2010", "2015", "2020"]), odds_of_numbers(["30", "64", "1"])
    (5, 1000000000.0)
    """
    if all(number.isdecimal() and len(number) < 10 for number in numbers):
        steps = {int(after) - int(before) for before, after in pairwise(numbers)}
        if len(steps) == 1 and min(steps) > 0:
            return 5
    return prod(1000.0 for _ in numbers)


def is_alphabet(cells: list[str]) -> bool:
    """Are these letters in order, as a textbook names its columns?

    >>> is_alphabet(["A", "B", "C"]), is_alphabet(["x", "y"]), is_alphabet(["a", "p"])
    (True, True, False)
    """
    letters = "".join(cells).lower()
    return len(letters) == len(cells) > 1 and letters in "abcdefghijklmnopqrstuvwxyz"

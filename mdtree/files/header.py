"""Finding the row of names, and removing it along with any titles above the table.

A name is unlike the cells below it. Each cell gives odds: how much likelier it is as a value of its
column than as the column's name. Their product is the odds that the row is data. The figures are
only orders of magnitude.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import prod

from mdtree.errors import MdtreeError
from mdtree.files.records import SAMPLE, Records, cells_at, non_empty, used_length, usual_length
from mdtree.inputs.numerals import is_known, is_numeral
from mdtree.inputs.spellings import fold, name_key
from mdtree.inputs.table import first_few, quoted

CLASS_NAMES = ("class", "label", "target")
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
    if header is None and found is None:
        check_header(records)
    names = records.pop(0)
    records.remove(repeats_of(names, records.cells), ": the names again")
    return names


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


def is_ruled_line(rows: list[list[str]]) -> bool:
    """Return whether the first row is a line of dashes. A value such as --- would come again."""
    cells = set(non_empty(rows[0]))
    are_dashes = all(len(cell) >= 3 and not cell.strip("-=:+") for cell in cells)
    return are_dashes and all(cells.isdisjoint(row) for row in rows[1:SAMPLE] if row != rows[0])


def repeats_of(names: list[str], rows: list[list[str]]) -> list[int]:
    """Return the rows that only repeat the names. Under the names a and b, a,b may be data."""
    if names not in rows or any(map(is_numeral, names)):
        return []
    others = [row for row in rows[:LOOK_AHEAD] if row != names]
    are_words = max(map(len, names)) > 1
    if is_clearly_names(names, others) or (are_words and not is_likely_data(names, others)):
        return [i for i, row in enumerate(rows) if row == names]
    return []


def check_header(records: Records) -> None:
    """Refuse a first row that looks like data, and add a note if the evidence is thin."""
    first, *below = records.cells[:LOOK_AHEAD]
    if below.count(first) < len(below) / 10:  # joining two files repeats the names
        below = [row for row in below if row != first]
    row = f"row {records.numbers[0]} ({first_few([*map(quoted, non_empty(first))])})"
    if is_clearly_names(first, below):
        if len(below) > 10 and is_clearly_names(below[0], below[1:]):
            records.notes.append(f"row {records.numbers[1]} may be more names; if so, delete it")
    elif is_likely_data(first, below):
        cure = "pass --no-header if it is data, or --header if it names the columns"
        raise MdtreeError(f"{row} looks like data, not names; {cure}")
    else:
        records.notes.append(f"took {row} for the names; if it is data, pass --no-header")


def is_clearly_names(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row is names beyond doubt. A row with a number in it never is.

    >>> below = [["1.5", "Y"], ["2.5", "N"], ["3.5", "Y"], ["4.5", "N"]]
    >>> [is_clearly_names(row, below) for row in (["x", "play"], ["X", "Y"], ["0.5", "N"])]
    [True, False, False]
    """
    return not any(map(is_numeral, row)) and odds_of_data(row, below) < 0.005


def is_likely_data(row: list[str], below: list[list[str]]) -> bool:
    """Return whether a row is more likely data than names. Textbooks name columns A, B, C."""
    cells = non_empty(row)
    return odds_of_data(row, below) > (20 if is_alphabet(cells) or is_alphabet(cells[:-1]) else 1)


def odds_of_data(row: list[str], below: list[list[str]]) -> float:
    """Return the odds that a row is data, like the rows below it."""
    numbers = list(filter(is_numeral, row))
    words = {i: cell for i, cell in enumerate(row) if cell and cell not in numbers}
    odds = 5 if are_years_or_counts(numbers) else prod(1000.0 for _ in numbers)
    return odds * prod(odds_of_word(word, cells_at(i, below)) for i, word in words.items())


def odds_of_word(word: str, column: list[str]) -> float:
    """Return the odds that a word is data. They are high if it comes again in its column.

    For a new word we use Good and Turing's estimate: the share of cells that are the only one of
    their kind. It is kept above 0.02, since a row that is odd in one column is often odd in more.

    >>> [odds_of_word(word, ["a", "rain"]) for word in ("rain", "Rain", "a", "A")]
    [100, 10, 10, 1]
    """
    different = set(map(fold, set(column)))
    if word in ("?", "NA", "N/A", "NaN", "nan"):  # but Na is sodium
        return 1000
    if fold(word) in different:
        return (10 if len(word) > 1 else 1) * (10 if word in column else 1)
    if fold(word) in CLASS_NAMES:
        return 0.0001
    if are_numbers(different):
        return 0.001
    counts = Counter(map(fold, filter(is_known, column)))
    only = sum(count == 1 and not is_numeral(cell) for cell, count in counts.items())
    return max((only + 1) / (len(column) + 1), 0.02)


def are_numbers(cells: Iterable[str]) -> bool:
    known = list(filter(is_known, cells))
    return bool(known) and all(map(is_numeral, known))


def are_years_or_counts(numbers: list[str]) -> bool:
    """Return whether numbers rise in equal steps, as they do if they are the names of columns.

    >>> are_years_or_counts(["2010", "2015", "2020"]), are_years_or_counts(["30", "64", "1"])
    (True, False)
    """
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(numbers)}
    return len(steps) == 1 and min(steps) > 0 and (len(numbers) > 2 or int(numbers[0]) > 1900)


def is_alphabet(cells: list[str]) -> bool:
    """Return whether the cells are single letters in alphabetical order, with none left out.

    >>> is_alphabet(["A", "B", "C"]), is_alphabet(["x", "y"]), is_alphabet(["a", "p"])
    (True, True, False)
    """
    letters = "".join(cells).lower()
    return len(letters) == len(cells) > 1 and letters in "abcdefghijklmnopqrstuvwxyz"

"""Finding the row of names, and removing it along with any titles above the table.

A name is unlike the cells below it. Each cell gives odds: how much likelier it is as a value of its
column than as the column's name. Their product is the odds that the row is data. The figures are
only orders of magnitude.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import prod

from mdtree.errors import MdtreeError
from mdtree.files.records import SAMPLE, Records, cells_at, clean, extent, filled, usual_length
from mdtree.inputs.cells import is_known
from mdtree.inputs.numerals import is_numeral
from mdtree.inputs.spellings import fold, name_key
from mdtree.inputs.table import quoted, some

CLASS_NAMES = ("class", "label", "target")
LOOK_AHEAD = 300  # rows
BEYOND_DOUBT = 0.005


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


def check_header(records: Records) -> None:
    """Refuse a first row that looks like data, and add a note if the evidence is thin."""
    first, *below = records.cells[:LOOK_AHEAD]
    if below.count(first) < len(below) / 10:  # joining two files repeats the names
        below = [row for row in below if row != first]
    verdict = judge(first, below)
    row = f"row {records.numbers[0]} ({some([*map(quoted, filled(first))])})"
    if verdict == "data":
        cure = "pass --no-header if it is data, or --header if it names the columns"
        raise MdtreeError(f"{row} looks like data, not names; {cure}")
    if verdict == "probably names":
        records.notes.append(f"took {row} for the names; if it is data, pass --no-header")
    elif len(below) > 10 and judge(below[0], below[1:]) == "names":
        records.notes.append(f"row {records.numbers[1]} looks like more names; if so, delete it")


def are_numbers(cells: Iterable[str]) -> bool:
    known = list(filter(is_known, cells))
    return bool(known) and all(map(is_numeral, known))


def judge(row: list[str], below: Sequence[list[str]]) -> str:
    """Return "names", "probably names" or "data". A row with a number is never surely names.

    >>> below = [["1.5", "Y"], ["2.5", "N"], ["3.5", "Y"], ["4.5", "N"]]
    >>> [judge(row, below) for row in (["x", "play"], ["X", "Y"], ["0.5", "N"])]
    ['names', 'probably names', 'data']
    """
    cells, below = filled(row), below[:LOOK_AHEAD]
    numbers = list(filter(is_numeral, cells))
    odds = odds_of_numbers(numbers) * prod(
        odds_of_word(cell, cells_at(i, below))
        for i, cell in enumerate(map(clean, row))
        if cell and cell not in numbers
    )
    if odds < BEYOND_DOUBT and not numbers:
        return "names"
    is_lettered = is_alphabet(cells) or is_alphabet(cells[:-1])
    return "probably names" if odds <= (20 if is_lettered else 1) else "data"


def odds_of_word(word: str, column: list[str]) -> float:
    """Return the odds that a word is data. They are high if it comes again in its column.

    For a new word we use Good and Turing's estimate: the share of cells that are the only one of
    their kind. It is kept above 0.02, since a row that is odd in one column is often odd in more.

    >>> [odds_of_word(word, ["a", "rain"]) for word in ("rain", "Rain", "a", "A")]
    [100, 10, 10, 1]
    """
    counts = Counter(map(fold, column))
    if word in ("?", "NA", "N/A", "NaN", "nan"):  # but Na is sodium
        return 1000
    if fold(word) in counts:
        return (10 if len(word) > 1 else 1) * (10 if word in column else 1)
    if fold(word) in CLASS_NAMES:
        return 0.0001
    only = sum(counts[cell] == 1 and not is_numeral(cell) for cell in filter(is_known, counts))
    return 0.001 if are_numbers(counts) else max((only + 1) / (len(column) + 1), 0.02)


def odds_of_numbers(numbers: list[str]) -> float:
    """Return the odds that numbers are data. They are low for years or for 0, 1, 2, ...

    >>> odds_of_numbers(["2010", "2015", "2020"]), odds_of_numbers(["30", "64", "1"])
    (5, 1000000000.0)
    """
    if all(number.isdecimal() and len(number) < 10 for number in numbers):
        steps = {int(after) - int(before) for before, after in pairwise(numbers)}
        if len(steps) == 1 and min(steps) > 0 and (numbers[2:] or int(numbers[0]) > 1900):
            return 5
    return prod(1000.0 for _ in numbers)


def is_alphabet(cells: list[str]) -> bool:
    """Return whether the cells are letters in order, as a textbook names its columns.

    >>> is_alphabet(["A", "B", "C"]), is_alphabet(["x", "y"]), is_alphabet(["a", "p"])
    (True, True, False)
    """
    letters = "".join(cells).lower()
    return len(letters) == len(cells) > 1 and letters in "abcdefghijklmnopqrstuvwxyz"

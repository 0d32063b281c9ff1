"""Recognising the parts of a roster: its header, its students' rows and its columns of ids."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from mdtree.errors import MdtreeError

MOST_ROWS_TO_HEADER = 20  # the header must be among this many rows

# These patterns match headings and cells after `plain_key` has put them in lower case.
WORD_BEFORE_ID = (
    r"(student|pupil|candidate|user|org|defined|sis|campus|university|roll|registration|matric)"
)
ID_HEADING = (
    rf"({WORD_BEFORE_ID}|net|login|\W)*([ups]?id|identifier|login|user ?name|e-?mail.*)( ?number)?"
    rf"|({WORD_BEFORE_ID}\w*|matrikel)\W*(no|nr|number|nummer)\.?"
)
HALF_NAME_HEADING = r"(first|last|given|family|sur|vor|nach) ?name|(pré)?nom|nombre|apellido.*"
NAME_HEADING = rf"(first|last|full|preferred|student|\W)*name|student|{HALF_NAME_HEADING}"
ROW_NUMBER_HEADING = r"#|(s|sl|sr|serial|row)?\W*(no|nr|n|number)\.?|serial|row|index"
OTHER_HEADING = r"pupil|candidate|participant|user|roll"
STAFF_ROLE = r"instructor|ta|reader|(non-editing )?teacher|teaching assistant|grader"
NUMBER = r"\d+([.,]\d+)?"
REMARK = r"points possible|(total|count|generated|printed|exported)[: ].*\d"


class Row(NamedTuple):
    """A row of the file, with the number that a spreadsheet would show beside it."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def plain_key(text: str) -> str:
    """Return text in the form in which ids and headings are compared.

    >>> plain_key(" Student  ID ")
    'student id'
    """
    return " ".join(normalize("NFKC", text).lower().split())


def matches(pattern: str, text: str) -> bool:
    """Tell whether the whole of a heading or a cell fits a pattern, whatever its capitals."""
    return bool(re.fullmatch(pattern, plain_key(text.replace("_", " "))))


def header_end(rows: Sequence[Row], id_column: str | None, is_certain: bool) -> int:
    """Return how many rows the header and any titles above it take up, or 0 if there is none.

    The header is the lowest row that looks like one and has only titles above it. If there is no
    such row, we look at the first wide row. It is the header if the teacher `is_certain` that there
    is one, and a student if it has an id.
    """
    widths = [len(row.filled) for row in rows[:MOST_ROWS_TO_HEADER]]
    for i in reversed(range(len(widths))):
        has_only_titles_above = all(is_title(row, widths[i]) for row in rows[:i])
        if has_only_titles_above and is_header(rows[i], rows[i + 1 :], id_column):
            return i + 1
    first = next(i for i, width in enumerate(widths) if width > max(widths) / 2)
    if is_certain:
        return first + 1
    if has_an_id(rows[first]):
        return 0
    raise MdtreeError(
        f"row {rows[first].number} could be a student or a header; add --no-header or --header"
    )


def has_an_id(row: Row) -> bool:
    """Tell whether a row begins with a cell that has a digit, or holds an email address."""
    return bool(re.search(r"\d", row.filled[0])) or "@" in "".join(row.cells)


def is_title(row: Row, width: int) -> bool:
    """Tell whether a row could be a title above a header that has `width` filled cells.

    A title is narrower than the header, or starts with a label ("Course:") or with several words.
    """
    return len(row.filled) < width or ":" in row.cells[0] or row.cells[0].count(" ") > 1


def is_header(row: Row, below: Sequence[Row], id_column: str | None) -> bool:
    """Tell whether a row has a known heading, or a word above a column of numbers or emails."""
    if has_an_id(row):
        return False
    known = f"{ID_HEADING}|{NAME_HEADING}|{ROW_NUMBER_HEADING}|{OTHER_HEADING}"
    others = [other.cells for other in below if other.cells != row.cells and not is_remark(other)]
    for heading, *cells in zip(row.cells, *others):
        is_known = matches(known, heading) or plain_key(heading) == plain_key(id_column or "?")
        is_word = matches(r"\D+", heading) and len(set(cells)) == len(cells) > 0
        if is_known and heading not in cells:
            return True
        if is_word and all(matches(r"(\w+ )?\d+|.+@.+", cell) for cell in cells):
            return True
    return False


def course_site(header: Sequence[str], rows: Sequence[Row]) -> str:
    """Recognise Canvas's gradebook by its headings, and Moodle's worksheet in any language."""
    if header[:1] in (["Student"], ["LastName"]) and {"ID", "Section"} <= set(header):
        return "canvas"
    first_cells = {re.sub(r"\d+$", "0", row.cells[0]) for row in rows}
    has_participants = len(first_cells) == 1 and matches(r"\D{3,}0", first_cells.pop())
    return "moodle" if has_participants and maximum_grade_column(rows) else ""


def maximum_grade_column(rows: Sequence[Row]) -> int:
    """Return the place of Moodle's Maximum Grade, or 0 if there is none.

    It has the same number on every row, and comes between the grades and another column.
    """
    columns = [set(cells) for cells in zip(*(row.cells for row in rows))]
    for i in reversed(range(3, len(columns) - 1)):
        is_one_number = len(columns[i]) == 1 and matches(NUMBER, min(columns[i]))
        if is_one_number and all(matches(f"({NUMBER})?", cell) for cell in columns[i - 1]):
            return i
    return 0


def is_remark(row: Row) -> bool:
    """Tell whether a row is a remark, such as "Total: 30"."""
    return matches(f"({REMARK}).*", " ".join(row.filled))


def is_student(row: Row, header: Sequence[str], site: str) -> bool:
    """Tell a student from a repeated header, a remark, staff, and Canvas's own rows."""
    cells = dict(zip(map(plain_key, header), row.cells))
    if row.cells == header or is_remark(row) or matches(STAFF_ROLE, cells.get("role", "")):
        return False
    if site != "canvas":
        return True
    name = " ".join(row.cells[: header.index("ID")]).strip()
    is_dummy = matches("student,? test", name) and not cells.get("sis user id")
    return bool(name or cells["id"]) and not is_dummy


def id_columns(header: Sequence[str], columns: Sequence[Sequence[str]], site: str) -> list[int]:
    """Return the columns that can identify a student, the best first.

    They are those with a heading such as "ID", those of email addresses, and perhaps the first.
    """
    headings = header or [""] * len(columns)
    found = [
        i
        for i, (heading, cells) in enumerate(zip(headings, columns))
        if (matches(ID_HEADING, heading) and any(cells)) or all("@" in cell for cell in cells)
    ]
    if site:
        return [headings.index("ID") if site == "canvas" else 0, *found]
    found = [i for i in found if not counts_rows(columns[i])] or found
    found.sort(key=lambda i: i > 0 and not all(columns[i]))  # a column with gaps goes last
    # The first column goes before them all, unless it numbers the rows or holds names.
    starts_small = matches(r"\d{1,4}\.?", columns[0][0])
    is_numbering = starts_small and matches(ROW_NUMBER_HEADING, headings[0])
    if len(columns) > 1 and (is_numbering or counts_rows(columns[0])):
        return found
    has_digits = all(re.search(r"\d", cell) for cell in columns[0])
    is_unique = len(set(columns[0])) == len(columns[0])
    if (has_digits and is_unique) or not (found or matches(HALF_NAME_HEADING, headings[0])):
        return [0, *found]
    return found


def counts_rows(cells: Sequence[str]) -> bool:
    """Tell whether a column holds just the numbers from 0 or 1 upwards, in any order."""
    found = {cell.rstrip(".") for cell in cells}
    return any(found == {str(n + start) for n in range(len(cells))} for start in (0, 1))

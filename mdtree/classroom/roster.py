"""A class list, as a registrar or a course site exports it.

When in doubt we take a row for a student: a spare sheet does no harm, and a missing one does.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mdtree.errors import MdtreeError, suggestion
from mdtree.files.records import choose_separator, clean, filled, split_records
from mdtree.files.source import Source, decode, read_bytes, source_name
from mdtree.files.table import name_key, quoted, rows_text
from mdtree.inputs.cells import fold

STUDENT_LIMIT = 5000
TOP = 20  # the rows among which a header may stand

HEADING = re.compile(  # words that name a column, and nobody in it
    r"(student|pupil|candidate|participant|user|login|net|org|defined|sis|campus|university|roll"
    r"|registration|matriculation|first|last|given|family|full|preferred|sur|name|id|identifier|uid"
    r"|pid|sid|number|no|nr|e-?mail|address|[#/., ])+"
)
NAME = re.compile(r"(first|last|given|family|full|student|sur|[/, ])*name|student")
HALF_NAME = re.compile(r"(first|last|given|family|sur) ?name")
IDENTIFIER = re.compile(
    r"(student|user|net|sis| )*(id|id ?number|number|login)|user ?name|e-?mail.*"
)
REMARK = re.compile(
    r"points possible|manual posting|(total|count|generated|printed|exported)[: ].*\d"
)


class Student(NamedTuple):
    id: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """A cell's text, less the ="..." that some exports put around an id to keep its zeros."""
        text = " ".join(clean(self.cells[column]).split()) if column < len(self.cells) else ""
        return re.sub(r'^="(.*)"$', r"\1", text)


def read_roster(
    source: Source,
    *,
    id_column: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> tuple[list[Student], list[str]]:
    """The students, and notes on the rows that were left out. Ids stay text: 007 is not 7."""
    content = read_bytes(source)
    try:
        text = decode(content, encoding)
        cells, numbers = split_records(text, choose_separator(text, spaces=False))
        return parse(list(map(Line, numbers, cells)), id_column, header)
    except MdtreeError as error:
        raise MdtreeError(f"{source_name(source)}: {error}") from None


def parse(
    lines: list[Line], id_column: str | None, header: bool | None
) -> tuple[list[Student], list[str]]:
    start = 0 if header is False or not lines else header_end(lines, id_column, bool(header))
    headings = list(map(name_key, map(clean, lines[start - 1].cells))) if start else []
    again = lines[start - 1].cells if start else None  # on each page of a long report
    listed = [line for line in lines[start:] if line.cells != again and not is_remark(line)]
    if not 0 < len(listed) <= STUDENT_LIMIT:
        raise MdtreeError(f"there are {len(listed):,} students; list from 1 to {STUDENT_LIMIT:,}")
    column = find_ids(headings, listed, id_column)
    check_ids(listed, column)
    names = [i for i, heading in enumerate(headings) if NAME.fullmatch(heading) and i != column]
    students = [
        Student(line.cell(column), " ".join(filter(None, map(line.cell, names)))) for line in listed
    ]
    skipped = sorted({line.number for line in lines} - {line.number for line in listed})
    return students, [f"no sheet for {rows_text(skipped)}: headings or remarks"] if skipped else []


def header_end(lines: Sequence[Line], id_column: str | None, is_certain: bool) -> int:
    """How many lines the header and any titles above it take up: 0 if there is no header."""
    widths = [len(filled(line.cells)) for line in lines[:TOP]]
    for i in reversed(range(len(widths))):
        if has_headings(lines[i], id_column) and all(is_title(up, widths[i]) for up in lines[:i]):
            return i + 1
    first = next(i for i, width in enumerate(widths) if width > max(widths) / 2)
    return first + 1 if is_certain or stands_out(lines[first], lines[first + 1 :]) else 0


def is_title(line: Line, width: int) -> bool:
    """Could this line stand above a header so wide? A student called Sid is not a header."""
    return len(filled(line.cells)) < width or ":" in line.cell(0) or line.cell(0).count(" ") > 1


def has_headings(line: Line, id_column: str | None) -> bool:
    """Is the first cell, or the one asked for, the name of a column?

    >>> [has_headings(Line(1, [cell]), None) for cell in ["SIS User ID", "Student A", "student1"]]
    [True, False, False]
    """
    cells = [name_key(cell) for cell in filled(line.cells)]
    if id_column is not None and name_key(id_column) in cells:
        return True
    return bool(cells and HEADING.fullmatch(cells[0]))


def stands_out(line: Line, below: Sequence[Line]) -> bool:
    """A heading in any language: a word without digits, above ids that all have the same form."""
    forms = {re.sub(r"\d+", "0", other.cell(0)) for other in below if not is_remark(other)}
    return len(forms) == 1 and "0" in forms.pop() and not re.search(r"\d", line.cell(0))


def is_remark(line: Line) -> bool:
    return bool(REMARK.match(fold(" ".join(filled(line.cells)))))


def find_ids(headings: Sequence[str], lines: Sequence[Line], id_column: str | None) -> int:
    """The first column, unless another is named. Half a name is no id, nor is a row's place."""
    if id_column is not None:
        if name_key(id_column) not in headings:
            hint = suggestion(id_column, headings) if headings else "add a row of headings"
            raise MdtreeError(f"there is no column {id_column!r}; {hint}")
        return headings.index(name_key(id_column))
    is_counter = all(
        line.cell(0).rstrip(".") in (str(n), str(n - 1)) for n, line in enumerate(lines, 1)
    )
    if is_counter and headings[1:] and headings[0] in ("", "#", "no", "no.", "nr", "row"):
        raise MdtreeError("the first column only numbers the rows; name the ids with --id COLUMN")
    if headings and HALF_NAME.fullmatch(headings[0]):
        named = [i for i, text in enumerate(headings) if IDENTIFIER.fullmatch(text)]
        return next((i for i in named if any(line.cell(i) for line in lines)), 0)
    return 0


def check_ids(lines: Sequence[Line], column: int) -> None:
    seen: dict[str, int] = {}
    for line in lines:
        found, row = line.cell(column), f"row {line.number}"
        if not found:
            raise MdtreeError(
                f"{row} has no id; give it one, remove the row, or choose --id COLUMN"
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", found):
            raise MdtreeError(f"a spreadsheet has rounded {row}'s id to {found}; export it again")
        if seen.setdefault(found, line.number) != line.number:
            raise MdtreeError(
                f"row {seen[found]} and {row} both have the id {quoted(found)}; "
                "remove one, or name a column that tells them apart with --id COLUMN"
            )

"""Reading a class list, as a registrar or a course site exports it.

Where the header or the column of ids is unclear, the reader refuses and names the flag to use.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mdtree.classroom import roster_layout as layout
from mdtree.classroom.roster_layout import Row, matches, plain_key
from mdtree.errors import MdtreeError, suggestion
from mdtree.files.records import choose_separator, split_records
from mdtree.files.source import Source, decode, read_bytes, source_name

MOST_STUDENTS = 5000


class Student(NamedTuple):
    """A student. `other_ids` holds their other ids on the roster, such as a login or an email."""

    id: str
    name: str = ""
    other_ids: Sequence[str] = ()

    @property
    def plain_ids(self) -> set[str]:
        """All of the student's ids, in the form in which ids are compared."""
        return {plain_key(id) for id in [self.id, *self.other_ids]}

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass
class Roster:
    """The students, and as much of their file as is needed to write marks back into it.

    If the teacher gives no file, there are no rows, and there may be no students.
    """

    students: list[Student] = field(default_factory=list)
    rows: Sequence[Row] = ()  # one for each student
    header: Sequence[str] = ()
    left_out: Sequence[Row] = ()  # titles, remarks and staff
    site: str = ""  # "canvas", "moodle", or empty
    separator: str = ","

    def find(self, id: str) -> Student | None:
        """Return the student with this id. It may be any of their ids, with other capitals."""
        return self.by_id.get(id) or self.by_plain_id.get(plain_key(id))

    def site_number(self, student: Student) -> str:
        """Return the number that stands for a student in the course site's downloads."""
        column = self.header.index("ID") if self.site == "canvas" else 0
        return re.sub(r"\D", "", self.cells[student.id][column])

    @cached_property
    def cells(self) -> dict[str, list[str]]:
        """The cells of each student's row, by the student's id."""
        return {student.id: row.cells for student, row in zip(self.students, self.rows)}

    @cached_property
    def by_id(self) -> dict[str, Student]:
        return {student.id: student for student in self.students}

    @cached_property
    def by_plain_id(self) -> dict[str, Student]:
        return by_any_id(self.students)

    @cached_property
    def by_site_number(self) -> dict[str, Student]:
        return {self.site_number(student): student for student in self.students if self.site}


def by_any_id(students: Iterable[Student]) -> dict[str, Student]:
    """Return a table from each id, as a `plain_key`, to the one student who has it."""
    pairs = [(key, student) for student in students for key in student.plain_ids]
    owners = Counter(key for key, _ in pairs)
    return {key: student for key, student in pairs if owners[key] == 1}


def read_roster(
    source: Source,
    *,
    id_column: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Roster:
    """Read a roster. Ids stay text, so 007 is not 7."""
    content = read_bytes(source)
    try:
        text = decode(content, encoding)
        separator = choose_separator(text, spaces=False)
        records = split_records(text, separator)
        width = max(map(len, records.cells), default=0)
        padded = [[*map(tidy_cell, cells), *[""] * (width - len(cells))] for cells in records.cells]
        return roster_of(list(map(Row, records.numbers, padded)), separator, id_column, header)
    except MdtreeError as error:
        raise MdtreeError(f"{source_name(source)}: {error}") from None


def tidy_cell(cell: str) -> str:
    """Remove extra spaces, and the ="..." that some exports put around an id to keep its zeros."""
    return re.sub(r'^="(.*)"$', r"\1", " ".join(cell.split()))


def roster_of(
    rows: list[Row], separator: str, id_column: str | None, has_header: bool | None
) -> Roster:
    """Sort a file's rows into the header, the students and the rest."""
    may_have_header = rows and has_header is not False
    start = layout.header_end(rows, id_column, bool(has_header)) if may_have_header else 0
    header = rows[start - 1].cells if start else []
    site = layout.course_site(header, rows[start:])
    listed = [row for row in rows[start:] if layout.is_student(row, header, site)]
    if not 0 < len(listed) <= MOST_STUDENTS:
        raise MdtreeError(f"there are {len(listed):,} students; list from 1 to {MOST_STUDENTS:,}")
    columns = list(zip(*(row.cells for row in listed)))
    ids = layout.id_columns(header, columns, site)
    if not ids and not id_column:
        raise MdtreeError("cannot tell which column holds the ids; name it with --id COLUMN")
    first = named_column(id_column, header, len(columns)) if id_column else ids[0]
    check_ids(listed, first)
    named = [i for i, text in enumerate(header) if matches(layout.NAME_HEADING, text)]
    # Moodle's names come second, unless it hides them. Then only the status comes before the grade.
    has_moodle_names = site == "moodle" and layout.maximum_grade_column(listed) > 3
    names = [1] if has_moodle_names else [i for i in named if i != first]
    students = [student_in(row, [first, *ids], names) for row in listed]
    kept = {row.number for row in listed}
    left_out = [row for row in rows if row.number not in kept and row.cells != header]
    return Roster(students, listed, header, left_out, site, separator)


def student_in(row: Row, ids: Sequence[int], names: Sequence[int]) -> Student:
    """Return the student on a row, given the columns of ids and of names."""
    first, *others = dict.fromkeys(row.cells[i] for i in ids if row.cells[i])
    return Student(first, " ".join(row.cells[i] for i in names if row.cells[i]), tuple(others))


def named_column(name: str, header: Sequence[str], width: int) -> int:
    """Return the position of the column that has this heading, or this number from 1."""
    headings = list(map(plain_key, header))
    if plain_key(name) in headings:
        return headings.index(plain_key(name))
    if name.isdecimal() and 1 <= int(name) <= width:
        return int(name) - 1
    hint = suggestion(name, header) if header else "give the column's number, such as --id 2"
    raise MdtreeError(f"there is no column {name!r}; {hint}")


def check_ids(rows: Sequence[Row], column: int) -> None:
    """Refuse an id that is missing, repeated, or rounded by a spreadsheet."""
    seen: dict[str, int] = {}
    for number, cells in rows:
        found, row = cells[column], f"row {number}"
        if not found:
            raise MdtreeError(f"{row} has no id; give it one, remove it, or choose --id COLUMN")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", found):
            raise MdtreeError(f"a spreadsheet has rounded {row}'s id to {found}; export it again")
        if seen.setdefault(found, number) != number:
            raise MdtreeError(
                f"row {seen[found]} and {row} both have the id {found!r}; "
                "remove one, or name a column that tells them apart with --id COLUMN"
            )

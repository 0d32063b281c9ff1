"""The files that go back to Canvas or Moodle: a table of marks to import, and a zip of feedback.

The table is made from the site's own roster. Only students who have a mark have a row, so importing
it never gives a false 0.
"""

import html
import json
import re
from collections.abc import Callable, Sequence
from textwrap import indent

from mdtree.classroom.folder import zip_of
from mdtree.classroom.grading.files import suffix
from mdtree.classroom.marks.record import Record, Result
from mdtree.classroom.roster import Roster
from mdtree.classroom.roster_layout import matches, maximum_grade_column, plain_key
from mdtree.classroom.spreadsheet import csv_text
from mdtree.errors import MdtreeError, suggestion

CANVAS_ASSIGNMENT = r"(.*) \(\d+\)"  # a title, and Canvas's own number for it
CANVAS_EXEMPT = ("EX", "N/A")  # the student is excused, or was not given the assignment
MOODLE_FEEDBACK = r".*(feedback|comment|komment|coment).*"


def canvas_column(roster: Roster, asked: str | None, earlier: str, title: str, folder: str) -> str:
    """Return the heading of the Canvas assignment that gets our marks.

    That is the one that the teacher asks for, or else the one used earlier. Failing those, it is
    one with the homework's title and no marks yet, or a new one.
    """
    if roster.site != "canvas":
        if asked:
            raise MdtreeError("--column needs --roster with a gradebook exported from Canvas")
        return ""
    titles = {h: m[1] for h in roster.header if (m := re.fullmatch(CANVAS_ASSIGNMENT, h))}

    def called(name: str) -> list[str]:
        return [h for h in titles if plain_key(name) in (plain_key(h), plain_key(titles[h]))]

    # A heading that we made up earlier may be in Canvas by now, though it is not on this roster.
    new = earlier if earlier.endswith("]") else f"{title} [{folder}]"
    chosen = called(asked or earlier)
    if asked and not chosen:
        hint = suggestion(asked, titles.values()) if titles else "leave out --column for a new one"
        raise MdtreeError(f"the roster has no assignment {asked!r}; {hint}")
    found = chosen or called(title) + called(new)
    cells = {row.cells[roster.header.index(h)] for h in found for row in roster.rows}
    has_marks = cells - {"", *CANVAS_EXEMPT}
    if len(found) > 1 or (has_marks and not chosen):
        raise MdtreeError(
            f"{found[0]!r} on the roster may be another assignment; say which is this one, "
            "with --column and its whole heading"
        )
    return found[0] if found else new


def marks_table(record: Record, marked: Sequence[Result]) -> tuple[str, list[str]]:
    """Return the file that imports some students' marks, and any remarks for the teacher."""
    if record.roster.site == "canvas":
        return canvas_table(record.roster, marked, record.canvas_column)
    return moodle_table(record.roster, marked), []


def canvas_table(roster: Roster, marked: Sequence[Result], column: str) -> tuple[str, list[str]]:
    """Return the columns that identify the students and one column of marks, with any remarks."""
    width, remarks = roster.header.index("Section") + 1, []
    maximum = canvas_points(roster, column, marked[0].out_of)
    if not read_maximum(maximum)[0]:
        remarks.append(f"{column} keeps its 0 points in Canvas, so the marks are not scaled")
    rows = [[*roster.header[:width], column], ["Points Possible", *[""] * (width - 1), maximum]]
    for result in marked:
        cells = roster.cells[result.student.id]
        if (present := dict(zip(roster.header, cells)).get(column)) in CANVAS_EXEMPT:
            remarks.append(f"{result.student} has {present} in Canvas, which is left as it is")
        else:
            rows.append([*cells[:width], scaled_mark(result, maximum)])
    # Canvas would take a byte order mark to be part of the heading LastName.
    return csv_text(rows, roster.separator).removeprefix("\ufeff"), remarks


def canvas_points(roster: Roster, column: str, out_of: float) -> str:
    """Return an assignment's points as Canvas writes them. A new one is worth `out_of`."""
    possible = [row.cells for row in roster.left_out if matches("points possible", row.cells[0])]
    points = dict(zip(roster.header, possible[0])) if possible else {}
    # Canvas reads numbers in the way that it wrote them, and pairs decimal commas with semicolons.
    written = re.findall(r"([.,])\d\d$", "\n".join(points.values()), re.MULTILINE)
    usual = "," if roster.separator == ";" else "."
    return points.get(column) or f"{out_of:.2f}".replace(".", written[0] if written else usual)


def moodle_table(roster: Roster, marked: Sequence[Result]) -> str:
    """Return Moodle's grading worksheet with the grades filled in, and feedback if it has room.

    Its headings are in the site's language, so the grade is found by its place.
    """
    maximum = maximum_grade_column(roster.rows)
    comments = [i for i, heading in enumerate(roster.header) if matches(MOODLE_FEEDBACK, heading)]
    rows = [roster.header]
    for result in marked:
        row = list(roster.cells[result.student.id])
        row[maximum - 1] = scaled_mark(result, row[maximum])
        if comments:
            lines = html.escape(result.feedback).replace("  ", "&nbsp; ").splitlines()
            row[comments[-1]] = "<br>".join(lines)
        rows.append(row)
    return csv_text(rows)


def scaled_mark(result: Result, maximum: str) -> str:
    """Return a total out of the site's maximum, unless that is 0, with the same decimal mark."""
    points, decimal_mark = read_maximum(maximum)
    factor = points / result.out_of if points else 1
    return f"{(result.total or 0) * factor:.2f}".replace(".", decimal_mark)


def read_maximum(text: str) -> tuple[float, str]:
    """Return a site's maximum mark, and its decimal mark, which is the last point or comma.

    >>> [read_maximum(text) for text in ["10,00", "1,000.00", "100.000", "100"]]
    [(10.0, ','), (1000.0, '.'), (100.0, '.'), (100.0, '.')]
    """
    found = re.fullmatch(r"(\d[\d., ]*?)(?:([.,])(\d+))?", text)
    whole, decimal_mark, fraction = found.groups("") if found else ("0", "", "")
    return float(re.sub(r"\D", "", whole) + "." + fraction), decimal_mark or "."


def as_notebook(text: str) -> bytes:
    cell = {"cell_type": "markdown", "metadata": {}, "source": indent(text, "    ")}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    return json.dumps(notebook).encode()


def as_json(text: str) -> bytes:
    return json.dumps({"feedback": text.splitlines()}, indent=1, ensure_ascii=False).encode()


# Canvas shows feedback under the name of the student's own upload, so it must be that kind of file.
WRITERS: dict[str, Callable[[str], bytes]] = {
    ".py": lambda text: indent(text, "# ").encode(),
    ".txt": str.encode,
    ".json": as_json,
    ".ipynb": as_notebook,
    ".zip": lambda text: zip_of({"feedback.txt": text.encode()}),
}


def feedback_zip(results: Sequence[Result], roster: Roster) -> tuple[bytes, list[str]]:
    """Return the zip of feedback, which is empty if it reaches nobody, and those whom it misses."""
    files, missed = {}, []
    for result in results:
        if name := feedback_name(result, roster):
            files[name] = WRITERS[suffix(name)](result.feedback)
        else:
            missed.append(str(result.student))
    return zip_of(files) if files else b"", missed


def feedback_name(result: Result, roster: Roster) -> str:
    """Return the name under which the site passes a file on to a student, if there is one."""
    student = result.student
    if roster.site == "moodle" and student.id in roster.by_id:
        name = re.sub(r"[_/\\]", " ", student.name)
        return f"{name}_{roster.site_number(student)}_assignsubmission_file_/feedback.txt"
    uploads = [name for name in result.submission.canvas_names if suffix(name) in WRITERS]
    return uploads[-1] if uploads else ""

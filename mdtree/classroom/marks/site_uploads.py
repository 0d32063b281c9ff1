"""The file of marks that Canvas or Moodle imports. It is made from the site's own roster.

Only students who have a mark have a row, so importing it never gives a false 0.
"""

import html
import re
from collections.abc import Mapping

from mdtree.classroom.marks.record import Result
from mdtree.classroom.roster import Roster
from mdtree.classroom.roster_layout import matches, maximum_grade_column, plain_key
from mdtree.classroom.spreadsheet import csv_text
from mdtree.errors import MdtreeError, suggestion

CANVAS_ASSIGNMENT = r"(.*) \(\d+\)"  # a title, and Canvas's own number for it
CANVAS_EXEMPT = ("EX", "N/A")  # the student is excused, or was not given the assignment
MOODLE_FEEDBACK = r".*(feedback|comment|komment|coment).*"
MOODLE_LATE = r".+ - .*\d \w.*"  # such as "Submitted for grading - 2 hours 5 mins late"

Marked = list[tuple[list[str], Result]]  # each student's row of the roster, and their result


def canvas_column(
    roster: Roster | None, asked: str | None, earlier: str, title: str, folder: str
) -> str:
    """Return the heading for our marks: the one asked for or used earlier, or one with no marks."""
    if not roster or roster.site != "canvas":
        if asked:
            raise MdtreeError("--column needs --roster with a gradebook exported from Canvas")
        return ""
    titles = {h: m[1] for h in roster.header if (m := re.fullmatch(CANVAS_ASSIGNMENT, h))}

    def called(name: str) -> list[str]:
        return [h for h in titles if plain_key(name) in (plain_key(h), plain_key(titles[h]))]

    own, chosen = f"{title} [{folder}]", called(asked or earlier)
    if asked and not chosen:
        hint = suggestion(asked, titles.values()) if titles else "leave out --column for a new one"
        raise MdtreeError(f"the roster has no assignment {asked!r}; {hint}")
    found = chosen or called(title) + called(own)
    cells = {row.cells[roster.header.index(h)] for h in found for row in roster.rows}
    has_marks = cells - {"", *CANVAS_EXEMPT}
    if found[1:] or (has_marks and not chosen):
        raise MdtreeError(
            f"{found[0]!r} on the roster may be another assignment; say which is this one, "
            "with --column and its whole heading"
        )
    return found[0] if found else own


def file_to_import(
    roster: Roster, results: Mapping[str, Result], column: str
) -> tuple[str, list[str]]:
    """Return the site's file, which is empty if nobody has a mark, and remarks for the teacher."""
    pairs = [(row.cells, results[each.id]) for row, each in zip(roster.rows, roster.students)]
    marked = [(cells, result) for cells, result in pairs if result.total is not None]
    if not marked:
        return "", []
    if roster.site == "canvas":
        return canvas_file(roster, marked, column)
    return moodle_file(roster, marked), []


def canvas_file(roster: Roster, marked: Marked, column: str) -> tuple[str, list[str]]:
    """Return the columns that identify the students and one column of marks, with any remarks."""
    width, remarks = roster.header.index("Section") + 1, []
    maximum = canvas_points(roster, column, marked[0][1].out_of)
    if not read_maximum(maximum)[0]:
        remarks.append(f"{column} keeps its 0 points in Canvas, so the marks are not scaled")
    rows = [[*roster.header[:width], column], ["Points Possible", *[""] * (width - 1), maximum]]
    for cells, result in marked:
        if (present := dict(zip(roster.header, cells)).get(column)) in CANVAS_EXEMPT:
            remarks.append(f"{result.student} has {present} in Canvas, which is left as it is")
        else:
            rows.append([*cells[:width], site_mark(result, maximum)])
    # Canvas would take a byte order mark to be part of the heading LastName.
    return csv_text(rows, roster.separator).removeprefix("\ufeff"), remarks


def canvas_points(roster: Roster, column: str, out_of: float) -> str:
    """Return an assignment's points as Canvas writes them. A new one is worth `out_of`."""
    possible = [row.cells for row in roster.left_out if matches("points possible", row.cells[0])]
    points = dict(zip(roster.header, possible[0])) if possible else {}
    # Canvas reads numbers in the way that it wrote them, and pairs decimal commas with semicolons.
    written = re.findall(r"([.,])\d\d$", "\n".join(points.values()), re.MULTILINE)
    decimal_mark = written[0] if written else "," if roster.separator == ";" else "."
    return points.get(column) or f"{out_of:.2f}".replace(".", decimal_mark)


def moodle_file(roster: Roster, marked: Marked) -> str:
    """Return Moodle's grading worksheet with the grades filled in, and feedback if it has room.

    Its headings are in the site's language, so the grade is found by its place.
    """
    maximum = maximum_grade_column(roster.rows)
    comments = [i for i, heading in enumerate(roster.header) if matches(MOODLE_FEEDBACK, heading)]
    rows = [roster.header]
    for cells, result in marked:
        row = list(cells)
        row[maximum - 1] = site_mark(result, cells[maximum])
        if comments:
            lines = html.escape(result.feedback).replace("  ", "&nbsp; ").splitlines()
            row[comments[-1]] = "<br>".join(lines)
        rows.append(row)
    return csv_text(rows)


def moodle_status_notes(roster: Roster | None) -> dict[str, str]:
    """Return a note for each student whose status in Moodle gives a time, in any language."""
    if not roster or roster.site != "moodle":
        return {}
    grade = maximum_grade_column(roster.rows) - 1
    return {
        student.id: f"Moodle says: {cell}."
        for student, row in zip(roster.students, roster.rows)
        for cell in row.cells[:grade]
        if matches(MOODLE_LATE, cell)
    }


def site_mark(result: Result, maximum: str) -> str:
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

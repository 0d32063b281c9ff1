"""The file of marks that Canvas or Moodle imports. It is made from the site's own roster.

Only students whose work was marked have a row, so importing it erases nobody's earlier mark.
"""

import html
import re
from collections.abc import Callable, Mapping, Sequence

from mdtree.classroom.grading.reports import Report, report_text
from mdtree.classroom.roster import Roster, Student
from mdtree.classroom.roster_layout import matches, maximum_grade_column, plain_key
from mdtree.classroom.spreadsheet import csv_text
from mdtree.errors import MdtreeError, suggestion

CANVAS_ASSIGNMENT = r"(.*) \(\d+\)"  # a title, and Canvas's own number for it
MOODLE_FEEDBACK = r".*(feedback|comment|komment|coment).*"

Reports = Mapping[str, Report]  # by student's id


def site_ids(roster: Roster) -> dict[str, Student]:
    """Return the students by the number that the roster's site gives them in a download."""
    column = roster.header.index("ID") if roster.site == "canvas" else 0
    pairs = zip(roster.rows, roster.students) if roster.site else ()
    return {re.sub(r"\D", "", row.cells[column]): student for row, student in pairs}


def canvas_column(roster: Roster, asked: str | None, title: str, folder: str) -> str:
    """Return the heading for our marks: the one asked for, or else one that has no marks yet."""
    own = f"{title} [{folder}]"
    titles = {h: m[1] for h in roster.header if (m := re.fullmatch(CANVAS_ASSIGNMENT, h))}
    wanted = {plain_key(name) for name in ([asked] if asked else [title, own])}
    found = [h for h in titles if wanted & {plain_key(h), plain_key(titles[h])}]
    if asked and not found:
        hint = suggestion(asked, titles.values()) if titles else "leave out --column for a new one"
        raise MdtreeError(f"the roster has no assignment {asked!r}; {hint}")
    has_marks = any(row.cells[roster.header.index(h)] for h in found for row in roster.rows)
    if found[1:] or (has_marks and not asked):
        raise MdtreeError(
            f"{found[0]!r} on the roster may be another assignment; say which is this one, "
            "with --column and its whole heading"
        )
    return found[0] if found else own


def canvas_file(roster: Roster, reports: Reports, out_of: float, column: str) -> str:
    """Return the columns that identify the students, and one column of marks."""
    width = roster.header.index("Section") + 1
    possible = [row.cells for row in roster.left_out if matches("points possible", row.cells[0])]
    points = dict(zip(roster.header, possible[0])) if possible else {}
    # Canvas reads numbers in the way that it wrote them, and pairs decimal commas with semicolons.
    written = re.findall(r"([.,])\d\d$", "\n".join(points.values()), re.MULTILINE)
    decimal_mark = written[0] if written else "," if roster.separator == ";" else "."
    scaled = scale(out_of, points.get(column) or f"0{decimal_mark}00")
    rows = [
        [*row.cells[:width], scaled(reports[student.id].score)]
        for row, student in zip(roster.rows, roster.students)
        if student.id in reports
    ]
    top = [
        [*roster.header[:width], column],
        ["Points Possible", *[""] * (width - 1), scaled(out_of)],
    ]
    return csv_text([*top, *rows], roster.separator)


def moodle_file(roster: Roster, reports: Reports, out_of: float) -> str:
    """Return Moodle's grading worksheet with the grades filled in, and feedback if it has room.

    Its headings are in the site's language, so the columns are found by their places.
    """
    maximum = maximum_grade_column(roster.rows)
    rows: list[Sequence[str]] = [roster.header]
    for row, student in zip(roster.rows, roster.students):
        if report := reports.get(student.id):
            cells = list(row.cells)
            cells[maximum - 1] = scale(out_of, cells[maximum])(report.score)
            if matches(MOODLE_FEEDBACK, roster.header[-1]):
                cells[-1] = "<br>".join(html.escape(report_text(report)).splitlines())
            rows.append(cells)
    return csv_text(rows)


def scale(out_of: float, maximum: str) -> Callable[[float], str]:
    """Return a function that writes a score on the site's own scale, with its decimal mark.

    >>> scale(20, "10,00")(15), scale(20, "1,000.00")(15), scale(20, "0.00")(15)
    ('7,50', '750.00', '15.00')
    """
    found = re.fullmatch(r"(\d[\d., ]*?)(?:([.,])(\d\d?))?", maximum)
    whole, decimal_mark, fraction = found.groups("") if found else ("0", "", "")
    factor = float(re.sub(r"\D", "", whole) + "." + fraction) / out_of or 1
    return lambda score: f"{score * factor:.2f}".replace(".", decimal_mark or ".")

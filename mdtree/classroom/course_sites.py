"""The file of marks that Canvas or Moodle imports. It is made from the site's own roster.

Only students whose work was marked have a row, so importing it erases no earlier mark.
"""

import html
import re
from collections.abc import Sequence

from mdtree.classroom.grading.reports import Report, report_text
from mdtree.classroom.roster import Roster, Student
from mdtree.classroom.roster_layout import matches, maximum_grade_column, plain_key
from mdtree.classroom.spreadsheet import csv_text
from mdtree.classroom.submissions import Submission
from mdtree.errors import MdtreeError, suggestion

CANVAS_ASSIGNMENT = r"(.*) \(\d+\)"  # a title, and Canvas's own number for it
MOODLE_FEEDBACK = r".*(feedback|comment|komment|coment).*"

Marked = Sequence[tuple[list[str], Report]]  # each student's row of the roster, and their marks


def site_ids(roster: Roster) -> dict[str, Student]:
    """Return the students by the number that the roster's site gives them in a download."""
    column = roster.header.index("ID") if roster.site == "canvas" else 0
    pairs = zip(roster.rows, roster.students) if roster.site else ()
    return {re.sub(r"\D", "", row.cells[column]): student for row, student in pairs}


def canvas_column(roster: Roster | None, asked: str | None, title: str, folder: str) -> str:
    """Return the heading for our marks: the one asked for, or else one that has no marks yet."""
    if not roster or roster.site != "canvas":
        if asked:
            raise MdtreeError("--column needs --roster with a gradebook exported from Canvas")
        return ""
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


def files_to_import(
    roster: Roster, results: Sequence[tuple[Submission, Report]], column: str
) -> dict[str, str]:
    """Return the site's file by its name, unless the roster has no site or nobody was marked."""
    reports = {submission.student.id: report for submission, report in results}
    pairs = [(row.cells, reports[each.id]) for row, each in zip(roster.rows, roster.students)]
    marked = [(cells, report) for cells, report in pairs if report.marks]
    if not roster.site or not marked:
        return {}
    if roster.site == "canvas":
        return {"canvas.csv": canvas_file(roster, marked, column)}
    return {"moodle.csv": moodle_file(roster, marked)}


def canvas_file(roster: Roster, marked: Marked, column: str) -> str:
    """Return the columns that identify the students, and one column of marks."""
    width = roster.header.index("Section") + 1
    possible = [row.cells for row in roster.left_out if matches("points possible", row.cells[0])]
    points = dict(zip(roster.header, possible[0])) if possible else {}
    # Canvas reads numbers in the way that it wrote them, and pairs decimal commas with semicolons.
    written = re.findall(r"([.,])\d\d$", "\n".join(points.values()), re.MULTILINE)
    decimal_mark = written[0] if written else "," if roster.separator == ";" else "."
    maximum = points.get(column) or f"0{decimal_mark}00"
    out_of = marked[0][1].out_of
    rows = [
        [*roster.header[:width], column],
        ["Points Possible", *[""] * (width - 1), scaled(out_of, out_of, maximum)],
        *([*cells[:width], scaled(report.score, out_of, maximum)] for cells, report in marked),
    ]
    return csv_text(rows, roster.separator)


def moodle_file(roster: Roster, marked: Marked) -> str:
    """Return Moodle's grading worksheet with the grades filled in, and feedback if it has room.

    Its headings are in the site's language, so the columns are found by their places.
    """
    maximum = maximum_grade_column(roster.rows)
    rows = [roster.header]
    for cells, report in marked:
        rows.append(list(cells))
        rows[-1][maximum - 1] = scaled(report.score, report.out_of, cells[maximum])
        if matches(MOODLE_FEEDBACK, roster.header[-1]):
            rows[-1][-1] = "<br>".join(html.escape(report_text(report)).splitlines())
    return csv_text(rows)


def scaled(score: float, out_of: float, maximum: str) -> str:
    """Return a score on the scale of the site's maximum, if it has one, with its decimal mark.

    >>> scaled(15, 20, "10,00"), scaled(15, 20, "1,000.00"), scaled(15, 20, "0.00")
    ('7,50', '750.00', '15.00')
    """
    found = re.fullmatch(r"(\d[\d., ]*?)(?:([.,])(\d\d?))?", maximum)
    whole, decimal_mark, fraction = found.groups("") if found else ("0", "", "")
    factor = float(re.sub(r"\D", "", whole) + "." + fraction) / out_of or 1
    return f"{score * factor:.2f}".replace(".", decimal_mark or ".")

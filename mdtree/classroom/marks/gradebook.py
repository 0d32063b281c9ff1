"""The record as the teacher reads it: a row for each student, and a summary of the class."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, median

from mdtree.classroom.grading.reports import Report
from mdtree.classroom.marks.record import Record, Result
from mdtree.classroom.marks.similarity import sameness_notes
from mdtree.classroom.roster import Roster
from mdtree.classroom.roster_layout import matches, maximum_grade_column
from mdtree.classroom.spreadsheet import csv_text

NOT_ON_ROSTER = "Matches nobody on the roster."
MOODLE_LATE = r".+ - .*\d \w.*"  # such as "Submitted for grading - 2 hours 5 mins late"


class Gradebook:
    """A result for each student on the roster, and then any work that matches nobody.

    `changed` has the results that this run has marked or adjusted.
    """

    def __init__(self, record: Record, points: Mapping[str, float], changed: set[str]) -> None:
        self.record, self.points = record, points
        absent = {student.id: Result.absent(student, points) for student in record.roster.students}
        self.results = absent | record.results
        self.changed = [result for id, result in self.results.items() if id in changed]
        self.unmatched = self.results.keys() - absent.keys() if record.roster.students else set()
        self.sameness = sameness_notes(record.results)
        self.statuses = moodle_status_notes(record.roster)

    def marked(self, results: Iterable[Result]) -> list[Result]:
        """Return those of some results that have a total, and that match a student."""
        return [r for r in results if r.total is not None and r.student.id not in self.unmatched]

    def notes(self, result: Result) -> str:
        """Return the notes that the student sees, and then those for the teacher alone."""
        id = result.student.id
        adjusted = f"You adjusted this: {result.adjustment}." if result.adjustment else ""
        unmatched = NOT_ON_ROSTER if id in self.unmatched else ""
        notes = [*result.report.notes, adjusted, unmatched, result.report.for_teacher]
        return " ".join(filter(None, [*notes, self.statuses.get(id), self.sameness.get(id)]))

    def to_csv(self) -> str:
        rows = [["student", *self.points, "total", "out of", "notes", "name", "files"]]
        for id, result in self.results.items():
            scores = [f"{mark.score:g}" for mark in result.report.marks] or [""] * len(self.points)
            total = ["", ""] if result.total is None else result.total_text.split("/")
            files = "; ".join(result.submission.paths)
            rows.append([id, *scores, *total, self.notes(result), result.student.name, files])
        return csv_text(rows)

    def summary(self) -> str:
        """Return the spread of the marks, each question's mean, and the commonest mistakes."""
        results = [result for id, result in self.results.items() if id not in self.unmatched]
        totals = [result.total for result in results if result.total is not None]
        reports = [result.report for result in results if result.report.marks]
        lines = [f"Marked {len(totals)} of {len(results)} students."]
        if totals:
            lines += spread(totals, sum(self.points.values()))
        if reports:
            lines += ["", "Mean marks:", *mean_marks(reports)]
        if mistakes := mistake_counts(reports):
            lines += ["", "Students who made each likely mistake:", *mistakes]
        return "\n".join(lines) + "\n"


def moodle_status_notes(roster: Roster) -> dict[str, str]:
    """Return a note for each student whose status in Moodle gives a time, in any language."""
    if roster.site != "moodle":
        return {}
    grade = maximum_grade_column(roster.rows) - 1
    return {
        id: f"Moodle says: {cell}."
        for id, cells in roster.cells.items()
        for cell in cells[:grade]
        if matches(MOODLE_LATE, cell)
    }


def spread(totals: Sequence[float], out_of: float) -> list[str]:
    """Return the usual statistics, and a bar for the students in each fifth of the scale."""
    lines = [
        f"Lowest {min(totals):g}, median {median(totals):g}, mean {fmean(totals):.1f}, "
        f"highest {max(totals):g}, out of {out_of:g}."
    ]
    fifths = Counter(min(4, int(5 * total / (out_of or 1))) for total in totals)
    for fifth in reversed(range(5)):
        bar = "#" * round(30 * fifths[fifth] / len(totals))
        lines.append(f"  from {20 * fifth:2}%  {fifths[fifth]:4}  {bar}".rstrip())
    return lines


def mean_marks(reports: Sequence[Report]) -> list[str]:
    """Return a line for each task or question."""
    width = max(len(mark.name) for mark in reports[0].marks)
    return [
        f"  {marks[0].name:<{width}}  {fmean(m.score for m in marks):.1f}/{marks[0].points:g}"
        for marks in zip(*(report.marks for report in reports))
    ]


def mistake_counts(reports: Sequence[Report]) -> list[str]:
    """Return a line for each named mistake, the commonest first. A student counts once for each."""
    made = [{mistake for mark in report.marks for mistake in mark.mistakes} for report in reports]
    counts = Counter(mistake for mistakes in made for mistake in sorted(mistakes))
    return [f"  {students:4}  {mistake}" for mistake, students in counts.most_common()]

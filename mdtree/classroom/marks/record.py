"""The one record of a class's marks. Every run of `mdtree grade` adds to it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, field
from typing import Any

from mdtree.classroom.grading.reports import Mark, Report, report_text
from mdtree.classroom.marks.submissions import Submission
from mdtree.classroom.roster import Roster, Student
from mdtree.classroom.roster_layout import Row
from mdtree.errors import MdtreeError, suggestion

FORMAT = 1
ABSENT = "Handed in nothing."
OUT_OF_DATE = "The homework's points have changed since this was marked. Mark it again."


@dataclass
class Result:
    """One student's marks, and what is remembered of the work that earned them."""

    submission: Submission
    report: Report
    out_of: float
    fingerprint: str = ""  # equal for programs that are the same apart from comments and names
    replaced: Sequence[str] = ()  # the checksums of the student's earlier work
    adjustment: str = ""  # the teacher's: a new total such as "15", or a change such as "-2"

    @classmethod
    def absent(cls, student: Student, points: Mapping[str, float]) -> "Result":
        """Return the result of a student who has handed in nothing."""
        return cls(Submission(student), Report([], [ABSENT]), sum(points.values()))

    @property
    def student(self) -> Student:
        return self.submission.student

    @property
    def total(self) -> float | None:
        """The mark after any adjustment, if there is one. A change such as -2 waits for a mark."""
        if self.adjustment[:1].isdigit():
            total = float(self.adjustment)
        elif self.report.marks:
            total = self.report.score + float(self.adjustment or 0)
        else:
            return None
        return min(max(0, total), self.out_of)

    @property
    def total_text(self) -> str:
        return "not marked" if self.total is None else f"{self.total:g}/{self.out_of:g}"

    @property
    def feedback(self) -> str:
        """All that the student is told."""
        if not self.adjustment or self.total is None:
            return report_text(self.report)
        return f"{report_text(self.report)}Adjusted by your teacher to {self.total_text}\n"

    def is_older_than(self, other: "Result") -> bool:
        """Tell whether this work came first, by the site's file names or else by our own memory."""
        if self.submission.attempt and other.submission.attempt:
            return self.submission.attempt < other.submission.attempt
        return self.submission.checksum in other.replaced


@dataclass
class Record:
    """The current result of each student who has one, and the choices that later runs reuse."""

    homework: str  # the name of its folder
    roster: Roster = field(default_factory=Roster)
    canvas_column: str = ""
    results: dict[str, Result] = field(default_factory=dict)  # by the student's id
    gradebooks: list[str] = field(default_factory=list)  # a checksum of each one that we wrote

    def update(self, new: Sequence[Result], points: Mapping[str, float]) -> list[Result]:
        """Record a run's results, and return those that `add` refused.

        Old marks that are out of other points are taken away.
        """
        for old in self.results.values():
            old.out_of = sum(points.values())
            if {mark.name: mark.points for mark in old.report.marks} not in ({}, points):
                old.report = Report([], [OUT_OF_DATE])
        self.remove_unmatched([each for each in new if each.student.id in self.roster.by_id])
        return [result for result in new if not self.add(result)]

    def remove_unmatched(self, matched: Sequence[Result]) -> None:
        """Remove the result of any work that matched nobody, if that work is now a student's.

        An adjustment goes with the same files to their student. If only the text is the same, it
        may be another student's copy, so an adjusted result stays.
        """
        identities = {each.submission.identity for each in matched}
        for id, old in list(self.results.items()):
            if id not in self.roster.by_id and old.submission.identity in identities:
                same_files = [r for r in matched if r.submission.paths == old.submission.paths]
                for result in same_files:
                    result.adjustment = old.adjustment
                if same_files or not old.adjustment:
                    del self.results[id]

    def add(self, new: Result) -> bool:
        """Record a result and return True, unless the work is older or would erase a mark."""
        if old := self.results.get(new.student.id):
            if old.report.marks and (new.is_older_than(old) or not new.report.marks):
                return False
            seen = {*old.replaced, old.submission.checksum}
            new.replaced = sorted(seen - {new.submission.checksum})
            new.adjustment = old.adjustment or new.adjustment
            # Canvas takes feedback under the name of the last upload, even on work sent by email.
            new.submission.canvas_names = new.submission.canvas_names or old.submission.canvas_names
        self.results[new.student.id] = new
        return True

    def adjust(self, name: str, mark: str, points: Mapping[str, float]) -> str:
        """Record the teacher's adjustment to a student's total, and return the student's id."""
        student = self.results[name].student if name in self.results else self.roster.find(name)
        if not student:
            hint = suggestion(name, [*self.roster.by_id, *self.results])
            raise MdtreeError(f"--adjust: there is no student {name!r}; {hint}")
        result = self.results.setdefault(student.id, Result.absent(student, points))
        if mark[:1].isdigit() and float(mark) > result.out_of:
            raise MdtreeError(f"--adjust {name}={mark}: the homework is out of {result.out_of:g}")
        result.adjustment = mark
        return student.id


def to_json(record: Record) -> str:
    """Return a record's stored form, which leaves out the students' work."""
    roster, results = astuple(record.roster) if record.roster.rows else None, []
    for result in record.results.values():
        submission = {**asdict(result.submission), "files": []}
        report = result.report._replace(program="")._asdict()
        results.append({**vars(result), "submission": submission, "report": report})
    stored = {"format": FORMAT, **vars(record), "roster": roster, "results": results}
    return json.dumps(stored) + "\n"


def from_json(content: bytes) -> Record:
    """Return the record that `to_json` stored. JSON has turned each named tuple into a list."""
    stored = json.loads(content)
    if stored.pop("format") != FORMAT:
        raise ValueError("it needs a newer mdtree")
    roster = Roster(*stored.pop("roster") or ())
    roster.students = [Student(*student) for student in roster.students]
    roster.rows = [Row(*row) for row in roster.rows]
    roster.left_out = [Row(*row) for row in roster.left_out]
    results = [result_from_json(**fields) for fields in stored.pop("results")]
    return Record(**stored, roster=roster, results={each.student.id: each for each in results})


def result_from_json(submission: dict[str, Any], report: dict[str, Any], **rest: Any) -> Result:
    student, marks = Student(*submission.pop("student")), [Mark(*m) for m in report.pop("marks")]
    return Result(Submission(student, **submission), Report(marks, **report), **rest)

"""A student's marks for a program or a worksheet, as text and as Gradescope's results.json."""

import json
from collections.abc import Sequence
from math import fsum
from textwrap import indent
from typing import NamedTuple

from .files import File


class Mark(NamedTuple):
    """The result of one task or one question."""

    name: str
    points: float
    share: float  # of the points that were earned, from 0 to 1
    feedback: str = ""
    mistakes: Sequence[str] = ()  # the names of the usual mistakes that the work shows

    @property
    def score(self) -> float:
        return self.points if self.passed else round(self.points * self.share, 2)

    @property
    def passed(self) -> bool:
        return self.share == 1


class Report(NamedTuple):
    """One student's results. Work that could not be marked has no marks, and a note says why."""

    marks: list[Mark]
    notes: list[str]
    for_teacher: str = ""  # a note that the student never sees
    program: str = ""  # the source that was marked, if the work is a program

    @property
    def score(self) -> float:
        return round(fsum(mark.score for mark in self.marks), 6)

    @property
    def out_of(self) -> float:
        return round(fsum(mark.points for mark in self.marks), 6)

    @property
    def total_text(self) -> str:
        return f"{self.score:g}/{self.out_of:g}" if self.marks else "not marked"


def nothing_to_mark(missing: str, files: Sequence[File]) -> Report:
    """Return a report that says what is missing, and why any of the files could not be read."""
    problems = dict.fromkeys(f"A file {file.problem}." for file in files if file.problem)
    return Report([], [f"Found {missing}.", *problems])


def report_text(report: Report) -> str:
    """Return the feedback that a student reads."""
    lines = list(report.notes)
    width = max((len(mark.name) for mark in report.marks), default=0)
    for mark in report.marks:
        status = "passed" if mark.passed else "partly" if mark.share else "failed"
        lines.append(f"{mark.name:<{width}}  {status}  {mark.score:g}/{mark.points:g}")
        if mark.feedback:
            lines.append(indent(mark.feedback, "    "))
    return "\n".join([*lines, f"Total: {report.total_text}"]) + "\n"


def results_json(report: Report) -> str:
    """Return a report in the form that Gradescope reads."""
    tests = [
        {
            "name": mark.name,
            "number": str(number),
            "score": mark.score,
            "max_score": mark.points,
            "status": "passed" if mark.passed else "failed",
            "output": mark.feedback,
            "output_format": "text",
            "visibility": "visible",
        }
        for number, mark in enumerate(report.marks, 1)
    ]
    notes = {"output": "\n".join(report.notes), "output_format": "text"}
    return json.dumps({"score": report.score, **notes, "tests": tests}, indent=1) + "\n"

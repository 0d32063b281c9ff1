"""A student's marks as text, and as Gradescope's results.json."""

import json
from textwrap import indent

from .marking import Mark, Report


def report_text(report: Report) -> str:
    lines = list(report.notes)
    width = max(len(mark.task.name) for mark in report.marks)
    for mark in report.marks:
        points = f"{mark.score:g}/{mark.task.points:g}"
        lines.append(f"{mark.task.name:<{width}}  {status(mark)}  {points}")
        if mark.feedback:
            lines.append(indent(mark.feedback, "    "))
    return "\n".join([*lines, f"Total: {report.score:g}/{report.out_of:g}"]) + "\n"


def status(mark: Mark) -> str:
    return "passed" if mark.passed else "failed"


def results_json(report: Report) -> str:
    tests = [
        {
            "name": mark.task.name,
            "number": str(number),
            "score": mark.score,
            "max_score": mark.task.points,
            "status": status(mark),
            "output": mark.feedback,
            "output_format": "text",
            "visibility": "visible",
        }
        for number, mark in enumerate(report.marks, 1)
    ]
    notes = {"output": "\n".join(report.notes), "output_format": "text"}
    return json.dumps({"score": report.score, **notes, "tests": tests}, indent=1) + "\n"

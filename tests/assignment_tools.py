"""What the tests of assignments share: kits that are made once, and students who edit them."""

import json
from functools import cache

from mdtree.classroom.assignments.kit import assignment_files
from mdtree.classroom.assignments.plan import make_plan
from mdtree.classroom.folder import write_folder
from mdtree.classroom.gradebook import open_assignment
from mdtree.classroom.grading.marking import mark_source
from mdtree.classroom.grading.process import Runner

SECRET = b"a phrase that only the teacher knows"


@cache
def kit_files(names):
    return assignment_files(make_plan(names.split()), SECRET, seconds=1)


def make_kit(names, folder):
    """Write an assignment's folder, and read it back as the grader does."""
    write_folder(folder, kit_files(names))
    return open_assignment(folder / "teacher")


def rewrite(source, task, body):
    """The source with another body for one function. Its lines are given without the indent."""
    start = source.index(f"\ndef {task}(")
    head = source.index(":\n", start) + 2
    end = source.find("\n\n\n", head)
    lines = "\n".join(f"    {line}" for line in body.strip("\n").splitlines())
    return source[:head] + lines + (source[end:] if end > 0 else "\n")


def mark(assignment, source):
    return mark_source(assignment, source, Runner())


def failures(report):
    return {each.task.name: each.feedback for each in report.marks if not each.passed}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))

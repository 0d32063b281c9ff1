"""What the tests of assignments share: kits that are made once, and students who edit them."""

import csv
import io
import json
import signal
import sys
from contextlib import contextmanager
from functools import cache
from threading import Lock
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

from mdtree.classroom.assignments.kit import assignment_files
from mdtree.classroom.assignments.plan import make_plan
from mdtree.classroom.grading import child
from mdtree.classroom.grading.marking import mark_source
from mdtree.classroom.grading.process import Runner
from mdtree.classroom.grading.stored import read_assignment

SECRET = b"a phrase that only the teacher knows"
LOOP = "import time\nend = time.time() + 20\nwhile time.time() < end:\n    pass"
# The same, but it sends itself the time limit's signal at once, and does not wait for it.
HASTY = "__import__('signal').raise_signal(__import__('signal').SIGXCPU)"
HASTY_LOOP = LOOP.replace("pass", HASTY) if hasattr(signal, "SIGXCPU") else LOOP
# Made-up rosters. Each has two students of one name.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (71),Homework 2 (72),Current Score
,,,,,Manual Posting,Muted,
    Points Possible,,,,,10.00,50.00,(read only)
"Doe, Jane",101,S1,jd,A,9.00,,90
"Doe, Jane",102,S2,jd2,A,8.00,,80
"Roe, Rick",103,S3,rr,B,,,
"Poe, Ed",104,S4,ep,B,,,
"Moe, Al",105,S5,am,B,,,
"Student, Test",109,,8f3a,A,,,
"""
MOODLE = """\ufeff\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)",\
"Feedback comments"
"Participant 101","Jane Doe",jd@example.edu,Submitted,,100.00,-,
"Participant 102","Jane Doe",jd2@example.edu,Submitted,,100.00,-,
"Participant 103","Rick Roe",rr@example.edu,Submitted,,100.00,-,
"Participant 104","Ed Poe",ep@example.edu,Submitted,,100.00,-,
"Participant 105","Al Moe",am@example.edu,"No submission",,100.00,-,
"""


@cache
def kit_files(names):
    return assignment_files(make_plan(names.split()), SECRET, seconds=1)


def make_kit(names, folder):
    """Write an assignment's folder, and read it back as the grader does."""
    hand_in(folder, kit_files(names))
    return read_assignment(folder / "teacher", with_solutions=True)


def rewrite(source, task, body):
    """The source with another body for one function. Its lines are given without the indent."""
    start = source.index(f"\ndef {task}(")
    head = source.index(":\n", start) + 2
    end = source.find("\n\n\n", head)
    lines = "\n".join(f"    {line}" for line in body.strip("\n").splitlines())
    return source[:head] + lines + (source[end:] if end > 0 else "\n")


class InThisProcess(Runner):
    """A runner that does a child's work here, with no limits. It is for code that behaves."""

    lock = Lock()

    @contextmanager
    def start(self, job):
        def as_sent(message):
            return json.loads(json.dumps(message), parse_int=float)

        def ask(call):
            return as_sent(child.answer(call, names))

        with self.lock:
            streams, replies = (sys.stdin, sys.stdout, sys.stderr), []
            try:
                names = child.load(job._asdict(), replies.append)
                yield SimpleNamespace(ending=None, ask=ask, **as_sent(replies[-1]))
            finally:
                sys.stdin, sys.stdout, sys.stderr = streams


def mark(assignment, source):
    return mark_source(assignment, source, InThisProcess())


def mark_in_children(assignment, source):
    return mark_source(assignment, source, Runner())


def failures(report):
    return {each.name: each.feedback for each in report.marks if not each.passed}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def hand_in(folder, files):
    """Write files, given by their paths, and return the folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def csv_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def gradebook(folder):
    header, *rows = csv_rows(folder / "gradebook.csv")
    assert len({row[0] for row in rows}) == len(rows), "a student has two rows"
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def totals(rows):
    return {student: row["total"] for student, row in rows.items()}


def inside(folder, work):
    return {f"{folder}/{name}": content for name, content in work.items()}


RIGHT = kit_files("2.5")["teacher/solutions.py"].decode()
BLANK = kit_files("2.5")["student/tasks.py"]
WRONG = rewrite(RIGHT, "entropy", "return '<b>'")


def unzipped(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def canvas_comments(path, download):
    """The file that Canvas would give each user: a name's first two numbers must be an upload's."""

    def numbers(name):
        return [part for part in name.split("_") if part.isdigit()][:2]

    assert all(numbers(name) in map(numbers, download) for name in unzipped(path))
    return {numbers(name)[0]: content for name, content in unzipped(path).items()}


def moodle_feedback(path):
    """The text that Moodle would give each participant. It splits a path at four underscores."""
    found = {}
    for name, content in unzipped(path).items():
        _, participant, *rest = name.split("_", 4)
        assert rest == ["assignsubmission", "file", "/feedback.txt"] and name.count("/") == 1
        found[participant] = content.decode()
    return found

"""The zip that takes each student's feedback back through Canvas or Moodle."""

import json
import re
from collections.abc import Callable, Sequence
from textwrap import indent

from mdtree.classroom.folder import zip_of
from mdtree.classroom.grading.files import suffix
from mdtree.classroom.marks.record import Result
from mdtree.classroom.roster import Roster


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


def feedback_entries(
    results: Sequence[Result], roster: Roster | None
) -> dict[str, tuple[str, bytes]]:
    """Return each file's name and content, by the id of the student who gets it."""
    participants = roster.site_numbers if roster and roster.site == "moodle" else {}
    entries = {}
    for result in results:
        id = result.student.id
        names = [name for name in result.submission.canvas_names if suffix(name) in WRITERS]
        if id in participants:
            name = re.sub(r"[_/\\]", " ", result.student.name)
            names = [f"{name}_{participants[id]}_assignsubmission_file_/feedback.txt"]
        if names:
            entries[id] = names[-1], WRITERS[suffix(names[-1])](result.feedback)
    return entries

"""Choosing the program among the files that one student handed in, and marking it."""

import re
from collections.abc import Sequence

from .feedback import tidy
from .files import File
from .marking import mark_source
from .process import Runner
from .reports import Report, nothing_to_mark
from .stored import WORK, Assignment

BLANK_TASK = re.compile(r'"""\n(?: *#.*\n)* +raise NotImplementedError')
# Canvas renames a second tasks.py to tasks-1.py, and a third to tasks-2.py.
UPLOAD = re.compile(r"(?i)tasks(?:-([0-9]{1,3}))?\.py")


def mark_files(assignment: Assignment, files: Sequence[File], runner: Runner) -> Report:
    """Mark the latest tasks.py that is in the fewest folders, or else the only program.

    A student who works in a copy may hand in the blank original too, so that is passed over.
    """
    found = [file for file in files if is_program(assignment, file)]
    found = found or [file for file in files if file.text and file.name.endswith(".py")][:1]
    if not found:
        return nothing_to_mark(f"no {WORK}, and no other file that defines a task", files)
    begun = [f for f in found if len(BLANK_TASK.findall(f.text)) < len(assignment.tasks)] or found
    uploads = [(file, match) for file in begun if (match := UPLOAD.fullmatch(file.name))]
    ranks = {file: (len(file.parts), -int(match[1] or 0)) for file, match in uploads}
    best = [file for file in ranks if ranks[file] == min(ranks.values())] or begun
    if len({file.text for file in best}) > 1:
        return Report([], [f"Cannot tell which of {len(best)} programs to mark. Hand in one."])
    report = mark_source(assignment, best[0].text, runner)
    choice = [tidy(f"Of {len(found)} programs, marked {best[0].name}.")] if found[1:] else []
    return report._replace(notes=[*choice, *report.notes])


def is_program(assignment: Assignment, file: File) -> bool:
    """Tell whether a file is called tasks.py or defines one of the tasks."""
    definition = rf"^def ({'|'.join(task.name for task in assignment.tasks)})\b"
    is_named = file.name.lower() == WORK and not file.problem
    return is_named or bool(re.search(definition, file.text, re.MULTILINE))

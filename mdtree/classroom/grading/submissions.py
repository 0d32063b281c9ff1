"""Finding one student's work among whatever they handed in, and marking it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from .feedback import tidy
from .marking import Report, mark_source, unmarked
from .process import Runner
from .stored import WORK, Assignment

LARGEST_FILE = 2**18  # bytes; an assignment is about a thirtieth of that
LITTER = ("__MACOSX", "__pycache__", "venv")
PROGRAMS = (".py", ".txt")  # some editors add .txt unasked
WRAPPED = (".zip", ".7z", ".rar", ".gz", ".ipynb")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf")
BLANK_TASK = re.compile(r'"""\n(?: *#.*\n)* +raise NotImplementedError')


class Unmarkable(Exception):
    """There is no file that we can run. The message says why."""


def mark_submission(assignment: Assignment, path: Path, runner: Runner) -> Report:
    """Mark one student's file, or the right file in their folder."""
    try:
        file, notes = choose_file(path, assignment) if path.is_dir() else (path, [])
        source = read_source(file)
    except Unmarkable as error:
        return unmarked(assignment, tidy(str(error), 400))
    report = mark_source(assignment, source, runner)
    return report._replace(notes=[*notes, *report.notes])


def read_source(path: Path) -> str:
    if path.suffix.lower() in WRAPPED + DOCUMENTS:
        raise Unmarkable(f"{path.name} is not a Python file; hand in {WORK} itself.")
    if path.is_symlink():  # it could point at the solutions
        raise Unmarkable(f"{path.name} is a link; hand in the file itself.")
    try:
        if path.stat().st_size > LARGEST_FILE or not path.is_file():
            raise Unmarkable(f"{path.name} must be a file of at most {LARGEST_FILE // 1024} KB.")
        source = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise Unmarkable(f"{path.name} cannot be read: {error.strerror}.") from error
    if "\0" in source:
        raise Unmarkable(f"{path.name} is not plain text; save it as UTF-8.")
    return source


def choose_file(folder: Path, assignment: Assignment) -> tuple[Path, list[str]]:
    """The least buried tasks.py, or else the only attempt, with a note if there are others."""
    found = attempts(folder, assignment)
    if not found:
        held = listed(entries(folder), folder) or "nothing"
        raise Unmarkable(f"Found no {WORK}, and no other file that defines a task, in: {held}.")
    begun = [path for path in found if not is_untouched(path, assignment)] or found
    named = [path for path in begun if path.name.lower() == WORK]
    depth = min((len(path.parts) for path in named), default=0)
    best = [path for path in named if len(path.parts) == depth] or begun
    names = listed(best, folder)
    if len(best) > 1:
        raise Unmarkable(f"Cannot tell which file to mark: {names}. Hand in one, called {WORK}.")
    others = listed([path for path in found if path not in best], folder)
    return best[0], [tidy(f"Marked {names}, and not {others}.")] if others else []


def listed(paths: Sequence[Path], folder: Path) -> str:
    return ", ".join(path.relative_to(folder).as_posix() for path in paths)


def attempts(path: Path, assignment: Assignment) -> list[Path]:
    """The files at or below a path that could be a student's work."""
    if path.is_dir():
        return [found for entry in entries(path) for found in attempts(entry, assignment)]
    definition = rf"^def ({'|'.join(task.name for task in assignment.tasks)})\b"
    is_work = path.name.lower() == WORK or re.search(definition, program_text(path), re.MULTILINE)
    return [path] if is_work else []


def is_untouched(path: Path, assignment: Assignment) -> bool:
    """A student who works in a copy may hand in the blank original with it."""
    return len(BLANK_TASK.findall(program_text(path))) == len(assignment.tasks)


def program_text(path: Path) -> str:
    """Empty, unless this could be a program that we can read."""
    try:
        return read_source(path) if path.suffix.lower() in PROGRAMS else ""
    except Unmarkable:
        return ""


def entries(folder: Path) -> list[Path]:
    """What is in a folder, but for hidden files, litter and links to other folders."""
    return [
        entry
        for entry in (sorted(folder.iterdir()) if os.access(folder, os.R_OK | os.X_OK) else [])
        if not re.match(r"\.\w", entry.name) and entry.name not in LITTER
        if not (entry.is_symlink() and entry.is_dir())
    ]

"""Finding students' files among whatever was handed in, and marking them."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from .feedback import tidy
from .marking import Report, mark_source, unmarked
from .process import Runner
from .stored import WORK, Assignment

LARGEST_FILE = 2**18  # bytes; an assignment is about a thirtieth of that
LITTER = ("__MACOSX", "__pycache__", "venv")
UNREADABLE = (".zip", ".ipynb")


class Unmarkable(Exception):
    """There is no file that we can run. The message says why."""


def mark_submission(assignment: Assignment, path: Path, runner: Runner) -> Report:
    """Mark one student's file, or the right file in their folder."""
    try:
        source = read_source(chosen_file(path, assignment) if path.is_dir() else path)
    except Unmarkable as error:
        return unmarked(assignment, tidy(str(error), 400))
    return mark_source(assignment, source, runner)


def read_source(path: Path) -> str:
    if path.suffix.lower() in UNREADABLE:
        raise Unmarkable(f"{path.name} is not a Python file; hand in {WORK} itself.")
    if path.is_symlink():  # it could point at the solutions
        raise Unmarkable(f"{path.name} is a link; hand in the file itself.")
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_FILE:
            raise Unmarkable(f"{path.name} must be a file of at most {LARGEST_FILE // 1024} KB.")
        source = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise Unmarkable(f"{path.name} cannot be read: {error.strerror}.") from error
    if "\0" in source:
        raise Unmarkable(f"{path.name} is not plain text; save it as UTF-8.")
    return source


def chosen_file(folder: Path, assignment: Assignment) -> Path:
    """The least buried file of the right name, or else the only one that defines a task."""
    found = attempts(folder, assignment)
    named = [path for path in found if path.name.lower() == WORK]
    nearest = [path for path in named if len(path.parts) == min(len(p.parts) for p in named)]
    match nearest or found:
        case [only]:
            return only
        case []:
            raise Unmarkable(f"Found no {WORK}, and no other Python file that defines a task.")
    names = ", ".join(path.relative_to(folder).as_posix() for path in nearest or found)
    raise Unmarkable(f"Cannot tell which file to mark: {names}. Hand in one, called {WORK}.")


def attempts(path: Path, assignment: Assignment) -> list[Path]:
    """The files at or below a path that could be a student's work."""
    if path.is_dir():
        return [found for entry in entries(path) for found in attempts(entry, assignment)]
    if path.name.lower() == WORK:
        return [path]
    definition = rf"^def ({'|'.join(task.name for task in assignment.tasks)})\b"
    try:
        is_work = path.suffix.lower() == ".py" and re.search(definition, read_source(path), re.M)
    except Unmarkable:
        return []
    return [path] if is_work else []


def entries(folder: Path) -> list[Path]:
    """What is in a folder, but for hidden files, litter and links to other folders."""
    return [
        entry
        for entry in (sorted(folder.iterdir()) if os.access(folder, os.R_OK | os.X_OK) else [])
        if not re.match(r"\.\w", entry.name) and entry.name not in LITTER
        if not (entry.is_symlink() and entry.is_dir())
    ]


def submissions_in(path: Path, assignment: Assignment, is_one_of_many: bool) -> list[Path]:
    """The path itself if it is one student's, or its contents if it holds a whole class."""
    suffixes = (".py", *UNREADABLE)
    listed = entries(path) if path.is_dir() else []
    inside = [entry for entry in listed if entry.is_dir() or entry.suffix.lower() in suffixes]
    with_work = [entry for entry in inside if attempts(entry, assignment)]
    folders = [entry for entry in with_work if entry.is_dir()]
    if any(entry.name.lower() in (WORK, "check.py") for entry in inside):  # it looks like a kit
        is_class = len(folders) > 1  # one may be a student's backup
    elif is_one_of_many:
        is_class = len(with_work) > 1
    else:
        is_class = bool(folders) or len(inside) > 1
    return inside if is_class else [path]  # whoever handed in nothing usable still gets a row


def by_student(paths: Sequence[Path]) -> dict[str, Path]:
    """Name each submission after its file or folder, or by its whole path if two would clash.

    >>> list(by_student([Path("s001.py"), Path("s002/student/tasks.py"), Path("a/x"), Path("b/x")]))
    ['s001', 's002', 'a/x', 'b/x']
    """
    names = {path: short_name(path) for path in paths}
    uses = Counter(names.values())
    return {name if uses[name] == 1 else path.as_posix(): path for path, name in names.items()}


def short_name(path: Path) -> str:
    parts = Path(os.path.abspath(path)).parts
    telling = [part for part in parts if part.lower() not in (WORK, "student")]
    return telling[-1].removesuffix(".py")

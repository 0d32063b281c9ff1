"""Working out who the students are, from the files and folders that a teacher names."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from mdtree.classroom.grading.stored import WORK, Assignment
from mdtree.classroom.grading.submissions import DOCUMENTS, WRAPPED, attempts, entries
from mdtree.errors import MdtreeError
from mdtree.show.text import one_line


def find_students(paths: Sequence[Path], assignment: Assignment) -> dict[str, Path]:
    for path in paths:
        if not path.exists():
            raise MdtreeError(f"there is no file or folder {path}")
    found = [each for path in paths for each in submissions_in(path, assignment, len(paths) > 1)]
    students = by_student(list({os.path.abspath(path): path for path in found}.values()))
    return {legible(name): path for name, path in students.items()}


def submissions_in(path: Path, assignment: Assignment, is_one_of_many: bool) -> list[Path]:
    """The path itself if it is one student's, or its contents if it holds a whole class."""
    listed = entries(path) if path.is_dir() else []
    with_work = [entry for entry in listed if attempts(entry, assignment)]
    inside = [entry for entry in listed if entry in with_work or could_hold_work(entry)]
    folders = [entry for entry in with_work if entry.is_dir()]
    if any(entry.name.lower() in (WORK, "check.py") for entry in inside):  # it looks like a kit
        is_class = len(folders) > 1  # one may be a student's backup
    elif is_one_of_many:
        is_class = len(with_work) > 1
    elif len(inside) == len(folders) == 1:  # one student, or the wrapper that a zip leaves
        return submissions_in(folders[0], assignment, is_one_of_many=True)
    else:
        is_class = len(inside) > 1
    if not is_class:
        return [path]
    # Whoever handed in nothing usable still gets a row.
    return [entry for entry in listed if entry in inside or entry.suffix.lower() in DOCUMENTS]


def could_hold_work(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".py", *WRAPPED)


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
    return telling[-1].removesuffix(".txt").removesuffix(".py")


def legible(name: str) -> str:
    """A file's name may hold control characters, or bytes that are not text."""
    return one_line(name.encode(errors="backslashreplace").decode())

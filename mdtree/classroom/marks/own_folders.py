"""Dividing a folder of work among students, when only its layout says whose each file is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from mdtree.classroom.grading.files import File
from mdtree.errors import MdtreeError
from mdtree.show.text import one_line

# Names that say what a file or a folder is, and not whose it is.
IMPERSONAL = re.compile(r"(?i)(tasks|answers|student|backup|old)(\.\w+)*")
SUFFIXES = re.compile(
    r"(?i)(\.(pyw?|txt|json|ipynb|html|md|pdf|docx?|odt|rtf|pages|png|jpe?g|zip|tar|t?gz|rar|7z))+$"
)

IsWork = Callable[[File], bool]
Owners = Iterator[tuple[str, list[File]]]  # a file's or a folder's name, and the files in it


def by_folder(files: Sequence[File], depth: int) -> Owners:
    """Group files by their folder at some depth. `ann.py` and `ann.pdf` belong together."""
    groups = defaultdict(list)
    for file in files:
        *above, name = file.parts[: depth + 1]
        groups[(*above, without_suffix(name, file))].append(file)
    return ((own[0].parts[: depth + 1][-1], own) for own in groups.values())


def without_suffix(name: str, file: File) -> str:
    """Return a part of a file's path, less its suffix if it is the file itself or a zip."""
    return SUFFIXES.sub("", name) if name == file.name or name.lower().endswith(".zip") else name


def by_own_folder(others: Sequence[File], files: Sequence[File]) -> Owners:
    """Group the `others`, which match nobody, by the highest folder with no student's work in it.

    If all/A/s1.py is a student's, then all/A/x/a.py and all/A/x/b.py make one group, called x.
    """
    known = set(files) - set(others)
    with_known_work = {file.parts[:end] for file in known for end in range(1, len(file.parts))}
    by_depth = defaultdict(list)
    for file in others:
        depth = sum(file.parts[:end] in with_known_work for end in range(len(file.parts)))
        by_depth[depth].append(file)
    for depth, found in by_depth.items():
        yield from by_folder(found, depth)


def by_layout(files: Sequence[File], is_work: IsWork, is_alone: bool, depth: int = 0) -> Owners:
    """Group the files in a folder that is either one student's or a whole class's.

    If the teacher named this folder alone, and it holds just one other, that is a class of one.
    """
    entries = list(by_folder(files, depth + 1))
    if len(entries) == 1 and all(len(file.parts) > depth + 2 for file in files):
        yield from by_layout(files, is_work, is_alone, depth + 1)  # a folder around everything
        return
    personal, impersonal = count_work(entries, is_work)
    if len(entries) == 1 or (impersonal and not personal):
        names = files[0].parts[: 2 if is_alone and depth else 1]
        yield [name for name in names if not IMPERSONAL.fullmatch(name)][-1], list(files)
        return
    for _, own in entries:
        if count_work(list(by_folder(own, depth + 2)), is_work)[0] > 1:
            raise unclear_layout(own[0].parts[: depth + 2])
    if (impersonal and personal == 1) or any(name == "check.py" for name, _ in entries):
        raise unclear_layout(files[0].parts[: depth + 1])
    yield from entries


def count_work(entries: Sequence[tuple[str, list[File]]], is_work: IsWork) -> tuple[int, int]:
    """Count the entries that hold work: those named as a student might be, and the others."""
    names = [name for name, own in entries if any(map(is_work, own))]
    impersonal = sum(bool(IMPERSONAL.fullmatch(name)) for name in names)
    return len(names) - impersonal, impersonal


def unclear_layout(folder: Sequence[str]) -> MdtreeError:
    name, depth = printable_name("/".join(folder)), len(folder)
    return MdtreeError(
        f"{name} could hold one student's work or several students'; add "
        f"--depth {depth - 1} for one, or --depth {depth} for several"
    )


def printable_name(name: str) -> str:
    """Return a file's name without control characters, or bytes that are not text."""
    return one_line(name.encode(errors="backslashreplace").decode())

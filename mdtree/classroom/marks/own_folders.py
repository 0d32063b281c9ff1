"""Dividing a teacher's own folder or zip among the students, by the paths of its files.

Where a folder could be one student's or several students', we refuse and ask for --depth.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from mdtree.classroom.grading.files import File
from mdtree.classroom.roster import Roster, Student
from mdtree.errors import MdtreeError
from mdtree.show.text import one_line

# Names that say what a file or a folder is, and not whose it is.
IMPERSONAL = re.compile(r"(?i)(tasks|answers|student|backup|old)(\.\w+)*")
SUFFIXES = re.compile(
    r"(?i)(\.(pyw?|txt|json|ipynb|html|md|pdf|docx?|odt|rtf|pages|png|jpe?g|zip|tar|t?gz|rar|7z))+$"
)
# What may follow an id in a file's name. A browser numbers the copies of a file that it saves.
AFTER_AN_ID = re.compile(r"(?i)[\W_](tasks|answers)([\W_]*(\d{1,3}|copy)\)?){0,3}$")

IsWork = Callable[[File], bool]
Groups = list[tuple[str, list[File]]]  # each is a name that says whose they are, and some files


def by_path(
    files: list[File], download: list[File], roster: Roster, is_work: IsWork, is_alone: bool
) -> Groups:
    """Group some of a download's files by their owner. A course site has named the rest, if any."""
    named, unnamed = by_student_id(files, roster)
    if known := set(download) - set(unnamed):
        return named + beside_known_work(unnamed, known)
    return by_layout(files, is_work, is_alone)


def by_depth(files: Sequence[File], depth: int) -> Groups:
    """Group files by their folder at some depth. `ann.py` and `ann.pdf` belong together."""
    groups = defaultdict(list)
    for file in files:
        *above, name = file.parts[: depth + 1]
        groups[(*above, without_suffix(name, file))].append(file)
    return [(own[0].parts[: depth + 1][-1], own) for own in groups.values()]


def by_student_id(files: Sequence[File], roster: Roster) -> tuple[Groups, list[File]]:
    """Give each file to the first student whose id is in its path. Also return the other files.

    Refuse a folder that holds several other students' work. It may be a section of the class whose
    name is also a student's id.
    """
    named, unnamed, ids_inside = [], [], defaultdict[str, set[str]](set)
    for file in files:
        students = [student_called(part, roster) for part in file.parts]
        if owner := next(filter(None, students), None):
            named.append((owner.id, [file]))
            ids_inside[owner.id] |= {each.id for each in students if each and each is not owner}
            if len(ids_inside[owner.id]) > 1:
                raise unclear_layout(file.parts[: students.index(owner) + 1])
        else:
            unnamed.append(file)
    return named, unnamed


def beside_known_work(files: Sequence[File], known: set[File]) -> Groups:
    """Group files that match nobody, each by its highest folder that has no known work in it.

    If all/A/s1.py is a student's, then all/A/x/a.py and all/A/x/b.py make one group, called x.
    """
    shared_folders = {file.parts[:end] for file in known for end in range(1, len(file.parts))}
    at_depth = defaultdict(list)
    for file in files:
        depth = sum(file.parts[:end] in shared_folders for end in range(len(file.parts)))
        at_depth[depth].append(file)
    return [group for depth, found in at_depth.items() for group in by_depth(found, depth)]


def by_layout(files: list[File], is_work: IsWork, is_alone: bool, depth: int = 0) -> Groups:
    """Group the files of a folder with no known id in it. It is one student's or a whole class's.

    It is one student's if it holds just one thing, or if all its work has names such as tasks.py.
    If the teacher named this folder alone, and it holds just one other, that is a class of one.
    """
    groups = by_depth(files, depth + 1)
    if len(groups) == 1 and all(len(file.parts) > depth + 2 for file in files):
        return by_layout(files, is_work, is_alone, depth + 1)  # a folder around everything
    personal, impersonal = count_work(groups, is_work)
    if len(groups) == 1 or (impersonal and not personal):
        names = files[0].parts[: 2 if is_alone and depth else 1]
        return [([name for name in names if not IMPERSONAL.fullmatch(name)][-1], files)]
    for _, own in groups:
        if count_work(by_depth(own, depth + 2), is_work)[0] > 1:
            raise unclear_layout(own[0].parts[: depth + 2])
    if (impersonal and personal == 1) or any(name == "check.py" for name, _ in groups):
        raise unclear_layout(files[0].parts[: depth + 1])
    return groups


def count_work(groups: Groups, is_work: IsWork) -> tuple[int, int]:
    """Count the groups that hold work: those named as a student might be, and the others."""
    names = [name for name, own in groups if any(map(is_work, own))]
    impersonal = sum(bool(IMPERSONAL.fullmatch(name)) for name in names)
    return len(names) - impersonal, impersonal


def unclear_layout(folder: Sequence[str]) -> MdtreeError:
    name, depth = printable_name("/".join(folder)), len(folder)
    return MdtreeError(
        f"{name} could hold one student's work or several students'; add "
        f"--depth {depth - 1} for one, or --depth {depth} for several"
    )


def student_called(name: str, roster: Roster) -> Student | None:
    """Return the student whose id is a file's name, such as s1, s1.py or s1-answers-2.json."""
    stem = SUFFIXES.sub("", name)
    return roster.find(name) or roster.find(stem) or roster.find(AFTER_AN_ID.sub("", stem))


def without_suffix(name: str, file: File) -> str:
    """Return a part of a file's path, less its suffix if it is the file itself or a zip."""
    return SUFFIXES.sub("", name) if name == file.name or name.lower().endswith(".zip") else name


def printable_name(name: str) -> str:
    """Return a file's name without control characters, or bytes that are not text."""
    return one_line(name.encode(errors="backslashreplace").decode())

"""Dividing the files in a download among the students.

A course site's names for the files are tried first (site_downloads.py). The other files are divided
by their paths (own_folders.py). No file is left out: work that matches nobody on the roster gets a
submission of its own.
"""

import os
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mdtree.classroom.folder import checksum
from mdtree.classroom.grading.files import File, files_in
from mdtree.classroom.marks import own_folders
from mdtree.classroom.marks.own_folders import IMPERSONAL, IsWork, printable_name
from mdtree.classroom.marks.site_downloads import Entry, moodle_groups, owners_of, site_entries
from mdtree.classroom.roster import Roster, Student
from mdtree.errors import MdtreeError

MAY_BE_A_GROUP = (
    "Nobody on the roster has this name and number. If the work is a group's, "
    "give each member's mark with --adjust."
)


@dataclass
class Submission:
    """One student, and all the files that one download holds of theirs."""

    student: Student
    files: list[File] = field(default_factory=list)  # those to mark
    paths: list[str] = field(default_factory=list)  # every file, as the teacher sees it
    notes: list[str] = field(default_factory=list)
    checksum: str = ""  # of the text to mark, or empty if there is none
    attempt: str = ""  # sorts a student's attempts by time, if the site's names allow that
    canvas_names: list[str] = field(default_factory=list)  # of the uploads, the latest last

    @property
    def identity(self) -> object:
        """What makes this the same work in a later run: its text, or else where it came from."""
        return self.checksum or tuple(self.paths)

    def add(self, file: File, to_mark: File | None) -> None:
        """List a file. `to_mark` is that file under the student's name for it, if it counts."""
        self.paths.append(printable_name("/".join(file.parts)))
        if to_mark:
            self.files.append(to_mark)
        if to_mark and to_mark.text:
            self.checksum = checksum(ascii((self.checksum, to_mark.text)).encode())

    def add_entries(self, entries: Sequence[Entry]) -> None:
        """List the student's files from a course site. Only the latest attempt is to be marked."""
        latest = max(entry.attempt for entry in entries)
        for entry in entries:
            self.add(entry.file, entry.uploaded if entry.attempt == latest else None)
        uploads = sorted((each.upload.zfill(20), each.site_name) for each in entries if each.upload)
        self.attempt = uploads[-1][0] if uploads else latest
        self.canvas_names = [name for _, name in uploads]
        if any(entry.late for entry in entries):
            self.notes.append("Late.")


def find_submissions(
    paths: Sequence[Path], roster: Roster, is_work: IsWork, depth: int | None
) -> list[Submission]:
    """Return the submissions in each download in turn. A student may have one in each."""
    found: list[Submission] = []
    is_alone = len(paths) == 1
    for path in dict.fromkeys(Path(os.path.abspath(path)) for path in paths):
        files = read_download(path, is_alone)
        submissions, others = site_submissions(files, roster)
        if depth is None:
            groups = own_folders.by_path(others, files, roster, is_work, is_alone)
        else:
            groups = own_folders.by_depth(others, depth)
        taken = roster.by_id, submissions, {earlier.student.id for earlier in found}
        for name, own in groups:
            student = own_folders.student_called(name, roster)
            student = student or stand_in(own_folders.without_suffix(name, own[0]), "", taken)
            for file in own:
                submissions.setdefault(student.id, Submission(student)).add(file, file)
        found += submissions.values()
    return found


def read_download(path: Path, is_alone: bool) -> list[File]:
    """Return the files at a path. For `ann/tasks.py`, their paths begin with `ann`.

    A zip that cannot be read is refused if it is the only download. Beside others, it is probably
    one student's, so it only gets a note.
    """
    if not path.exists():
        raise MdtreeError(f"there is no file or folder {path}")
    try:
        files = files_in(path)
    except ValueError as error:
        raise MdtreeError(f"cannot read {path}: {error}; mark it in parts") from error
    if is_alone and files[0].name == path.name and "zip" in files[0].problem:
        raise MdtreeError(f"{path} {files[0].problem}")
    name = next((part for part in reversed(path.parts) if not IMPERSONAL.fullmatch(part)), "")
    start = () if name == path.name else (name,)
    return [file._replace(parts=(*start, *file.parts)) for file in files]


def site_submissions(files: list[File], roster: Roster) -> tuple[dict[str, Submission], list[File]]:
    """Return the submissions that a course site has named, by student's id, and the other files."""
    submissions: dict[str, Submission] = {}
    entries, others = site_entries(files, roster)
    groups = moodle_groups(roster)
    for own in entries:
        owners = owners_of(own[0], roster, groups)
        for student in owners or [stand_in(own[0].id, own[0].name, [roster.by_id, submissions])]:
            submissions.setdefault(student.id, Submission(student)).add_entries(own)
        if roster.students and not owners and own[0].is_from_moodle:
            submissions[student.id].notes.append(MAY_BE_A_GROUP)
    return submissions, others


def stand_in(id: str, name: str, taken: Sequence[Container[str]]) -> Student:
    """Return a student for work that matches nobody. If the id is taken, a number is added."""
    label, number = printable_name(id), 1
    while any(label in ids for ids in taken):
        number += 1
        label = f"{printable_name(id)} ({number})"
    return Student(label, printable_name(name))

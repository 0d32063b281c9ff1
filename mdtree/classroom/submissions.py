"""Working out whose each file is, in a course site's download or in a teacher's own folder.

Every file ends up in exactly one submission. Where the layout is unclear, we refuse.
"""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mdtree.classroom import download_layout as layout
from mdtree.classroom.download_layout import IMPERSONAL, SUFFIXES, IsWork, legible
from mdtree.classroom.grading.files import File, files_in
from mdtree.classroom.roster import Student, by_any_id
from mdtree.classroom.roster_layout import plain_key
from mdtree.errors import MdtreeError

# How each course site names the entries of its download.
MOODLE = r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"
BLACKBOARD = r"(?P<id>.+)_attempt_(?P<attempt>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))"
CANVAS = r"(?P<name>.*?)_(?P<late>LATE_)?(?P<id>\d+)_(\d+_(?P<file>.+)|(text|link)\.html)"


@dataclass
class Submission:
    """One student, and all the files that they handed in."""

    student: Student
    is_on_roster: bool = False
    files: list[File] = field(default_factory=list)  # those to mark
    paths: list[str] = field(default_factory=list)  # every file, as the teacher sees it
    notes: list[str] = field(default_factory=list)

    def add(self, file: File, to_mark: File | None) -> None:
        self.paths.append(legible("/".join(file.parts)))
        self.files += [to_mark] if to_mark else []


class SiteEntry(NamedTuple):
    """A file in a course site's download, and what the site's name for it says."""

    file: File
    uploaded: File  # the same file, under the name that the student gave it
    id: str
    name: str = ""
    attempt: str = ""  # a date and time, on Blackboard
    late: str = ""


class Matcher:
    """The submissions so far. Each student on the roster has one from the start."""

    def __init__(self, students: Sequence[Student], site_ids: Mapping[str, Student]) -> None:
        self.submissions = {each.id: Submission(each, is_on_roster=True) for each in students}
        self.exact = {student.id: student for student in students}
        self.any_id, self.site_ids = by_any_id(students), site_ids

    def student_called(self, name: str) -> Student | None:
        """Return the student whose id is a file's name, with or without its ending."""
        stem = SUFFIXES.sub("", name)
        for text in name, stem, re.sub(r"(?i)[\W_](tasks|answers)( ?\(\d+\))?$", "", stem):
            if student := self.exact.get(text) or self.any_id.get(plain_key(text)):
                return student
        return None

    def add_unmatched(self, id: str, name: str = "") -> Submission:
        """Start a submission that is not on the roster, under an id that nobody else has."""
        label, number = legible(id), 1
        while label in self.submissions:
            number += 1
            label = f"{legible(id)} ({number})"
        return self.submissions.setdefault(label, Submission(Student(label, legible(name))))


def find_submissions(
    paths: Sequence[Path], matcher: Matcher, is_work: IsWork, depth: int | None = None
) -> list[Submission]:
    """Return a submission for each student on the roster, then those that match nobody."""
    for path in dict.fromkeys(Path(os.path.abspath(path)) for path in paths):
        files = read_download(path)
        if len(paths) == 1 and files[0].name == path.name and "zip" in files[0].problem:
            raise MdtreeError(f"{path} {files[0].problem}")
        others = take_site_entries(files, matcher)
        if depth is not None:
            owners = layout.by_folder(others, depth)
        elif len(others := take_named_files(others, matcher)) < len(files):
            owners = layout.by_own_folder(others, files)
        else:
            owners = layout.by_layout(others, is_work, is_alone=len(paths) == 1)
        for name, own in owners:
            student = matcher.student_called(name)
            stem = layout.without_suffix(name, own[0])
            submission = matcher.submissions[student.id] if student else matcher.add_unmatched(stem)
            for file in own:
                submission.add(file, file)
    return list(matcher.submissions.values())


def read_download(path: Path) -> list[File]:
    """Return the files at a path. For `ann/tasks.py`, their paths begin with `ann`."""
    if not path.exists():
        raise MdtreeError(f"there is no file or folder {path}")
    try:
        files = files_in(path)
    except ValueError as error:
        raise MdtreeError(f"cannot read {path}: {error}; mark it in parts") from error
    name = next((part for part in reversed(path.parts) if not IMPERSONAL.fullmatch(part)), "")
    start = () if name == path.name else (name,)
    return [file._replace(parts=(*start, *file.parts)) for file in files]


def take_site_entries(files: Sequence[File], matcher: Matcher) -> list[File]:
    """Give each entry of a course site's download to its student, and return the other files."""
    for pattern in MOODLE, BLACKBOARD, CANVAS:
        entries, others = defaultdict(list), []
        for file in files:
            if entry := site_entry(file, pattern, matcher):
                entries[entry.id].append(entry)
            else:
                others.append(file)
        # A teacher's own names, such as ann_2026_1_x.py, can look like Canvas's by chance.
        are_most = len(entries) > len({file.parts[:2] for file in others})
        is_regular = are_most and all(
            e.name == own[0].name for own in entries.values() for e in own
        )
        if entries and (pattern != CANVAS or is_regular or entries.keys() & matcher.site_ids):
            for own in entries.values():
                submission = site_submission(own[0], list(entries), matcher)
                latest = max(entry.attempt for entry in own)
                for entry in own:
                    submission.add(entry.file, entry.uploaded if entry.attempt == latest else None)
                submission.notes += ["Late."] if any(entry.late for entry in own) else []
            return others
    return list(files)


def site_entry(file: File, pattern: str, matcher: Matcher) -> SiteEntry | None:
    """Return a file as an entry of one site's download, if its path has that site's pattern.

    Canvas makes no folders, and a whole download such as cs_2026_10_all.zip is not its entry.
    """
    for i, part in enumerate(file.parts):
        if match := re.fullmatch(pattern, part):
            fields = match.groupdict("")
            is_own_zip = part.lower().endswith(".zip") and (i or fields["id"] in matcher.site_ids)
            if pattern != CANVAS or part == file.name or is_own_zip:
                parts = (fields.pop("file"), *file.parts[i + 1 :])
                text = file.text if any(parts) else ""  # the site wrote it, if it has no other name
                return SiteEntry(file, File(parts, text, file.problem), **fields)
    return None


def site_submission(entry: SiteEntry, all_ids: Sequence[str], matcher: Matcher) -> Submission:
    """Return the submission that an entry belongs to."""
    ids = [entry.id]
    if entry.attempt:  # Blackboard puts the homework's title before the id, and both may hold _
        title = os.path.commonprefix(all_ids).rpartition("_")[0]
        ids = [entry.id[i + 1 :] for i in range(len(title) + 1) if entry.id[i] == "_"] or ids
    is_site_number = matcher.site_ids and not entry.attempt
    for id in ids:
        if student := matcher.site_ids.get(id) if is_site_number else matcher.student_called(id):
            return matcher.submissions[student.id]
    return matcher.add_unmatched(ids[-1], entry.name)


def take_named_files(files: Sequence[File], matcher: Matcher) -> list[File]:
    """Give each file to the first student whose id is in its path, and return the other files.

    Refuse a folder that holds several other students' work. It may be a section of the class whose
    name is also a student's id.
    """
    others, inside = [], defaultdict[str, set[str]](set)
    for file in files:
        named = {i: s.id for i, s in enumerate(map(matcher.student_called, file.parts)) if s}
        if not named:
            others.append(file)
            continue
        owner = named[min(named)]
        inside[owner] |= set(named.values()) - {owner}
        if len(inside[owner]) > 1:
            raise layout.unclear_layout(file.parts[: min(named) + 1])
        matcher.submissions[owner].add(file, file)
    return others

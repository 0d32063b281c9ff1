"""Working out whose each file is, in a course site's download or in a teacher's own folder.

Every file ends up in exactly one submission. Where the layout is unclear, we refuse.
"""

import os
import re
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mdtree.classroom.folder import checksum
from mdtree.classroom.grading.files import File, files_in
from mdtree.classroom.marks import own_folders as layout
from mdtree.classroom.marks.own_folders import IMPERSONAL, SUFFIXES, IsWork, printable_name
from mdtree.classroom.roster import Roster, Student, by_any_id
from mdtree.classroom.roster_layout import plain_key
from mdtree.errors import MdtreeError

# How each course site names the entries of its download.
MOODLE = r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"
BLACKBOARD = r"(?P<id>.+)_attempt_(?P<attempt>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))"
CANVAS = (
    r"(?P<name>.*?)_(?P<late>LATE_)?(?P<id>\d+)_((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)"
)
CANVAS_ANONYMOUS = r"(LATE_)?anon_(LATE_)?(?!\d+_)\w{5}_(\d+_.+|(text|link)\.html)"
# What may follow an id in a file's name. A browser numbers the copies of a file that it saves.
AFTER_AN_ID = r"(?i)[\W_](tasks|answers)([\W_]*(\d{1,3}|copy)\)?){0,3}$"

ANOTHER_NAME = (
    "The roster has another name for this number, so it may be a group's. "
    "Give each member's mark with --adjust."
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


class SiteEntry(NamedTuple):
    """A file in a course site's download, and what the site's name for it says."""

    file: File
    uploaded: File  # the same file, under the name that the student gave it
    site_name: str
    id: str
    name: str = ""
    attempt: str = ""  # a date and time, on Blackboard
    upload: str = ""  # Canvas's number for the file, which grows with time
    late: str = ""


class Matcher:
    """The students on the roster, and the submissions so far in the download that is being read."""

    def __init__(self, students: Sequence[Student], roster: Roster | None) -> None:
        self.submissions: dict[str, Submission] = {}
        self.by_id = {student.id: student for student in students}
        self.any_id = by_any_id(students)
        numbers = roster.site_numbers if roster else {}
        self.by_site_number = {number: self.by_id[id] for id, number in numbers.items()}

    def student_called(self, name: str) -> Student | None:
        """Return the student whose id is a file's name, with or without its ending."""
        stem = SUFFIXES.sub("", name)
        for text in name, stem, re.sub(AFTER_AN_ID, "", stem):
            if student := self.by_id.get(text) or self.any_id.get(plain_key(text)):
                return student
        return None

    def submission_of(self, student: Student) -> Submission:
        return self.submissions.setdefault(student.id, Submission(student))

    def add_unmatched(self, id: str, name: str = "", taken: Container[str] = ()) -> Submission:
        """Start a submission that is not on the roster, under an id that nobody else has."""
        label, number = printable_name(id), 1
        while label in self.by_id or label in self.submissions or label in taken:
            number += 1
            label = f"{printable_name(id)} ({number})"
        return self.submission_of(Student(label, printable_name(name)))


def find_submissions(
    paths: Sequence[Path], matcher: Matcher, is_work: IsWork, depth: int | None = None
) -> list[Submission]:
    """Return the submissions in each download in turn. A student may have one in each."""
    found: list[Submission] = []
    for path in dict.fromkeys(Path(os.path.abspath(path)) for path in paths):
        files = read_download(path)
        if len(paths) == 1 and files[0].name == path.name and "zip" in files[0].problem:
            raise MdtreeError(f"{path} {files[0].problem}")
        matcher.submissions, taken = {}, {submission.student.id for submission in found}
        others = take_site_entries(files, matcher)
        if depth is not None:
            owners = layout.by_folder(others, depth)
        elif len(others := take_named_files(others, matcher)) < len(files):
            owners = layout.by_own_folder(others, files)
        else:
            owners = layout.by_layout(others, is_work, is_alone=len(paths) == 1)
        for name, own in owners:
            if student := matcher.student_called(name):
                submission = matcher.submission_of(student)
            else:
                submission = matcher.add_unmatched(layout.without_suffix(name, own[0]), taken=taken)
            for file in own:
                submission.add(file, file)
        found += matcher.submissions.values()
    return found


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
    if matcher.by_id and any(re.fullmatch(CANVAS_ANONYMOUS, p) for f in files for p in f.parts):
        raise MdtreeError(
            "the grading is anonymous, so Canvas's file names do not say whose work this is; "
            "turn that off for the assignment, and download it again"
        )
    for pattern in MOODLE, BLACKBOARD, CANVAS:
        entries, others = defaultdict(list), []
        for file in files:
            if entry := site_entry(file, pattern, matcher):
                entries[entry.id].append(entry)
            else:
                others.append(file)
        # A teacher's own names, such as ann_2026_1_x.py, can look like Canvas's by chance.
        are_most = len(entries) > len({file.parts[:2] for file in others})
        names_agree = all(len({entry.name for entry in own}) == 1 for own in entries.values())
        is_canvas = (are_most and names_agree) or entries.keys() & matcher.by_site_number
        if entries and (pattern != CANVAS or is_canvas):
            for own in entries.values():
                add_entries(own, site_submission(own[0], list(entries), matcher))
            return others
    return list(files)


def add_entries(entries: Sequence[SiteEntry], submission: Submission) -> None:
    """Add one student's entries to their submission. Only the latest attempt is to be marked."""
    latest = max(entry.attempt for entry in entries)
    for entry in entries:
        submission.add(entry.file, entry.uploaded if entry.attempt == latest else None)
    uploads = sorted((entry.upload.zfill(20), entry.site_name) for entry in entries if entry.upload)
    submission.attempt = uploads[-1][0] if uploads else latest
    submission.canvas_names = [name for _, name in uploads]
    submission.notes += ["Late."] if any(entry.late for entry in entries) else []


def site_entry(file: File, pattern: str, matcher: Matcher) -> SiteEntry | None:
    """Return a file as an entry of one site's download, if its path has that site's pattern.

    Canvas makes no folders, and a whole download such as cs_2026_10_all.zip is not its entry.
    """
    for i, part in enumerate(file.parts):
        if match := re.fullmatch(pattern, part):
            fields = match.groupdict("")
            is_known = fields["id"] in matcher.by_site_number
            is_own_zip = part.lower().endswith(".zip") and (i > 0 or is_known)
            if pattern != CANVAS or part == file.name or is_own_zip:
                parts = (fields.pop("file"), *file.parts[i + 1 :])
                text = file.text if any(parts) else ""  # the site wrote it, if it has no other name
                return SiteEntry(file, File(parts, text, file.problem), part, **fields)
    return None


def site_submission(entry: SiteEntry, all_ids: Sequence[str], matcher: Matcher) -> Submission:
    """Return the submission that an entry belongs to."""
    ids = [entry.id]
    if entry.attempt:  # Blackboard puts the homework's title before the id, and both may hold _
        title = os.path.commonprefix(all_ids).rpartition("_")[0]
        ids = [entry.id[i + 1 :] for i in range(len(title) + 1) if entry.id[i] == "_"] or ids
    is_numbered = matcher.by_site_number and not entry.attempt
    look_up = matcher.by_site_number.get if is_numbered else matcher.student_called
    student = next(filter(None, map(look_up, ids)), None)
    if student and (not re.fullmatch(MOODLE, entry.site_name) or has_name_of(entry, student)):
        return matcher.submission_of(student)
    submission = matcher.add_unmatched(ids[-1], entry.name)
    submission.notes += [ANOTHER_NAME] if student else []
    return submission


def has_name_of(entry: SiteEntry, student: Student) -> bool:
    """Tell whether Moodle's entry has a student's name, or "Participant" if names are hidden.

    Its number is not enough, because Moodle numbers groups in the same way as participants.
    """

    def letters(text: str) -> list[str]:
        return sorted(filter(str.isalnum, plain_key(text)))

    is_hidden = letters(entry.name + entry.id) == letters(student.id)
    return is_hidden or letters(entry.name) == letters(student.name)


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
        matcher.submission_of(matcher.by_id[owner]).add(file, file)
    return others

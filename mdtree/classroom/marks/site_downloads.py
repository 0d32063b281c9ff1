"""Reading whose each file is from the name that Canvas, Moodle or Blackboard has given it."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple
from unicodedata import normalize

from mdtree.classroom.grading.files import File
from mdtree.classroom.roster import Roster, Student
from mdtree.classroom.roster_layout import matches, plain_key
from mdtree.errors import MdtreeError

# Jane Doe_101_assignsubmission_file/tasks.py
MOODLE = r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"
# Week 2_jdoe_attempt_2026-10-01-10-11-12_tasks.py
BLACKBOARD = r"(?P<id>.+)_attempt_(?P<attempt>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))"
# doejane_LATE_101_9001_tasks.py
CANVAS = (
    r"(?P<name>.*?)_(?P<late>LATE_)?(?P<id>\d+)_((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)"
)
# anon_aB3xZ_9001_tasks.py
CANVAS_ANONYMOUS = r"(LATE_)?anon_(LATE_)?(?!\d+_)\w{5}_(\d+_.+|(text|link)\.html)"
GROUP_HEADING = r"gr(ou|u|oe)p\w*"  # Group, Gruppe, Groupe, Grupo, Groep and the like


class Entry(NamedTuple):
    """A file in a course site's download, and what the site's name for it says."""

    file: File
    uploaded: File  # the same file, under the name that the student gave it
    site_name: str
    id: str
    name: str = ""
    attempt: str = ""  # a date and time, on Blackboard
    upload: str = ""  # Canvas's number for the file, which grows with time
    late: str = ""

    @property
    def is_from_moodle(self) -> bool:
        return bool(re.fullmatch(MOODLE, self.site_name))


def site_entries(files: list[File], roster: Roster) -> tuple[list[list[Entry]], list[File]]:
    """Return a list of entries for each id in a site's download, and the files that are left."""
    if roster.students and any(re.fullmatch(CANVAS_ANONYMOUS, p) for f in files for p in f.parts):
        raise MdtreeError(
            "the grading is anonymous, so Canvas's file names do not say whose work this is; "
            "turn that off for the assignment, and download it again"
        )
    for pattern in MOODLE, BLACKBOARD, CANVAS:
        entries, others = defaultdict(list), []
        for file in files:
            if entry := as_entry(file, pattern, roster):
                entries[entry.id].append(entry)
            else:
                others.append(file)
        if entries and pattern == BLACKBOARD:
            return without_title(entries, roster), others
        if entries and (pattern == MOODLE or is_from_canvas(entries, others, roster)):
            return list(entries.values()), others
    return [], files


def as_entry(file: File, pattern: str, roster: Roster) -> Entry | None:
    """Return a file as an entry of one site's download, if its path has that site's pattern.

    Canvas makes no folders, and a whole download such as cs_2026_10_all.zip is not its entry.
    """
    for i, part in enumerate(file.parts):
        if match := re.fullmatch(pattern, part):
            fields = match.groupdict("")
            is_known = fields["id"] in roster.by_site_number
            is_own_zip = part.lower().endswith(".zip") and (i > 0 or is_known)
            if pattern != CANVAS or part == file.name or is_own_zip:
                parts = (fields.pop("file"), *file.parts[i + 1 :])
                text = file.text if any(parts) else ""  # the site wrote it, if it has no other name
                return Entry(file, File(parts, text, file.problem), part, **fields)
    return None


def is_from_canvas(entries: Mapping[str, list[Entry]], others: list[File], roster: Roster) -> bool:
    """Tell Canvas's names from a teacher's own, such as ann_2026_1_x.py, which look the same.

    They are Canvas's if one has a number on the site's roster. They are also Canvas's if most
    students' files have such names, and each number goes with only one name.
    """
    are_most = len(entries) > len({file.parts[:2] for file in others})
    names_agree = all(len({entry.name for entry in own}) == 1 for own in entries.values())
    return any(id in roster.by_site_number for id in entries) or (are_most and names_agree)


def without_title(entries: Mapping[str, list[Entry]], roster: Roster) -> list[list[Entry]]:
    """Return Blackboard's entries without the homework's title, which comes before each id.

    Both may hold a _, so `Week_2_a_roe` could be `a_roe` or `roe`. The title is within the part
    that all the entries share. Take the longest id that is on the roster, or else the shortest.
    """
    shared = os.path.commonprefix(list(entries)).rpartition("_")[0]
    trimmed = []
    for whole, own in entries.items():
        ids = [whole[i + 1 :] for i in range(len(shared) + 1) if whole[i] == "_"] or [whole]
        id = next(filter(roster.find, ids), ids[-1])
        trimmed.append([entry._replace(id=id) for entry in own])
    return trimmed


def owners_of(entry: Entry, roster: Roster, groups: Mapping[str, list[Student]]) -> list[Student]:
    """Return those whose work an entry is: a group's members, one student, or nobody."""
    if entry.is_from_moodle and in_file_name(entry.name) in groups:
        return groups[in_file_name(entry.name)]
    has_site_number = roster.site and not entry.attempt  # Blackboard's entries have usernames
    student = roster.by_site_number.get(entry.id) if has_site_number else roster.find(entry.id)
    if not student or (entry.is_from_moodle and not has_name_of(entry, student)):
        return []
    return [student]


def moodle_groups(roster: Roster) -> dict[str, list[Student]]:
    """Return the members of each group on Moodle's worksheet, by the group's name in a download.

    Two groups that have the same name in a download cannot be told apart, so they are left out.
    """
    columns = [i for i, heading in enumerate(roster.header) if matches(GROUP_HEADING, heading)]
    if roster.site != "moodle" or not columns:
        return {}
    members = defaultdict(list)
    for student, row in zip(roster.students, roster.rows):
        members[row.cells[columns[-1]]].append(student)
    uses = Counter(map(in_file_name, members))
    return {in_file_name(name): members[name] for name in members if uses[in_file_name(name)] == 1}


def in_file_name(group: str) -> str:
    """Return a group's name without the signs that Moodle keeps out of a file's name.

    >>> in_file_name("Ann's team_2: Bits & Bytes")
    'Anns team 2 Bits Bytes'
    """
    kept = re.sub(r"""[&<>"'`|:/\\]""", "", normalize("NFC", group))
    return " ".join(kept.replace("_", " ").split())


def has_name_of(entry: Entry, student: Student) -> bool:
    """Tell whether Moodle's entry has a student's name, or "Participant" if names are hidden.

    Its number is not enough, because Moodle numbers groups in the same way as participants. The
    letters are compared in any order, because the surname may come first. Older versions of Moodle
    put a group's name before each member's, as in "Team A-Jane Doe".
    """

    def letters(text: str) -> list[str]:
        return sorted(filter(str.isalnum, plain_key(text)))

    names = [entry.name.split("-", i)[-1] for i in range(entry.name.count("-") + 1)]
    is_hidden = any(letters(name + entry.id) == letters(student.id) for name in names)
    return is_hidden or letters(student.name) in map(letters, names)

"""What a worksheet folder remembers: the teacher's choices, and which student has which table."""

import csv
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mdtree.classroom.roster import Student, by_any_id
from mdtree.classroom.worksheets.criteria import CRITERIA
from mdtree.classroom.worksheets.fair_tables import Rows
from mdtree.classroom.worksheets.kinds import KINDS, Kind
from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError

FORMAT = 1
STORED = "worksheets.json"
ANSWERS = "answers.csv"
ABOUT = "worksheets.txt"  # in place of STORED, in a folder that release 1.0.0 made
EXAM = "exam"  # the id of a sheet that everyone shares, because it was made without a roster


@dataclass
class Entry:
    """What is stored about one student's sheet."""

    student: Student
    first_id: str  # their id when the sheet was made, which decided the table and the file's name
    code: str = ""  # matches a sheet to its key and its answers, and says nothing about either
    table: Rows = ()
    further: Rows = ()  # the new rows to classify, then the rows to prune with


@dataclass
class Worksheets:
    """A whole class's sheets. `own_table` is empty unless the teacher gave one."""

    kind: str
    generator: int
    secret_check: str  # tells one secret from another, and reveals neither
    criterion: str = "entropy"
    title: str = ""
    extras: Sequence[str] = ()  # the questions that the teacher added
    schema: Schema | None = None
    own_table: Rows = ()
    entries: Sequence[Entry] = ()

    @cached_property
    def sheet_kind(self) -> Kind:
        """The kind of worksheet, with this criterion and these columns."""
        return KINDS[self.kind](CRITERIA[self.criterion], self.schema)

    @property
    def table_settings(self) -> tuple[object, ...]:
        """The teacher's choices that decide which table a student gets."""
        return self.kind, self.secret_check, self.criterion, list(self.own_table)

    @property
    def is_exam(self) -> bool:
        """Whether there is one sheet for everyone, which has no student's name on it."""
        return bool(self.own_table) and [entry.first_id for entry in self.entries] == [EXAM]

    def to_json(self) -> str:
        """Return the text of worksheets.json. The names of the fields are part of its format."""
        return json.dumps({"format": FORMAT, **asdict(self)}) + "\n"


def read_worksheets(teacher: Path) -> Worksheets | None:
    """Return what a teacher's folder remembers, if it holds worksheets."""
    try:
        if (teacher / STORED).is_file():
            return from_json(json.loads((teacher / STORED).read_text(encoding="utf-8")))
        return from_first_release(teacher) if (teacher / ABOUT).is_file() else None
    except (ValueError, LookupError, TypeError) as error:
        raise MdtreeError(f"cannot read the worksheets in {teacher}: {error}") from error


def from_json(stored: dict[str, Any]) -> Worksheets:
    """Return the worksheets that `to_json` stored."""
    if stored.pop("format") != FORMAT:
        raise ValueError("they need a newer mdtree")
    schema = stored["schema"]
    columns = [Attribute(a["name"], tuple(a["values"] or ()) or None) for a in schema["attributes"]]
    stored["schema"] = Schema(tuple(columns), tuple(schema["classes"]), schema["target"])
    stored["own_table"] = list(map(tuple, stored["own_table"]))
    stored["entries"] = [Entry(Student(*e.pop("student")), **e) for e in stored["entries"]]
    return Worksheets(**stored)


def from_first_release(teacher: Path) -> Worksheets:
    """Read a folder that does not store its tables. Generator 1 can draw them again."""
    kind, *_, check = (teacher / ABOUT).read_text(encoding="utf-8").split()
    entries = []
    if (teacher / ANSWERS).is_file():
        with open(teacher / ANSWERS, encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                id = re.sub(r"^'(?=[-=+@])", "", row["id"])  # the ' kept it from being a formula
                entries.append(Entry(Student(id, row["name"]), id))
    return Worksheets(kind, 1, check, entries=entries)


def link_students(students: Sequence[Student], entries: Sequence[Entry]) -> dict[str, Entry]:
    """Return each student's earlier sheet, found by any of their ids or by a name nobody shares.

    If the ids and the names disagree, as when a row's number is taken for an id, refuse.
    """
    by_first_id = {entry.first_id: entry for entry in entries}
    earlier = [Student(e.first_id, "", [e.student.id, *e.student.other_ids]) for e in entries]
    by_id = {id: student.id for id, student in by_any_id(earlier).items()}
    by_name = {e.student.name or e.student.id: e.first_id for e in entries}
    # For each name, the larger of its two counts: on this roster, and on the earlier one.
    namesakes = Counter(s.name for s in students) | Counter(e.student.name for e in entries)
    unshared_ids = set(by_any_id(students))
    owners: dict[str, str] = {}  # each student's id now, by the first id of their sheet
    for student in students:
        found = {by_id[id] for id in student.plain_ids & unshared_ids if id in by_id}
        if student.id in by_first_id:
            found.add(student.id)
        if namesakes[student.name] == 1 and student.name in by_name:
            found.add(by_name[student.name])
        if len(found) > 1 or owners.keys() & found:
            raise MdtreeError(
                f"{student} would get a sheet that was made for another student; "
                "name a column of ids that never change with --id COLUMN"
            )
        owners |= dict.fromkeys(found, student.id)
    return {id: by_first_id[first_id] for first_id, id in owners.items()}

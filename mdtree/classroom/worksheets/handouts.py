"""The folder for a class: a page to post, students/ with the sheets, and teacher/ with the keys."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mdtree.classroom.folder import Private, file_name
from mdtree.classroom.roster import Student
from mdtree.classroom.secret import derived_random
from mdtree.classroom.spreadsheet import csv_text
from mdtree.classroom.worksheets import stored
from mdtree.classroom.worksheets.fair_tables import fair_table
from mdtree.classroom.worksheets.further_rows import further_rows
from mdtree.classroom.worksheets.page import class_page, form_html, page
from mdtree.classroom.worksheets.questions import Variant
from mdtree.classroom.worksheets.sheet import key_document, sheet
from mdtree.classroom.worksheets.stored import Entry, Worksheets
from mdtree.errors import MdtreeError
from mdtree.explanation.formats.html import html_fragment

FORMATS = "html", "md", "tex"
CLASS_PAGE = "worksheet.html"
NAME_LINE = "Name: " + "_" * 30


class Order(NamedTuple):
    """What one run of the command is to make."""

    purpose: str  # "class" if there is a roster, and otherwise "practice" or "exam"
    secret: bytes
    formats: Sequence[str]


class Handout(NamedTuple):
    """Everything that is made for one student."""

    entry: Entry
    files: dict[str, str]
    form: str  # the sheet as HTML
    unnamed_form: str  # the same without their name, for the page that the class shares
    answers: dict[str, str]  # their row of answers.csv


def add_students(sheets: Worksheets, students: list[Student], folder: Path, force: bool) -> None:
    """Add an entry for each student. Those who already have a sheet in the folder keep it."""
    earlier = stored.read_worksheets(folder / "teacher") or sheets
    has_other_tables = earlier.table_settings != sheets.table_settings
    # A folder from release 1.0.0 has no title, and no choice of questions to keep.
    has_other_questions = earlier.title and set(earlier.extras) != set(sheets.extras)
    if (has_other_tables or has_other_questions) and not force:
        raise MdtreeError(
            f"{folder} holds sheets of another kind, secret, criterion, table or questions; "
            "give the same options and --secret-file, choose another folder, or add --force"
        )
    earlier = sheets if has_other_tables else earlier
    links = stored.link_students(students, earlier.entries)
    kept = {entry.first_id for entry in links.values()}
    if not force and (dropped := [e.student for e in earlier.entries if e.first_id not in kept]):
        raise MdtreeError(
            f"{folder} holds sheets that this run would not make, such as {dropped[0]}; "
            "choose another folder, or add --force to remove them and their keys"
        )
    sheets.generator = earlier.generator
    # With the teacher's own table, a new student gets the same further rows as the others.
    shared = earlier.entries[0].further if earlier.own_table and earlier.entries else ()
    entries = [links.get(s.id) or Entry(s, s.id, further=shared) for s in students]
    sheets.entries = [replace(entry, student=s) for entry, s in zip(entries, students)]


def with_rows(sheets: Worksheets, entry: Entry, secret: bytes) -> Entry:
    """Return an entry with its code and its rows, which depend on the secret, the kind and the id.

    The code depends on the other options too, so that one week's answers never pass for another's.
    The default options are left out of it, so that old folders keep their codes.
    """
    whose = sheets.kind, entry.first_id
    options = sheets.criterion, sorted(set(sheets.extras)), list(sheets.own_table)
    changed = [] if options == ("entropy", [], []) else [str(options)]
    number = derived_random(secret, "variant", *whose, *changed).getrandbits(40)
    random = derived_random(secret, "worksheet", *whose)
    if sheets.own_table:  # everyone gets the same further rows too
        random = derived_random(b"", str(sheets.own_table))
    table = sheets.own_table or fair_table(sheets.sheet_kind, random, sheets.generator)
    further = entry.further or further_rows(sheets.sheet_kind, table, random)
    return replace(entry, code=f"{sheets.kind}-{number:010X}", table=table, further=further)


def folder_files(
    sheets: Worksheets, order: Order, progress: Callable[[str], None], executor: Executor | None
) -> dict[str, str | bytes]:
    """Return each file's content, by its path in the folder. New entries get their rows here."""
    make = partial(make_handout, replace(sheets, entries=()), order)
    files: dict[str, str | bytes] = {}
    made = []
    map_all = partial(executor.map, chunksize=5) if executor else map
    for handout in map_all(make, sheets.entries):
        made.append(handout)
        files |= handout.files
        progress(f"student {len(made):,}")
    sheets.entries = [handout.entry for handout in made]
    files[f"teacher/{stored.STORED}"] = Private(sheets.to_json().encode())
    files[f"teacher/{stored.ANSWERS}"] = answers_file([handout.answers for handout in made])
    if order.purpose == "class":
        forms = {handout.entry.code: handout.unnamed_form for handout in made}
        files[CLASS_PAGE] = class_page(sheets, forms)
        sides = [f'<div class="side">{handout.form}</div>' for handout in made]
        files["teacher/all-sheets.html"] = page(sheets.title, "\n".join(sides))
    return files


def make_handout(sheets: Worksheets, order: Order, entry: Entry) -> Handout:
    """Return one student's sheet and key in each format, with what the class's files need."""
    entry = entry if entry.code else with_rows(sheets, entry, order.secret)
    variant, is_practice = Variant(sheets, entry), order.purpose == "practice"
    owner = NAME_LINE if order.purpose == "exam" else str(entry.student)
    form, key = form_html(variant, owner, is_practice), key_document(variant, is_practice)
    data = {"variant": entry.code, "id": entry.student.id, "practice": is_practice}
    files, name = {}, file_name(entry.first_id)
    for format in order.formats:
        files[f"teacher/{name}.key.{format}"] = key.render(format)
        if format == "html":
            working = html_fragment(key.title, key.blocks) if is_practice else ""
            files[f"students/{name}.html"] = page(variant.title, form, working, **data)
        else:
            files[f"students/{name}.{format}"] = sheet(variant, owner).render(format)
    who = {"id": entry.student.id, "name": entry.student.name, "file": name, "variant": entry.code}
    answers = who | {blank.key: blank.answer for blank in variant.key.blanks}
    return Handout(entry, files, form, form_html(variant, ""), answers)


def answers_file(records: Sequence[dict[str, str]]) -> str:
    """Return answers.csv, which has a row for each student and a column for each blank."""
    # Tables differ in size, and some blanks are named after their rows, so no sheet has them all.
    longest = max(records, key=len)
    headings = dict.fromkeys(name for record in [longest, *records] for name in record)
    return csv_text([headings, *(map(record.get, headings) for record in records)])

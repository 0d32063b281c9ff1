"""The folder for a class: a page to post, students/ with the sheets, and teacher/ with the keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from mdtree.classroom.folder import Private, file_name
from mdtree.classroom.roster import Student
from mdtree.classroom.secret import derived_random
from mdtree.classroom.spreadsheet import csv_text
from mdtree.classroom.worksheets import stored
from mdtree.classroom.worksheets.fair_tables import fair_table, further_rows
from mdtree.classroom.worksheets.page import class_page, form_html, page
from mdtree.classroom.worksheets.questions import Variant
from mdtree.classroom.worksheets.sheet import key_document, sheet
from mdtree.classroom.worksheets.stored import Entry, Worksheets
from mdtree.errors import MdtreeError
from mdtree.explanation.formats.html import html_fragment

FORMATS = "html", "md", "tex"
CLASS_PAGE = "worksheet.html"
PRACTICE = b"practice"  # in place of a secret, so anyone can make a practice sheet again


def add_students(sheets: Worksheets, students: list[Student], folder: Path, force: bool) -> None:
    """Add an entry for each student. Those who already have a sheet in the folder keep it."""
    earlier = stored.read_worksheets(folder / "teacher") or sheets
    has_other_tables = earlier.table_settings != sheets.table_settings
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
    sheets.entries = [replace(links.get(s.id, Entry(s, s.id)), student=s) for s in students]


def draw_rows(sheets: Worksheets, entry: Entry, secret: bytes) -> None:
    """Give an entry its code and its rows. They depend on the secret, the kind and the id."""
    purpose = sheets.kind, entry.first_id
    number = derived_random(secret, "variant", *purpose).getrandbits(40)
    entry.code = f"{sheets.kind}-{number:010X}"
    random = derived_random(secret, "worksheet", *purpose)
    if sheets.own_table:  # everyone gets the same further rows too
        random = derived_random(b"", str(sheets.own_table))
    entry.table = sheets.own_table or fair_table(sheets.sheet_kind, random, sheets.generator)
    entry.further = further_rows(entry.table, random)


def folder_files(
    sheets: Worksheets, secret: bytes, formats: Sequence[str], progress: Callable[[str], None]
) -> dict[str, str | bytes]:
    """Return each file's content, by its path in the folder. New entries get their rows here."""
    files: dict[str, str | bytes] = {}
    variants, sides = [], []
    for entry in sheets.entries:
        if not entry.code:
            draw_rows(sheets, entry, secret)
        variants.append(variant := Variant(sheets, entry))
        form = form_html(variant, str(entry.student), is_practice=secret == PRACTICE)
        files |= student_files(variant, form, formats, is_practice=secret == PRACTICE)
        sides.append(f'<div class="side">{form}</div>')
        progress(f"student {len(variants):,}")
    files[f"teacher/{stored.STORED}"] = Private(sheets.to_json().encode())
    files[f"teacher/{stored.ANSWERS}"] = answers_file(variants)
    if secret != PRACTICE:
        files[CLASS_PAGE] = class_page(sheets.title, variants, salt=sheets.secret_check)
        files["teacher/all-sheets.html"] = page(sheets.title, "\n".join(sides))
    return files


def student_files(
    variant: Variant, form: str, formats: Sequence[str], is_practice: bool
) -> dict[str, str]:
    """Return one student's sheet and key in each format. `form` is the sheet's HTML."""
    key, entry, files = key_document(variant, has_pictures=is_practice), variant.entry, {}
    working = html_fragment(key.title, key.blocks) if is_practice and "html" in formats else ""
    data = {"variant": entry.code, "id": entry.student.id, "practice": is_practice}
    for format in formats:
        files[f"teacher/{file_name(entry.first_id)}.key.{format}"] = key.render(format)
        files[f"students/{file_name(entry.first_id)}.{format}"] = (
            page(variant.title, form, working, **data)
            if format == "html"
            else sheet(variant, str(entry.student)).render(format)
        )
    return files


def answers_file(variants: Sequence[Variant]) -> str:
    """Return answers.csv, which has a row for each student and a column for each blank."""
    records = []
    for variant in variants:
        entry, (id, name, _) = variant.entry, variant.entry.student
        who = {"id": id, "name": name, "file": file_name(entry.first_id), "variant": entry.code}
        records.append(who | {blank.key: blank.answer for blank in variant.key.blanks})
    # Tables differ in size, and some blanks are named after their rows, so no sheet has them all.
    headings = dict.fromkeys(name for each in [max(records, key=len), *records] for name in each)
    return csv_text([headings, *(map(each.get, headings) for each in records)])

"""The folder for a class: a page to post, students/ with the sheets, and teacher/ with the keys."""

from collections.abc import Callable, Sequence
from pathlib import Path

from mdtree.classroom.folder import Private, file_name
from mdtree.classroom.roster import Student, by_any_id
from mdtree.classroom.secret import derived_random
from mdtree.classroom.spreadsheet import csv_text
from mdtree.classroom.worksheets.extra_questions import worked
from mdtree.classroom.worksheets.key import key_document, right_text
from mdtree.classroom.worksheets.page import class_page, form_html, own_page, page_to_print
from mdtree.classroom.worksheets.paper import Paper
from mdtree.classroom.worksheets.sheet import sheet
from mdtree.classroom.worksheets.stored import (
    ANSWERS,
    STORED,
    Entry,
    Worksheets,
    link_students,
    read_worksheets,
)
from mdtree.classroom.worksheets.variants import fair_table, further_rows
from mdtree.errors import MdtreeError

FORMATS = "html", "md", "tex"
CLASS_PAGE = "worksheet.html"
PRACTICE = b"practice"  # in place of a secret, so anyone can make a practice sheet again


def with_students(
    wanted: Worksheets, students: Sequence[Student], folder: Path, force: bool
) -> Worksheets:
    """Add an entry for each student. Those who already have a sheet in the folder keep it."""
    earlier = read_worksheets(folder / "teacher") or wanted
    has_other_tables = earlier.table_settings != wanted.table_settings
    has_other_questions = earlier.title and set(earlier.extras) != set(wanted.extras)
    if (has_other_tables or has_other_questions) and not force:
        raise MdtreeError(
            f"{folder} holds sheets of another kind, secret, criterion, table or questions; "
            "give the same options and --secret-file, choose another folder, or add --force"
        )
    earlier = wanted if has_other_tables else earlier
    links = link_students(students, earlier.entries)
    kept = {entry.first_id for entry in links.values()}
    if not force and (dropped := [e.student for e in earlier.entries if e.first_id not in kept]):
        raise MdtreeError(
            f"{folder} holds sheets that this run would not make, such as {dropped[0]}; "
            "choose another folder, or add --force to remove them and their keys"
        )
    entries = [links.get(s.id, Entry(s, s.id))._replace(student=s) for s in students]
    return wanted._replace(generator=earlier.generator, entries=entries)


def with_table(sheets: Worksheets, entry: Entry, secret: bytes) -> Entry:
    """Return an entry with its variant's code and rows, drawing them if it has none yet."""
    if entry.code:
        return entry
    purpose = sheets.kind, entry.first_id
    random = derived_random(secret, "worksheet", *purpose)
    code = derived_random(secret, "variant", *purpose).getrandbits(40)
    table = sheets.own_table or fair_table(sheets.variant(entry).kind, random, sheets.generator)
    further = further_rows(table, derived_random(b"", str(table)) if sheets.own_table else random)
    return entry._replace(code=f"{sheets.kind}-{code:010X}", table=table, further=further)


def handouts(
    sheets: Worksheets, secret: bytes, formats: Sequence[str], progress: Callable[[int], None]
) -> dict[str, str | bytes]:
    """Return each file's content, by its path in the folder."""
    files: dict[str, str | bytes] = {}
    entries, records, forms, printed = [], [], {}, []
    is_practice = secret == PRACTICE
    for entry in sheets.entries:
        entries.append(entry := with_table(sheets, entry, secret))
        variant, owner, name = sheets.variant(entry), str(entry.student), file_name(entry.first_id)
        key = worked(variant, Paper())
        printed.append(form_html(variant, key, owner, is_practice))
        answers = key_document(variant, key, owner)
        for form in formats:
            files[f"teacher/{name}.key.{form}"] = answers.render(form)
            files[f"students/{name}.{form}"] = (
                own_page(variant, printed[-1], answers if is_practice else None)
                if form == "html"
                else sheet(variant, key, owner).render(form)
            )
        forms[entry.code] = form_html(variant, key, "")
        records.append(record(entry, key))
        progress(len(entries))
    files[f"teacher/{STORED}"] = Private(sheets._replace(entries=entries).to_json().encode())
    files[f"teacher/{ANSWERS}"] = csv_text([records[0], *(each.values() for each in records)])
    if not is_practice:
        code_of = {entry.student.id: entry.code for entry in entries}
        codes = {key: code_of[s.id] for key, s in by_any_id(e.student for e in entries).items()}
        files[CLASS_PAGE] = class_page(sheets.title, forms, codes, salt=sheets.secret_check)
        files["teacher/all-sheets.html"] = page_to_print(sheets.title, printed)
    return files


def record(entry: Entry, key: Paper) -> dict[str, str]:
    """Return a student's row of answers.csv."""
    who = {"id": entry.student.id, "name": entry.student.name, "file": file_name(entry.first_id)}
    answers = {blank.key: right_text(blank) for each in key.questions for blank in each.blanks}
    return {**who, "variant": entry.code, **answers}

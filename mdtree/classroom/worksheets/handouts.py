"""The folder for a class: a page to post, students/ with the sheets, and teacher/ with the keys."""

from collections.abc import Callable, Sequence
from pathlib import Path

from mdtree.classroom.folder import Private, file_name
from mdtree.classroom.roster import Student, by_any_id
from mdtree.classroom.secret import derived_random
from mdtree.classroom.spreadsheet import csv_text
from mdtree.classroom.worksheets import stored
from mdtree.classroom.worksheets.extra_questions import worked
from mdtree.classroom.worksheets.key import key_document, right_text
from mdtree.classroom.worksheets.page import class_page, form_html, own_page, page_to_print
from mdtree.classroom.worksheets.paper import Paper
from mdtree.classroom.worksheets.sheet import sheet
from mdtree.classroom.worksheets.stored import Entry, Worksheets
from mdtree.classroom.worksheets.variants import fair_table, further_rows
from mdtree.errors import MdtreeError

FORMATS = "html", "md", "tex"
CLASS_PAGE = "worksheet.html"
PRACTICE = b"practice"  # in place of a secret, so anyone can make a practice sheet again


def with_students(
    wanted: Worksheets, students: Sequence[Student], folder: Path, force: bool
) -> Worksheets:
    """Add an entry for each student. Those who already have a sheet in the folder keep it."""
    earlier = stored.read_worksheets(folder / "teacher") or wanted
    has_other_tables = earlier.table_settings != wanted.table_settings
    has_other_questions = earlier.title and set(earlier.extras) != set(wanted.extras)
    if (has_other_tables or has_other_questions) and not force:
        raise MdtreeError(
            f"{folder} holds sheets of another kind, secret, criterion, table or questions; "
            "give the same options and --secret-file, choose another folder, or add --force"
        )
    earlier = wanted if has_other_tables else earlier
    links = stored.link_students(students, earlier.entries)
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


def folder_files(
    sheets: Worksheets, secret: bytes, formats: Sequence[str], progress: Callable[[int], None]
) -> dict[str, str | bytes]:
    """Return each file's content, by its path in the folder."""
    files: dict[str, str | bytes] = {}
    keys: list[tuple[Entry, Paper]] = []
    is_practice = secret == PRACTICE
    for entry in (with_table(sheets, entry, secret) for entry in sheets.entries):
        variant, owner, name = sheets.variant(entry), str(entry.student), file_name(entry.first_id)
        key = worked(variant, Paper())
        answers = key_document(variant, key, owner, has_pictures=is_practice)
        for form in formats:
            files[f"teacher/{name}.key.{form}"] = answers.render(form)
            files[f"students/{name}.{form}"] = (
                own_page(variant, key, entry.student, answers if is_practice else None)
                if form == "html"
                else sheet(variant, key, owner).render(form)
            )
        keys.append((entry, key))
        progress(len(keys))
    finished = sheets._replace(entries=[entry for entry, _ in keys])
    records = [record(entry, key) for entry, key in keys]
    # Tables differ in size, and some blanks are named after their rows, so no sheet has them all.
    headings = dict.fromkeys(name for each in [max(records, key=len), *records] for name in each)
    answer_rows = [headings, *(map(each.get, headings) for each in records)]
    files[f"teacher/{stored.STORED}"] = Private(finished.to_json().encode())
    files[f"teacher/{stored.ANSWERS}"] = csv_text(answer_rows)
    return files if is_practice else files | class_files(sheets, keys)


def class_files(sheets: Worksheets, keys: Sequence[tuple[Entry, Paper]]) -> dict[str, str | bytes]:
    """Return the page to post and the page to print, each of which holds every sheet."""
    forms = {entry.code: form_html(sheets.variant(entry), key, "") for entry, key in keys}
    named = [form_html(sheets.variant(entry), key, str(entry.student)) for entry, key in keys]
    code_of = {entry.student.id: entry.code for entry, _ in keys}
    codes = {id: code_of[s.id] for id, s in by_any_id(entry.student for entry, _ in keys).items()}
    return {
        CLASS_PAGE: class_page(sheets.title, forms, codes, salt=sheets.secret_check),
        "teacher/all-sheets.html": page_to_print(sheets.title, named),
    }


def record(entry: Entry, key: Paper) -> dict[str, str]:
    """Return a student's row of answers.csv."""
    who = {"id": entry.student.id, "name": entry.student.name, "file": file_name(entry.first_id)}
    answers = {blank.key: right_text(blank) for each in key.questions for blank in each.blanks}
    return {**who, "variant": entry.code, **answers}

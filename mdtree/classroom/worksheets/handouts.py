"""The folder for a class: students/ with the sheets, and teacher/ with the answers."""

from collections.abc import Callable, Sequence
from pathlib import Path

from mdtree.classroom.folder import RECORD, file_name, read_record
from mdtree.classroom.roster import Student
from mdtree.classroom.secret import derived_random
from mdtree.classroom.spreadsheet import csv_text
from mdtree.classroom.worksheets.key import Key
from mdtree.classroom.worksheets.kinds import Kind
from mdtree.classroom.worksheets.sheet import sheet
from mdtree.classroom.worksheets.variants import GENERATOR, variant
from mdtree.errors import MdtreeError
from mdtree.explanation.document import Document
from mdtree.explanation.formats.html import PAGE, html_fragment

FORMATS = "html", "md", "tex"
ANSWERS = "teacher/answers.csv"
ALL_SHEETS = "teacher/all-sheets.html"
ABOUT = "teacher/worksheets.txt"


def handouts(
    kind: Kind,
    students: Sequence[Student],
    secret: bytes,
    formats: Sequence[str] = ("html",),
    progress: Callable[[int], None] = lambda done: None,
) -> dict[str, str | bytes]:
    """Each file's path within the folder, and its text."""
    files: dict[str, str | bytes] = {ABOUT: about(kind, secret) + "\n"}
    sheets, records = [], []
    for student in students:
        key, name = Key(variant(kind, secret, student.id)), file_name(student.id)
        sheets.append(sheet(key.variant, str(student)))
        records.append(record(student, key))
        worked = key.document(str(student))
        for form in formats:
            files[f"students/{name}.{form}"] = sheets[-1].render(form)
            files[f"teacher/{name}.key.{form}"] = worked.render(form)
        progress(len(sheets))
    files[ANSWERS] = csv_text([records[0].keys(), *(each.values() for each in records)])
    if "html" in formats and len(sheets) > 1:
        files[ALL_SHEETS] = one_page(sheets)
    return files


def record(student: Student, key: Key) -> dict[str, str | float]:
    """A student's row of answers.csv."""
    who = {"id": student.id, "name": student.name, "file": file_name(student.id)}
    tree = "; ".join(key.tree.rules().splitlines())
    return {**who, "variant": key.variant.code, **key.answers, "tree": tree, **key.mistakes}


def one_page(sheets: Sequence[Document]) -> str:
    """Every sheet in one file, to print in one go. Each starts on a new side."""
    parts = [html_fragment(each.title, each.blocks) for each in sheets]
    body = "\n".join(f'<div style="break-before: page">{part}</div>' for part in parts)
    return PAGE.format(title=sheets[0].title, body=body) + "\n"


def about(kind: Kind, secret: bytes) -> str:
    """All that settles the variants, with a check number in place of the secret."""
    check = derived_random(secret, "check").getrandbits(32)
    return f"{kind.name} worksheets, generator version {GENERATOR}, secret check {check:08X}"


def refuse_other_sheets(
    folder: Path, kind: Kind, students: Sequence[Student], secret: bytes
) -> None:
    """Sheets that have been handed out must keep their keys."""
    path = folder / ABOUT
    if path.is_file() and path.read_bytes().strip() != about(kind, secret).encode():
        raise MdtreeError(
            f"{folder} holds sheets of another kind, secret or generator (see {ABOUT}); "
            "give the same kind and --secret-file, choose another folder, or add --force"
        )
    earlier = {Path(n).stem for n, _ in read_record(folder, RECORD) if n.startswith("students/")}
    if dropped := sorted(earlier - {file_name(student.id) for student in students}):
        raise MdtreeError(
            f"{folder} holds sheets that this run would not make, such as {dropped[0]}; "
            "choose another folder, or add --force to remove them and their keys"
        )

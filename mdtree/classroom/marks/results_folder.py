"""The folder of results. One run changes it at a time, and no earlier file is ever lost."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mdtree.classroom.folder import checksum, file_name, write_file
from mdtree.classroom.grading.reports import results_json
from mdtree.classroom.marks.gradebook import Gradebook
from mdtree.classroom.marks.record import Record, from_json, to_json
from mdtree.classroom.marks.site_uploads import feedback_zip, marks_table
from mdtree.errors import MdtreeError

RECORD = "record.json"
GRADEBOOK = "gradebook.csv"
FEEDBACK_ZIP = "feedback-{run}.zip"
EARLIER = "earlier/{run}"  # the folder for the files that a run replaces
NO_SITE = "for a file to import, use Canvas's gradebook or Moodle's grading worksheet as --roster"


def read_record(folder: Path, homework: str, force: bool) -> Record:
    """Return a folder's record, or a new one. `force` allows a gradebook that is not ours."""
    gradebook, stored = folder / GRADEBOOK, folder / RECORD
    found = checksum(gradebook.read_bytes()) if gradebook.is_file() else None
    try:
        record = from_json(stored.read_bytes()) if stored.exists() else Record(homework)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise MdtreeError(f"cannot read {stored}: {error}") from error
    # The teacher may rename a homework's folder, and with it any record that is inside.
    is_inside = folder.resolve().parent.parent.name == homework
    if record.homework != homework and not is_inside:
        if force:
            return Record(homework)
        raise MdtreeError(f"{folder} has the marks for {record.homework}; use another, or --force")
    if found and found not in record.gradebooks and not force:
        raise MdtreeError(
            f"{gradebook} was edited, or is from an earlier release; add --force to move it to "
            "earlier/, and use --adjust ID=MARK to change a mark"
        )
    return record


@contextmanager
def next_run(folder: Path) -> Iterator[int]:
    """Wait until no other run is changing the folder, and yield a number for this run's files."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / ".lock", "w") as lock:  # the system unlocks it, even if we are killed
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        run = 1
        while any((folder / name.format(run=run)).exists() for name in (FEEDBACK_ZIP, EARLIER)):
            run += 1
        yield run


def write_results(folder: Path, run: int, book: Gradebook) -> list[str]:
    """Write the whole class's marks, and the changed students' feedback. Return what to say."""
    gradebook = book.to_csv()
    book.record.gradebooks.append(checksum(gradebook.encode()))
    # The record goes first, so that a run which fails halfway can be repeated.
    texts = {RECORD: to_json(book.record), GRADEBOOK: gradebook, "summary.txt": book.summary()}
    for result in book.changed:
        own_folder = file_name(result.student.id)
        texts[f"{own_folder}/feedback.txt"] = f"{result.student}\n{result.feedback}"
        texts[f"{own_folder}/results.json"] = results_json(result.report)
    texts |= {"canvas.csv": "", "moodle.csv": ""}  # so that none is left that is out of date
    tables, remarks = tables_to_import(folder, run, book)
    files = {name: text.encode() for name, text in (texts | tables).items()}
    zip_name = FEEDBACK_ZIP.format(run=run)
    files[zip_name], missed = feedback_zip(book.changed, book.record.roster)
    if files[zip_name]:
        remarks.append(f"upload {folder / zip_name} to the site, to send the feedback")
        if missed:
            remarks.append(f"the site cannot pass on feedback to: {'; '.join(missed)}")
    for name, content in files.items():
        replace_file(folder / name, content, folder / EARLIER.format(run=run) / name)
    return [f"wrote {folder / GRADEBOOK}, with the feedback beside it", *remarks]


def tables_to_import(folder: Path, run: int, book: Gradebook) -> tuple[dict[str, str], list[str]]:
    """Return the course site's tables of marks, by name, and what to tell the teacher.

    One has everyone's marks. If this run marked only some students, another has theirs alone,
    because the teacher may have changed the other marks on the site.
    """
    site = book.record.roster.site
    if not site:
        is_from_canvas = any(result.submission.canvas_names for result in book.changed)
        return {}, [NO_SITE] if book.record.roster.rows or is_from_canvas else []
    everyone, new = book.marked(book.results.values()), book.marked(book.changed)
    if not everyone:
        return {}, []
    whole, part = f"{site}.csv", f"{site}-{run}.csv"
    table, remarks = marks_table(book.record, everyone)
    if len(new) in (0, len(everyone)):
        advice = f"import {folder / whole} into {site.title()}, to set everyone's marks"
        return {whole: table}, [*remarks, advice]
    new_table, remarks = marks_table(book.record, new)
    advice = f"import {folder / part} into {site.title()}, or {whole} to set everyone's marks"
    return {whole: table, part: new_table}, [*remarks, advice]


def replace_file(path: Path, content: bytes, copy: Path) -> None:
    """Write a file, or remove it if there is no content. Keep a copy of what it held before."""
    old = path.read_bytes() if path.is_file() else b""
    if old and old != content:
        write_file(copy, old)
    if not content:
        path.unlink(missing_ok=True)
    elif old != content:
        write_file(path, content)

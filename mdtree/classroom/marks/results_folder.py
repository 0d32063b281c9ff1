"""Writing the folder of results, one run at a time, so that no earlier file is lost."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from mdtree.classroom.folder import checksum, file_name, write_file, zip_of
from mdtree.classroom.grading.reports import results_json
from mdtree.classroom.marks.feedback_zip import feedback_entries
from mdtree.classroom.marks.gradebook import Gradebook
from mdtree.classroom.marks.record import GRADEBOOK, STORED, Record, Result, to_json
from mdtree.classroom.marks.site_uploads import file_to_import

FEEDBACK_ZIP = "feedback-{run}.zip"
EARLIER = "earlier/{run}"  # the folder for the files that a run replaces
NO_SITE = "for a file to import, use Canvas's gradebook or Moodle's grading worksheet as --roster"


def write_results(
    folder: Path, run: int, record: Record, book: Gradebook, changed: Sequence[Result]
) -> list[str]:
    """Write the whole class's marks, and the changed students' feedback. Return what to say."""
    roster, remarks = record.roster, [f"wrote {folder / GRADEBOOK}, with the feedback beside it"]
    texts = {GRADEBOOK: book.to_csv(), "summary.txt": book.summary()}
    texts |= {"canvas.csv": "", "moodle.csv": ""}  # so that none is left that is out of date
    for result in changed:
        own_folder = file_name(result.student.id)
        texts[f"{own_folder}/feedback.txt"] = f"{result.student}\n{result.feedback}"
        texts[f"{own_folder}/results.json"] = results_json(result.report)
    if roster and roster.site:
        name = f"{roster.site}.csv"
        texts[name], about_site = file_to_import(roster, book.results, record.canvas_column)
        remarks += about_site
        remarks += [f"import {folder / name} into {roster.site.title()}"] if texts[name] else []
    elif roster or any(result.submission.canvas_names for result in changed):
        remarks.append(NO_SITE)
    files = {name: text.encode() for name, text in texts.items()}
    if entries := feedback_entries(changed, roster):
        name = FEEDBACK_ZIP.format(run=run)
        files[name] = zip_of(dict(entries.values()))
        remarks.append(f"upload {folder / name} to the site, to send the feedback")
        if others := [str(each.student) for each in changed if each.student.id not in entries]:
            remarks.append(f"the site cannot pass on feedback to: {'; '.join(others)}")
    save(folder, run, record, files)
    return remarks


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


def save(folder: Path, run: int, record: Record, files: Mapping[str, bytes]) -> None:
    """Write the record and then some files, keeping a copy of each file that they replace.

    A file with no content is removed.
    """
    record.gradebooks.append(checksum(files[GRADEBOOK]))
    for name, content in {STORED: to_json(record).encode(), **files}.items():
        path = folder / name
        old = path.read_bytes() if path.is_file() else b""
        if old and old != content:
            write_file(folder / EARLIER.format(run=run) / name, old)
        if not content:
            path.unlink(missing_ok=True)
        elif old != content:
            write_file(path, content)

"""Reading what was handed in: files, folders, notebooks and zips.

A zip is read in memory and never written to disk, so no name inside it can reach another folder.
"""

import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

MB = 2**20
LARGEST_TEXT = MB // 4  # an assignment is about a thirtieth of this
LARGEST_FILE = 32 * MB  # of a notebook or a student's zip, and of all that we read in that zip
LARGEST_DOWNLOAD = 1024 * MB  # of all that we read in the zip or folder that the teacher names
MOST_IN_A_ZIP = 2000  # files in a student's zip
READABLE = ("", ".py", ".pyw", ".txt", ".json", ".ipynb", ".zip")  # some editors add .txt unasked
CLUTTER = re.compile(r"\.\w.*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini")

Parts = tuple[str, ...]


class File(NamedTuple):
    """A file that was handed in, with its text or with the reason why it has none."""

    parts: Parts  # its path, in which a zip counts as a folder
    text: str = ""
    problem: str = ""  # words that can follow "A file"

    @property
    def name(self) -> str:
        return self.parts[-1]


def files_in(path: Path) -> list[File]:
    """Return every file at or below a path. Raise a ValueError if they hold too much text."""
    found, size = [], 0
    for file in from_disk(path, (path.name,)):
        found.append(file)
        size += len(file.text)
        if size > LARGEST_DOWNLOAD:
            raise ValueError(f"it holds over {LARGEST_DOWNLOAD // MB} MB of text")
    return found


def from_disk(path: Path, parts: Parts) -> Iterator[File]:
    """Yield the files at or below a path. Links are not followed: one could lead to a solution."""
    is_top = len(parts) == 1
    try:
        if path.is_dir() and (is_top or not path.is_symlink()):
            entries = sorted(entry for entry in path.iterdir() if not CLUTTER.fullmatch(entry.name))
            for entry in entries:
                yield from from_disk(entry, (*parts, entry.name))
            if not entries:
                yield File(parts, problem="is an empty folder")
        elif path.is_symlink() or (path.exists() and not path.is_file()):
            yield File(parts, problem="is a link; hand in the file itself")
        else:
            with path.open("rb") as stream:
                is_download = is_top and suffix(path.name) == ".zip"
                yield from from_zip(stream, parts, True) if is_download else read(stream, parts)
    except OSError as error:
        yield File(parts, problem=f"cannot be read: {error.strerror}")


def read(stream: IO[bytes], parts: Parts, may_unzip: bool = True) -> list[File]:
    """Return one file with its text, or all the files in a student's zip."""
    kind = suffix(parts[-1])
    if kind not in READABLE:
        return [File(parts, problem="is of a kind that cannot be marked, such as a document")]
    limit = LARGEST_FILE if kind in (".zip", ".ipynb") else LARGEST_TEXT
    if len(content := stream.read(limit + 1)) > limit:
        return [File(parts, problem=f"is larger than {limit // 1024:,} KB")]
    if kind == ".zip":
        nested = [File(parts, problem="is a zip inside a zip")]
        return from_zip(io.BytesIO(content), parts, False) if may_unzip else nested
    text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        return [File(parts, problem="is not plain text; save it as UTF-8")]
    return [from_notebook(text, parts) if kind == ".ipynb" else File(parts, text)]


def from_zip(stream: IO[bytes], parts: Parts, is_download: bool) -> list[File]:
    """Return the files in a zip. Only a whole class's download may hold further zips."""
    try:
        with ZipFile(stream) as archive:
            entries = zip_entries(archive)
            size = sum(e.file_size for e, _ in entries if suffix(e.filename) in READABLE)
            is_too_large = size > LARGEST_FILE or len(entries) > MOST_IN_A_ZIP
            if size > LARGEST_DOWNLOAD or (is_too_large and not is_download):
                return [File(parts, problem="is a zip that holds too much")]
            found, text_size = [], 0
            for entry, path in entries:
                inside = from_entry(archive, entry, (*parts, *path), is_download)
                found += inside
                text_size += sum(len(file.text) for file in inside)
                if text_size > LARGEST_DOWNLOAD:  # in the students' zips; `files_in` will refuse it
                    break
    except (BadZipFile, ValueError, NotImplementedError):
        return [File(parts, problem="is a damaged zip")]
    return found or [File(parts, problem="is an empty zip")]


def zip_entries(archive: ZipFile) -> list[tuple[ZipInfo, Parts]]:
    """Return a zip's files and empty folders, each with its path."""
    entries = []
    for entry in archive.infolist():
        path = tuple(p for p in re.split(r"[/\\]", entry.filename) if p not in ("", ".", ".."))
        if path and not any(map(CLUTTER.fullmatch, path)):
            entries.append((entry, path))
    folders = {path[:end] for _, path in entries for end in range(len(path))}
    return [(entry, path) for entry, path in entries if not (entry.is_dir() and path in folders)]


def from_entry(archive: ZipFile, entry: ZipInfo, parts: Parts, may_unzip: bool) -> list[File]:
    """Read one entry of a zip. Only the usual compression can be stopped at a size limit."""
    if entry.is_dir():
        return [File(parts, problem="is an empty folder")]
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return [File(parts, problem="is compressed in an unusual way; make an ordinary zip")]
    try:
        with archive.open(entry) as stream:
            return read(stream, parts, may_unzip)
    except (BadZipFile, RuntimeError, EOFError, OSError, zlib.error):
        return [File(parts, problem="is damaged, or locked with a password")]


def from_notebook(text: str, parts: Parts) -> File:
    """Return a notebook's code cells as one program, without IPython's own % and ! lines."""
    try:
        cells = json.loads(text)["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    except (ValueError, KeyError, TypeError, RecursionError):
        return File(parts, problem="is a damaged notebook")
    if len(code) > LARGEST_TEXT:
        return File(parts, problem=f"has more than {LARGEST_TEXT // 1024} KB of code")
    return File(parts, re.sub(r"^(?=[%!])", "# ", code, flags=re.MULTILINE))


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()

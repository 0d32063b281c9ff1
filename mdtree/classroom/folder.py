"""Writing a folder of handouts without undoing a teacher's edits, and naming its files safely."""

import hashlib
import io
import re
import stat
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mdtree.errors import MdtreeError
from mdtree.files.writing import write_atomically

CHECKSUMS = "teacher/.generated"  # one for each file that we wrote, to tell ours from edits
SECRET = "teacher/secret.txt"
RESERVED_ON_WINDOWS = r"con|prn|aux|nul|com\d|lpt\d"


class Private(bytes):
    """The content of a file that only its owner may read."""


def write_folder(
    folder: Path, files: Mapping[str, str | bytes], force: bool = False, checksums: str = CHECKSUMS
) -> None:
    """Make the folder hold these files, given by relative path, in place of an earlier run's.

    If that would replace or remove a file that someone else wrote or edited, nothing is written
    unless `force` is set. Commands that may share a folder each have a file of `checksums`.
    """
    wanted = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
    earlier = read_checksums(folder, checksums)
    planned = {(name, checksum(content)) for name, content in wanted.items()}
    names = {name for name, _ in earlier | planned}
    present = {(n, checksum((folder / n).read_bytes())) for n in names if (folder / n).is_file()}
    if (edited := present - earlier - planned) and not force:
        first = folder / min(edited)[0]
        raise MdtreeError(f"this would undo your edits to {first}; use a new folder, or --force")
    # A failed run can be repeated, because the checksums and the private files are written first.
    write_checksums(folder / checksums, earlier | planned)
    changed = {name for name, _ in planned - present}
    private = {name for name in changed if isinstance(wanted[name], Private)}
    with ThreadPoolExecutor() as threads:  # each file waits for the disk, so they wait together
        for group in changed & {SECRET}, private - {SECRET}, changed - private:
            list(threads.map(lambda name: write_file(folder / name, wanted[name]), group))
    for name in {name for name, _ in present} - wanted.keys():
        (folder / name).unlink()
    write_checksums(folder / checksums, planned)


def read_checksums(folder: Path, checksums: str) -> set[tuple[str, str]]:
    """Return the name and checksum of each file that an earlier run wrote inside the folder."""
    if not (folder / checksums).is_file():
        return set()
    text = (folder / checksums).read_text(encoding="utf-8", errors="replace")
    entries = re.findall(r"^(\w{64})  (.+)$", text, re.MULTILINE)
    inside = folder.resolve()
    return {(name, found) for found, name in entries if inside in (folder / name).resolve().parents}


def write_checksums(path: Path, entries: Iterable[tuple[str, str]]) -> None:
    write_file(path, "".join(f"{found}  {name}\n" for name, found in sorted(entries)).encode())


def write_file(path: Path, content: bytes) -> None:
    """Write a file and any folders above it. A private file is never open to other users."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise MdtreeError(f"cannot make the folder {path.parent}: a file is in the way") from None
    write_atomically(path, content, is_private=isinstance(content, Private))


def zip_of(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    """Return a zip of some files. It has no dates, so it never varies."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, without which the permissions are ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_name(text: str) -> str:
    """Return a file name, without a suffix, that is safe on every system and unique to the text.

    Plain lower-case text is kept. Anything else gets a checksum, so two people never share a file,
    even where capitals are ignored, and nobody's name depends on who else is on the list.

    >>> [file_name(text) for text in ["s001", "S001", "../Zoë", "nul"]]
    ['s001', 'S001+c5e0e70cb9', 'Zoe+8840d1f496', 'nul+99e6242759']
    """
    is_plain = re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", text)
    if is_plain and not re.fullmatch(RESERVED_ON_WINDOWS, text):
        return text
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    readable = "-".join(re.findall(r"\w+", letters))[:40] or "id"
    return f"{readable}+{checksum(text.encode(errors='backslashreplace'))[:10]}"

"""Writing a folder of handouts without undoing a teacher's edits, and naming its files safely."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from mdtree.errors import MdtreeError
from mdtree.files.writing import write_atomically

RECORD = "teacher/.generated"  # a checksum for each file that we wrote, to tell ours from edits
RESERVED_ON_WINDOWS = r"con|prn|aux|nul|com\d|lpt\d"


class Private(bytes):
    """The content of a file that only its owner may read."""


def write_folder(
    folder: str | Path,
    files: Mapping[str, str | bytes],
    *,
    force: bool = False,
    record: str = RECORD,
) -> None:
    """Make the folder hold these files, given by relative path, in place of an earlier run's.

    If that would replace or remove a file that someone else wrote or edited, nothing is written
    unless `force` is set. Files that are neither ours nor in the way are left alone. Commands
    that may share a folder each keep their own `record`.
    """
    root = Path(folder)
    wanted = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
    written = read_record(root, record)
    check_places(root, [*wanted, record])
    present = {
        name: checksum((root / name).read_bytes())
        for name in {*wanted, *written}
        if (root / name).is_file()
    }
    sums = {name: checksum(content) for name, content in wanted.items()}
    edited = sorted(n for n, found in present.items() if found not in (written.get(n), sums.get(n)))
    if edited and not force:
        others = f" and {len(edited) - 1} more" if edited[1:] else ""
        raise MdtreeError(
            f"this would undo your edits to {root / edited[0]}{others}; "
            "choose another folder, or add --force"
        )
    for name in present.keys() - wanted.keys():
        (root / name).unlink()
    for name, content in wanted.items():
        if present.get(name) != sums[name]:
            write_file(root / name, content)
    write_file(root / record, "".join(f"{sums[name]}  {name}\n" for name in sorted(sums)).encode())


def check_places(root: Path, names: Iterable[str]) -> None:
    """Refuse if a file stands where a folder must go, or a folder where a file must."""
    for path in (root / name for name in names):
        if path.is_dir():
            raise MdtreeError(f"cannot write {path}: it is a folder; move it out of the way")
        for parent in path.parents:
            if parent.exists() and not parent.is_dir():
                raise MdtreeError(f"{parent} is a file, not a folder; choose another folder")


def read_record(root: Path, record: str) -> dict[str, str]:
    """The checksum of each file that an earlier run wrote inside the folder."""
    if not (root / record).is_file():
        return {}
    text = (root / record).read_text(encoding="utf-8", errors="replace")
    entries = re.findall(r"^(\w{64})  (.+)$", text, re.MULTILINE)
    inside = root.resolve()
    return {name: found for found, name in entries if inside in (root / name).resolve().parents}


def write_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Private):  # closed to others before anything is in it
        path.touch(0o600)
        path.chmod(0o600)
    write_atomically(path, content)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_name(text: str) -> str:
    """A name without a suffix that is safe on every system, and differs wherever the text does.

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

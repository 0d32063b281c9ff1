"""Getting the bytes and the text of a file, a bundled table or standard input."""

import os
import sys

from mdtree.errors import MdtreeError, suggestion

Source = str | os.PathLike[str]

TABLES = os.path.join(os.path.dirname(__file__), "tables")
BYTE_ORDER_MARK, ZERO_WIDTH_SPACE = "\ufeff", "\u200b"


def source_name(source: Source) -> str:
    """Return what messages call the source."""
    if not isinstance(source, str | os.PathLike):
        raise MdtreeError(
            f"expected the path of a file, not a {type(source).__name__}; "
            "for rows in memory, use mdtree.Dataset(rows, labels)"
        )
    return "standard input" if source == "-" else os.fspath(source)


def bundled_names() -> list[str]:
    return sorted(name.removesuffix(".csv") for name in os.listdir(TABLES) if name.endswith(".csv"))


def locate(source: Source) -> Source:
    """Return where a table is. The user's own file comes before a bundled table of that name."""
    name = source_name(source)
    if not os.path.isfile(name) and name in bundled_names():
        return os.path.join(TABLES, f"{name}.csv")
    if source != "-" and not os.path.exists(name):
        hint = f"of the bundled tables, {suggestion(name, bundled_names())}"
        raise MdtreeError(f"there is no file {name}; check the path, or {hint}")
    return source


def read_bytes(source: Source) -> bytes:
    try:
        if source == "-":
            return sys.stdin.buffer.read()
        with open(source, "rb") as file:
            return file.read()
    except OSError as error:
        reason = error.strerror or error
        raise MdtreeError(f"cannot read {source_name(source)}: {reason}; check the path") from error


def decode(content: bytes, encoding: str | None) -> str:
    r"""Return a table's text, with one kind of line end and one way to write each accented letter.

    >>> decode(b"\xef\xbb\xbfa,b\r\n1,2\r", None)
    'a,b\n1,2\n'
    """
    cure = 'save it as "CSV UTF-8", or name the encoding that it was saved in with --encoding'
    try:
        text = content.decode(encoding or "utf-8")
    except LookupError as error:
        raise MdtreeError(f"there is no encoding {encoding!r}; {cure}") from error
    except UnicodeError as error:
        row = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise MdtreeError(f"row {row} is not {encoding or 'UTF-8'} text; {cure}") from error
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFC", text.replace(BYTE_ORDER_MARK, "").replace(ZERO_WIDTH_SPACE, ""))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        row = text.count("\n", 0, text.index("\0")) + 1
        raise MdtreeError(f"row {row} holds a NUL character, which is not text; {cure}")
    return text

"""The teacher's secret, which makes variants and hidden cases repeatable but not guessable."""

import hmac
import json
import secrets
from pathlib import Path
from random import Random

from mdtree.classroom.folder import SECRET, Private
from mdtree.errors import MdtreeError


def find_secret(given: str | Path | None, folder: str | Path) -> Private:
    """Return the secret in the given file, or the one kept in this folder, or a new one.

    Nothing is written here. To keep it, pass `secret_to_keep` to `write_folder` with the rest.
    """
    path = Path(folder, SECRET) if given is None else Path(given)
    if given is None and not path.exists():
        return Private(secrets.token_hex(16).encode())
    try:
        content = path.read_bytes()
    except OSError as error:
        raise MdtreeError(f"cannot read the secret file {path}: {error.strerror}") from error
    # Editors add a byte order mark or a last line break unasked. Neither may change the variants.
    secret = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").strip()
    if not secret:
        raise MdtreeError(f"the secret file {path} is empty; write a long phrase in it")
    return Private(secret)


def secret_to_keep(secret: bytes, given: str | Path | None, folder: str | Path) -> dict[str, bytes]:
    """Return the secret's file, if it needs one. An old one stays, as other work may need it."""
    if (kept := Path(folder, SECRET)).is_file():
        return {SECRET: Private(kept.read_bytes())}
    return {SECRET: Private(secret)} if given is None else {}


def derived_random(secret: bytes, *purpose: str) -> Random:
    """Return random numbers that depend on the secret and the purpose, and reveal neither.

    >>> [derived_random(b"secret", "id3", name).randrange(100) for name in ["s001", "s002", "s001"]]
    [64, 91, 64]
    """
    digest = hmac.digest(secret, json.dumps(purpose).encode(), "sha256")
    return Random(int.from_bytes(digest, "big"))

"""The teacher's secret, which makes variants and hidden cases repeatable but not guessable."""

import hmac
import json
import secrets
from pathlib import Path
from random import Random

from mdtree.classroom.folder import Private
from mdtree.errors import MdtreeError

KEPT_AT = "teacher/secret.txt"


def find_secret(given: str | Path | None, folder: str | Path) -> Private:
    """The secret in the file given, or the one kept in this folder by an earlier run, or a new one.

    Nothing is written here. To keep it, pass `secret_to_keep` to `write_folder` with the rest.
    """
    path = Path(folder, KEPT_AT) if given is None else Path(given)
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
    """The file for a secret that we made. One already there stays, as other work may need it."""
    if (kept := Path(folder, KEPT_AT)).is_file():
        return {KEPT_AT: Private(kept.read_bytes())}
    return {KEPT_AT: Private(secret)} if given is None else {}


def derived_random(secret: bytes, *purpose: str) -> Random:
    """Random numbers that depend on the secret and the purpose, and give neither away.

    >>> [derived_random(b"secret", "id3", name).randrange(100) for name in ["s001", "s002", "s001"]]
    [64, 91, 64]
    """
    digest = hmac.digest(secret, json.dumps(purpose).encode(), "sha256")
    return Random(int.from_bytes(digest, "big"))

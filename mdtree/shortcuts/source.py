"""Finding out whether the code that the short cuts stand in for has been edited.

checked.py lists those files, each with a checksum of the text that the short cuts were last tested
against. `make shortcuts` tests them again, and then runs this module to renew the list.
"""

import os
from binascii import crc32
from functools import lru_cache

from mdtree.shortcuts.checked import CHECKSUMS

PACKAGE = os.path.dirname(os.path.dirname(__file__))


def edited_files() -> list[str]:
    """The files whose text is not the one that the short cuts were checked against."""
    return [name for name, checked in CHECKSUMS.items() if checksum(name) not in (checked, None)]


def checksum(name: str) -> int | None:
    """The checksum of a file of the package, or None if it was installed without its source."""
    path = os.path.join(PACKAGE, name)
    try:
        status = os.stat(path)
    except OSError:
        return None
    return checksum_of_version(path, status.st_mtime_ns, status.st_size)


@lru_cache(256)
def checksum_of_version(path: str, changed_at: int, size: int) -> int:
    """The checksum of a file, whatever its line endings. We read it again only if it changes."""
    with open(path, "rb") as file:
        return crc32(file.read().replace(b"\r\n", b"\n"))


def renew() -> None:
    """Write checked.py again, with the checksums of the files as they are now."""
    path = os.path.join(PACKAGE, "shortcuts", "checked.py")
    with open(path, encoding="utf-8") as file:
        heading, _, _ = file.read().partition("CHECKSUMS")
    lines = [f'    "{name}": {checksum(name)},\n' for name in sorted(CHECKSUMS)]
    with open(path, "w", encoding="utf-8") as file:
        file.write(f"{heading}CHECKSUMS = {{\n{''.join(lines)}}}\n")


if __name__ == "__main__":
    renew()

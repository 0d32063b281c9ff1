"""Writing a file so that a failure leaves the old one whole."""

import os
from contextlib import suppress

from mdtree.errors import MdtreeError


def write_atomically(
    path: str | os.PathLike[str], content: str | bytes, *, is_private: bool = False
) -> None:
    """Write to a new file beside the target, then put it in the target's place. Text is UTF-8.

    A private file can be read by its owner alone, from the moment that it is made.
    """
    target = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise MdtreeError(f"cannot write {os.fspath(path)}: it is a folder or a device, not a file")
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    mode = 0o600 if is_private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if os.path.isfile(target) and not is_private:
                os.chmod(draft, os.stat(target).st_mode)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise MdtreeError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            os.remove(draft)

"""The limits that the child process puts on itself before it runs a student's code.

These stop accidents. They do not stop a determined student, because Python code can get round
limits that are set in Python. Only a sandbox, a container or another account stops that.
"""

import io
import os
import signal
import sys
from contextlib import suppress

MOST_MEMORY = 512 * 2**20  # bytes
MOST_PRINTED = 100_000  # characters, in one call
NOBODY = 65534  # the account that owns nothing

FORBIDDEN = ("os.", "subprocess.", "shutil.", "socket.", "ctypes.", "resource.", "winreg.")
HARMLESS = ("os.listdir", "os.scandir")  # `import` needs them


class TooMuchOutput(BaseException):
    """The student printed too much. Their `except Exception` cannot catch a BaseException."""


class AskedForInput(BaseException):
    """The student called `input()`, and there is nobody to answer."""


class LimitedOutput(io.StringIO):
    """A stream that takes what a student prints, up to a limit."""

    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_PRINTED:
            raise TooMuchOutput
        return super().write(text)


class NoInput(io.StringIO):
    """A stream that refuses to be read."""

    def read(self, size: int | None = -1) -> str:
        raise AskedForInput

    readline = read  # type: ignore[assignment]


def confine(seconds: int, clock_seconds: float) -> None:
    """Take on every limit that this system can enforce."""
    if sys.platform != "win32":
        leave_root()
        limit_resources(seconds)
        signal.alarm(int(clock_seconds) + 1)  # in case the grader itself has ended
    forbid_side_effects()


if sys.platform != "win32":
    import resource

    def leave_root() -> None:
        """Change from root to the account `nobody`, if that can read the standard library."""
        folders = [os.path.dirname(os.path.realpath(os.__file__))]
        while folders[-1] != "/":
            folders.append(os.path.dirname(folders[-1]))
        if os.getuid() == 0 and all(os.stat(folder).st_mode & 0o001 for folder in folders):
            with suppress(OSError):  # some containers have no other account
                os.setgroups([])
                os.setgid(NOBODY)
                os.setuid(NOBODY)

    def limit_resources(seconds: int) -> None:
        for kind, soft, hard in [
            (resource.RLIMIT_CPU, seconds, seconds + 1),  # the soft limit's signal names the cause
            (resource.RLIMIT_AS, MOST_MEMORY, MOST_MEMORY),
            (resource.RLIMIT_FSIZE, 0, 0),
            (resource.RLIMIT_CORE, 0, 0),
            (resource.RLIMIT_NPROC, 0, 0),
        ]:
            with suppress(ValueError, OSError):  # macOS refuses to limit memory
                resource.setrlimit(kind, (soft, hard))


def forbid_side_effects() -> None:
    """Refuse to start programs, use the network, or open any file but the standard library's."""
    library = tuple(os.path.abspath(folder) for folder in sys.path)

    def is_library(path: object) -> bool:
        name = os.path.abspath(path) if isinstance(path, str) else ""
        return name.startswith(library) and "-packages" not in name

    def audit(event: str, details: tuple[object, ...]) -> None:
        if event == "open" and not (is_library(details[0]) and details[1] == "r"):
            raise PermissionError("a task may not open files")
        if event.startswith(FORBIDDEN) and event not in HARMLESS:
            raise PermissionError(f"a task may not use {event}")

    sys.addaudithook(audit)

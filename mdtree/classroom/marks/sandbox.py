"""Running students' code inside bubblewrap, where that is installed and works."""

import os
import shutil
import site
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from mdtree.classroom.grading.process import COMMAND, GRADER, Job, Runner, Stalled
from mdtree.errors import MdtreeError

SYSTEM = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"]
ISOLATION = "--unshare-all --unshare-user --uid 65534 --gid 65534 --cap-drop ALL --die-with-parent"
INSIDE = "/grader"  # where the sandbox sees the grader's package


def safest_runner(allow_no_sandbox: bool) -> tuple[Runner, str]:
    """Return a runner that uses bubblewrap if it works here, and a line that describes it."""
    reason = "is not installed"
    if bubblewrap := shutil.which("bwrap"):
        runner, reason = Runner(sandbox_command(bubblewrap)), "cannot start here"
        with suppress(Stalled), runner.start(Job("", seconds=5, clock_seconds=60)) as child:
            if not child.ending:
                return runner, "students' code runs in bubblewrap, without your files or network"
    if not allow_no_sandbox:
        raise MdtreeError(
            f"bubblewrap {reason}, so students' code could read the solutions and your files; "
            "grade on Linux with bubblewrap or on Gradescope, or add --allow-no-sandbox"
        )
    return Runner(), f"bubblewrap {reason}, so students' code runs with only Python's own limits"


def sandbox_command(bubblewrap: str) -> list[str]:
    """Return a command that starts a child which sees only Python and the system's libraries."""
    python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    libraries = [sysconfig.get_path("stdlib"), os.path.join(sys.base_prefix, "lib")]
    shown = [*SYSTEM, *libraries, python]
    command = [bubblewrap, *ISOLATION.split(), "--dev-bind", os.devnull, os.devnull]
    for path in dict.fromkeys(shown):
        command += ["--ro-bind-try", path, path]
    # An installed mdtree holds the solutions, so the folders of installed packages are covered.
    # The deepest go first, since no cover can be made inside a read-only one.
    packages = {*site.getsitepackages([sys.base_prefix]), str(GRADER.parents[1])}
    for folder in sorted(packages, key=len, reverse=True):
        if os.path.isdir(folder) and any(Path(folder).is_relative_to(path) for path in shown):
            command += ["--tmpfs", folder, "--remount-ro", folder]
    command += ["--ro-bind", str(GRADER), f"{INSIDE}/{GRADER.name}", "--remount-ro", "/"]
    return [*command, python, *COMMAND[1:-1], INSIDE]

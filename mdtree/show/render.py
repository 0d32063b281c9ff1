"""Turning DOT into a picture, with Graphviz's `dot` program or with the copy in pygraphviz."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

from mdtree.errors import MdtreeError, require_extra
from mdtree.show.fonts import require_system_fonts

FORMATS = ("svg", "png", "pdf")
MOST_EDGES = 10_000  # Graphviz's time grows faster than the tree
PNG_SETTINGS = 'dpi=144; size="110,110";'  # sharp on a slide, yet never over 16,000 pixels a side


def format_of(path: str | os.PathLike[str]) -> str:
    """Return the kind of picture that a file's name asks for.

    >>> format_of("slides/Tree.PNG")
    'png'
    """
    suffix = os.path.splitext(path)[1][1:].lower()
    if suffix not in FORMATS:
        raise MdtreeError(f"cannot write {os.fspath(path)}: end its name in .svg, .png or .pdf")
    return suffix


def has_graphviz() -> bool:
    """Is there a copy of Graphviz on this computer?"""
    return bool(shutil.which("dot") or find_spec("pygraphviz"))


def render(dot: str, format: str) -> bytes:
    """Return the picture that Graphviz draws from DOT source, in one of the FORMATS."""
    if dot.count(" -> ") > MOST_EDGES:
        raise MdtreeError(
            f"over {MOST_EDGES:,} branches are too many to draw; lower depth (--depth)"
        )
    if format != "svg":  # an SVG file is drawn with the fonts of whoever opens it
        require_system_fonts(dot)
    if format == "png":
        dot = dot.replace("{", "{" + PNG_SETTINGS, 1)
    program = shutil.which("dot")
    return run_dot(program, dot, format) if program else run_pygraphviz(dot, format)


def run_dot(program: str, dot: str, format: str) -> bytes:
    """Return the picture that the `dot` program draws."""
    try:
        done = subprocess.run([program, f"-T{format}"], input=dot.encode(), capture_output=True)
        if done.returncode == 0:
            return done.stdout
        reason = " ".join(done.stderr.decode(errors="replace").split())
    except OSError as error:
        reason = f"it cannot start ({error.strerror})"
    raise MdtreeError(f"Graphviz's {program} failed; try reinstalling it: {reason}")


def run_pygraphviz(dot: str, format: str) -> bytes:
    """Return the picture that pygraphviz draws.

    On Linux, its old copy of Fontconfig prints a harmless warning about the system's newer
    settings. That comes from C code, so we can only hide it by redirecting file descriptor 2.
    """
    graph = require_extra("pygraphviz", "graphviz").AGraph(string=dot)
    if sys.platform != "linux":
        return bytes(graph.draw(format=format, prog="dot"))
    with open(os.dup(2), "wb") as standard_error, open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            return bytes(graph.draw(format=format, prog="dot"))
        finally:
            os.dup2(standard_error.fileno(), 2)

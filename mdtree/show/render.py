"""From DOT to a picture: by Graphviz's `dot` program, or by the copy of Graphviz in pygraphviz."""

import os
import shutil
import sys

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_extra
from mdtree.files.writing import write_atomically
from mdtree.show.diagram import dot_text
from mdtree.tree.nodes import Node

FORMATS = ("svg", "png", "pdf")
MOST_EDGES = 10_000  # Graphviz's time grows faster than the tree
PNG_SETTINGS = 'dpi=144; size="110,110";'  # sharp on a slide, yet never over 16,000 pixels a side


def draw(dot: str, path: str | os.PathLike[str]) -> None:
    """Write a diagram to a file, in the format that its name ends in."""
    write_atomically(path, render(dot, format_of(path)))


def format_of(path: str | os.PathLike[str]) -> str:
    """The kind of picture that a file's name asks for.

    >>> format_of("slides/Tree.PNG")
    'png'
    """
    suffix = os.path.splitext(path)[1][1:].lower()
    if suffix not in FORMATS:
        raise MdtreeError(f"cannot write {os.fspath(path)}: end its name in .svg, .png or .pdf")
    return suffix


def render(dot: str, format: str) -> bytes:
    """A diagram as a picture in one of the FORMATS."""
    if dot.count(" -> ") > MOST_EDGES:
        raise MdtreeError(
            f"over {MOST_EDGES:,} branches are too many to draw; lower depth (--depth)"
        )
    if format == "png":
        dot = dot.replace("{", "{" + PNG_SETTINGS, 1)
    if shutil.which("dot"):
        return run_dot(dot, format)
    graph = require_extra("pygraphviz", "figures").AGraph(string=dot)
    return bytes(graph.draw(format=format, prog="dot"))


def run_dot(dot: str, format: str) -> bytes:
    graphviz = require_extra("graphviz", "figures")
    try:
        return bytes(graphviz.pipe("dot", format, dot.encode(), quiet=True))
    except graphviz.CalledProcessError as error:
        reason = " ".join(error.stderr.decode(errors="replace").split())
        raise MdtreeError(f"Graphviz's dot failed; try reinstalling it: {reason}") from error


def notebook_svg(root: Node, schema: Schema) -> str | None:
    """The diagram for a notebook. If it cannot be drawn, say why; the text tree is shown."""
    try:
        return render(dot_text(root, schema), "svg").decode()
    except MdtreeError as error:
        print(f"mdtree: no diagram: {error}", file=sys.stderr)
        return None

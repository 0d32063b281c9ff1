"""The figures of the working. Nothing is drawn, and matplotlib is not imported, until needed."""

from math import inf

from mdtree.data.schema import Row, Schema
from mdtree.explanation.blocks import Blocks, Figure, Preformatted
from mdtree.explanation.context import Context, Detail
from mdtree.show.boxes import DiagramOptions, readable_depth, shown_children
from mdtree.show.picture import Picture
from mdtree.show.plots import figure_bytes, node_figure
from mdtree.show.plots.constructions import BEST
from mdtree.show.text import summary_text, tree_text
from mdtree.tree.candidates import Candidate
from mdtree.tree.nodes import Node

MOST_LINES, LINES_PER_NODE = 60, 4  # of a tree as text, usually and for each node that is asked for
MOST_ENDS, MOST_LEVELS = 10, 6  # in a diagram that must be read on a page


def node_picture(context: Context, candidate: Candidate, caption: str, stage: int = BEST) -> Figure:
    """Return the plot of a test on the rows at its node, or of an earlier stage of finding it."""

    def draw(format: str) -> bytes | None:
        figure = node_figure(context.rows, candidate, context.algorithm.judge, stage)
        return None if figure is None else figure_bytes(figure, format)

    return Figure(caption, draw=draw, beside=stage != BEST)


def tree_picture(root: Node, schema: Schema, detail: Detail, row: Row | None = None) -> Blocks:
    """Yield the tree as text and as a diagram, each cut at the depth where it grows too large.

    If a row is given, the diagram highlights its path.
    """
    lines = tree_text(root, schema).split("\n")
    shown = top_levels(lines, room=max(MOST_LINES, LINES_PER_NODE * detail.nodes.count(len(lines))))
    yield Preformatted("\n".join(shown))
    if len(shown) < len(lines):
        yield detail.nodes.remark(f"the top {len(shown)} of {len(lines):,} branches")
    if len(shown_children(root)) <= 2 * MOST_ENDS:
        depth = min(readable_depth(root, MOST_ENDS), MOST_LEVELS)
        picture = Picture(root, DiagramOptions(schema, depth, row))
        yield Figure(f"The tree has {size_text(root)}.", draw=lambda form: picture.render(form)[0])


def top_levels(lines: list[str], room: int) -> list[str]:
    """Return the lines of as many levels of a tree's text as fit, or the start of its first level.

    >>> top_levels(["a", "|   b", "|   c", "d"], room=3)
    ['a', 'd']
    """
    indents = [len(line) - len(line.lstrip("| ")) for line in lines]
    too_deep = sorted(indents)[room] if len(lines) > room else inf
    return [line for line, indent in zip(lines, indents) if indent < too_deep or not indent][:room]


def size_text(root: Node) -> str:
    """Return the size of a tree, such as "3 decision nodes and 5 leaves"."""
    return summary_text(root).replace(", ", " and ")

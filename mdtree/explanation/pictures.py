"""Trees and nodes as pictures. Nothing is drawn, or imported for it, until a page needs it."""

from collections.abc import Iterator

from mdtree.data.schema import Row, Schema
from mdtree.explanation.blocks import Block, Figure, Preformatted
from mdtree.explanation.context import Context, Detail
from mdtree.show.text import summary_text, tree_text
from mdtree.tree.candidates import Candidate
from mdtree.tree.nodes import Node, walk

MOST_LINES = 60  # of a tree as text
MOST_ENDS, MOST_LEVELS = 10, 6  # in a diagram that must be read on a page


def node_picture(context: Context, candidate: Candidate) -> Iterator[Block]:
    def draw() -> str | None:
        from mdtree.show.plots import figure_bytes, node_figure

        figure = node_figure(context.rows, candidate, context.algorithm.judge)
        return None if figure is None else figure_bytes(figure, "svg").decode()

    yield Figure("The winning test, on the rows at this node.", draw)


def tree_picture(
    root: Node, schema: Schema, detail: Detail, highlight: Row | None = None
) -> Iterator[Block]:
    """The tree as text and as a diagram, each cut at the depth where it would grow too large."""
    lines = tree_text(root, schema).split("\n")
    room = max(MOST_LINES, 4 * detail.nodes.count(len(lines)))
    depths = [len(path) for path, _ in walk(root)][1:] or [0]  # a line for each but the root
    cut = sorted(depths)[room] - 1 if len(lines) > room else max(depths)
    shown = [line for line, depth in zip(lines, depths) if depth <= max(1, cut)][:room]
    yield Preformatted("\n".join(shown))
    if len(shown) < len(lines):
        yield detail.nodes.remark(f"the top {len(shown)} of {len(lines):,} branches")
    if len(root.children) <= 2 * MOST_ENDS:
        yield diagram(root, schema, highlight)


def diagram(root: Node, schema: Schema, highlight: Row | None) -> Figure:
    def draw() -> str:
        from mdtree.show.boxes import readable_depth
        from mdtree.show.diagram import dot_text
        from mdtree.show.render import render

        depth = min(readable_depth(root, MOST_ENDS), MOST_LEVELS)
        dot = dot_text(root, schema, depth=depth, highlight=highlight)
        return render(dot, "svg").decode()

    return Figure(f"The tree has {size_text(root)}.", draw)


def size_text(root: Node) -> str:
    return summary_text(root).replace(", ", " and ")

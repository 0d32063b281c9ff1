"""Trees and nodes as pictures. Nothing is drawn, or imported for it, until a page needs it."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from mdtree.data.schema import Schema
from mdtree.data.values import Row
from mdtree.show.text import summary_text, tree_text
from mdtree.tree.candidates import Candidate
from mdtree.tree.nodes import Node, walk
from mdtree.working.blocks import Block, Figure, Paragraph, Preformatted
from mdtree.working.scene import Detail, Scene

MOST_LINES = 60  # of a tree as text
MOST_BOXES = 24  # in a diagram that must fit across a page


def node_picture(scene: Scene, candidate: Candidate) -> Iterator[Block]:
    def draw() -> str | None:
        from mdtree.show.plots import figure_bytes, node_figure

        figure = node_figure(scene.rows, candidate, scene.algorithm.judge)
        return None if figure is None else figure_bytes(figure, "svg").decode()

    yield Figure(f"The rows at this node, and the test {scene.test(candidate)}.", draw)


def tree_picture(
    root: Node, schema: Schema, detail: Detail, highlight: Row | None = None
) -> Iterator[Block]:
    """The tree as text and as a diagram, each cut at the depth where it would grow too large."""
    depths = [len(path) for path, _ in walk(root)]
    text_depth = depth_within(depths, max(MOST_LINES, 4 * detail.nodes.count(len(depths))))
    lines = zip(tree_text(root, schema).split("\n"), depths[1:] or [0])
    yield Preformatted("\n".join(line for line, depth in lines if depth <= text_depth))
    if text_depth < max(depths):
        cut = f"Shown: the top {text_depth} of the tree's {max(depths)} levels of tests."
        yield Paragraph(f"{cut} {detail.nodes.advice}")
    yield diagram(root, schema, depth_within(depths, MOST_BOXES), highlight)


def depth_within(depths: list[int], most: int) -> int:
    """The deepest cut that leaves at most so many nodes, though never less than one test.

    >>> depth_within([0, 1, 2, 2, 1], most=4)
    1
    """
    totals = accumulate(count for _, count in sorted(Counter(depths).items()))
    return max(1, sum(total <= most for total in totals) - 1)


def diagram(root: Node, schema: Schema, depth: int, highlight: Row | None) -> Figure:
    def draw() -> str:
        from mdtree.show.diagram import dot_text
        from mdtree.show.render import render

        return render(dot_text(root, schema, depth=depth, highlight=highlight), "svg").decode()

    is_cut = any(len(path) > depth for path, _ in walk(root))
    return Figure(f"The {'top of the ' if is_cut else ''}tree: {summary_text(root)}.", draw)

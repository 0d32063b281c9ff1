"""A tree as a diagram, in Graphviz's DOT language: a box for each node, an edge for each branch."""

from collections.abc import Collection, Iterator

from mdtree.data.schema import Row, Schema
from mdtree.errors import require_extra, require_number
from mdtree.maths.information import fractional_weights
from mdtree.show.cards import cut_card, decision_card, framed, leaf_card, markup, tag
from mdtree.show.palette import FAINT, GREY, INK
from mdtree.show.text import counted
from mdtree.show.typeset import lines, wording
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision, Leaf, Node, Path, decisions, walk

MOST_ENDS = 40  # unless a depth is given, the most boxes that a diagram's branches may end in
FONT = {"fontname": "Helvetica", "fontsize": "12", "fontcolor": INK}
STYLE = {
    "graph_attr": FONT | {"ordering": "out", "nodesep": "0.25", "ranksep": "0.4", "pad": "0.15"},
    "node_attr": FONT | {"shape": "plain"},
    "edge_attr": FONT | {"arrowsize": "0.7"},
}

Trail = dict[Path, float]  # the nodes that a row reaches, and how much of it reaches each


def dot_text(
    root: Node, schema: Schema, *, depth: int | None = None, highlight: Row | None = None
) -> str:
    """The diagram, down to `depth` tests from the root, with the path of one row picked out.

    With no `depth`, a tree too big to read is cut where it still fits. A caption says so.
    """
    trail = {} if highlight is None else dict(follow(root, highlight))
    shown = visible(root, depth, trail)
    parents = {path[:-1] for path in shown if path}
    ids = {path: f"n{number}" for number, path in enumerate(shown)}
    graph = require_extra("graphviz", "figures").Digraph(**STYLE)
    for path, node in shown.items():
        graph.node(ids[path], box(node, schema, path in parents, path in trail))
        for i, words in enumerate(edge_labels(node, schema) if isinstance(node, Decision) else []):
            if (child := (*path, i)) in shown:
                graph.edge(ids[path], ids[child], **edge(words, child, trail))
    remarks = list(cut_remarks(root, shown, parents))
    if remarks and depth is None:  # whoever chose the depth needs no advice on their slide
        remarks.append(f"For all, set depth (--depth) to {max(len(p) for p, _ in walk(root))}.")
    if remarks := [*remarks, *row_remarks(root, schema, highlight, trail)]:
        graph.attr(label=f"<<br/>{markup(lines(remarks, 72))}>", labelloc="b")
    return str(graph.source)


def follow(node: Node, row: Row, path: Path = (), share: float = 1) -> Iterator[tuple[Path, float]]:
    """The nodes that a row reaches. Where a test cannot read it, it takes every branch (2.17)."""
    yield path, share
    if isinstance(node, Decision):
        branch = node.split.branch(row)
        spread = enumerate(fractional_weights(share, node.sizes))
        for i, piece in spread if branch is None else [(branch, share)]:
            if piece:
                yield from follow(node.children[i], row, (*path, i), piece)


def visible(root: Node, depth: int | None, trail: Trail) -> dict[Path, Node]:
    """The nodes to draw. Left to choose, keep the top of the tree and a highlighted row's path."""
    if depth is not None:
        require_number("depth", depth, 0, whole=True)
        return {path: node for path, node in walk(root) if len(path) <= depth}
    depth = readable_depth(root)
    return {
        path: node
        for path, node in walk(root)
        if (len(path) <= depth or trail.get(path[:-1]) == 1)
        and (not path or path[-1] < MOST_ENDS or trail.get(path) == 1)
    }


def readable_depth(root: Node, most_ends: int = MOST_ENDS) -> int:
    """The greatest depth at which the tree can be cut and have no more than so many ends."""
    ends, depth = [root], 0
    while any(node.children for node in ends):
        ends = [end for node in ends for end in node.children or [node]]
        if len(ends) > most_ends:
            return max(depth, 1)
        depth += 1
    return depth


def box(node: Node, schema: Schema, is_open: bool, on_trail: bool) -> str:
    if isinstance(node, Leaf):
        return framed(leaf_card(node, schema), bold=on_trail)
    card = decision_card if is_open else cut_card
    return framed(card(node, schema), bold=on_trail, dashed=not is_open)


def edge_labels(node: Decision, schema: Schema) -> list[list[str]]:
    """Return each branch's condition, in lines. Each part of a condition starts a new line."""
    answers = wording(node.printed, schema.names).answer_parts
    width = 24 if len(answers[0]) == 1 else 32
    return [[line for part in parts for line in lines([part], width)] for parts in answers]


def edge(words: list[str], to: Path, trail: Trail) -> dict[str, str]:
    """How to draw a branch: bold if the highlighted row takes it, dashed if only part does."""
    if to not in trail:
        return {"label": tag(words), "color": FAINT if trail else GREY}
    bold = {"color": INK, "penwidth": "3"}
    if trail[to] == trail[to[:-1]]:
        return {"label": tag(words), **bold}
    return {"label": tag([*words, f"({trail[to]:.0%})"]), "style": "dashed", **bold}


def cut_remarks(root: Node, shown: dict[Path, Node], parents: Collection[Path]) -> Iterator[str]:
    tests = len(decisions(root))
    branches = sum(len(shown[path].children) for path in parents) - (len(shown) - 1)
    if tests > len(parents):
        yield f"Cut short: {len(parents):,} of {counted(tests, 'test')} shown."
    if branches:
        yield f"Left out: {counted(branches, 'more branch', 'more branches')}."


def row_remarks(root: Node, schema: Schema, row: Row | None, trail: Trail) -> Iterator[str]:
    if row is not None:
        yield f"The row on the bold path is given class {schema.classes[classify(root, row)]}."
    if any(share < 1 for share in trail.values()):
        yield "Dashed: a value is unknown, so the row is shared out."

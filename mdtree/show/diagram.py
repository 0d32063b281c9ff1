"""A tree as a diagram, in Graphviz's DOT language: a box for each node, an edge for each branch."""

from collections.abc import Collection, Iterator
from typing import Any

from mdtree.data.schema import Schema
from mdtree.data.values import Row
from mdtree.errors import require_extra, require_number
from mdtree.maths.information import fractional_weights
from mdtree.show.cards import cut_card, decision_card, framed, leaf_card, markup
from mdtree.show.palette import FAINT, GREY, INK
from mdtree.show.text import counted
from mdtree.show.typeset import lines, wording
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision, Leaf, Node, Path, decisions, walk
from mdtree.tree.splits import Quadrant

MOST_ENDS = 40  # unless a depth is given, the most boxes that a diagram's branches may end in
FONT = {"fontname": "Helvetica,Arial,sans-serif", "fontsize": "12", "fontcolor": INK}
LAYOUT = {"ordering": "out", "nodesep": "0.25", "ranksep": "0.35", "pad": "0.15"}

Trail = dict[Path, float]  # the nodes that a row reaches, and how much of it reaches each


def dot_text(
    root: Node, schema: Schema, *, depth: int | None = None, highlight: Row | None = None
) -> str:
    """The diagram, down to `depth` tests from the root, with the path of one row picked out.

    With no `depth`, a tree too big to read is cut where it still fits. A caption says so.
    """
    trail = {} if highlight is None else dict(follow(root, highlight))
    shown = visible(root, depth, trail)
    graph = require_extra("graphviz", "figures").Digraph(
        graph_attr=FONT | LAYOUT, node_attr=FONT | {"shape": "plain"}, edge_attr=FONT
    )
    ids = {path: f"n{number}" for number, path in enumerate(shown)}
    parents = {path[:-1] for path in shown if path}
    for path, node in shown.items():
        graph.node(ids[path], box(node, schema, path in parents, path in trail))
    for path in sorted(parents):
        for child, style in edges(shown[path], path, schema, trail):
            if child in shown:
                graph.edge(ids[path], ids[child], **style)
    remarks = [*cut_remarks(root, shown, parents), *row_remarks(root, schema, highlight, trail)]
    if remarks:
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


def readable_depth(root: Node) -> int:
    """The greatest depth at which the tree can be cut and have no more than MOST_ENDS ends."""
    ends, depth = [root], 0
    while any(node.children for node in ends):
        ends = [end for node in ends for end in node.children or [node]]
        if len(ends) > MOST_ENDS:
            return max(depth, 1)
        depth += 1
    return depth


def box(node: Node, schema: Schema, is_open: bool, on_trail: bool) -> str:
    if isinstance(node, Leaf):
        return framed(leaf_card(node, schema), bold=on_trail)
    card = decision_card if is_open else cut_card
    return framed(card(node, schema), bold=on_trail, dashed=not is_open)


def edges(node: Any, path: Path, schema: Schema, trail: Trail) -> Iterator[tuple[Path, Any]]:
    """Where each of a decision's branches leads, and how to draw it."""
    for i, answer in enumerate(wording(node.printed, schema.names).answers):
        share = trail.get((*path, i))
        words = lines([answer], 24)
        if type(node.printed) is Quadrant and answer.count(" and ") == 1:
            words = [line for half in answer.split(" and ") for line in lines([half], 32)]
        style = {"color": FAINT if trail else GREY, "arrowsize": "0.7"}
        if share:
            style |= {"color": INK, "penwidth": "3"}
        if share and share < trail[path]:
            style["style"] = "dashed"
            words.append(f"({share:.0%})")
        yield (*path, i), style | {"label": edge_label(words)}


def edge_label(words: list[str]) -> Any:
    """Plain text, padded to stand clear of its line."""
    import graphviz

    escaped = [graphviz.escape(f"  {line} ".replace("&", "&amp;")) for line in words]
    return graphviz.nohtml(r"\n".join(escaped))


def cut_remarks(root: Node, shown: dict[Path, Node], parents: Collection[Path]) -> Iterator[str]:
    tests = len(decisions(root))
    branches = sum(len(shown[path].children) for path in parents) - (len(shown) - 1)
    if tests > len(parents):
        yield f"Cut short: {len(parents)} of {counted(tests, 'test')} shown."
    if branches:
        yield f"Left out: {counted(branches, 'more branch', 'more branches')}."
    if tests > len(parents) or branches:
        yield f"Set depth (--depth) to {max(len(path) for path, _ in walk(root))} for them all."


def row_remarks(root: Node, schema: Schema, row: Row | None, trail: Trail) -> Iterator[str]:
    if row is not None:
        yield f"The row on the bold path is given class {schema.classes[classify(root, row)]}."
    if any(share < 1 for share in trail.values()):
        yield "Dashed: a value is unknown, so the row is shared out."

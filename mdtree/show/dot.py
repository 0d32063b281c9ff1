"""A diagram in Graphviz's DOT language. Each box is a small table in its HTML-like labels."""

from collections.abc import Sequence
from html import escape

from mdtree.errors import require_extra
from mdtree.show.boxes import Bar, Box, Diagram
from mdtree.show.palette import FAINT, GREY, INK, PAPER, ink_on
from mdtree.show.typeset import wrapped

FONT = {"fontname": "Helvetica", "fontsize": "12", "fontcolor": INK}
STYLE = {
    "graph_attr": FONT | {"ordering": "out", "nodesep": "0.25", "ranksep": "0.4", "pad": "0.15"},
    "node_attr": FONT | {"shape": "plain"},
    "edge_attr": FONT | {"arrowsize": "0.7"},
}
BAR_LENGTH = 48  # the length in points of a bar that stands for all of a node's rows
NO_BORDERS = 'border="0" cellspacing="0" cellpadding="0"'


def dot_of(diagram: Diagram, horizontal: bool) -> str:
    """Return the DOT source of a diagram."""
    graph = require_extra("graphviz", "figures").Digraph(**STYLE)
    caption = padded_label(wrapped(diagram.caption, 72))
    graph.attr(label=caption, labelloc="b", rankdir="LR" if horizontal else "TB")
    ids = {path: f"n{number}" for number, path in enumerate(diagram.boxes)}
    plain = {"color": FAINT if diagram.boxes[()].share else GREY}
    for path, box in diagram.boxes.items():
        graph.node(ids[path], box_label(box))
        if path:
            pen = {"color": INK, "penwidth": "3"} if box.share else plain
            dashes = {"style": "dashed"} if box.is_shared else {}
            graph.edge(ids[path[:-1]], ids[path], padded_label(box.condition), **pen, **dashes)
    return str(graph.source)


def box_label(box: Box) -> str:
    """Return a node's label: a table with its heading, its notes and its bars."""
    cells = [f'<td cellpadding="4">{escaped_lines(box.notes)}</td>'] if box.notes else []
    if box.heading:
        text = escaped_lines(box.heading)
        font = f'<font point-size="15" color="{ink_on(box.fill)}"><b>{text}</b></font>'
        cells.insert(0, f'<td bgcolor="{box.fill}" cellpadding="7" width="64">{font}</td>')
    if box.bars:
        chart = f"<table {NO_BORDERS}>{''.join(map(bar_row, box.bars))}</table>"
        cells.append(f'<td cellpadding="4">{chart}</td>')
    pen = f'border="3" color="{INK}"' if box.share else f'border="1" color="{GREY}"'
    style = ' style="dashed"' if box.is_cut else ""
    rows = "".join(f"<tr>{cell}</tr>" for cell in cells)
    return f'<<table {pen}{style} cellborder="0" cellspacing="0">{rows}</table>>'


def bar_row(bar: Bar) -> str:
    """Return one row of a bar chart: its text, and then a bar made of two coloured cells."""
    filled = max(1, round(BAR_LENGTH * bar.share))
    parts = [(filled, bar.colour), (BAR_LENGTH - filled, PAPER)]
    cells = [f'<td width="{size}" height="10" bgcolor="{c}"></td>' for size, c in parts if size]
    frame = f'{NO_BORDERS} fixedsize="true" width="{BAR_LENGTH}" height="10" align="left"'
    return (
        f'<tr><td align="right" balign="right">{escaped_lines(bar.text)}</td>'
        f'<td cellpadding="4"><table {frame}><tr>{"".join(cells)}</tr></table></td></tr>'
    )


def padded_label(text: Sequence[str]) -> str:
    """Return a label with a margin, which keeps the edges away from its text."""
    cell = f'<td cellpadding="8" balign="left">{escaped_lines(text)}</td>'
    return f"<<table {NO_BORDERS}><tr>{cell}</tr></table>>"


def escaped_lines(text: Sequence[str]) -> str:
    r"""Return lines of users' text, escaped so that Graphviz reads no tag or code like \N in them.

    >>> print(escaped_lines(["R&D", "<5", "C:\\New"]))
    R&amp;D<br/>&lt;5<br/>C:\\New
    """
    safe = (escape(line, quote=False).replace("\\", "\\\\").replace("]", "&#93;") for line in text)
    return "<br/>".join(safe)

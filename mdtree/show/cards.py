"""A diagram's boxes and edge labels, each a small table in Graphviz's HTML-like language."""

from collections.abc import Sequence
from html import escape

from mdtree.data.sample import ClassCounts
from mdtree.data.schema import Schema
from mdtree.show.palette import GREY, INK, PAPER, class_colours, ink_on
from mdtree.show.text import counted, record_text, weight_text
from mdtree.show.typeset import class_name, lines, wording
from mdtree.tree.nodes import Decision, Leaf, decisions

MOST_CLASSES = 5
BAR = 48  # the length in points of a bar that stands for all of a node's rows
BARE = 'border="0" cellspacing="0" cellpadding="0"'


def decision_card(node: Decision, schema: Schema) -> list[str]:
    question = wording(node.printed, schema.names).question
    aside = [note("fallback to ID3's test")] if node.fallback else []
    return [heading(lines(question, 48), PAPER), *aside, bar_chart(node.counts, schema)]


def leaf_card(node: Leaf, schema: Schema) -> list[str]:
    name = lines([class_name(schema, node.label)], 20)
    mixed = [bar_chart(node.counts, schema)] if sum(map(bool, node.counts)) > 1 else []
    return [
        heading(name, class_colours(schema)[node.label]),
        note(record_text(node.counts, node.label)),
        *mixed,
    ]


def cut_card(node: Decision, schema: Schema) -> list[str]:
    """What stands in for a subtree that is not drawn."""
    hidden = counted(len(decisions(node)), "more test")
    return [note(f"… {hidden}"), bar_chart(node.counts, schema)]


def framed(card: Sequence[str], *, bold: bool = False, dashed: bool = False) -> str:
    """A card's rows as a whole label."""
    pen = f'border="3" color="{INK}"' if bold else f'border="1" color="{GREY}"'
    style = ' style="dashed"' if dashed else ""
    return f'<<table {pen}{style} cellborder="0" cellspacing="0">{"".join(card)}</table>>'


def heading(words: Sequence[str], fill: str) -> str:
    font = f'<font point-size="15" color="{ink_on(fill)}"><b>{markup(words)}</b></font>'
    return f'<tr><td bgcolor="{fill}" cellpadding="7" width="64">{font}</td></tr>'


def note(words: str) -> str:
    return f'<tr><td cellpadding="4">{markup([words])}</td></tr>'


def bar_chart(counts: ClassCounts, schema: Schema) -> str:
    """A name, a bar and a count for each class that is present, or for the commonest few."""
    present = [label for label, count in enumerate(counts) if count]
    room = MOST_CLASSES if len(present) <= MOST_CLASSES else MOST_CLASSES - 1
    commonest = sorted(present, key=lambda label: -counts[label])
    bars = [
        (class_name(schema, c), counts[c], class_colours(schema)[c])
        for c in sorted(commonest[:room])
    ]
    if others := commonest[room:]:
        bars.append((f"{len(others)} others", sum(counts[c] for c in others), GREY))
    rows = "".join(bar_row(name, count, count / sum(counts), fill) for name, count, fill in bars)
    table = f"<table {BARE}>{rows}</table>"
    return f'<tr><td cellpadding="4">{table}</td></tr>'


def bar_row(name: str, count: float, share: float, fill: str) -> str:
    filled = max(1, round(BAR * share))
    parts = [(filled, fill), (BAR - filled, PAPER)]
    cells = [f'<td width="{size}" height="10" bgcolor="{c}"></td>' for size, c in parts if size]
    frame = f'{BARE} fixedsize="true" width="{BAR}" height="10" align="left"'
    words = markup(lines([f"{name}:", weight_text(count)], 28))
    return (
        f'<tr><td align="right" balign="right">{words}</td>'
        f'<td cellpadding="4"><table {frame}><tr>{"".join(cells)}</tr></table></td></tr>'
    )


def tag(words: Sequence[str]) -> str:
    """An edge's label, on white, so that no line runs through it."""
    cell = f'<td width="5"></td><td bgcolor="white" balign="left">{markup(words)}</td>'
    return f'<<table {BARE}><tr>{cell}<td width="3"></td></tr></table>>'


def markup(words: Sequence[str]) -> str:
    r"""Lines of users' text, so that Graphviz takes none of it for a tag or an escape like \N.

    >>> print(markup(["R&D", "<5", "C:\\New"]))
    R&amp;D<br/>&lt;5<br/>C:\\New
    """
    safe = (escape(line, quote=False).replace("\\", "\\\\").replace("]", "&#93;") for line in words)
    return "<br/>".join(safe)

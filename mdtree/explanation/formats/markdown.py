"""A document as Markdown, with its mathematics between dollar signs."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from mdtree.explanation import blocks
from mdtree.explanation.formats.latex import aligned
from mdtree.explanation.notation import as_latex
from mdtree.show.text import one_line

MARKUP = re.compile(r"[\\`*_\[\]<>&|$~#^@]|:(?=\S)|(?<=www)\.")  # the last three would make links
LIST_MARK = re.compile(r"^(\d*)([-+.)])(?= |$)")


def markdown_form(title: str, body: Sequence[blocks.Block]) -> str:
    """Return a document as a Markdown file."""
    return "\n\n".join(filter(None, map(block_markdown, [blocks.Heading(title, 0), *body])))


def block_markdown(block: blocks.Block) -> str:
    """Return one block as Markdown."""
    match block:
        case blocks.Heading(text, level):
            return f"{'#' * (level + 1)} {inline(text)}"
        case blocks.Paragraph(text):
            return line_start(text)
        case blocks.Items(items, numbered):
            marks = [f"{n}." if numbered else "-" for n in range(1, len(items) + 1)]
            return "\n".join(f"{mark} {line_start(item)}" for mark, item in zip(marks, items))
        case blocks.Formula(number=number):
            tag = rf" \qquad \text{{({number})}}" if number else ""
            return f"$$\n{aligned(block)}{tag}\n$$"
        case blocks.Table(header, rows):
            rule = [":--" if side == "l" else "--:" for side in block.sides]
            lines = [map(inline, header), rule, *(map(inline, row) for row in rows)]
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case blocks.Figure(caption, address=address) if address:
            return f"![{escape(caption)}]({quote(address)})"
        case blocks.Preformatted(text) | blocks.Figure(text=text):
            return fenced(text) if text else ""
        case blocks.Space(lines):
            return "\n\n".join(["&nbsp;"] * lines)


def line_start(text: blocks.Inline) -> str:
    """Return text for the start of a line, escaped so that "1." or "-" does not begin a list."""
    return LIST_MARK.sub(r"\1\\\2", inline(text).lstrip())


def inline(text: blocks.Inline) -> str:
    """Return a line of text as Markdown."""
    if isinstance(text, blocks.Math):
        return "$" + as_latex(text.source).replace("|", r"\vert ").strip() + "$"
    if isinstance(text, blocks.Strong):
        return f"**{escape(text.text.strip())}**" if text.text.strip() else ""
    return escape(text) if isinstance(text, str) else "".join(map(inline, text))


def escape(text: str) -> str:
    r"""Return text in a form that Markdown will show as it is.

    >>> print(escape("<5 & 50%_x"))
    \<5 \& 50%\_x
    """
    return MARKUP.sub(r"\\\g<0>", one_line(text))


def fenced(text: str) -> str:
    """Return a code block, whose fence is longer than any run of backticks inside it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "\n".join([f"{fence}text", *map(one_line, text.split("\n")), fence])

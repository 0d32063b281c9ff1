"""A document as one HTML page that needs nothing else: MathML for formulas, SVG for figures."""

import html
from collections.abc import Sequence

from mdtree.explanation.blocks import (
    Block,
    EquationNumber,
    Figure,
    Formula,
    Heading,
    Inline,
    Items,
    Math,
    Paragraph,
    Preformatted,
    Space,
    Span,
    Strong,
    Table,
    spans,
    with_pictures,
    with_spans,
)
from mdtree.explanation.formats.text import Writer
from mdtree.explanation.notation import as_mathml
from mdtree.maths.tag import EQUATIONS
from mdtree.show.index import source_text
from mdtree.show.picture import svg_address
from mdtree.show.text import one_line

STYLE = """
.mdtree { max-width: 50em; margin: 0 auto; font: 17px/1.5 Charter, Cambria, Georgia, serif; }
.mdtree :is(h1, h2, h3, h4) { line-height: 1.25; margin: 1.4em 0 .5em; break-after: avoid; }
.mdtree h2 { border-bottom: 1px solid #999; padding-bottom: .15em; font-size: 1.35em; }
.mdtree :is(p, li, h1, h2, h3) { overflow-wrap: break-word; }
.mdtree math { font-family: "Latin Modern Math", "Cambria Math", "STIX Two Math", math; }
.mdtree .wide { overflow: auto hidden; margin: .8em 0; }
.mdtree .formula { display: flex; align-items: baseline; gap: 1em; break-inside: avoid; }
.mdtree .lines { display: grid; grid-template-columns: auto auto; gap: .5em 0; margin: 0 auto;
  align-items: baseline; padding: .35em 0; }
.mdtree .lines > :nth-child(odd) { justify-self: end; }
.mdtree .lines > :nth-child(even) { justify-self: start; }
.mdtree .lines math { math-style: normal; }
.mdtree table { border-collapse: collapse; margin: 0 auto; font-size: .88em; line-height: 1.3;
  border-top: 2px solid; border-bottom: 2px solid; font-variant-numeric: lining-nums tabular-nums; }
.mdtree th { border-bottom: 1px solid; vertical-align: bottom; }
.mdtree :is(th, td) { padding: .2em .6em; }
.mdtree .l { text-align: left; }
.mdtree .r { text-align: right; }
.mdtree td.r { white-space: nowrap; }
.mdtree pre { font-size: .82em; white-space: pre-wrap; padding: .7em 1em; background: #8881; }
.mdtree figure { margin: 1.2em 0; text-align: center; break-inside: avoid; }
.mdtree img { max-width: 100%; background: white; }
.mdtree figcaption { font-size: .88em; }
.mdtree .aside { font-size: .8em; opacity: .75; }
.mdtree :is(.wide, pre, .aside) + .aside { margin-top: -.6em; text-align: center; }
.mdtree button { all: unset; outline: revert; cursor: pointer; border-bottom: 1px dotted;
  line-height: 1.2; }
.mdtree pre[popover] { max-width: 92vw; max-height: 85vh; background: Canvas; border: 2px solid; }
.mdtree ::backdrop { background: #0005; }
@media screen and (min-width: 1200px) {
  .mdtree:has(.beside) { max-width: 78em; }
  .mdtree:has(.beside) > :not(.beside, [popover]) { max-width: min(60%, 800px); }
  .mdtree .beside { display: grid; grid-template-columns: 60% 38%; gap: 2%; align-items: start; }
  .mdtree .beside > figure { position: sticky; top: 1em; }
}
@media print {
  .mdtree { font-size: 10.5pt; max-width: none; }
  .mdtree .wide { overflow: visible; }
  .mdtree :is(tr, pre, .short) { break-inside: avoid; }
  .mdtree p:has(+ .wide, + pre) { break-after: avoid; }
  .mdtree img { zoom: .8; max-height: 26cm; object-fit: contain; }
  .mdtree .aside { break-before: avoid; }
}
"""
PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>@page {{ margin: 18mm; }} @media screen {{ body {{ margin: 1em 1em 4em; }} }}</style>
</head>
<body>
{body}
</body>
</html>"""


def html_form(title: str, blocks: Sequence[Block]) -> str:
    """Return a document as a whole web page."""
    return PAGE.format(title=escape(title), body=html_fragment(title, blocks))


def html_fragment(title: str, blocks: Sequence[Block]) -> str:
    """Return a document as part of a page. Its styles affect nothing outside it."""
    sections: list[list[Block]] = [[Heading(title, 0)]]
    for block in with_pictures(blocks, "svg", svg_address):
        if isinstance(block, Heading):
            sections.append([])
        sections[-1].append(block)
    body = "\n".join(map(section_html, sections))
    body += "".join(source_html(number) for number in EQUATIONS if button(number) in body)
    classes = "mdtree tex2jax_ignore mathjax_ignore"  # or a notebook would typeset a user's $ signs
    return f'<style>{STYLE}</style>\n<article class="{classes}">\n{body}\n</article>'


def notebook_fragment(title: str, blocks: Sequence[Block]) -> str:
    """Return a document for a notebook, with its mathematics as text.

    JupyterLab removes the tags of MathML from a notebook that is not yet trusted, and 5/14 would
    then read as 514.
    """

    def plain(span: Span) -> Span:
        return span if isinstance(span, Strong) else Writer().inline(span)

    as_text = [
        Preformatted("\n".join(Writer().formula(b)))
        if isinstance(b, Formula)
        else with_spans(b, plain)
        for b in blocks
    ]
    return html_fragment(title, as_text)


def section_html(blocks: Sequence[Block]) -> str:
    """Return a heading and its blocks. A figure that belongs beside them gets its own column."""
    beside = [block for block in blocks if isinstance(block, Figure) and block.beside]
    heading, *steps = (block_html(block) for block in blocks if block not in beside)
    text, figures = "\n".join(filter(None, steps)), "".join(map(figure, beside))
    return heading + (
        element("section", element("div", text) + figures, "beside") if figures else text
    )


def button(number: str) -> str:
    """Return an equation's number, as a button that opens the source of its function."""
    if number not in EQUATIONS:
        return escape(number)
    return f'<button popovertarget="equation-{number.replace(" ", "-")}">{number}</button>'


def source_html(number: str) -> str:
    """Return the source of an equation's function. It stays hidden until its button is pressed."""
    source = html.escape(source_text(number, EQUATIONS[number]), quote=False)
    return f'\n<pre popover id="equation-{number.replace(" ", "-")}">{source}</pre>'


def block_html(block: Block) -> str:
    match block:
        case Heading(text, level):
            return element(f"h{level + 1}", inline(text))
        case Paragraph(text, aside):
            return element("p", inline(text), "aside" if aside else "")
        case Items(items, numbered):
            body = "".join(element("li", inline(item)) for item in items)
            return element("ol" if numbered else "ul", body)
        case Formula():
            return formula(block)
        case Table(rows=rows):
            return element("div", table(block), "wide short" if len(rows) <= 16 else "wide")
        case Preformatted(text):
            return preformatted(text)
        case Figure():
            return figure(block)
        case Space(lines):
            return f'<div style="height: {1.5 * lines}em"></div>'


def element(tag: str, body: str, style: str = "") -> str:
    """Return some HTML inside a tag. `style` is the name of a CSS class."""
    return f'<{tag} class="{style}">{body}</{tag}>' if style else f"<{tag}>{body}</{tag}>"


def formula(formula: Formula) -> str:
    """Return a formula as a grid of two columns, so that its equals signs line up."""
    halves = [inline(Math(half)) for line in formula.halves() for half in line]
    number = element("span", f"({button(formula.number)})") if formula.number else ""
    return element("div", element("div", "".join(halves), "lines") + number, "wide formula")


def table(table: Table) -> str:
    def row(tag: str, cells: Sequence[Inline]) -> str:
        parts = [element(tag, inline(cell), side) for cell, side in zip(cells, table.sides)]
        return element("tr", "".join(parts)) + "\n"

    body = "".join(row("td", cells) for cells in table.rows)
    return element("table", element("thead", row("th", table.header)) + element("tbody", body))


def preformatted(text: str) -> str:
    return element("pre", "\n".join(map(escape, text.split("\n")))) if text else ""


def figure(figure: Figure) -> str:
    """Return a figure's picture with its caption or, if it has no picture, its text."""
    if not figure.svg and not figure.address:
        return preformatted(figure.text)
    source = figure.address or svg_address(figure.svg.encode())
    image = f'<img alt="{html.escape(one_line(figure.caption))}" src="{source}">'
    return element("figure", image + element("figcaption", escape(figure.caption)))


def inline(text: Inline) -> str:
    return "".join(map(span_html, spans(text)))


def span_html(span: Span) -> str:
    if isinstance(span, EquationNumber):
        return button(span)
    if isinstance(span, Math):
        return element("math", as_mathml(span.source))
    return element("strong", escape(span.text)) if isinstance(span, Strong) else escape(span)


def escape(text: str) -> str:
    """Return text in a form that a browser will show as it is."""
    return html.escape(one_line(text), quote=False)

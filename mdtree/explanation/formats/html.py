"""A document as one HTML page that needs nothing else: MathML for formulas, SVG for figures."""

import html
from collections.abc import Sequence

from mdtree.explanation import blocks
from mdtree.explanation.formats import template
from mdtree.explanation.formats.text import Writer
from mdtree.explanation.notation import as_mathml
from mdtree.maths.tag import EQUATIONS
from mdtree.show.equations import source_text
from mdtree.show.picture import svg_address
from mdtree.show.text import one_line


def html_form(title: str, body: Sequence[blocks.Block]) -> str:
    """Return a document as a whole web page."""
    return template("page.html").format(title=escape(title), body=html_fragment(title, body))


def html_fragment(title: str, body: Sequence[blocks.Block]) -> str:
    """Return a document as part of a page. Its styles affect nothing outside it."""
    sections: list[list[blocks.Block]] = []
    for block in blocks.with_pictures([blocks.Heading(title, 0), *body], "svg", svg_address):
        if isinstance(block, blocks.Heading):
            sections.append([])
        sections[-1].append(block)
    text = "\n".join(map(section_html, sections))
    text += "".join(source_html(number) for number in EQUATIONS if button(number) in text)
    classes = "mdtree tex2jax_ignore mathjax_ignore"  # or a notebook would typeset a user's $ signs
    return f"<style>\n{template('style.css')}\n</style>\n" + tag("article", f"\n{text}\n", classes)


def notebook_fragment(title: str, body: Sequence[blocks.Block]) -> str:
    """Return a document for a notebook, with its mathematics as text.

    JupyterLab removes the tags of MathML from a notebook that is not yet trusted, and 5/14 would
    then read as 514.
    """

    def plain(block: blocks.Block) -> blocks.Block:
        if isinstance(block, blocks.Formula):
            return blocks.Preformatted("\n".join(Writer().formula(block)))
        return blocks.with_spans(block, (blocks.Math, blocks.Citation), Writer().inline)

    return html_fragment(title, list(map(plain, body)))


def section_html(section: Sequence[blocks.Block]) -> str:
    """Return a heading and its blocks. A figure that belongs beside them gets its own column."""
    beside = [block for block in section if isinstance(block, blocks.Figure) and block.beside]
    heading, *steps = (block_html(block) for block in section if block not in beside)
    text, figures = "\n".join(filter(None, steps)), "".join(map(block_html, beside))
    return heading + (tag("section", tag("div", text) + figures, "beside") if figures else text)


def block_html(block: blocks.Block) -> str:
    """Return one block as HTML."""
    match block:
        case blocks.Heading(text, level):
            return tag(f"h{level + 1}", inline(text))
        case blocks.Paragraph(text, aside):
            return tag("p", inline(text), "aside" if aside else "")
        case blocks.Items(items, numbered):
            return tag("ol" if numbered else "ul", "".join(tag("li", inline(i)) for i in items))
        case blocks.Formula():
            return formula_html(block)
        case blocks.Table(rows=rows):
            return tag("div", table_html(block), "wide short" if len(rows) <= 16 else "wide")
        case blocks.Figure(caption, svg, address=address) if svg or address:
            source = address or svg_address(svg.encode())
            image = f'<img alt="{html.escape(one_line(caption))}" src="{source}">'
            return tag("figure", image + tag("figcaption", escape(caption)))
        case blocks.Preformatted(text) | blocks.Figure(text=text):
            return tag("pre", "\n".join(map(escape, text.split("\n")))) if text else ""
        case blocks.Space(lines):
            return f'<div style="height: {1.5 * lines}em"></div>'


def tag(name: str, body: str, style: str = "") -> str:
    """Return some HTML inside a tag. `style` is the name of a CSS class."""
    return f'<{name} class="{style}">{body}</{name}>' if style else f"<{name}>{body}</{name}>"


def formula_html(formula: blocks.Formula) -> str:
    """Return a formula as a grid of two columns, so that its equals signs line up."""
    halves = [inline(blocks.Math(half)) for line in formula.halves() for half in line]
    number = tag("span", f"({button(formula.number)})") if formula.number else ""
    return tag("div", tag("div", "".join(halves), "lines") + number, "wide formula")


def table_html(table: blocks.Table) -> str:
    """Return a table. Each cell has the CSS class l or r, which aligns it."""

    def row(name: str, cells: Sequence[blocks.Inline]) -> str:
        parts = [tag(name, inline(cell), side) for cell, side in zip(cells, table.sides)]
        return tag("tr", "".join(parts)) + "\n"

    body = "".join(row("td", cells) for cells in table.rows)
    return tag("table", tag("thead", row("th", table.header)) + tag("tbody", body))


def inline(text: blocks.Inline) -> str:
    """Return a line of text as HTML."""
    if isinstance(text, blocks.Math):
        return tag("math", as_mathml(text.source))
    if isinstance(text, blocks.Strong):
        return tag("strong", escape(text.text))
    if isinstance(text, blocks.EquationNumber):
        return button(text)
    return escape(text) if isinstance(text, str) else "".join(map(inline, text))


def button(number: str) -> str:
    """Return an equation's number, as a button that opens the source of its function."""
    if number not in EQUATIONS:
        return escape(number)
    return f'<button popovertarget="equation-{number.replace(" ", "-")}">{number}</button>'


def source_html(number: str) -> str:
    """Return the source of an equation's function. It stays hidden until its button is pressed."""
    source = html.escape(source_text(number, EQUATIONS[number]), quote=False)
    return f'\n<pre popover id="equation-{number.replace(" ", "-")}">{source}</pre>'


def escape(text: str) -> str:
    """Return text in a form that a browser will show as it is."""
    return html.escape(one_line(text), quote=False)

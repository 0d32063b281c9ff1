"""The parts that a document is made of.

A plain string is always literal text: every form escapes it, so users' names are safe anywhere.
`Math` and `Formula` hold the notation of notation.py, and never hold users' text.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Union

from mdtree.errors import MdtreeError


@dataclass(frozen=True)
class Math:
    """Mathematics within a line of text."""

    source: str


@dataclass(frozen=True)
class Strong:
    """Text in bold."""

    text: str


class Citation(str):
    """Words that point into the thesis. A document can leave them out."""


class EquationNumber(Citation):
    """The number in a citation of an equation. In HTML it opens the equation's function."""


Span = str | Math | Strong
# A line of text: one span, or a list of spans and of further lists.
Inline = Union[Span, Sequence["Inline"]]  # noqa: UP007 (a name in quotes cannot take part in a |)


@dataclass(frozen=True)
class Heading:
    """A heading. Level 1 is a section under the title, and levels 2 and 3 are inside it."""

    text: Inline
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    """A paragraph of text."""

    text: Inline
    aside: bool = False  # a remark about the document itself, set in small type


@dataclass(frozen=True)
class Formula:
    """Lines of mathematics, set apart and lined up at their first equals signs."""

    lines: Sequence[str]
    number: str = ""  # the equation's, in the thesis

    def halves(self) -> list[tuple[str, str]]:
        """Return each line cut at its first equals sign, or at the + or - that continues a sum.

        >>> Formula(["x = 1 + 1", "+ 1 = 3"]).halves()
        [('x', '= 1 + 1'), ('', '+ 1 = 3')]
        """
        signs = [line[:2] if line[:2] in ("+ ", "- ") else "= " for line in self.lines]
        parts = map(str.partition, self.lines, signs)
        return [(left.strip(), sign + right) for left, sign, right in parts]


@dataclass(frozen=True)
class Table:
    """A table. `align` has l or r for each column, and any further columns align to the right."""

    header: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]
    align: str = "l"

    @property
    def sides(self) -> str:
        """The alignment of every column, l or r."""
        return self.align.ljust(len(self.header), "r")[: len(self.header)]


@dataclass(frozen=True)
class Preformatted:
    """Lines whose spacing matters, such as a tree."""

    text: str


@dataclass(frozen=True)
class Items:
    """A list, with bullets or numbers."""

    items: Sequence[Inline]
    numbered: bool = False


@dataclass(frozen=True)
class Figure:
    """A picture. HTML shows its `svg` and LaTeX its `tikz`. Any form can fall back on its `text`.

    If the picture is slow to make, give `draw` instead. It is called only when a file is written,
    with "svg" or "pdf". It returns None if there is nothing to draw.
    """

    caption: str
    svg: str = ""
    tikz: str = ""  # a whole tikzpicture or picture environment
    text: str = ""
    draw: Callable[[str], bytes | None] | None = None
    beside: bool = False  # a wide page shows it beside the blocks that are under the same heading
    address: str = ""  # where the drawn picture is; `with_pictures` sets this


@dataclass(frozen=True)
class Space:
    """Room to write an answer in."""

    lines: int = 4


Block = Heading | Paragraph | Formula | Table | Preformatted | Items | Figure | Space
Blocks = Iterator[Block]


def with_spans(block: Block, kind: type | tuple[type, ...], change: Callable[[Span], str]) -> Block:
    """Return a block in which each piece of text of some kind has been changed."""

    def changed(inline: Inline) -> Inline:
        if isinstance(inline, Span):
            return change(inline) if isinstance(inline, kind) else inline
        return list(map(changed, inline))

    match block:
        case Paragraph(text):
            return replace(block, text=changed(text))
        case Items(items):
            return replace(block, items=list(map(changed, items)))
        case Table(header, rows, align):
            return Table(list(map(changed, header)), [list(map(changed, r)) for r in rows], align)
    return block


def with_pictures(blocks: Iterable[Block], format: str, store: Callable[[bytes], str]) -> Blocks:
    """Yield the blocks with their figures drawn. `store` keeps a picture and returns its address.

    If a picture cannot be drawn, a remark says why. The same reason is given only once.
    """
    reasons = set()
    for block in blocks:
        try:
            if isinstance(block, Figure) and block.draw and (picture := block.draw(format)):
                block = replace(block, address=store(picture))
        except MdtreeError as error:
            if str(error) not in reasons:
                yield Paragraph(f"No picture: {error}", aside=True)
            reasons.add(str(error))
        yield block

"""The parts that a document is made of.

A plain string is always literal text: every form escapes it, so users' names are safe anywhere.
`Math` and `Formula` hold the notation of notation.py, and never hold users' text.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Union


@dataclass(frozen=True)
class Math:
    """Mathematics within a line of text."""

    source: str


@dataclass(frozen=True)
class Strong:
    """Text that stands out."""

    text: str


Span = str | Math | Strong
Inline = Union[Span, Sequence["Inline"]]  # noqa: UP007 (a name in quotes cannot take part in a |)


def spans(inline: Inline) -> Iterator[Span]:
    """The pieces of a line, however they were nested.

    >>> list(spans(["Let ", [Math("x"), " be"]]))
    ['Let ', Math(source='x'), ' be']
    """
    if isinstance(inline, Span):
        yield inline
    else:
        for part in inline:
            yield from spans(part)


@dataclass(frozen=True)
class Heading:
    """Level 1 is a section under the document's title, and levels 2 and 3 lie within it."""

    text: Inline
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    text: Inline
    aside: bool = False  # a remark about the document itself, set in small type


@dataclass(frozen=True)
class Formula:
    """Lines of mathematics, set apart and lined up at their first equals signs."""

    lines: Sequence[str]
    number: str = ""  # the equation's, in the thesis

    def halves(self) -> list[tuple[str, str]]:
        """Each line, cut just before its first equals sign, unless it carries on a sum.

        >>> Formula(["x = 1 + 1", "+ 1 = 3"]).halves()
        [('x', '= 1 + 1'), ('', '+ 1 = 3')]
        """
        signs = [line[:2] if line[:2] in ("+ ", "- ") else "= " for line in self.lines]
        parts = map(str.partition, self.lines, signs)
        return [(left.strip(), sign + right) for left, sign, right in parts]


@dataclass(frozen=True)
class Table:
    """`align` has an l or an r for each column; those that it does not reach are on the right."""

    header: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]
    align: str = "l"

    @property
    def sides(self) -> str:
        return self.align.ljust(len(self.header), "r")[: len(self.header)]


@dataclass(frozen=True)
class Preformatted:
    """Lines whose spacing matters, such as a tree."""

    text: str


@dataclass(frozen=True)
class Items:
    """A list."""

    items: Sequence[Inline]
    numbered: bool = False


@dataclass(frozen=True)
class Figure:
    """A picture. HTML shows its `svg` and LaTeX its `tikz`; any form may fall back on its `text`.

    `svg` may be a function, called only when a page is written. It returns None if there is
    nothing to draw, and raises MdtreeError if there is nothing to draw with.
    """

    caption: str
    svg: str | Callable[[], str | None] = ""
    tikz: str = ""  # a whole tikzpicture or picture environment
    text: str = ""


@dataclass(frozen=True)
class Space:
    """Room to write an answer in."""

    lines: int = 4


Block = Heading | Paragraph | Formula | Table | Preformatted | Items | Figure | Space

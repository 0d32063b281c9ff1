"""A document as plain text, for a terminal."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from mdtree.explanation import blocks
from mdtree.explanation.notation import LOWERED, RAISED, SYMBOLS, as_text
from mdtree.show.columns import padded, width
from mdtree.show.text import one_line

WIDTH = 88
NO_BREAK = "\0"  # stands for a space at which a line must not break
SPELLINGS = {"⁻¹": "^-1"} | {symbol: spelling for symbol, (_, spelling) in SYMBOLS.items()}
SPELLINGS |= {small: usual if usual.isdigit() else f"_{usual}" for usual, small in LOWERED.items()}
SPELLINGS |= {small: f"^{usual}" for usual, small in RAISED.items()}


def text_form(title: str, body: Sequence[blocks.Block], encoding: str = "utf-8") -> str:
    """Return a document as plain text, in the characters of an encoding."""
    parts = map(Writer(encoding).block, [blocks.Heading(title, 0), *body])
    return "\n\n".join(filter(None, parts))


@dataclass(frozen=True)
class Writer:
    """A writer of plain text. It uses only the encoding's characters, so that columns line up."""

    encoding: str = "utf-8"

    def block(self, block: blocks.Block) -> str:
        """Return one block as text."""
        match block:
            case blocks.Heading(text, level):
                line = self.inline(text)
                return f"{line}\n{'==-.'[level] * min(width(line), WIDTH)}"
            case blocks.Paragraph(text):
                return self.wrapped(text)
            case blocks.Items(items, numbered):
                marks = [f"{n}. " if numbered else "- " for n in range(1, len(items) + 1)]
                return "\n".join(map(self.wrapped, items, marks))
            case blocks.Formula():
                return indented(self.formula(block))
            case blocks.Table():
                return indented(self.table(block))
            case blocks.Preformatted(text) | blocks.Figure(text=text):
                return indented([self.inline(line) for line in text.split("\n")]) if text else ""
            case blocks.Space(lines):
                return "\n" * lines

    def inline(self, text: blocks.Inline, space: str = " ") -> str:
        """Return a line of text. `space` is used for the spaces inside its mathematics."""
        if isinstance(text, blocks.Math):
            return self.spelled(as_text(text.source)).replace(" ", space)
        if isinstance(text, str | blocks.Strong):
            return self.spelled(one_line(text if isinstance(text, str) else text.text))
        return "".join(self.inline(part, space) for part in text)

    def spelled(self, text: str) -> str:
        """Return text with an ASCII spelling for each symbol that the encoding lacks.

        >>> Writer("cp1252").spelled("Σ pᵢ log₂ pᵢ ≤ χ², Größe")
        'sum p_i log2 p_i <= chi², Größe'
        """
        for symbol, spelling in missing_symbols(self.encoding).items():
            text = text.replace(symbol, spelling)
        return text.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def wrapped(self, text: blocks.Inline, mark: str = "") -> str:
        """Return a paragraph in lines that fit the width. `mark` is a list's bullet or number."""
        wrapper = textwrap.TextWrapper(WIDTH, mark, subsequent_indent=" " * len(mark))
        wrapper.break_long_words = wrapper.break_on_hyphens = False
        return wrapper.fill(self.inline(text, NO_BREAK)).replace(NO_BREAK, " ")

    def formula(self, formula: blocks.Formula) -> list[str]:
        """Return a formula's lines, lined up at their equals signs, with its number after it."""
        halves = [[self.inline(blocks.Math(half)) for half in line] for line in formula.halves()]
        margin = max(len(left) for left, _ in halves)
        lines = [f"{left:>{margin}} {right}" for left, right in halves]
        if formula.number:
            lines[0] += f"    ({formula.number})".rjust(WIDTH - 4 - len(lines[0]))
        return lines

    def table(self, table: blocks.Table) -> list[str]:
        """Return the lines of a table, with a rule under its header."""
        widths = self.widths(table)
        rows = [table.header, ["-" * size for size in widths], *table.rows]
        return ["  ".join(map(padded, map(self.inline, row), widths, table.sides)) for row in rows]

    def widths(self, table: blocks.Table) -> list[int]:
        """Return the width of each column of a table."""
        columns = zip(table.header, *table.rows)
        return [max(width(self.inline(cell)) for cell in column) for column in columns]


@cache
def missing_symbols(encoding: str) -> dict[str, str]:
    """Return the ASCII spelling of each of our symbols that an encoding lacks."""
    missing = [symbol for symbol in SPELLINGS if b"?" in symbol.encode(encoding, "replace")]
    return {symbol: SPELLINGS[symbol] for symbol in missing}


def indented(lines: Sequence[str]) -> str:
    """Return the lines as one text, with each moved four spaces to the right."""
    return "\n".join(f"    {line}".rstrip() for line in lines)

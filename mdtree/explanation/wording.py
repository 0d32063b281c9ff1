"""Numbers, lists and counts, as the working writes them."""

import re
from collections.abc import Iterable, Sequence

from mdtree.data.sample import ClassCounts
from mdtree.data.schema import Schema, Value
from mdtree.data.values import number_text
from mdtree.explanation.blocks import (
    Citation,
    EquationNumber,
    Inline,
    Math,
    Paragraph,
    Span,
    Strong,
    spans,
)
from mdtree.explanation.notation import as_text
from mdtree.fitting.digits import rounded
from mdtree.maths.geometry import Point
from mdtree.show.text import weight_text
from mdtree.show.typeset import fixed as fixed  # the sections take it from here

MOST_CLASSES = 6  # with more, a count for each class no longer fits on a line
LINE = 70  # about how many characters of a formula go on a line


def prose(text: str) -> Paragraph:
    """Return a paragraph of our own words, with mathematics between dollar signs.

    A bracket such as (equation 4.5) or (Section 2.4) is a citation. Never pass users' text here.

    >>> prose("Let $x$ be (equation 4.5).").text
    ['Let ', Math(source='x'), ' be', ' (equation ', '4.5', ')', '.']
    """
    pieces: list[Span] = []
    for part in filter(None, re.split(r"(\$.*?\$| \((?:equations?|Section) .*?\))", text)):
        if part.startswith(" (equation"):
            words = re.split(r"(\d\.\w+)", part)
            pieces += [EquationNumber(w) if w[0].isdigit() else Citation(w) for w in words]
        elif part.startswith(" (Section"):
            pieces.append(Citation(part))
        else:
            pieces.append(Math(part[1:-1]) if part[0] == "$" else part)
    return Paragraph(pieces)


def brief(value: float) -> str:
    """Return a number with about four decimal places, without zeros at the end.

    >>> brief(1.28333), brief(2.0), brief(0.00000123456), brief(1.23456789e100)
    ('1.2833', '2', '1.235e-06', '1.2346e+100')
    """
    return number_text(rounded(value, 4)) if abs(value) < 1e12 else f"{value:.5g}"


def factor(value: float) -> str:
    """Return a number to put after an operator, in brackets if it is negative."""
    return f"({brief(value)})" if value < 0 else brief(value)


def point_text(point: Point) -> str:
    return f"({brief(point[0])}, {brief(point[1])})"


def cell_text(value: Value) -> str:
    """Return a value as it is written in a table, with ? for an unknown one."""
    return "?" if value is None else value if isinstance(value, str) else number_text(value)


def fraction(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def share(part: float, whole: float) -> str:
    """Return a fraction whose top and bottom are numbers of rows."""
    return fraction(weight_text(part), weight_text(whole))


def standard_error(rate: float, rows: float) -> str:
    """Return the formula for the standard error of an error rate, with the numbers in it."""
    return rf"\sqrt{{{fraction(f'{fixed(rate)} (1 - {fixed(rate)})', weight_text(rows))}}}"


def sum_lines(start: str, terms: Sequence[str], sign: str = "+") -> list[str]:
    """Return the lines of a long sum. The middle of a very long one is left out.

    >>> sum_lines("= ", list("abcdefghijklm"))
    ['= a + b + c + d + … + m']
    """
    terms = terms if len(terms) <= 12 else [*terms[:4], "…", terms[-1]]
    lines = [start + terms[0]]
    for term in terms[1:]:
        if len(as_text(lines[-1] + term)) < LINE:
            lines[-1] += f" {sign} {term}"
        else:
            lines.append(f"{sign} {term}")
    return lines


def with_total(lines: Sequence[str], total: str) -> list[str]:
    """Return a sum's lines, with its value at the end of the last one if there is room.

    >>> with_total(["= 1 + 1"], "2")
    ['= 1 + 1 = 2']
    """
    fits = len(as_text(lines[-1] + total)) < LINE
    return [*lines[:-1], f"{lines[-1]} = {total}"] if fits else [*lines, f"= {total}"]


def listed(items: Iterable[object], most: int = 8, more: str = "more") -> str:
    """Return items as a list in a sentence. After the first `most`, the others are only counted.

    >>> listed("ab"), listed(range(1, 9), most=3)
    ('a and b', '1, 2, 3 and 5 more')
    """
    words = list(map(str, items))
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most} {more}"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def mix_text(counts: ClassCounts, schema: Schema) -> str:
    """Return how many rows are of each class, in words."""
    found = [(count, name) for count, name in zip(counts, schema.classes) if count]
    if len(found) > MOST_CLASSES + 1:
        found.sort(key=lambda pair: -pair[0])
    phrases = (f"{weight_text(count)} of class {name}" for count, name in found)
    return listed(phrases, MOST_CLASSES, "more classes")


def class_heading(label: int, schema: Schema) -> str:
    """Return a class's name for the top of a column. A very short name gets "Class" before it."""
    names = list(map(str, schema.classes))
    return names[label] if max(map(len, names)) > 3 else f"Class {names[label]}"


def row_in_bold(cells: Sequence[Inline], mark: str = "← best") -> list[Inline]:
    """Return a table's row in bold, with a mark in an extra column for forms that have no bold."""
    bold = [[Strong(s) if isinstance(s, str) else s for s in spans(cell)] for cell in cells]
    return [*bold, mark]

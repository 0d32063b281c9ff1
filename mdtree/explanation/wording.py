"""Numbers, sums and lists, as the working writes them."""

import re
from collections.abc import Callable, Iterable, Sequence

from mdtree.data.sample import ClassCounts, Sample
from mdtree.data.schema import Row, Schema
from mdtree.data.values import number_text, rounded
from mdtree.explanation.blocks import Citation, EquationNumber, Math, Paragraph, Span
from mdtree.explanation.notation import as_text
from mdtree.extensions.cross_validation import effective_size
from mdtree.show.conditions import units_note as units_note
from mdtree.show.typeset import fixed as fixed  # the sections take these two from here

MOST_CLASSES = 6  # with more, a count for each class no longer fits on a line
FORMULA_WIDTH = 70  # about how many characters of a formula go on a line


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
    return number_text(rounded(value, 4)) if abs(value) < 1e15 else f"{value:.5g}"


def shortest(value: float, is_close_enough: Callable[[float], bool]) -> str:
    """Return a number with four decimal places, or with as many more as it needs.

    >>> shortest(2.0000126, lambda rounding: rounding > 2)
    '2.00001'
    """
    roundings = (rounded(value, digits) for digits in range(4, 18))
    return number_text(next(filter(is_close_enough, roundings), value))


def operand(value: float) -> str:
    """Return a number to put after an operator, in brackets if it is negative."""
    return f"({brief(value)})" if value < 0 else brief(value)


def cells_of(row: Row, schema: Schema) -> list[str]:
    """Return a row's values as they are written in a table, with ? for an unknown one."""
    return [attribute.text(value) for attribute, value in zip(schema.attributes, row)]


def fraction(top: object, bottom: object) -> str:
    """Return a fraction, in our notation for formulas."""
    return rf"\frac{{{top}}}{{{bottom}}}"


def share(part: float, whole: float) -> str:
    """Return a fraction whose top and bottom are numbers of rows."""
    return fraction(brief(part), brief(whole))


def standard_error(rate: float, rows: Sample) -> str:
    """Return the formula for the standard error of an error rate that some rows gave."""
    size = brief(effective_size(rows.weights))
    return rf"\sqrt{{{fraction(f'{fixed(rate)} (1 - {fixed(rate)})', size)}}}"


def sum_lines(name: str, terms: Sequence[str], total: float | None = None) -> list[str]:
    """Return the lines of "name = a sum = its total". The middle of a very long sum is left out.

    >>> sum_lines("x", ["3", "-2"], 1), sum_lines("y", list("abcdefghijklm"))
    (['x = 3 - 2 = 1.0000'], ['y = a + b + c + d + … + m'])
    """
    signed = [("-", term[1:]) if term[0] == "-" else ("+", term) for term in terms]
    if len(signed) > 12:
        signed[4:-1] = [(signed[4][0], "…")]
    lines = [f"{name} = {terms[0]}".lstrip()]
    for sign, term in signed[1:] + ([] if total is None else [("=", fixed(total))]):
        if len(as_text(lines[-1] + term)) < FORMULA_WIDTH:
            lines[-1] += f" {sign} {term}"
        else:
            lines.append(f"{sign} {term}")
    return lines


def list_text(items: Iterable[object], most: int = 8, more: str = "more") -> str:
    """Return items as a list in a sentence. After the first `most`, the others are only counted.

    >>> list_text("ab"), list_text(range(1, 9), most=3)
    ('a and b', '1, 2, 3 and 5 more')
    """
    words = list(map(str, items))
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most} {more}"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def mix_text(counts: ClassCounts, schema: Schema) -> str:
    """Return how many rows are of each class, in words."""
    found = [(count, name) for count, name in zip(counts, schema.classes) if count]
    if len(found) > MOST_CLASSES + 1:
        found.sort(key=lambda pair: -pair[0])
    phrases = (f"{brief(count)} of class {name}" for count, name in found)
    return list_text(phrases, MOST_CLASSES, "more classes")

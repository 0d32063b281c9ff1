"""Tests as they are printed in a picture: with real symbols, and in lines short enough to fit."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from mdtree.algorithms import ALGORITHMS
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.show.text import one_line
from mdtree.tree.digits import settle_digits
from mdtree.tree.nodes import Decision, Leaf
from mdtree.tree.splits import Category, Line, Polynomial, Quadrant, Split, Threshold

SYMBOLS = {"<=": "≤", ">=": "≥", "*": "·", "-": "−", "e−": "e-"}
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
NOT_XML = re.compile(r"[\ud800-\udfff\ufffe\uffff]")  # an SVG file may not hold these
MOST_TERMS = 21  # a conic in five attributes
TITLES = {name: kind.__name__ for name, kind in ALGORITHMS.items()} | {"c45": "C4.5"}


class Wording(NamedTuple):
    """A test as a question, in parts that a line should not break within, and each answer."""

    question: list[str]
    answers: list[str]


def wording(split: Split, names: Sequence[str]) -> Wording:
    """What a test looks at, and what each of its branches requires.

    >>> wording(Polynomial.of({(0, 0): 1, (0, 1): -2}, bound=3), ["X", "top speed"])
    Wording(question=['X²', '− 2 X·(top speed)'], answers=['≤ 3', '> 3'])
    >>> wording(Category(0, ("Sunny", "Rain")), ["Outlook"])
    Wording(question=['Outlook'], answers=['Sunny', 'Rain'])
    """
    read = [names[attribute] for attribute in split.attributes]
    listing = [f"{name}," for name in read[:-1]] + read[-1:]
    if type(split) is Category:
        return Wording(listing, list(split.values))
    if type(split) not in (Threshold, Quadrant, Line, Polynomial):  # we cannot take it apart
        return Wording(listing, split.conditions(names))
    # Typeset with {0}, {1}, ... for the names, so that a - or a * in a name is left alone.
    forms = list(map(with_symbols, split.conditions([f"{{{i}}}" for i in range(len(names))])))
    if type(split) is Quadrant:
        return Wording(listing, [form.format(*names) for form in forms])
    left, _, bound = forms[0].partition(" ≤ ")
    factors = names if re.fullmatch(r"\{\d+\}", left) else list(map(as_factor, names))
    terms = [term.format(*factors) for term in re.split(" (?=[+−] )", left)]
    return Wording(abridged(terms), [f"≤ {bound}", f"> {bound}"])


def printed(split: Split, sample: Sample) -> Split:
    """A test with the digits that it would have in a tree."""
    if next(split.roundings(), split) == split:
        return split
    node = settle_digits(stump(split), sample)
    return node.printed if isinstance(node, Decision) else split


def stump(split: Split) -> Decision:
    """A tree of this test alone, whose leaves give the number of their branch."""
    return Decision((1,), split, tuple(Leaf((1,), i) for i in range(split.branch_count)))


def class_name(schema: Schema, label: int) -> str:
    """A class as a picture names it. A bare number could be taken for a count or a measurement."""
    name = str(schema.classes[label])
    return f"class {name}" if name.isdigit() else name


def algorithm_title(name: str) -> str:
    """An algorithm's name as a book would print it.

    >>> algorithm_title("c45"), algorithm_title("lac2"), algorithm_title("Homework")
    ('C4.5', 'LAC2', 'Homework')
    """
    return TITLES.get(name.lower(), name)


def with_symbols(formula: str) -> str:
    """A formula's typewriter signs as a printer would set them.

    >>> with_symbols("-X^2 + 2e-06 X*Y <= 1")
    '−X² + 2e-06 X·Y ≤ 1'
    """
    for typed, printed in SYMBOLS.items():
        formula = formula.replace(typed, printed)
    return re.sub(r"\^(\d+)", lambda power: power[1].translate(SUPERSCRIPTS), formula)


def as_factor(name: str) -> str:
    """In a formula, a name of more than one word needs brackets."""
    return name if name.isidentifier() else f"({name})"


def abridged(terms: list[str]) -> list[str]:
    left_out = len(terms) - MOST_TERMS
    return terms if left_out < 2 else [*terms[:MOST_TERMS], f"+ … ({left_out} more terms)"]


def lines(parts: Sequence[str], width: int) -> list[str]:
    """Fill lines with these parts. Break within one only if it needs more than a line to itself.

    >>> lines(["Y", "+ 0.4872 X", "≤ 2.7495"], 16)
    ['Y + 0.4872 X', '≤ 2.7495']
    """
    filled: list[str] = []
    for part in (NOT_XML.sub("\ufffd", one_line(part)) for part in parts):
        if filled and len(filled[-1]) + len(part) < width:
            filled[-1] += f" {part}"
        else:
            filled += textwrap.wrap(part, width, break_on_hyphens=False) or [f'"{part}"']
    return filled

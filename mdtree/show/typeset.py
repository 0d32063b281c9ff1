"""Tests as they are printed in a picture: with real symbols, and in lines short enough to fit."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from mdtree.data.schema import Schema
from mdtree.data.values import number_text
from mdtree.fitting.options import ALGORITHMS
from mdtree.maths.polynomial import Term
from mdtree.show.conditions import comparisons_of
from mdtree.show.text import one_line
from mdtree.tree.conditions import Comparison, Formula
from mdtree.tree.nodes import Decision, Leaf
from mdtree.tree.splits import Split

SIGNS = {"<=": "≤", ">=": "≥"}
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
NOT_XML = re.compile(r"[\ud800-\udfff\ufffe\uffff]")  # an SVG file may not hold these
MOST_TERMS = 21  # a conic in five attributes
TITLES = {name: place.rpartition(".")[2] for name, place in ALGORITHMS.items()} | {"c45": "C4.5"}


class Wording(NamedTuple):
    """A test as a question and its answers. A line should not break inside one of the parts."""

    question: list[str]  # in parts
    answer_parts: list[list[str]]  # for each branch

    @property
    def answers(self) -> list[str]:
        return [" ".join(parts) for parts in self.answer_parts]


def wording(split: Split, names: Sequence[str]) -> Wording:
    """Return what a test looks at, and what each of its branches requires.

    >>> from mdtree import Category, Polynomial
    >>> curve = wording(Polynomial.of({(0, 0): 1, (0, 1): -2}, bound=3), ["X", "top speed"])
    >>> curve.question, curve.answers
    (['X²', '− 2 X·(top speed)'], ['≤ 3', '> 3'])
    >>> wording(Category(0, ("Sunny", "Rain")), ["Outlook"]).answers
    ['Sunny', 'Rain']
    """
    read = [names[attribute] for attribute in split.attributes]
    listing = [f"{name}," for name in read[:-1]] + read[-1:]
    branches = comparisons_of(split)
    if branches is None:
        return Wording(listing, [[condition] for condition in split.conditions(names)])
    if len(branches[0]) == 1:  # every branch compares the same quantity
        question = abridged(formula_parts(branches[0][0].formula, names))
        return Wording(question, [[answer(comparison)] for [comparison] in branches])
    answers = [[whole_comparison(part, names) for part in parts] for parts in branches]
    return Wording(
        listing, [[first, *(f"and {part}" for part in rest)] for first, *rest in answers]
    )


def answer(comparison: Comparison) -> str:
    """Return a comparison without its left-hand side, such as "≤ 3" or "Sunny"."""
    if comparison.is_numeric:
        return f"{SIGNS.get(comparison.sign, comparison.sign)} {number(comparison.value)}"
    return ", ".join(comparison.value) if comparison.sign == "in" else str(comparison.value)


def whole_comparison(comparison: Comparison, names: Sequence[str]) -> str:
    """Return a comparison with real symbols, such as "X ≤ 3" or "Outlook = Sunny"."""
    if not comparison.is_numeric:
        return comparison.text(names)
    return " ".join([*abridged(formula_parts(comparison.formula, names)), answer(comparison)])


def formula_parts(formula: Formula, names: Sequence[str]) -> list[str]:
    """Return each term of a formula with its sign and its coefficient."""
    if list(formula.values()) == [1] and len(term := next(iter(formula))) == 1:
        return [names[term[0]]]
    parts: list[str] = []
    for term, coefficient in formula.items():
        plus, minus = ("+ ", "− ") if parts else ("", "−")
        size = "" if term and abs(coefficient) == 1 else number(abs(coefficient))
        words = " ".join(filter(None, [size, product(term, names)]))
        parts.append((minus if coefficient < 0 else plus) + words)
    return parts or ["0"]


def product(term: Term, names: Sequence[str]) -> str:
    """Return a product of attributes, such as "X²·Y"."""
    powers = {attribute: str(term.count(attribute)) for attribute in term}
    return "·".join(
        as_factor(names[attribute]) + ("" if power == "1" else power.translate(SUPERSCRIPTS))
        for attribute, power in powers.items()
    )


def number(value: float) -> str:
    """Return a number with a real minus sign."""
    return "−" * (value < 0) + number_text(abs(value))


def stump(split: Split) -> Decision:
    """Return a tree of this test alone, whose leaves give the number of their branch."""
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

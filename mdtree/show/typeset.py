"""Tests as they are printed in a picture: with real symbols, and in lines short enough to fit."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from mdtree.data.sample import ClassCounts
from mdtree.data.schema import Schema
from mdtree.data.values import number_text
from mdtree.fitting.options import ALGORITHMS
from mdtree.maths.polynomial import Term
from mdtree.show.conditions import shown_branches
from mdtree.show.text import one_line
from mdtree.tree.conditions import Comparison, Formula
from mdtree.tree.nodes import Decision, Leaf
from mdtree.tree.splits import Split

SIGNS = {"<=": "≤", ">=": "≥"}
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
NOT_XML = re.compile(r"[\ud800-\udfff\ufffe\uffff]")  # an SVG file may not hold these
MOST_TERMS = 21  # a conic in five attributes
MOST_VALUES = 12  # of a categorical attribute, on one branch
TITLES = {name: place.rpartition(".")[2] for name, place in ALGORITHMS.items()} | {"c45": "C4.5"}


class Wording(NamedTuple):
    """A test as a question and its answers. A line should not break inside one of the parts."""

    question: list[str]  # in parts
    answer_parts: dict[int, list[str]]  # by the number of each branch that is shown

    @property
    def answers(self) -> list[str]:
        return [" ".join(parts) for parts in self.answer_parts.values()]


def wording(split: Split, names: Sequence[str], counts: Sequence[ClassCounts] = ()) -> Wording:
    """Return what a test looks at, and what each of its branches requires.

    If the class counts of the branches are given, many empty branches are shown together.

    >>> from mdtree import Category, Polynomial
    >>> curve = wording(Polynomial.of({(0, 0): 1, (0, 1): -2}, bound=3), ["X", "top speed"])
    >>> curve.question, curve.answers
    (['X²', '− 2 X·(top speed)'], ['≤ 3', '> 3'])
    >>> wording(Category(0, tuple("abcde")), ["Letter"], [(0,), (3,), (0,), (0,), (0,)]).answers
    ['b', 'a, c, d, e']
    """
    branches = dict(shown_branches(stump(split, counts), split))
    first = next(iter(branches.values()))
    if len(first) == 1:  # every branch compares the same quantity
        question = formula_parts(first[0].formula, names)
        return Wording(question, {i: [answer(only)] for i, [only] in branches.items()})
    return Wording(listing(split.attributes, names), condition_parts(split, names))


def condition_parts(
    split: Split, names: Sequence[str], counts: Sequence[ClassCounts] = ()
) -> dict[int, list[str]]:
    """Return the whole condition of each branch that is shown, with a part for each comparison."""
    return {
        i: ["and " * (n > 0) + whole_comparison(part, names) for n, part in enumerate(parts)]
        or [split.conditions(names)[i]]
        for i, parts in shown_branches(stump(split, counts), split)
    }


def short_names(split: Split, schema: Schema) -> Sequence[str]:
    """Return the attributes' names, with x and y in place of long names on a test's two axes."""
    plane = split.plane
    is_plane = len(plane) == 2 and set(plane) <= set(schema.numeric)
    if not is_plane or all(len(schema.names[attribute]) <= 3 for attribute in plane):
        return schema.names
    return [{plane[0]: "x", plane[1]: "y"}.get(i, name) for i, name in enumerate(schema.names)]


def listing(attributes: Sequence[int], names: Sequence[str]) -> list[str]:
    """Return the names of some attributes, each but the last with a comma."""
    return abridged([names[a] + "," * (a != attributes[-1]) for a in attributes], "names")


def answer(comparison: Comparison) -> str:
    """Return a comparison without its left-hand side, such as "≤ 3" or "Sunny"."""
    if comparison.is_numeric:
        return f"{SIGNS.get(comparison.sign, comparison.sign)} {number(comparison.value)}"
    values = comparison.value if comparison.sign == "in" else [str(comparison.value)]
    return ", ".join(abridged(values, "values", MOST_VALUES))


def whole_comparison(comparison: Comparison, names: Sequence[str]) -> str:
    """Return a comparison with real symbols, such as "X ≤ 3" or "Outlook = Sunny"."""
    left, right = " ".join(formula_parts(comparison.formula, names)), answer(comparison)
    signs = {"=": f"{left} = {right}", "in": f"{left} in {{{right}}}"}
    return signs.get(comparison.sign, f"{left} {right}")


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
    return abridged(parts, "terms") or ["0"]


def product(term: Term, names: Sequence[str]) -> str:
    """Return a product of attributes, such as "X²·Y"."""
    powers = {attribute: str(term.count(attribute)) for attribute in term}
    return "·".join(
        as_factor(names[attribute]) + ("" if power == "1" else power.translate(SUPERSCRIPTS))
        for attribute, power in powers.items()
    )


def number(value: float | str) -> str:
    """Return a number with a real minus sign. A date or a duration is text already."""
    return value if isinstance(value, str) else "−" * (value < 0) + number_text(abs(value))


def stump(split: Split, counts: Sequence[ClassCounts] = ()) -> Decision:
    """Return a tree of this test alone, whose leaves give the number of their branch."""
    branches = enumerate(counts or [(1,)] * split.branch_count)
    return Decision((1,), split, tuple(Leaf(own, i) for i, own in branches))


def fixed(value: float) -> str:
    """Return a number with four decimal places, so that a column of scores lines up.

    >>> fixed(0.94029), fixed(-1e-17)
    ('0.9403', '0.0000')
    """
    return f"{round(value, 4) + 0.0:.4f}"


def class_name(schema: Schema, label: int) -> str:
    """Return a class's name for a picture. A bare number could be mistaken for a count."""
    name = str(schema.classes[label])
    return f"class {name}" if name.isdigit() else name


def algorithm_title(name: str) -> str:
    """Return an algorithm's name as a book would print it.

    >>> algorithm_title("c45"), algorithm_title("lac2"), algorithm_title("Homework")
    ('C4.5', 'LAC2', 'Homework')
    """
    return TITLES.get(name.lower(), name)


def as_factor(name: str) -> str:
    """Return a name for use in a formula, in brackets unless it is a single word."""
    return name if name.isidentifier() else f"({name})"


def abridged(parts: Sequence[str], noun: str, most: int = MOST_TERMS) -> list[str]:
    """Return the first parts of a long list, and then a count of the others."""
    left_out = len(parts) - most
    return list(parts) if left_out < 2 else [*parts[:most], f"… ({left_out:,} more {noun})"]


def lines(parts: Sequence[str], width: int) -> list[str]:
    """Return these parts in lines of this width. A part is broken only if it needs several lines.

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

"""Tests as they are printed in a picture: with real symbols, and in lines short enough to fit."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from mdtree.data.sample import ClassCounts
from mdtree.data.schema import Schema
from mdtree.data.values import number_text
from mdtree.fitting.options import ALGORITHMS
from mdtree.inputs.cells import TargetName, notation_of
from mdtree.show.conditions import MOST_LISTED, bound_of, is_on_each_value, printable_branches
from mdtree.show.text import one_line
from mdtree.tree.conditions import Comparison, Formula, formula_text
from mdtree.tree.splits import Quadrant, Split

SIGNS = {"<=": "≤", ">=": "≥"}
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
NOT_XML = re.compile(r"[\ud800-\udfff\ufffe\uffff]")  # an SVG file may not hold these
MOST_TERMS = 21  # a conic in five attributes
TITLES = {name: place.rpartition(".")[2] for name, place in ALGORITHMS.items()} | {"c45": "C4.5"}


class Wording(NamedTuple):
    """A test as a question and its answers, each in parts. A line should not break in a part."""

    question: list[str]
    answers: dict[int, list[str]]  # by the number of each branch that is shown


def wording(split: Split, schema: Schema, sizes: Sequence[float] = ()) -> Wording:
    """Return what a test looks at, and what each of its branches requires.

    If the sizes of the branches are given, many empty branches are shown together.

    >>> from mdtree import Category, Dataset, Polynomial
    >>> schema = Dataset([[1, 2, "a"]], ["yes"], ["X", "top speed", "Letter"]).schema
    >>> curve = wording(Polynomial.of({(0, 0): 1, (0, 1): -2}, bound=3), schema)
    >>> curve.question, curve.answers
    (['X²', '− 2 X·(top speed)'], {0: ['≤ 3'], 1: ['> 3']})
    >>> wording(Category(2, tuple("abcde")), schema, [0, 3, 0, 0, 0]).answers
    {1: ['b'], 0: ['a, c, d, e']}
    """
    branches = printable_branches(split, schema, sizes)
    formulas = [part.formula for parts in branches.values() for part in parts]
    if formulas and formulas.count(formulas[0]) == len(formulas):  # there is only one quantity
        answers = {i: joined_by_and(map(right_hand_side, parts)) for i, parts in branches.items()}
        return Wording(formula_parts(formulas[0], schema.names), answers)
    return Wording(name_list(split.attributes, schema.names), condition_parts(split, schema))


def condition_parts(
    split: Split, schema: Schema, counts: Sequence[ClassCounts] = ()
) -> dict[int, list[str]]:
    """Return the whole condition of each branch that is shown, with a part for each comparison.

    If the class counts of the branches are given, many empty branches are shown together.
    """
    conditions = {}
    for i, comparisons in printable_branches(split, schema, list(map(sum, counts))).items():
        parts = joined_by_and(whole_comparison(each, schema.names) for each in comparisons)
        conditions[i] = parts or [split.conditions(schema.names)[i]]
    return conditions


def joined_by_and(parts: Iterable[str]) -> list[str]:
    """Return these parts, with "and" in front of each but the first."""
    return [f"and {part}" if place else part for place, part in enumerate(parts)]


def title_parts(split: Split, schema: Schema) -> list[str]:
    """Return the parts of a title for a test: its first condition, or else what it looks at."""
    question, answers = wording(split, schema)
    if bound_of(split):
        return question + answers[0]
    if type(split) is Quadrant:
        corner = printable_branches(split, schema)[0]
        x, y = (part._replace(sign="=").text(schema.names) for part in corner)
        return ["quadrants at", f"{x},", y]
    is_yes_or_no = split.branch_count == 2 and not is_on_each_value(split)
    return condition_parts(split, schema)[0] if is_yes_or_no else question


def has_plane(split: Split, schema: Schema) -> bool:
    """Return whether a test was made for two numeric attributes."""
    return len(split.plane) == 2 and set(split.plane) <= set(schema.numeric)


def with_short_names(schema: Schema, split: Split) -> Schema:
    """Return a schema with x and y in place of long names on a test's two axes."""
    if not has_plane(split, schema) or all(len(schema.names[a]) <= 3 for a in split.plane):
        return schema
    attributes = list(schema.attributes)
    for position, name in zip(split.plane, "xy"):
        attributes[position] = replace(attributes[position], name=name)
    return replace(schema, attributes=tuple(attributes))


def name_list(attributes: Sequence[int], names: Sequence[str]) -> list[str]:
    """Return the names of some attributes, each but the last with a comma."""
    parts = [names[a] if a == attributes[-1] else f"{names[a]}," for a in attributes]
    return abridged(parts, "names")


def right_hand_side(comparison: Comparison) -> str:
    """Return a comparison without its left-hand side, such as "≤ 3" or "Sunny"."""
    if comparison.is_numeric:
        return f"{SIGNS.get(comparison.sign, comparison.sign)} {signed_number(comparison.value)}"
    values = comparison.value if comparison.sign == "in" else [str(comparison.value)]
    return ", ".join(abridged(values, "values", MOST_LISTED))


def whole_comparison(comparison: Comparison, names: Sequence[str]) -> str:
    """Return a comparison with real symbols, such as "X ≤ 3" or "Outlook = Sunny"."""
    left, right = " ".join(formula_parts(comparison.formula, names)), right_hand_side(comparison)
    signs = {"=": f"{left} = {right}", "in": f"{left} in {{{right}}}"}
    return signs.get(comparison.sign, f"{left} {right}")


def formula_parts(formula: Formula, names: Sequence[str]) -> list[str]:
    """Return each term of a formula with its sign. A name of several words is put in brackets."""
    # The names go in last, so that a sign inside a name is left as it is.
    text = formula_text(formula, [f"{{{position}}}" for position in range(len(names))])
    text = re.sub(r"\^(\d+)", lambda power: power[1].translate(SUPERSCRIPTS), text)
    text = re.sub(r"(?<!e)-", "−", text).replace("*", "·")
    if not re.fullmatch(r"{\d+}", text):  # it is more than one name alone
        names = [name if name.isidentifier() else f"({name})" for name in names]
    return abridged([term.format(*names) for term in re.split(r" (?=[+−] )", text)], "terms")


def signed_number(value: float | str) -> str:
    """Return a number with a real minus sign. A value such as a date is text already."""
    return value if isinstance(value, str) else re.sub("^-", "−", number_text(value))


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


def target_title(schema: Schema) -> str:
    """Return the target's name. If it holds dates or durations, say what their numbers count."""
    target = schema.target
    scale = notation_of(target.attribute).scale if isinstance(target, TargetName) else ""
    return f"{target}, in {scale}" if scale else target


def algorithm_title(name: str) -> str:
    """Return an algorithm's name as a book would print it.

    >>> algorithm_title("c45"), algorithm_title("lac2"), algorithm_title("Homework")
    ('C4.5', 'LAC2', 'Homework')
    """
    return TITLES.get(name.lower(), name)


def abridged(parts: Sequence[str], noun: str, most: int = MOST_TERMS) -> list[str]:
    """Return the first parts of a long list, and then a count of the others."""
    left_out = len(parts) - most
    return list(parts) if left_out < 2 else [*parts[:most], f"… ({left_out:,} more {noun})"]


def wrapped(parts: Sequence[str], width: int) -> tuple[str, ...]:
    """Return these parts in lines of this width. A part is broken only if it needs several lines.

    >>> wrapped(["Y", "+ 0.4872 X", "≤ 2.7495"], 16)
    ('Y + 0.4872 X', '≤ 2.7495')
    """
    filled: list[str] = []
    for part in (NOT_XML.sub("\ufffd", one_line(part)) for part in parts):
        if filled and len(filled[-1]) + len(part) < width:
            filled[-1] += f" {part}"
        else:
            filled += textwrap.wrap(part, width, break_on_hyphens=False) or [f'"{part}"']
    return tuple(filled)

"""Choosing how many digits of each test to print. Prediction always uses the exact test.

A student must be able to use the printed tree. So a printed test sends every training row where
the exact test does, and its boundary is within a thousandth of the rows' spread of the exact one.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf, prod

from mdtree.data.sample import Sample
from mdtree.maths.polynomial import polynomial
from mdtree.tree.conditions import Comparison
from mdtree.tree.nodes import Leaf, Node
from mdtree.tree.splits import Split, Threshold

CLOSE = 0.0005  # rounding may move a formula's value by this share of its range over the rows


def with_printed_forms(node: Node, sample: Sample) -> Node:
    """The same tree, with each test given the form in which it will be printed."""
    if isinstance(node, Leaf) or all_are_short(node):  # most thresholds are short already
        return node
    parts = sample.divide(node.split, node.sizes)
    children = tuple(map(with_printed_forms, node.children, parts))
    form = printed_form(node.split, sample)
    return replace(node, children=children, rounded=None if form == node.split else form)


def all_are_short(node: Node) -> bool:
    """Is every test of a tree already in its shortest form?"""
    return isinstance(node, Leaf) or is_short(node.split) and all(map(all_are_short, node.children))


def printed_form(split: Split, sample: Sample) -> Split:
    """The first rounding of a test that is true enough for the rows at its node."""
    if is_short(split):
        return split
    if type(split) is Threshold:
        return printed_threshold(split, sample)
    rows = sample.known(split.attributes)
    parts = [part.numbers for part in rows.divide(split)]
    exact = bounds_of(split)
    divides = sum(map(bool, parts)) > 1  # if not, every row may lie on it, and the spread is 0
    allowed = [CLOSE * spread(comparison, rows) if divides else inf for comparison in exact]
    for form in roundings(split):
        errors = (greatest_error(*pair, rows) for pair in zip(exact, bounds_of(form)))
        is_close = all(error <= most for error, most in zip(errors, allowed))
        if form == split or is_close and [part.numbers for part in rows.divide(form)] == parts:
            return form
    return split


def printed_threshold(split: Threshold, sample: Sample) -> Split:
    """The same for a threshold, the commonest test, for which we need only compare numbers."""
    values = [x for row in sample.rows if (x := row[split.attribute]) is not None]
    allowed = CLOSE * (max(values, default=0.0) - min(values, default=0.0))
    for form in split.roundings():
        assert isinstance(form, Threshold)
        low, high = sorted([form.value, split.value])
        if high - low <= allowed and not any(low < x <= high for x in values):
            return form
    return split


def bounds_of(split: Split) -> list[Comparison]:
    """A test's comparisons with numbers. The last branch only repeats those of the others."""
    return [part for parts in split.comparisons()[:-1] for part in parts if part.is_numeric]


def is_short(split: Split) -> bool:
    """Is a test already in its shortest form?"""
    return next(roundings(split), split) == split


def spread(comparison: Comparison, rows: Sample) -> float:
    """The range of a comparison's formula over these rows.

    For a line or a curve we look at a hundred rows at most. That can only make the range smaller,
    and so the rounding more exact.
    """
    terms, coefficients = list(comparison.formula), list(comparison.formula.values())
    if coefficients == [1] and len(terms[0]) == 1:  # the formula is a single attribute
        values = rows.columns[terms[0][0]]
    else:
        values = [
            polynomial(coefficients, terms, row) for row in rows.rows[:: 1 + len(rows) // 100]
        ]
    return float(max(values, default=0.0) - min(values, default=0.0))


def greatest_error(exact: Comparison, printed: Comparison, rows: Sample) -> float:
    """The most that rounding can change "formula minus bound", anywhere among these rows."""
    error: float = abs(exact.value - printed.value)
    for term, coefficient in exact.formula.items():
        if change := abs(coefficient - printed.formula.get(term, 0)):
            error += prod((rows.magnitudes[attribute] for attribute in term), start=change)
    return error


def roundings(split: Split) -> Iterator[Split]:
    """A test's forms with fewer digits. A subclass that only inherits them may differ from them."""
    own_methods = vars(type(split)).keys()
    return split.roundings() if {"roundings", "comparisons"} <= own_methods else iter([split])

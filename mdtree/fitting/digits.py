"""Choosing how many digits of each test to print. Prediction always uses the exact test.

A student must be able to use the printed tree. So a printed test sends every training row where
the exact test does, and its boundary is within a thousandth of the rows' spread of the exact one.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import prod

from mdtree.data.sample import Sample
from mdtree.maths.polynomial import polynomial
from mdtree.tree.conditions import Comparison
from mdtree.tree.nodes import Leaf, Node
from mdtree.tree.splits import Line, Polynomial, Quadrant, Split, Threshold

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
    rows = sample.known(split.attributes)
    parts = [part.numbers for part in rows.divide(split)]
    exact = split.comparisons()[0]
    allowed = [CLOSE * spread(comparison, rows) for comparison in exact]
    for form in roundings(split):
        errors = map(greatest_error, exact, form.comparisons()[0], [rows, rows])
        is_close = all(error <= most for error, most in zip(errors, allowed))
        if form == split or is_close and [part.numbers for part in rows.divide(form)] == parts:
            return form
    return split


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
    """Forms of a test with fewer digits, the shortest first. Other kinds of test have none."""
    if type(split) is Threshold:
        for digits in range(6, 18):
            yield Threshold(split.attribute, rounded(split.value, digits))
    elif type(split) is Quadrant:
        x, y = split.corner
        for digits in range(6, 18):
            yield replace(split, corner=(rounded(x, digits), rounded(y, digits)))
    elif type(split) in (Line, Polynomial):
        yield from formula_roundings(split.comparisons()[0][0])


def formula_roundings(comparison: Comparison) -> Iterator[Split]:
    """Forms of "formula <= bound" with fewer digits.

    A row may lie exactly on the boundary. So we also try the bound raised in its last digit.
    """
    formula, _, bound, slack = comparison
    size = max(map(abs, formula.values()), default=0.0)
    for digits in range(4, 18):
        coefficients = tuple(rounded(value, digits) for value in formula.values())
        bounds = [bound, bound + slack + 10**-digits, bound + slack]
        if abs(bound) <= max(slack, 1e-12 * size):  # the bound is 0, apart from rounding error
            bounds = [0.0, slack + 10**-digits, *bounds[::2]]
        for value in bounds:
            yield Polynomial(tuple(formula), coefficients, rounded(value, digits))


def rounded(number: float, digits: int) -> float:
    """A number rounded to so many decimal places, or significant digits if that keeps more.

    >>> rounded(2.749512, 4), rounded(0.000123456, 4)
    (2.7495, 0.0001235)
    """
    return round(number, digits) if abs(number) >= 1 else float(f"{number:.{digits}g}")

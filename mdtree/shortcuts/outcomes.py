"""Sending whole columns through a test at once, which is quicker than one row at a time."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import add, mul

from mdtree.data.sample import Sample, Test
from mdtree.maths.geometry import partition
from mdtree.maths.polynomial import Term, polynomial_terms
from mdtree.tree.splits import Category, Line, Polynomial, Threshold


def outcomes_of(test: Test, sample: Sample, gaps: set[int]) -> Sequence[int | None]:
    """The branch that each row takes, or None where that is unknown.

    `gaps` holds the attributes that are unknown in at least one row.
    """
    if type(test) is Threshold:
        value, attribute = test.value, test.attribute
        return [None if (x := row[attribute]) is None else x > value for row in sample.rows]
    if type(test) is Category:
        return list(map(test.branch_of_value.get, sample.columns[test.attribute]))
    if type(test) is Line and gaps.isdisjoint(test.plane):
        return partition(sample.points(test.plane), (test.a, test.b, test.c + test.slack))
    if type(test) is Polynomial and gaps.isdisjoint(test.plane):
        return polynomial_sides(test, sample)
    return list(map(test.branch, sample.rows))


def polynomial_sides(split: Polynomial, known: Sample) -> Sequence[int]:
    """The branch of each row under a polynomial.

    We multiply and add in the same order as `polynomial` does, so the rounding is the same too.
    """
    bound = split.bound + split.slack
    if len(split.attributes) == 2 and list(split.terms) == polynomial_terms(split.attributes, 2):
        a, b, c, d, e, k = split.coefficients  # the thesis's conic, in a single pass
        points = known.points(split.attributes)
        return [
            not a * x * x + b * y * y + c * x * y + d * x + e * y + k <= bound for x, y in points
        ]
    values: Iterable[float] = repeat(0.0, len(known))
    for coefficient, term in zip(split.coefficients, split.terms):
        values = list(map(add, values, term_values(term, known.columns, coefficient)))
    return [not value <= bound for value in values]


def term_values(
    term: Term, columns: list[list[float]], coefficient: float = 1.0
) -> Iterable[float]:
    """What `term_value` gives for each row."""
    values: Iterable[float] = repeat(coefficient, len(columns[0]))
    for variable in term:
        values = map(mul, values, columns[variable])
    return values

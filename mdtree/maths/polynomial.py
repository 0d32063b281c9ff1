"""NLAC's model: a polynomial whose value is close to the class, coded 0 or 1. (Section 5.1)

A term is the tuple of the variables that it multiplies: with x as 0 and y as 1, x² is (0, 0), xy
is (0, 1) and the constant is ().
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from mdtree.maths.matrix import Matrix, Vector
from mdtree.maths.tag import equation

Term = tuple[int, ...]

HALFWAY = 0.5
SLACK = 1e-7  # Gauss-Newton is not exact, so a fitted value this close to 0.5 counts as 0.5


def polynomial_terms(variables: Sequence[int], degree: int) -> list[Term]:
    """Every product of up to `degree` variables, in the thesis's order: x², y², xy, x, y, 1.

    >>> polynomial_terms([0, 1], 2)
    [(0, 0), (1, 1), (0, 1), (0,), (1,), ()]
    """
    terms = [
        term
        for size in range(degree + 1)
        for term in combinations_with_replacement(variables, size)
    ]
    return sorted(terms, key=lambda term: (-len(term), len(set(term))))


def term_value(term: Term, point: Vector, coefficient: float = 1.0) -> float:
    """The value of one term at a point, multiplied by its coefficient.

    >>> term_value((0, 0, 1), (3, 2))  # x²·y, where x is 3 and y is 2
    18.0
    """
    value = coefficient
    for variable in term:
        value *= point[variable]
    return value


@equation("5.1")
def polynomial(coefficients: Vector, terms: Sequence[Term], point: Vector) -> float:
    """The polynomial's value at a point: v = a·x² + b·y² + c·xy + d·x + e·y + k.

    Other terms give chapter 7's extensions. For the first row of Table 5.1:

    >>> a_to_k = [-2.97, -4.16, 3.52, 3.63, 2.5, -1.72]
    >>> round(polynomial(a_to_k, polynomial_terms([0, 1], 2), (1, 0.58)), 2)
    1.03
    """
    value = 0.0
    for coefficient, term in zip(coefficients, terms):
        value += term_value(term, point, coefficient)
    return value


@equation("5.2")
def design_matrix(points: Matrix, terms: Sequence[Term]) -> list[Vector]:
    """The matrix D in D·c = γ, with a row for each point: [x², y², xy, x, y, 1].

    The polynomial is curved in x and y but linear in its coefficients c. So fitting it to the
    classes γ is linear least squares.

    >>> design_matrix([(1, 0.5), (0.5, 0.25)], polynomial_terms([0, 1], 2))
    [(1.0, 0.25, 0.5, 1.0, 0.5, 1.0), (0.25, 0.0625, 0.125, 0.5, 0.25, 1.0)]
    """
    return [tuple(term_value(term, point) for term in terms) for point in points]


@equation("5.8a", "5.8b")
def predicted_class(value: float, bound: float = HALFWAY + SLACK) -> int:
    """The class that a fitted value is nearer to: 0 if v ≤ 0.5, and 1 if v > 0.5.

    The text calls this rule 5.7, a number that it never prints. For Table 5.1:

    >>> [predicted_class(value) for value in [1.2, 1.09, 0.11, 0.06]]
    [1, 1, 0, 0]
    """
    return 0 if value <= bound else 1

"""The regressions that omni uses to find its lines and curves.

A design matrix is given here as a list of its columns, because every sum runs down a column.
"""

from collections.abc import Sequence
from itertools import product
from math import fsum, prod, sqrt, tanh
from operator import mul

from mdtree.maths.gauss_newton import DAMPING
from mdtree.maths.matrix import (
    Matrix,
    Vector,
    add_to_diagonal,
    dot,
    eliminate,
    gram,
    subtract,
    times,
    transpose,
)
from mdtree.maths.polynomial import Term
from mdtree.maths.ranking import TOLERANCE

SHRINKAGE = 0.1  # keeps logistic coefficients finite when the two classes do not overlap
MOST_STEPS = 6


def solve(matrix: Matrix, vector: Vector) -> list[float]:
    """The x for which A·x = b.

    >>> solve([[2, 1], [1, 3]], [3, 4])
    [1.0, 1.0]
    """
    return [x for [x] in eliminate(matrix, [[value] for value in vector])]


def least_squares(columns: Matrix, targets: Vector, weights: Vector) -> list[float]:
    """The coefficients that make Σ wᵢ · eᵢ² least. This is one damped Gauss-Newton step (5.6).

    >>> [round(value, 6) for value in least_squares([[1, 0.5], [1, 1]], [1, 0], [1, 1])]
    [2.0, -1.0]
    """
    roots = [sqrt(weight) for weight in weights]
    scaled = [list(map(mul, roots, column)) for column in columns]
    curvature = add_to_diagonal(gram(scaled), DAMPING * sum(weights))
    return solve(curvature, times(scaled, list(map(mul, roots, targets))))


def mean_and_spread(values: Vector, weights: Vector) -> tuple[float, float]:
    """The weighted mean and standard deviation. If that is 0 we give 1, so we can divide by it.

    >>> mean_and_spread([1, 5], [1, 1])
    (3.0, 2.0)
    """
    total = fsum(weights)
    mean = dot(values, weights) / total
    return mean, sqrt(dot([(x - mean) * (x - mean) for x in values], weights) / total) or 1.0


def in_data_units(
    factors: dict[Term, float], scales: dict[int, tuple[float, float]]
) -> dict[Term, float]:
    """Multiply out a polynomial in z = (x - mean) / spread, to give one in x.

    >>> in_data_units({(0, 0): 4}, {0: (3, 2)})  # 4 · ((x - 3) / 2)² = x² - 6x + 9
    {(0, 0): 1.0, (0,): -6.0, (): 9.0}
    """
    expanded = dict.fromkeys(factors, 0.0)
    for term, factor in factors.items():
        brackets = [[((i,), 1.0), ((), -scales[i][0])] for i in term]
        divisor = prod(scales[i][1] for i in term)
        for picks in product(*brackets):
            part: Term = sum((variable for variable, _ in picks), ())
            amount = factor * prod(value for _, value in picks) / divisor
            expanded[part] = expanded.get(part, 0.0) + amount
    return expanded


def explained_by_pair(r_x: float, r_y: float, r_xy: float) -> float:
    """The share of a target's variance that the best line in x and y explains: R².

    It needs only three correlations: the target's with x and with y, and x's with y. So every
    pair of attributes can be ranked without a pass over the rows.

    >>> explained_by_pair(0.5, 0.5, 0), round(explained_by_pair(0.3, -0.3, 0.8), 2)
    (0.5, 0.9)
    """
    return (r_x * r_x + r_y * r_y - 2 * r_x * r_y * r_xy) / (1 - r_xy * r_xy)


def squared_error(columns: Matrix, targets: Vector, weights: Vector) -> float:
    """The error Σ wᵢ · eᵢ² of the least-squares fit. A tiny amount is added, so it is never 0.

    >>> round(squared_error([[1, 1]], [0, 1], [1, 1]), 6)
    0.5
    """
    coefficients = least_squares(columns, targets, weights)
    errors = subtract(targets, times(transpose(columns), coefficients))
    return dot([error * error for error in errors], weights) + TOLERANCE


def softened(targets: Sequence[int], weights: Vector) -> list[float]:
    """The targets 0 and 1, moved a little towards each other by Laplace's rule. (Platt, 1999)

    >>> softened([0, 0, 1, 1], [1] * 4)
    [0.25, 0.25, 0.75, 0.75]
    """
    ones = dot(targets, weights)
    zeros = sum(weights) - ones
    return [(ones + 1) / (ones + 2) if target else 1 / (zeros + 2) for target in targets]


def logistic(value: float) -> float:
    """The logistic function 1 / (1 + e⁻ᵛ), in a form that cannot overflow.

    >>> logistic(0), logistic(-1e9)
    (0.5, 0.0)
    """
    return 0.5 + 0.5 * tanh(value / 2)


def logistic_regression(columns: Matrix, targets: Vector, weights: Vector) -> list[float]:
    """The coefficients c for which logistic(D·c) best gives each row's chance of being class 1.

    Each Newton step is a least-squares fit in which the rows near the boundary count most.

    >>> columns = [[-1, 0, 1, 2], [1, 1, 1, 1]]
    >>> slope, offset = logistic_regression(columns, [0, 0, 1, 1], [1] * 4)
    >>> round(-offset / slope, 1)  # where the chance is one half
    0.4
    """
    design = transpose(columns)
    coefficients = [0.0] * len(columns)
    for _ in range(MOST_STEPS):
        chances = [logistic(value) for value in times(design, coefficients)]
        errors = [w * (target - p) for w, target, p in zip(weights, targets, chances)]
        gradient = [dot(x, errors) - SHRINKAGE * c for x, c in zip(columns, coefficients)]
        roots = [sqrt(w * p * (1 - p)) for w, p in zip(weights, chances)]
        curvature = gram([list(map(mul, roots, column)) for column in columns])
        step = solve(add_to_diagonal(curvature, SHRINKAGE), gradient)
        coefficients = [c + change for c, change in zip(coefficients, step)]
    return coefficients

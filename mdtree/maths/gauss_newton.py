"""Fitting NLAC's coefficients by the damped Gauss-Newton method. (Section 5.1)

D is the design matrix, c holds the coefficients, and γ holds the targets: the classes, coded 0 or
1. The examples fit v = d·x + k to two rows of Table 5.1, where x = 1 is class 1 and x = 0.5 is
class 0. The exact answer is d = 2 and k = -1.
"""

from math import dist, fsum, hypot, sqrt

from mdtree.maths.matrix import (
    Matrix,
    Vector,
    add_to_diagonal,
    gram,
    inverse,
    subtract,
    times,
    transpose,
)
from mdtree.maths.tag import equation

DAMPING = 1e-9  # δ is this much for each row, because JᵀJ grows with the number of rows
NEGLIGIBLE = 1e-5  # the search ends when a step changes the coefficients by less than this share
MOST_STEPS = 10


def gauss_newton(design: Matrix, targets: Vector, damping: float) -> list[list[float]]:
    """The coefficients after each Gauss-Newton step, starting from zeros. The last are the fit.

    The thesis stops when the error is negligible. That may never happen, because a smooth curve
    cannot jump from 0 to 1 as the class does. So we stop when the step is negligible.

    >>> steps = gauss_newton([[1, 1], [0.5, 1]], targets=[1, 0], damping=1e-9)
    >>> len(steps), [round(value, 6) for value in steps[-1]]
    (2, [2.0, -1.0])
    """
    # J does not depend on the coefficients, so these two matrices are the same at every step.
    transposed = transpose(jacobian(design))  # Jᵀ, by 5.5
    inverted = damped_inverse(gram(transposed), damping)  # (JᵀJ + δI)⁻¹

    coefficients = [0.0] * len(design[0])
    steps = []
    for _ in range(MOST_STEPS):
        errors = error_vector(design, coefficients, targets)  # the errors e of 5.3
        gradient = times(transposed, errors)  # Jᵀe
        improved = gauss_newton_step(coefficients, inverted, gradient)  # 5.6, which is 5.4 damped
        steps.append(improved)
        if has_converged(coefficients, improved):
            break
        coefficients = improved
    return steps


def error_vector(design: Matrix, coefficients: Vector, targets: Vector) -> list[float]:
    """Each row's error, which is its target minus its fitted value: e = γ - D·c.

    >>> error_vector([[1, 1], [0.5, 1]], [1, 0], [1, 0])
    [0, -0.5]
    """
    return subtract(targets, times(design, coefficients))


@equation("5.3")
def cost(design: Matrix, coefficients: Vector, targets: Vector) -> float:
    """Half the sum of the squared errors: ε(c) = ½ Σ eᵢ², where e = γ - D·c.

    Gauss-Newton makes this as small as it can. A step needs only the slope of the cost, which is
    the gradient Jᵀe, so the fit never calls this function. `explain` prints it after each step.

    >>> cost([[1, 1], [0.5, 1]], [0, 0], [1, 0]), cost([[1, 1], [0.5, 1]], [2, -1], [1, 0])
    (0.5, 0.0)
    """
    return fsum(error * error for error in error_vector(design, coefficients, targets)) / 2


@equation("5.4")
def gauss_newton_step(coefficients: Vector, inverted: Matrix, gradient: Vector) -> list[float]:
    """Better coefficients, given (JᵀJ)⁻¹ and the gradient Jᵀe: c ← c - (JᵀJ)⁻¹ · Jᵀe.

    The errors are linear in c, so without damping one step is exact:

    >>> gauss_newton_step([0, 0], [[8, -6], [-6, 5]], [-1, -1])
    [2, -1]
    """
    return subtract(coefficients, times(inverted, gradient))


@equation("5.5")
def jacobian(design: Matrix) -> list[list[float]]:
    """How each error changes with each coefficient: Jᵢⱼ = ∂eᵢ/∂cⱼ = -Dᵢⱼ.

    Since e = γ - D·c, this does not depend on the coefficients, and is the same at every step.

    >>> jacobian([[1, 1], [0.5, 1]])
    [[-1, -1], [-0.5, -1]]
    """
    return [[-value for value in row] for row in design]


@equation("5.6")
def damped_inverse(curvature: Matrix, damping: float) -> list[list[float]]:
    """The matrix that replaces (JᵀJ)⁻¹ in the damped step: c ← c - (JᵀJ + δI)⁻¹ · Jᵀe.

    `curvature` is JᵀJ, which has no inverse when the rows are few or lie on a line. JᵀJ + δI always
    has one. The price is that each step is a little too short.

    >>> inverted = damped_inverse([[1.25, 1.5], [1.5, 2]], 0.001)
    >>> [round(value, 3) for value in gauss_newton_step([0, 0], inverted, [-1, -1])]
    [1.978, -0.983]
    """
    return inverse(add_to_diagonal(curvature, damping))


def has_converged(before: Vector, after: Vector) -> bool:
    """Did a step change the coefficients so little that we can stop?"""
    return dist(before, after) <= NEGLIGIBLE * hypot(*before)


def weighted(design: Matrix, targets: Vector, weights: Vector) -> tuple[list[Vector], list[float]]:
    """The design matrix and the targets, with each row multiplied by the root of its weight.

    Multiplying an error by √w makes its square count w times in the cost. A row's weight is 1
    unless an unknown value has divided the row into pieces (2.17).

    >>> weighted([[1, 1], [0.5, 1]], [1, 1], weights=[1, 0.25])
    ([[1.0, 1.0], [0.25, 0.5]], [1.0, 0.5])
    """
    roots = [sqrt(weight) for weight in weights]
    rows: list[Vector] = [[root * value for value in row] for root, row in zip(roots, design)]
    return rows, [root * target for root, target in zip(roots, targets)]

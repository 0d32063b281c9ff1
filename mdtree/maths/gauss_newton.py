"""Fitting NLAC's coefficients by the damped Gauss-Newton method. (Section 5.1)

The examples fit v = d·x + k to two rows of Table 5.1: x = 1 is class 1, and x = 0.5 is class 0.
The exact answer is d = 2, k = -1.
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

DAMPING = 1e-9  # δ for each row fitted, since JᵀJ grows with their number
NEGLIGIBLE = 1e-5  # a step this small beside the coefficients ends the search
MOST_STEPS = 10


@equation("5.3")
def cost(design: Matrix, coefficients: Vector, targets: Vector) -> float:
    """Half the sum of the squared errors: ε(c) = ½ Σ eᵢ², where e = γ - D·c.

    This is what Gauss-Newton brings down. It seldom gets to 0: a smooth curve cannot jump from
    0 to 1 as the class does.

    >>> cost([[1, 1], [0.5, 1]], [0, 0], [1, 0]), cost([[1, 1], [0.5, 1]], [2, -1], [1, 0])
    (0.5, 0.0)
    """
    errors = subtract(targets, 1, times(design, coefficients))
    return fsum(error * error for error in errors) / 2


@equation("5.5")
def jacobian(design: Matrix) -> list[list[float]]:
    """How each error changes with each coefficient: Jᵢⱼ = ∂eᵢ/∂cⱼ = -Dᵢⱼ.

    The thesis works it out afresh at each step, but it does not depend on the coefficients.

    >>> jacobian([[1, 1], [0.5, 1]])
    [[-1, -1], [-0.5, -1]]
    """
    return [[-value for value in row] for row in design]


@equation("5.4")
def gauss_newton_step(coefficients: Vector, inverted: Matrix, gradient: Vector) -> list[float]:
    """Better coefficients, given (JᵀJ)⁻¹ and the gradient Jᵀe: c ← c - (JᵀJ)⁻¹ · Jᵀe.

    The errors are linear in c, so without damping one step is exact:

    >>> gauss_newton_step([0, 0], [[8, -6], [-6, 5]], [-1, -1])
    [2, -1]
    """
    return subtract(coefficients, 1, times(inverted, gradient))


@equation("5.6")
def damped_inverse(curvature: Matrix, damping: float) -> list[list[float]]:
    """What stands in for (JᵀJ)⁻¹ in the damped step: c ← c - (JᵀJ + δI)⁻¹ · Jᵀe.

    JᵀJ has no inverse when the rows are few or lie on a line. JᵀJ + δI always has one, at the
    price of steps that fall a little short.

    >>> inverted = damped_inverse([[1.25, 1.5], [1.5, 2]], 0.001)
    >>> [round(value, 3) for value in gauss_newton_step([0, 0], inverted, [-1, -1])]
    [1.978, -0.983]
    """
    return inverse(add_to_diagonal(curvature, damping))


class LeastSquares:
    """A design matrix, made ready to be fitted to any targets.

    J never changes, so all the work on it is done once, here. A row of weight w has its error
    multiplied by √w, which makes its squared error count w times.

    >>> steps = LeastSquares([[1, 1], [0.5, 1]], weights=[1, 1]).steps(targets=[1, 0])
    >>> len(steps), [round(value, 6) for value in steps[-1]]
    (2, [2.0, -1.0])
    """

    def __init__(self, design: Matrix, weights: Vector) -> None:
        self.roots = [sqrt(weight) for weight in weights]
        weighted = [
            row if root == 1 else [root * value for value in row]
            for row, root in zip(design, self.roots)
        ]
        self.transposed = transpose(jacobian(weighted))  # Jᵀ
        self.curvature = gram(self.transposed)  # JᵀJ
        self.damping = DAMPING * sum(weights)
        self.inverted = damped_inverse(self.curvature, self.damping)

    def steps(self, targets: Vector) -> list[list[float]]:
        """The coefficients after each step from zero. The last are the fit.

        The thesis stops when the error is negligible, which it may never be; we stop when the
        step is. As e = γ + J·c, the gradient is Jᵀγ + JᵀJ·c, so a step need not visit the rows.
        """
        at_zero = times(self.transposed, [root * t for root, t in zip(self.roots, targets)])
        coefficients = [0.0] * len(at_zero)
        steps = []
        for _ in range(MOST_STEPS):
            gradient = [a + b for a, b in zip(at_zero, times(self.curvature, coefficients))]
            steps.append(gauss_newton_step(coefficients, self.inverted, gradient))
            if dist(coefficients, steps[-1]) <= NEGLIGIBLE * hypot(*coefficients):
                break
            coefficients = steps[-1]
        return steps

"""Fit NLAC's curve to Table 3.1 with your functions, and grow its tree."""

from collections.abc import Sequence

from mdtree.classroom.assignments.finales.shared import Row, Split, grow, points, read_table
from mdtree.maths.gauss_newton import cost, damped_inverse, gauss_newton_step, jacobian
from mdtree.maths.geometry import Point
from mdtree.maths.matrix import Matrix, Vector, gram, times, transpose
from mdtree.maths.polynomial import design_matrix, polynomial, polynomial_terms, predicted_class

DELTA = 1e-6  # the damping
STEPS = 3


def scaled_points(rows: Sequence[Row]) -> list[Point]:
    """Each attribute divided by its greatest value in Table 3.1."""
    return [(x / 3.5, y / 4) for x, y in points(rows)]


def fit(design: Matrix, targets: Vector) -> list[float]:
    """Start from zeros, and take a few damped Gauss-Newton steps.

    As e = γ + J·c, the gradient Jᵀe is Jᵀγ + JᵀJ·c.
    """
    transposed = transpose(jacobian(design))
    at_zero, curvature = times(transposed, targets), gram(transposed)
    inverted = damped_inverse(curvature, DELTA)
    coefficients = [0.0] * len(transposed)
    for step in range(STEPS):
        print(f"Cost after step {step}: {cost(design, coefficients, targets):.4f}")
        gradient = [a + b for a, b in zip(at_zero, times(curvature, coefficients))]
        coefficients = gauss_newton_step(coefficients, inverted, gradient)
    return coefficients


def choose(rows: Sequence[Row]) -> Split:
    terms, scaled = polynomial_terms([0, 1], 2), scaled_points(rows)
    coefficients = fit(design_matrix(scaled, terms), [float(row["Class"]) for row in rows])
    names = ["".join("xy"[variable] for variable in term) for term in terms]
    print("With x = X / 3.5 and y = Y / 4,")
    print("v =", " ".join(f"{c:+.4f} {name}" for c, name in zip(coefficients, names)).strip())
    print()
    sides = [predicted_class(polynomial(coefficients, terms, point)) for point in scaled]
    return Split(["v <= 0.5", "v > 0.5"], sides)


def main() -> None:
    grow(read_table("table-3.1.csv"), choose)

"""Tasks in fitting a polynomial by least squares. (Chapter 5)"""

from operator import add
from random import Random

from mdtree.classroom.assignments.exercises.exercise import Exercise, edited, number, vector
from mdtree.classroom.assignments.solutions import searches
from mdtree.maths import gauss_newton, matrix, polynomial
from mdtree.maths.matrix import add_to_diagonal, gram, inverse

CONIC = polynomial.polynomial_terms([0, 1], 2)
TERMS = "A term lists the variables that it multiplies: (0, 0) is x², (0, 1) is xy and () is 1."
DESIGN = "[[1, 1], [0.5, 1]]"


def table(random: Random, rows: int, columns: int) -> list[list[float]]:
    """Return a matrix of small random numbers."""
    return [vector(random, columns, -3, 3) for _ in range(rows)]


def terms(random: Random) -> list[polynomial.Term]:
    """Return four terms of a cubic in three variables."""
    return random.sample(polynomial.polynomial_terms([0, 1, 2], 3), 4)


def fitting_problem(random: Random) -> list[object]:
    """Return a design matrix, coefficients and targets."""
    rows, columns = random.randint(2, 4), random.randint(2, 3)
    targets = [random.randint(0, 1) for _ in range(rows)]
    return [table(random, rows, columns), vector(random, columns), targets]


def step_problem(random: Random) -> list[object]:
    """Return coefficients, a matrix in the place of (JᵀJ)⁻¹, and a gradient."""
    size = random.randint(2, 3)
    return [vector(random, size), gram(table(random, size, 2)), vector(random, size)]


def linear_system(random: Random) -> list[object]:
    """Return a system that is far from singular. Some of them need their rows exchanged."""
    size = random.randint(2, 4)
    rows = add_to_diagonal(table(random, size, size), 4 * size)
    if random.random() < 0.3:
        rows[0], rows[1] = [random.choice([0, 1e-20]), *rows[1][1:]], rows[0]
    return [rows, table(random, size, random.randint(1, 2))]


EXERCISES = [
    Exercise(
        polynomial.polynomial,
        ["[2, 3], [(0,), ()], (5,)", "[1, 10], [(0, 0), (0, 1)], (2, 3)"]
        + [f"[-2.97, -4.16, 3.52, 3.63, 2.5, -1.72], {CONIC}, (1, 0.58)"],
        lambda random: [vector(random, 4), terms(random), tuple(vector(random, 3))],
        note=TERMS,
    ),
    Exercise(
        polynomial.design_matrix,
        ["[(2, 3)], [(0, 0), (0, 1), ()]", f"[(1, 0.5), (0.5, 0.25)], {CONIC}"],
        lambda random: [list(map(tuple, table(random, random.randint(1, 3), 3))), terms(random)],
        note=TERMS,
    ),
    Exercise(
        searches.predicted_class,
        ["1.2", "0.11", "0.5", "0.501", "0.499", "1.7", "-0.8"],
        lambda random: [random.randint(-2000, 3000) / 1000],
        {
            "`<` for `<=`; exactly one half is class 0": lambda v: int(v >= 0.5),
            "rounding, which can give classes other than 0 and 1": round,
        },
    ),
    Exercise(
        gauss_newton.cost,
        [
            f"{DESIGN}, [0, 0], [1, 0]",
            f"{DESIGN}, [2, -1], [1, 0]",
            "[[1], [2], [3]], [1], [0, 0, 1]",
        ],
        fitting_problem,
    ),
    Exercise(
        gauss_newton.jacobian,
        [DESIGN, "[[1, 2, 3]]"],
        lambda random: [table(random, random.randint(1, 3), random.randint(2, 3))],
    ),
    Exercise(
        matrix.eliminate,
        ["[[2]], [[6]]", "[[2, 1], [1, 3]], [[3], [4]]", "[[2, 0], [0, 4]], [[1, 0], [0, 1]]"]
        + ["[[0, 1], [1, 1]], [[1], [2]]", "[[1e-20, 1], [1, 1]], [[1], [2]]"]
        + [
            "[[1e-20, 1], [-1, 1]], [[1], [2]]",
            "[[1, 1, 1], [1, 1, 2], [1, 2, 1]], [[3], [4], [5]]",
        ],
        linear_system,
        {
            "no pivoting; bring up the row with the largest entry in the column": (
                edited(matrix.eliminate, "abs(rows[i][column])", "i == column")
            ),
            "pivoting only to avoid a 0; always take the largest entry, whatever its sign": (
                edited(matrix.eliminate, "abs(rows[i][column])", "rows[i][column] != 0")
            ),
        },
        "Largest means furthest from 0. B may have several columns.",
    ),
    Exercise(
        gauss_newton.damped_inverse,
        ["[[1.25, 1.5], [1.5, 2]], 0.001", "[[3]], 1", "[[1, 1], [1, 1]], 1"],
        lambda random: [gram(table(random, random.randint(2, 3), 2)), number(random, 1, 3)],
        {
            "leaving out the inverse": add_to_diagonal,
            "damping every entry, not just the diagonal": (
                lambda rows, damping: inverse([[v + damping for v in row] for row in rows])
            ),
        },
        "`curvature` is JᵀJ and `damping` is δ.",
    ),
    Exercise(
        gauss_newton.gauss_newton_step,
        ["[0, 0], [[8, -6], [-6, 5]], [-1, -1]", "[5], [[2]], [1]"],
        step_problem,
        {"adding the step, which goes uphill": lambda c, m, g: [*map(add, c, matrix.times(m, g))]},
    ),
]

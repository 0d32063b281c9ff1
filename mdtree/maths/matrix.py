"""The linear algebra that least squares needs. A matrix is a list of its rows."""

from collections.abc import Sequence
from operator import mul

Vector = Sequence[float]
Matrix = Sequence[Vector]


def dot(u: Vector, v: Vector) -> float:
    """The dot product of two vectors: Σ uᵢ · vᵢ.

    >>> dot([1, 2], [3, 4])
    11
    """
    total: float = sum(map(mul, u, v))
    return total


def times(matrix: Matrix, vector: Vector) -> list[float]:
    """A matrix times a column vector.

    >>> times([[1, 2], [3, 4]], [1, 1])
    [3, 7]
    """
    return [dot(row, vector) for row in matrix]


def transpose(matrix: Matrix) -> list[Vector]:
    """The transpose of a matrix, whose rows are the matrix's columns.

    >>> transpose([[1, 2], [3, 4]])
    [(1, 3), (2, 4)]
    """
    return list(zip(*matrix))


def gram(vectors: Matrix) -> list[list[float]]:
    """The dot product of every two vectors. Given the columns of A, this is AᵀA.

    It is symmetric, so we work out one triangle and mirror it.

    >>> gram([[1, 2], [3, 4]])
    [[5, 11], [11, 25]]
    """
    lower = [times(vectors[: i + 1], vector) for i, vector in enumerate(vectors)]
    return [row + [later[i] for later in lower[i + 1 :]] for i, row in enumerate(lower)]


def add_to_diagonal(matrix: Matrix, amount: float) -> list[list[float]]:
    """A matrix with a number added to each entry of its diagonal: A + amount · I.

    >>> add_to_diagonal([[1, 2], [3, 4]], 10)
    [[11, 2], [3, 14]]
    """
    return [[*row[:i], row[i] + amount, *row[i + 1 :]] for i, row in enumerate(matrix)]


def eliminate(matrix: Matrix, right: Matrix) -> list[list[float]]:
    """The X for which A·X = B, by Gauss-Jordan elimination with partial pivoting.

    Each step clears one column of [A | B]. It divides by the largest entry left in that column,
    since dividing by a small one would magnify rounding error. Once A is the identity, B is X.
    A must not be singular.

    >>> eliminate([[1e-20, 1], [1, 1]], [[1], [2]])  # without pivoting, the first would be 0
    [[1.0], [1.0]]
    """
    size = len(matrix)
    rows = [[*a, *b] for a, b in zip(matrix, right)]
    for column in range(size):
        _, largest = max([(abs(rows[i][column]), i) for i in range(column, size)])
        chosen = rows.pop(largest)
        unit = [value / chosen[column] for value in chosen]
        rows = [subtract(row, row[column], unit) for row in rows]
        rows.insert(column, unit)
    return [row[size:] for row in rows]


def subtract(u: Vector, factor: float, v: Vector) -> list[float]:
    """One vector minus a multiple of another: u - factor · v.

    >>> subtract([5, 5], 2, [1, 2])
    [3, 1]
    """
    return [a - factor * b for a, b in zip(u, v)]


def inverse(matrix: Matrix) -> list[list[float]]:
    """The inverse A⁻¹, which is the X for which A·X = I.

    >>> inverse([[2, 0], [0, 4]])
    [[0.5, 0.0], [0.0, 0.25]]
    """
    zeros = [[0.0] * len(matrix)] * len(matrix)
    return eliminate(matrix, add_to_diagonal(zeros, 1.0))

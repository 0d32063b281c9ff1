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


def subtract(u: Vector, v: Vector) -> list[float]:
    """One vector minus another: u - v.

    >>> subtract([5, 5], [1, 2])
    [4, 3]
    """
    return [a - b for a, b in zip(u, v)]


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
    products = [[0.0] * len(vectors) for _ in vectors]
    for i in range(len(vectors)):
        for j in range(i + 1):
            products[i][j] = products[j][i] = dot(vectors[i], vectors[j])
    return products


def add_to_diagonal(matrix: Matrix, amount: float) -> list[list[float]]:
    """A matrix with a number added to each entry of its diagonal: A + amount · I.

    >>> add_to_diagonal([[1, 2], [3, 4]], 10)
    [[11, 2], [3, 14]]
    """
    result = [list(row) for row in matrix]
    for i in range(len(result)):
        result[i][i] += amount
    return result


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
        # Bring up the row with the largest entry in this column.
        largest = max(range(column, size), key=lambda i: abs(rows[i][column]))
        rows[column], rows[largest] = rows[largest], rows[column]

        # Divide that row by its entry, which makes the entry 1.
        divisor = rows[column][column]
        rows[column] = [value / divisor for value in rows[column]]

        # Subtract a multiple of it from every other row, to make the rest of the column 0.
        for i in range(size):
            if i != column:
                factor = rows[i][column]
                rows[i] = [a - factor * b for a, b in zip(rows[i], rows[column])]
    return [row[size:] for row in rows]


def inverse(matrix: Matrix) -> list[list[float]]:
    """The inverse A⁻¹, which is the X for which A·X = I.

    >>> inverse([[2, 0], [0, 4]])
    [[0.5, 0.0], [0.0, 0.25]]
    """
    size = len(matrix)
    identity = [[1.0 if i == j else 0.0 for j in range(size)] for i in range(size)]
    return eliminate(matrix, identity)

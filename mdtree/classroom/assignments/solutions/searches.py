"""The search that JE, LAC1, LAC2 and NLAC each make at a node, for points of classes 0 and 1.

The first two functions are the library's, without its parameters for weights and rounding error.
"""

from collections.abc import Sequence
from itertools import combinations

from mdtree.maths.gauss_newton import damped_inverse, error_vector, gauss_newton_step, jacobian
from mdtree.maths.geometry import (
    Coefficients,
    Point,
    bounding_rectangle,
    intercepts,
    line_between,
    line_through,
    partition,
    quadrant,
)
from mdtree.maths.information import gain
from mdtree.maths.matrix import Matrix, gram, times, transpose
from mdtree.maths.pivot import inner_point, pivot, polar_angle, shift, six_angles
from mdtree.maths.polynomial import design_matrix, polynomial
from mdtree.maths.ranking import highest

Points = Sequence[Point]
Labels = Sequence[int]  # the class of each point, 0 or 1
CONIC = [(0, 0), (1, 1), (0, 1), (0,), (1,), ()]  # the terms x², y², xy, x, y and 1


def class_mean(points: Sequence[Point]) -> Point:
    """Return the centre of a class: (Σ xᵢ / n, Σ yᵢ / n).

    >>> class_mean([(0, 0), (4, 8), (2, 1)])
    (2.0, 3.0)
    """
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def predicted_class(value: float) -> int:
    """Return the class that a fitted value is nearer to: 0 if v ≤ 0.5, and 1 if v > 0.5.

    >>> [predicted_class(value) for value in [1.2, 0.5, 0.06]]
    [1, 0, 0]
    """
    return int(value > 0.5)


def count_branches(outcomes: Sequence[int], labels: Labels) -> list[list[int]]:
    """Return the counts of class 0 and class 1 in each branch, given the branch of each point.

    >>> count_branches([0, 1, 1], [0, 0, 1])
    [[1, 0], [1, 1]]
    """
    pairs = list(zip(outcomes, labels))
    return [[pairs.count((b, label)) for label in (0, 1)] for b in range(max(outcomes) + 1)]


def of_class(label: int, points: Points, labels: Labels) -> list[Point]:
    """Return the points of one class."""
    return [point for point, own in zip(points, labels) if own == label]


def line_sides(points: Points, line: Coefficients) -> list[int]:
    """Return each point's side of a line. Rounding error cannot move a point off the line."""
    return partition(points, (line[0], line[1], line[2] + 1e-9))


def best_corner(points: Points, labels: Labels) -> Point:
    """Return JE's choice: the corner (x, y) whose four quadrants have the highest gain.

    Try every x that some point has with every y that some point has. If corners tie, take the
    one with the least x, and then the least y.

    >>> best_corner([(1, 1), (1, 2), (2, 1), (2, 2)], [0, 1, 1, 0])
    (2, 2)
    """

    def score(corner: Point) -> float:
        return gain(count_branches([quadrant(point, corner) for point in points], labels))

    return highest(sorted({(x, y) for x, _ in points for _, y in points}), score)[0]


def best_intercept_line(points: Points, labels: Labels) -> Coefficients:
    """Return LAC1's choice: of the lines that join two intercepts, the one with the highest gain.

    Use `line_sides` to divide the points. If lines tie, take the first that `intercepts` gives.

    >>> best_intercept_line([(1, 1), (2, 1), (3, 4), (4, 3)], [0, 0, 1, 1])
    (1.0, 1.0, 3)
    """
    first, second = (bounding_rectangle(of_class(c, points, labels)) for c in (0, 1))
    lines = [line_between(x, y) for x, y in intercepts(first, second)]
    return highest(lines, lambda line: gain(count_branches(line_sides(points, line), labels)))[0]


def find_pivot(points: Points, labels: Labels) -> Point:
    """Return LAC2's pivot, from the two classes' means, rectangles and inner points.

    >>> find_pivot([(0, 0), (2, 2), (4, 4), (8, 8)], [0, 0, 1, 1])
    (3.0, 3.0)
    """
    groups = [of_class(label, points, labels) for label in (0, 1)]
    means = [class_mean(group) for group in groups]
    inner = [inner_point(means[c], means[1 - c], bounding_rectangle(groups[c])) for c in (0, 1)]
    return pivot(inner[0], inner[1])


def best_pivot_line(points: Points, labels: Labels) -> Coefficients:
    """Return LAC2's choice: of the six lines through the pivot, the one with the highest gain.

    Use `line_sides` to divide the points. If lines tie, take the first that `six_angles` gives.

    >>> [round(v, 3) for v in best_pivot_line([(1, 2), (2, 1), (3, 5), (5, 4)], [0, 0, 1, 1])]
    [0.667, 1.0, 4.833]
    """
    centre = find_pivot(points, labels)
    offsets = [shift(of_class(label, points, labels), centre) for label in (0, 1)]
    angles = six_angles(*([polar_angle(offset) for offset in group] for group in offsets))
    lines = [line_through(centre, angle) for angle in angles]
    return highest(lines, lambda line: gain(count_branches(line_sides(points, line), labels)))[0]


def fit_conic(points: Points, labels: Labels) -> list[float]:
    """Return the coefficients of the terms in CONIC that bring v closest to each point's class.

    Start from zeros, and take three Gauss-Newton steps with a damping of 0.001.

    >>> [round(c, 2) for c in fit_conic([(-1, 0), (0, 0), (1, 0)], [1, 0, 1])[:1]]
    [1.0]
    """
    design, coefficients = design_matrix(points, CONIC), [0.0] * len(CONIC)
    transposed = transpose(jacobian(design))
    damped = damped_inverse(gram(transposed), 1e-3)
    for _ in range(3):
        slope = times(transposed, error_vector(design, coefficients, labels))
        coefficients = gauss_newton_step(coefficients, damped, slope)
    return coefficients


def best_conic(rows: Matrix, labels: Labels) -> tuple[int, int, list[float]]:
    """Return NLAC's choice: the pair of attributes (i, j) whose conic has the highest gain.

    Give i, j and the conic's coefficients, with i < j. If pairs tie, take the least i, then j.

    >>> best_conic([(0, 0, -1), (0, 0, 0), (0, 0, 1)], [1, 0, 1])[:2]
    (0, 2)
    """
    scored = []
    for i, j in combinations(range(len(rows[0])), 2):
        points = [(row[i], row[j]) for row in rows]
        coefficients = fit_conic(points, labels)
        sides = [predicted_class(polynomial(coefficients, CONIC, point)) for point in points]
        scored.append((gain(count_branches(sides, labels)), (i, j, coefficients)))
    return highest(scored, lambda each: each[0])[0][1]

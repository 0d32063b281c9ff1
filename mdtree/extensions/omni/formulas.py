"""Fitting a formula in standard units, and turning it into a test in the data's own units."""

from collections.abc import Sequence
from operator import mul

from mdtree.data.sample import Sample
from mdtree.extensions.omni.linear_models import in_data_units, mean_and_spread
from mdtree.maths.matrix import Matrix, Vector, times, transpose
from mdtree.maths.polynomial import Term, polynomial_terms
from mdtree.tree.conditions import Formula
from mdtree.tree.splits import Line, Polynomial, Split, Threshold

NEGLIGIBLE = 1e-9  # a coefficient this small, in standard units, is rounding error


class Standardised:
    """Some attributes at a node, in standard units: z = (x - mean) / standard deviation.

    An unknown value is given z = 0, which is the mean.
    """

    def __init__(self, sample: Sample, attributes: Sequence[int]) -> None:
        self.scales: dict[int, tuple[float, float]] = {}
        self.columns: dict[int, list[float]] = {}
        for a in attributes:
            known = sample.known([a])
            mean, spread = self.scales[a] = mean_and_spread(known.columns[a], known.weights)
            self.columns[a] = [0.0 if x is None else (x - mean) / spread for x in sample.columns[a]]

    def design(self, attributes: Sequence[int], degree: int) -> Matrix:
        """The design matrix (5.2) of a polynomial in these attributes, as a list of columns."""
        columns = [self.columns[a] for a in attributes]
        terms = polynomial_terms(range(len(attributes)), degree)
        return [term_column(term, columns) for term in terms]

    def formula(self, attributes: Sequence[int], degree: int, coefficients: Vector) -> Formula:
        """The polynomial with these coefficients for `design`, rewritten in the data's units."""
        terms = zip(polynomial_terms(attributes, degree), coefficients)
        return in_data_units({t: c for t, c in terms if abs(c) > NEGLIGIBLE}, self.scales)


def term_column(term: Term, columns: Matrix) -> Vector:
    """The value of one term in each row, given the value of each variable in each row.

    >>> term_column((0, 1), [[1, 2], [10, 20]])
    [10, 40]
    """
    values = columns[term[0]] if term else [1.0] * len(columns[0])
    for variable in term[1:]:
        values = list(map(mul, values, columns[variable]))
    return values


def rising(formula: Formula) -> Formula:
    """The formula or its negative, whichever rises with its last attribute, as a `Line` does."""
    falls = formula.get(tuple(attributes_of(formula)[-1:]), 0) < 0
    return {term: -factor if falls else factor for term, factor in formula.items()}


def attributes_of(formula: Formula) -> list[int]:
    """The attributes that appear in a formula."""
    return sorted({attribute for term in formula for attribute in term})


def values_of(formula: Formula, known: Sample) -> Vector:
    """The value of a formula on each of these rows."""
    columns = [term_column(term, known.columns) for term in formula]
    return times(transpose(columns), list(formula.values()))


def split_at(formula: Formula, bound: float) -> Split:
    """The test "formula <= bound" as the simplest kind of split.

    Unless the formula is `rising`, the two sides may change places.

    >>> split_at({(0,): 2, (): 1}, 6)
    Threshold(attribute=0, value=2.5)
    >>> split_at({(0,): 1, (1,): 2}, 6).conditions(["X", "Y"])[0]
    'Y + 0.5 X <= 3'
    """
    bound -= formula.get((), 0.0)
    formula = {term: factor for term, factor in formula.items() if term}
    match sorted(formula):
        case [(x,)]:
            return Threshold(x, bound / formula[x,])
        case [(x,), (y,)]:
            return Line(x, y, formula[x,] / formula[y,], 1.0, bound / formula[y,])
    largest = max(map(abs, formula.values()), default=0.0) or 1.0
    return Polynomial.of({term: f / largest for term, f in formula.items()}, bound / largest)

"""From a formula fitted in standard units to a test in the data's own. Used by `omni`."""

from collections.abc import Sequence

from mdtree.data.sample import Sample
from mdtree.maths.matrix import Matrix, Vector, times, transpose
from mdtree.maths.polynomial import Term, design_matrix, polynomial_terms
from mdtree.maths.regression import in_data_units, mean_and_spread
from mdtree.tree.splits import Line, Polynomial, Split, Threshold

Formula = dict[Term, float]  # each term's coefficient

NEGLIGIBLE = 1e-9  # a coefficient this small, in standard units, is rounding error


class Standardised:
    """Some attributes at a node, each less its mean and over its spread. An unknown value is 0."""

    def __init__(self, sample: Sample, attributes: Sequence[int]) -> None:
        self.scales: dict[int, tuple[float, float]] = {}
        self.columns: dict[int, list[float]] = {}
        for a in attributes:
            known = sample.known([a])
            mean, spread = self.scales[a] = mean_and_spread(known.columns[a], known.weights)
            self.columns[a] = [0.0 if x is None else (x - mean) / spread for x in sample.columns[a]]

    def design(self, attributes: Sequence[int], degree: int) -> Matrix:
        points = transpose([self.columns[a] for a in attributes])
        return design_matrix(points, polynomial_terms(range(len(attributes)), degree))

    def formula(self, attributes: Sequence[int], degree: int, coefficients: Vector) -> Formula:
        """A polynomial fitted to `design`, in the data's units."""
        terms = zip(polynomial_terms(attributes, degree), coefficients)
        return in_data_units({t: c for t, c in terms if abs(c) > NEGLIGIBLE}, self.scales)


def upright(formula: Formula) -> Formula:
    """The formula or its negative: the one that rises with its last attribute, as a `Line` does."""
    falls = formula.get(tuple(attributes_of(formula)[-1:]), 0) < 0
    return {term: -factor if falls else factor for term, factor in formula.items()}


def attributes_of(formula: Formula) -> list[int]:
    return sorted({attribute for term in formula for attribute in term})


def values_of(formula: Formula, known: Sample) -> Sequence[float]:
    """A formula's value on each of these rows."""
    if not known:
        return []
    attributes = attributes_of(formula)
    terms = [tuple(map(attributes.index, term)) for term in formula]
    return times(design_matrix(known.points(attributes), terms), list(formula.values()))


def split_at(formula: Formula, bound: float) -> Split:
    """The test "formula <= bound" as the simplest kind of split.

    Unless the formula is `upright`, the two sides may change places.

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

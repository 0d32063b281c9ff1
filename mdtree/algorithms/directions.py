"""Where `omni` looks for lines and curves: formulas, fitted by least squares, to sweep along."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import combinations
from math import ceil, sqrt
from typing import NamedTuple

from mdtree.algorithms.nlac import targets
from mdtree.algorithms.pairs import contrasts
from mdtree.data.sample import Sample
from mdtree.maths.gauss_newton import LeastSquares
from mdtree.maths.matrix import Vector, add_to_diagonal, gram, solve, times
from mdtree.maths.regression import explained_by_pair, mean_and_spread
from mdtree.tree.formulas import Formula, Standardised, upright

PAIRS = 4  # lines to sweep at a node, shared among the classes; each class gets one at least
RIDGE = 0.001  # lets attributes be collinear


class Direction(NamedTuple):
    """A formula, and the class that it was fitted to pick out. A lone attribute has none."""

    formula: Formula
    class_1: int | None = None


class Compass:
    """The correlations among the attributes at a node. Every line comes from this one matrix."""

    def __init__(self, sample: Sample, attributes: list[int]) -> None:
        self.sample, self.attributes = sample, attributes
        self.units = Standardised(sample, attributes)
        self.roots = [sqrt(weight / sample.weight) for weight in sample.weights]
        self.columns = [self.weighted(self.units.columns[a]) for a in attributes]
        self.correlations = add_to_diagonal(gram(self.columns), RIDGE)

    def weighted(self, column: Vector) -> list[float]:
        """Scaled so that the dot product of two standardised columns is their correlation."""
        return [root * z for root, z in zip(self.roots, column)]

    def lines(self, width: int) -> Iterator[Direction]:
        """For each class, its few best pairs, then its `width` weightiest attributes at once."""
        classes, everything = contrasts(self.sample), range(len(self.attributes))
        for class_1 in classes:
            r = self.correlations_with(class_1)
            groups = self.best_pairs(r, ceil(PAIRS / len(classes)))
            if min(width, len(everything)) > 2:
                sizes = [abs(c) for c in self.regress(everything, r)]
                groups.append(sorted(nlargest(width, everything, key=sizes.__getitem__)))
            for group in groups:
                attributes = [self.attributes[i] for i in group]
                formula = self.units.formula(attributes, 1, self.regress(group, r))
                yield Direction(upright(formula), class_1)

    def correlations_with(self, class_1: int) -> list[float]:
        """Each attribute's correlation with a class coded 1 and the rest coded 0."""
        coded = targets(self.sample, class_1)
        mean, spread = mean_and_spread(coded, self.sample.weights)
        return times(self.columns, self.weighted([(t - mean) / spread for t in coded]))

    def best_pairs(self, r: Vector, count: int) -> list[Sequence[int]]:
        """The pairs that explain most of a class, given each attribute's correlation with it."""
        explained: dict[Sequence[int], float] = {
            (i, j): explained_by_pair(r[i], r[j], self.correlations[i][j] / (1 + RIDGE))
            for i, j in combinations(range(len(r)), 2)
        }
        return nlargest(count, explained, key=lambda pair: round(explained[pair], 9))

    def regress(self, group: Sequence[int], r: Vector) -> list[float]:
        """Least squares on some of the attributes: one small system, whatever the rows."""
        matrix = [[self.correlations[i][j] for j in group] for i in group]
        return solve(matrix, [r[i] for i in group])

    def curve(self, pair: Sequence[int], degree: int, class_1: int) -> Direction:
        """NLAC's fit, in standard units."""
        problem = LeastSquares(self.units.design(pair, degree), self.sample.weights)
        coefficients = problem.steps(targets(self.sample, class_1))[-1]
        return Direction(upright(self.units.formula(pair, degree, coefficients)), class_1)

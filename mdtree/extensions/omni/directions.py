"""The directions in which omni looks for a cut: lines and curves, fitted by least squares."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import combinations
from math import ceil, sqrt
from typing import NamedTuple

from mdtree.algorithms.nlac import coded_classes
from mdtree.algorithms.pairs import classes_to_separate
from mdtree.data.sample import Sample
from mdtree.extensions.omni.formulas import Standardised, rising
from mdtree.extensions.omni.linear_models import (
    explained_by_pair,
    least_squares,
    mean_and_spread,
    solve,
)
from mdtree.maths.matrix import Vector, add_to_diagonal, gram, times
from mdtree.tree.conditions import Formula

PAIRS = 4  # the lines to try at a node, shared among the classes; each class gets at least one
RIDGE = 0.001  # added to each variance, so that collinear attributes still give a solution


class Direction(NamedTuple):
    """A formula, and the class that it was fitted to. A single attribute has no such class."""

    formula: Formula
    class_1: int | None = None


class Correlations:
    """The correlations among the attributes at a node. Every line comes from this one matrix."""

    def __init__(self, sample: Sample, attributes: list[int]) -> None:
        self.sample, self.attributes = sample, attributes
        self.units = Standardised(sample, attributes)
        self.roots = [sqrt(weight / sample.weight) for weight in sample.weights]
        self.columns = [self.weighted(self.units.columns[a]) for a in attributes]
        self.matrix = add_to_diagonal(gram(self.columns), RIDGE)

    def weighted(self, column: Vector) -> list[float]:
        """A standardised column, scaled so that the dot product of two is their correlation."""
        return [root * z for root, z in zip(self.roots, column)]

    def lines(self, width: int) -> Iterator[Direction]:
        """For each class, yield lines in its best pairs, then in its `width` best attributes."""
        classes, everything = classes_to_separate(self.sample), range(len(self.attributes))
        for class_1 in classes:
            r = self.correlations_with(class_1)
            groups = self.best_pairs(r, ceil(PAIRS / len(classes)))
            if min(width, len(everything)) > 2:
                sizes = [abs(c) for c in self.regress(everything, r)]
                groups.append(sorted(nlargest(width, everything, key=sizes.__getitem__)))
            for group in groups:
                attributes = [self.attributes[i] for i in group]
                formula = self.units.formula(attributes, 1, self.regress(group, r))
                yield Direction(rising(formula), class_1)

    def correlations_with(self, class_1: int) -> list[float]:
        """Each attribute's correlation with a class coded 1 and the rest coded 0."""
        coded = coded_classes(self.sample, class_1)
        mean, spread = mean_and_spread(coded, self.sample.weights)
        return times(self.columns, self.weighted([(t - mean) / spread for t in coded]))

    def best_pairs(self, r: Vector, count: int) -> list[Sequence[int]]:
        """The pairs that explain most of a class, given each attribute's correlation with it."""
        explained: dict[Sequence[int], float] = {
            (i, j): explained_by_pair(r[i], r[j], self.matrix[i][j] / (1 + RIDGE))
            for i, j in combinations(range(len(r)), 2)
        }
        return nlargest(count, explained, key=lambda pair: round(explained[pair], 9))

    def regress(self, group: Sequence[int], r: Vector) -> list[float]:
        """The least-squares coefficients of some attributes, from their correlations alone."""
        matrix = [[self.matrix[i][j] for j in group] for i in group]
        return solve(matrix, [r[i] for i in group])

    def curve(self, pair: Sequence[int], degree: int, class_1: int) -> Direction:
        """NLAC's polynomial for a pair of attributes, fitted in standard units."""
        design, targets = self.units.design(pair, degree), coded_classes(self.sample, class_1)
        coefficients = least_squares(design, targets, self.sample.weights)
        return Direction(rising(self.units.formula(pair, degree, coefficients)), class_1)

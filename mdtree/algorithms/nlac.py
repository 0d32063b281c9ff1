"""NLAC: fit a polynomial to the class, coded 0 or 1, and cut where it equals 0.5. (Section 5.1)

The thesis's polynomial has two attributes and degree 2, so the boundary is a conic: an ellipse, a
parabola or a hyperbola.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import prod
from typing import Literal, NamedTuple

from mdtree.algorithms.pairs import PairAlgorithm, classes_to_separate, numeric_attributes
from mdtree.data.sample import Sample
from mdtree.maths.gauss_newton import DAMPING, gauss_newton, weighted
from mdtree.maths.matrix import Matrix
from mdtree.maths.polynomial import HALFWAY, SLACK, Term, design_matrix, polynomial_terms
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Polynomial


class Fit(NamedTuple):
    """A fitted polynomial, and the steps that led to it."""

    class_1: int
    attributes: tuple[int, ...]
    scales: list[float]  # the number that each of those attributes was divided by
    terms: list[Term]  # in these, variable 0 is the first of those attributes, and so on
    steps: list[list[float]]  # the coefficients after each Gauss-Newton step

    @property
    def coefficients(self) -> list[float]:
        """The final coefficients. Any that is too small to tell from 0 is set to 0."""
        return [value if abs(value) > SLACK else 0.0 for value in self.steps[-1]]

    def split(self) -> Polynomial:
        """The test "v ≤ 0.5" of 5.8a, with the scaling undone: c · (x/s)² is (c/s²) · x²."""
        formula = {}
        for term, coefficient in zip(self.terms, self.coefficients):
            term_in_attributes = tuple(self.attributes[i] for i in term)
            formula[term_in_attributes] = coefficient / prod(self.scales[i] for i in term)
        return Polynomial.of(formula, HALFWAY, SLACK)


@dataclass(frozen=True, kw_only=True)
class NLAC(PairAlgorithm):
    """The algorithm of Figure 5.5, which chooses the curve that leaves the least entropy.

    The two options are the changes that chapter 7 suggests.
    """

    width: int | Literal["all"] = 2  # the number of attributes in one test
    degree: int = 2  # of the polynomial

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """For every pair of attributes, fit a polynomial and try it as the test."""
        for attributes in self.attribute_sets(sample):
            known = sample.known(attributes)
            for class_1 in classes_to_separate(known):
                fit = self.fit_polynomial(known, attributes, class_1)
                yield self.judge.try_split(fit.split(), sample, fit)

    def fit_polynomial(self, known: Sample, attributes: tuple[int, ...], class_1: int) -> Fit:
        """Find the coefficients that bring the polynomial closest to each row's coded class."""
        scales = [known.training.magnitudes[attribute] for attribute in attributes]
        terms = polynomial_terms(range(len(attributes)), self.degree)  # 5.1
        design = design_matrix(scaled_points(known, attributes, scales), terms)  # 5.2
        targets = coded_classes(known, class_1)
        design, targets = weighted(design, targets, known.weights)  # this does nothing if w is 1
        steps = gauss_newton(design, targets, DAMPING * known.weight)  # 5.3 to 5.6
        return Fit(class_1, attributes, scales, terms, steps)

    def attribute_sets(self, sample: Sample) -> list[tuple[int, ...]]:
        """Every pair of numeric attributes, or every set of `width` of them.

        We leave out an attribute whose powers would be too large or too small for a float.
        """
        training = sample.training
        usable = [a for a in numeric_attributes(sample) if training.can_raise(a, self.degree)]
        size = len(usable) if self.width == "all" else min(self.width, len(usable))
        return list(combinations(usable, size)) if size >= 2 else []


def scaled_points(known: Sample, attributes: Sequence[int], scales: Sequence[float]) -> Matrix:
    """The rows' values of some attributes, each divided by its scale, as in Table 5.1.

    The scale is the attribute's largest absolute value in the whole training set.
    """
    points = known.points(attributes)
    return [[value / scale for value, scale in zip(point, scales)] for point in points]


def coded_classes(sample: Sample, class_1: int) -> list[float]:
    """The vector γ: 1 for each row of `class_1`, and 0 for every other row."""
    return [1.0 if label == class_1 else 0.0 for label in sample.labels]

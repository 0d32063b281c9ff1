"""NLAC's short cut: J is the same at every step and for every class, so we work on it only once."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, repeat
from math import sqrt
from operator import mul, sub
from typing import Any

from mdtree.algorithms.nlac import NLAC, Fit, coded_classes
from mdtree.data.sample import Sample
from mdtree.extensions.omni.formulas import term_column
from mdtree.maths.gauss_newton import (
    DAMPING,
    MOST_STEPS,
    damped_inverse,
    gauss_newton_step,
    has_converged,
)
from mdtree.maths.matrix import Matrix, Vector, dot, times
from mdtree.maths.polynomial import Term, polynomial_terms
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.leaders import possible_winners
from mdtree.shortcuts.sample import FastSample
from mdtree.tree.candidates import Candidate


class FastNLAC(FastAlgorithm, NLAC):
    """NLAC, with exactly the same arithmetic, but none of it repeated."""

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        tried = super().candidates(sample)
        return possible_winners(tried, self.criterion) if self.winner_only else tried

    def fit_polynomial(self, known: Sample, attributes: tuple[int, ...], class_1: int) -> Fit:
        remembered = known.remembered if isinstance(known, FastSample) else {}
        problem: LeastSquares | None = remembered.get("problem")
        if problem is None or (problem.attributes, problem.degree) != (attributes, self.degree):
            problem = remembered["problem"] = LeastSquares(
                known, attributes, self.degree, remembered
            )
        steps = problem.steps(coded_classes(known, class_1))
        return Fit(class_1, attributes, problem.scales, problem.terms, steps)


class LeastSquares:
    """The part of NLAC's fit that does not depend on the targets: D, and (JᵀJ + δI)⁻¹.

    Since J is -D, JᵀJ is DᵀD and Jᵀe is -Dᵀe. So J itself is never needed.
    """

    def __init__(
        self, known: Sample, attributes: tuple[int, ...], degree: int, remembered: dict[Any, Any]
    ) -> None:
        self.attributes, self.degree = attributes, degree
        self.scales = [known.training.magnitudes[attribute] for attribute in attributes]
        self.terms = polynomial_terms(range(len(attributes)), degree)
        scaled = [[x / s for x in known.columns[a]] for a, s in zip(attributes, self.scales)]
        self.roots = None if set(known.weights) == {1} else list(map(sqrt, known.weights))
        self.columns = [self.weighted(term_column(term, scaled)) for term in self.terms]
        named = dict(zip(polynomial_terms(attributes, degree), self.columns))
        self.inverted = damped_inverse(shared_gram(named, remembered), DAMPING * known.weight)

    def weighted(self, column: Vector) -> Vector:
        """A column with each entry multiplied by the square root of its row's weight."""
        return column if self.roots is None else list(map(mul, self.roots, column))

    def steps(self, targets: Vector) -> list[list[float]]:
        """The coefficients after each step, exactly as `gauss_newton` gives them."""
        errors = targets = self.weighted(targets)  # with all the coefficients 0, e is γ
        steps = [[0.0] * len(self.terms)]
        while True:
            gradient = [-value for value in times(self.columns, errors)]
            latest = gauss_newton_step(steps[-1], self.inverted, gradient)
            steps.append(latest)
            if has_converged(steps[-2], latest) or len(steps) > MOST_STEPS:
                return steps[1:]
            parts = [map(mul, column, repeat(c)) for column, c in zip(self.columns, latest)]
            errors = list(map(sub, targets, map(sum, zip(*parts))))


def shared_gram(columns: dict[Term, Vector], remembered: dict[Any, Any]) -> Matrix:
    """DᵀD. An entry such as Σ x² · x is the same for every pair with x, so we remember it."""
    entries = {}
    for pair in combinations_with_replacement(columns, 2):
        first, second = pair
        value = remembered[pair] if pair in remembered else dot(columns[first], columns[second])
        if len({*first, *second}) <= 1:
            remembered[pair] = value
        entries[first, second] = entries[second, first] = value
    return [[entries[first, second] for second in columns] for first in columns]

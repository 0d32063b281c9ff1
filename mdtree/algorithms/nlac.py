"""NLAC: fit a polynomial to the class coded 0 or 1, and cut where it is one half. (Section 5.1)

In two attributes and of the second degree, as the thesis has it, the boundary is a conic.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import comb, prod
from sys import maxsize
from typing import Literal, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.limits import Workload
from mdtree.algorithms.pairs import contrasts, groups, numeric_attributes, pair_chooser
from mdtree.data.sample import Sample
from mdtree.errors import require_number
from mdtree.maths.gauss_newton import LeastSquares
from mdtree.maths.matrix import Matrix, times, transpose
from mdtree.maths.polynomial import (
    HALFWAY,
    SLACK,
    Term,
    design_matrix,
    polynomial_terms,
    predicted_class,
)
from mdtree.tree.candidates import Candidate, Chooser
from mdtree.tree.splits import Polynomial

Width = int | Literal["all"]  # the attributes in one test


class Fit(NamedTuple):
    """How a polynomial was fitted. Its terms number the `attributes` from 0."""

    class_1: int
    attributes: tuple[int, ...]
    scales: list[float]
    terms: list[Term]
    steps: list[list[float]]  # the coefficients after each Gauss-Newton step

    @property
    def coefficients(self) -> list[float]:
        """The last step's. One too small to tell from 0 is 0, so that its term is not printed."""
        return [value if abs(value) > SLACK else 0.0 for value in self.steps[-1]]

    def split(self) -> Polynomial:
        """The test, in the data's own units: c · (x/s)² is (c/s²) · x²."""
        factors = {
            tuple(self.attributes[i] for i in term): value / prod(self.scales[i] for i in term)
            for term, value in zip(self.terms, self.coefficients)
        }
        return Polynomial.of(factors, HALFWAY, SLACK)


@dataclass(frozen=True, kw_only=True)
class NLAC(Algorithm):
    """Figure 5.5. Chapter 7 suggests more attributes in a test (`width`) and a higher `degree`."""

    width: Width = 2
    degree: int = 2

    def chooser(self, training: Sample) -> Chooser:
        return pair_chooser(partial(self.search, training=training), training, self.judge)

    def search(self, sample: Sample, training: Sample) -> Iterator[Candidate]:
        for attributes in groups(sample, as_number(self.width), self.degree):
            scales = [training.magnitudes[attribute] for attribute in attributes]
            if all(training.is_moderate(attribute, self.degree) for attribute in attributes):
                yield from self.fits(sample, attributes, scales)

    def fits(
        self, sample: Sample, attributes: tuple[int, ...], scales: list[float]
    ) -> Iterator[Candidate]:
        """Step I: a polynomial in these attributes for each class against the rest."""
        known = sample.known(attributes)
        if not contrasts(known):
            return
        terms = polynomial_terms(range(len(attributes)), self.degree)
        design = design_matrix(scaled_points(known, attributes, scales), terms)
        problem = LeastSquares(design, known.weights)
        for class_1 in contrasts(known):
            fit = Fit(class_1, attributes, scales, terms, problem.steps(targets(known, class_1)))
            branches = known.tally(map(predicted_class, times(design, fit.coefficients)), 2)
            yield self.judge.candidate(fit.split(), branches, sample.weight - known.weight, fit)

    def workload(self, training: Sample) -> Workload:
        count = len(numeric_attributes(training))
        width = min(as_number(self.width), count)
        sets, terms = comb(count, width), comb(width + self.degree, self.degree)
        held = sets * (len(contrasts(training)) * terms + terms**2 // 10)
        steps = sets * terms**2 * (len(training) + 10 * terms) // 2
        return Workload(held, steps, "lower width or degree, or use fewer attributes (--ignore)")

    def __post_init__(self) -> None:
        super().__post_init__()
        require_shape(self.width, self.degree, narrowest=2)


def require_shape(width: Width, degree: int, narrowest: int) -> None:
    require_number("degree", degree, 1, 10, whole=True)
    if width != "all":
        require_number('width, unless it is "all",', width, narrowest, whole=True)


def as_number(width: Width) -> int:
    return maxsize if width == "all" else width


def scaled_points(known: Sample, attributes: Sequence[int], scales: Sequence[float]) -> Matrix:
    """Each attribute divided by its largest size in the training set, so that none dominates."""
    return transpose(
        [[x / scale for x in known.columns[a]] for a, scale in zip(attributes, scales)]
    )


def targets(sample: Sample, class_1: int) -> list[float]:
    """The classes, coded 1 for `class_1` and 0 for the rest."""
    return [1.0 if label == class_1 else 0.0 for label in sample.labels]

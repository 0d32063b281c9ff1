"""NLAC's short cuts: make each design matrix once, and keep only the curves that could win."""

from mdtree.algorithms.nlac import NLAC, Fit, coded_classes
from mdtree.data.sample import Sample
from mdtree.maths.gauss_newton import DAMPING, gauss_newton, weighted
from mdtree.maths.polynomial import polynomial_terms
from mdtree.shortcuts.leaders import OnlyPossibleWinners
from mdtree.shortcuts.outcomes import term_values
from mdtree.shortcuts.sample import FastSample


class FastNLAC(OnlyPossibleWinners, NLAC):
    """NLAC, in memory that does not grow with the number of pairs."""

    def fit_polynomial(self, known: Sample, attributes: tuple[int, ...], class_1: int) -> Fit:
        """The same fit. We make the design matrix a column at a time, and once for all classes."""
        training, wanted = known.training, (attributes, self.degree, known)
        if not isinstance(training, FastSample):
            return super().fit_polynomial(known, attributes, class_1)
        latest, scales, terms, design = training.remembered.get("design", [None] * 4)
        if latest != wanted:
            scales = [training.magnitudes[attribute] for attribute in attributes]
            terms = polynomial_terms(range(len(attributes)), self.degree)
            scaled = [[x / scale for x in known.columns[a]] for a, scale in zip(attributes, scales)]
            design = list(zip(*[term_values(term, scaled) for term in terms]))
            training.remembered["design"] = wanted, scales, terms, design
        design, targets = weighted(design, coded_classes(known, class_1), known.weights)
        steps = gauss_newton(design, targets, DAMPING * known.weight)
        return Fit(class_1, attributes, scales, terms, steps)

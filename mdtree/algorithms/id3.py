"""ID3: test the one attribute that tells us most about the class. (Sections 2.3 and 2.4.2)"""

from collections.abc import Iterator
from itertools import pairwise

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.tree.candidates import Candidate, best
from mdtree.tree.splits import Category, Split, Threshold


class ID3(Algorithm):
    """The algorithm of Figure 2.4, which chooses the attribute with the highest gain.

    That attribute is chosen even if its gain is 0. XOR needs this: its first test gains nothing,
    but then the second test separates the classes.
    """

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """Try every test of every attribute, and yield the best allowed test of each attribute."""
        for attribute in sample.varying:
            tests = self.tests_of(attribute, sample)
            tried = [self.judge.try_split(split, sample) for split in tests]
            winner = best(tried).winner
            if winner is not None:
                yield winner

    def tests_of(self, attribute: int, sample: Sample) -> list[Split]:
        """The tests that could be made on one attribute.

        A categorical attribute has one test, with a branch for each of its values. A numeric
        attribute has a threshold halfway between each two neighbouring values (Section 2.4.2).
        """
        categories = sample.schema.attributes[attribute].values
        if categories is not None:
            return [Category(attribute, categories)]
        values = sample.values(attribute)
        return [Threshold(attribute, midpoint(low, high)) for low, high in pairwise(values)]


def midpoint(low: float, high: float) -> float:
    """The number halfway between two values. It is always at least `low` and less than `high`.

    We halve before we add, so that huge values do not overflow. Keeping 15 digits turns
    2.4499999999999997 back into 2.45. If there is no float between the two, the answer is `low`.

    >>> midpoint(0.1, 0.2), midpoint(1e308, 1.7e308), midpoint(1 + 2e-16, 1 + 4e-16)
    (0.15, 1.35e+308, 1.0000000000000002)
    """
    middle = float(f"{low / 2 + high / 2:.15g}")
    return middle if low <= middle < high else low

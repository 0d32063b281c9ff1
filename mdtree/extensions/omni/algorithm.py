"""Omni: at each node a threshold, a line or a curve, whichever gains most after paying its cost.

This algorithm is mdtree's own, and is not in the thesis. It differs from ID3 in five ways:

1. Least squares suggests a few directions (directions.py), and we find the best cut along each.
2. A test is charged, in bits, for the numbers in it. So a line must clearly beat a threshold.
3. The winner cuts in the middle of its good cuts, because noise moves the single best cut about.
4. The tree is pruned, and the tests that remain are fitted again (refit.py).
5. If a plain tree clearly does better in cross-validation, we keep that (plain_tree.py).
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import accumulate
from math import log2
from typing import Literal, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.id3 import ID3
from mdtree.algorithms.pairs import numeric_attributes
from mdtree.data.sample import Sample
from mdtree.extensions.cart import CART
from mdtree.extensions.cost_complexity import CostComplexity
from mdtree.extensions.omni.directions import Correlations, Direction
from mdtree.extensions.omni.formulas import attributes_of, split_at, values_of
from mdtree.extensions.omni.plain_tree import better_tree
from mdtree.extensions.omni.refit import refit
from mdtree.extensions.sweep import Sides, Sweep
from mdtree.maths.chi_square import degrees_of_freedom
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.grow import Watcher
from mdtree.tree.pruning import History, Pruner

NOT_WORTH_IT = "no test gains as much as it costs"
HALVING = 2  # a cut that gains this many bits less, over all the rows, has half the vote
GAP = 1e-9  # formulas are in standard units, where values closer than this differ only by rounding
PLAIN_DEPTH = 50  # the plain tree stops here, so that noise cannot take it past the depth limit


class Charge(NamedTuple):
    """How a candidate was scored: its gain, minus `bits` shared among the rows."""

    gain: float
    bits: float
    unit: float  # what one bit is worth under the criterion
    direction: Direction | None  # None for a categorical attribute


@dataclass(frozen=True, kw_only=True)
class Omni(ID3):
    """An algorithm that chooses among thresholds, lines and curves at every node."""

    width: int | Literal["all"] = 2  # the most attributes in a line; a curve always has two
    degree: int = 2  # of a curve
    min_rows: float = 2
    prune: str | Pruner = CostComplexity(standard_errors=0.5)

    def learn(self, training: Sample, pruner: Pruner, watch: Watcher) -> History:
        """Grow a tree and prune it. If there is a way to prune, refit the tests afterwards."""
        history = super().learn(training, pruner, watch)
        if type(pruner) is Pruner:
            return history
        if isinstance(pruner, CostComplexity) and pruner.penalty is None:
            history = better_tree(history, self.plain_algorithm(), pruner, watch)
            if history.evidence.against_plain_tree.plain_wins:
                return history
        return refit(history, self.judge, self.most_attributes(training))

    def plain_algorithm(self) -> Algorithm:
        """CART, with this algorithm's options. Unless more is asked, a leaf may hold one row."""
        options = {field.name: getattr(self, field.name) for field in fields(CART)}
        if self.min_rows <= Omni.min_rows:
            options["min_rows"] = 1
        if self.max_depth is None:
            options["max_depth"] = PLAIN_DEPTH
        return CART(**options)

    def find_best_test(self, sample: Sample) -> Choice:
        """Choose the test with the highest score, and move it to the middle of its good cuts."""
        choice = super().find_best_test(sample)
        if choice.winner is None:
            return choice
        if choice.winner.score > TOLERANCE:
            winner = self.centred(choice.winner, sample)
            if winner.allowed:
                return choice._replace(winner=winner, evidence=choice.winner)
        return Choice(None, NOT_WORTH_IT, choice.candidates)

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """Yield the best test of each attribute, then some lines, and then one or two curves."""
        singles = list(self.single_attribute_tests(sample))
        yield from singles
        usable = [a for a in numeric_attributes(sample) if sample.can_raise(a, 2 * self.degree)]
        width = min(self.most_attributes(sample), len(usable))
        if width < 2:
            return
        correlations = Correlations(sample, usable)
        lines = [test for line in correlations.lines(width) for test in self.along(line, sample)]
        yield from lines
        if self.degree > 1:
            line = best(lines).winner
            class_1 = line.construction.direction.class_1 if line else sample.classes[-1]
            for pair in promising_planes(singles + lines, usable):
                yield from self.along(correlations.curve(pair, self.degree, class_1), sample)

    def single_attribute_tests(self, sample: Sample) -> Iterator[Candidate]:
        """Yield ID3's test of each attribute, with its charge."""
        for attribute in sample.varying:
            if attribute in sample.schema.numeric:
                yield from self.along(Direction({(attribute,): 1.0}), sample)
            else:
                [split] = self.tests_of(attribute, sample)
                yield self.charged(self.judge.try_split(split, sample), sample, None)

    def along(self, direction: Direction, sample: Sample) -> Iterator[Candidate]:
        """Yield the best cut along a direction, if there is one."""
        if not attributes_of(direction.formula):
            return
        sweep, cuts = self.sweep_along(direction, sample)
        if cuts:
            cut, sides = self.best_cut(sweep, cuts)
            split = split_at(direction.formula, sweep.threshold(cut))
            yield self.charged(sweep.candidate(split, sides, self.judge), sample, direction)

    def sweep_along(self, direction: Direction, sample: Sample) -> tuple[Sweep, list[int]]:
        """The rows sorted by a formula's value, and the cuts with enough rows on each side."""
        attributes = attributes_of(direction.formula)
        if direction.class_1 is None:  # the direction is a single attribute
            sweep = Sweep(sample.columns[attributes[0]], sample)
            return sweep, sweep.cuts(self.min_rows)
        known = sample.known(attributes)
        sweep = Sweep(values_of(direction.formula, known), known, sample.weight - known.weight)
        return sweep, sweep.cuts(self.min_rows, GAP)

    def best_cut(self, sweep: Sweep, cuts: list[int]) -> tuple[int, Sides]:
        """The cut with the highest gain, and its counts."""
        return sweep.best(cuts, self.judge)

    def charged(self, test: Candidate, sample: Sample, direction: Direction | None) -> Candidate:
        """A candidate with the cost of its numbers subtracted from its score."""
        bits = formula_bits(direction, sample) if direction else category_bits(test)
        unit = self.one_bit(sample)
        score = test.score - bits * unit / sample.weight
        return test._replace(score=score, construction=Charge(test.score, bits, unit, direction))

    def centred(self, test: Candidate, sample: Sample) -> Candidate:
        """A test moved to the median of all its cuts, where a better cut has a larger vote."""
        direction = test.construction.direction
        if direction is None:
            return test
        sweep, cuts = self.sweep_along(direction, sample)
        gains = self.gains_of(sweep, cuts)
        top, rate = max(gains), sample.weight / (HALVING * self.one_bit(sample))
        votes = list(accumulate(2 ** (rate * (gain - top)) for gain in gains))
        median = cuts[bisect_left(votes, votes[-1] / 2 - TOLERANCE)]
        split = split_at(direction.formula, sweep.threshold(median))
        return self.charged(self.judge.try_split(split, sample), sample, direction)

    def gains_of(self, sweep: Sweep, cuts: list[int]) -> list[float]:
        """The gain of each of these cuts."""
        return [self.judge.score(sides, sweep.unknown) for sides in sweep.sides(cuts).values()]

    def one_bit(self, sample: Sample) -> float:
        """The worth of one bit under the criterion, which is the impurity of a coin toss."""
        other_classes = (0.0,) * (len(sample.counts) - 2)
        return self.judge.impurity((1.0, 1.0, *other_classes)) or 1.0

    def most_attributes(self, sample: Sample) -> int:
        """The `width`, as a number."""
        return len(sample.schema.numeric) if self.width == "all" else self.width


def formula_bits(direction: Direction, sample: Sample) -> float:
    """The cost of a threshold, a line or a curve.

    It is one bit for the cut and one for each attribute. A power or a product can follow the noise
    in the data, so each of those costs log₂ n more.
    """
    curved = sum(len(term) > 1 for term in direction.formula)
    return 1 + len(attributes_of(direction.formula)) + curved * log2(sample.weight)


def category_bits(test: Candidate) -> float:
    """The cost of a categorical test: one bit, and one for each degree of freedom in its counts."""
    return 1 + max(1, degrees_of_freedom(test.branches))


def promising_planes(tests: list[Candidate], usable: list[int]) -> list[tuple[int, ...]]:
    """The pairs of attributes to fit a curve to.

    They are the pair of the best line, and the pair with the two best thresholds. The second finds
    a class that forms a ring, which no line can separate.
    """
    ranked = sorted(tests, key=lambda test: -round(test.score, 9))
    groups = [tuple(sorted(test.split.attributes)) for test in ranked]
    singles = [group[0] for group in groups if len(group) == 1 and group[0] in usable]
    two_best = tuple(sorted(list(dict.fromkeys(singles))[:2]))
    best_line = next((group for group in groups if len(group) == 2), ())
    return [plane for plane in dict.fromkeys([best_line, two_best]) if len(plane) == 2]

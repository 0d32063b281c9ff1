"""Omni: at each node a threshold, a line or a curve, whichever earns its cost.

This algorithm is mdtree's own, and goes beyond the thesis. It differs from ID3 in four ways:

1. Least squares proposes a few directions (directions.py), and the sweep finds the cut along each.
2. A test pays, in bits, for the numbers in it. So a line must beat a threshold clearly to be used.
3. The winner cuts in the middle of its good cuts, not at the single best, which noise moves about.
4. The tree is pruned, and the tests that remain are refitted (tree/prune/refit.py).
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from math import log2
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.directions import Compass, Direction
from mdtree.algorithms.id3 import single_attribute_tests
from mdtree.algorithms.limits import Workload
from mdtree.algorithms.nlac import Width, as_number, require_shape
from mdtree.algorithms.pairs import numeric_attributes
from mdtree.data.sample import Sample
from mdtree.maths.chi_square import degrees_of_freedom
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate, Choice, Chooser, best
from mdtree.tree.formulas import attributes_of, split_at, values_of
from mdtree.tree.judge import CRITERIA, score
from mdtree.tree.prune import CostComplexity
from mdtree.tree.prune.history import Pruner, Unpruned
from mdtree.tree.prune.refit import Refitted
from mdtree.tree.splits import Threshold
from mdtree.tree.sweep import Sweep

TOO_DEAR = "no test gains as much as it costs"
HALVING = 2  # a cut that gains this many bits less, over all the rows, counts half as much
GAP = 1e-9  # formulas are in standard units, where values closer than this differ only by rounding


class Price(NamedTuple):
    """What lies behind a candidate's score: its gain, less `bits` shared among the rows."""

    gain: float
    bits: float
    unit: float  # what a bit is worth under the criterion
    direction: Direction | None  # None for a categorical attribute


@dataclass(frozen=True, kw_only=True)
class Omni(Algorithm):
    """Lines read up to `width` attributes. Curves read two, and are of this `degree`."""

    width: Width = 2
    degree: int = 2
    min_rows: float = 2
    prune: str | Pruner = CostComplexity(standard_errors=0.5)

    def chooser(self, training: Sample) -> Chooser:
        def choose(sample: Sample) -> Choice:
            choice = best(self.candidates(sample))
            if choice.winner is None:
                return choice
            winner = self.centred(choice.winner, sample)
            if choice.winner.score <= TOLERANCE or not winner.allowed:
                return Choice(None, TOO_DEAR, choice.candidates)
            return choice._replace(winner=winner, evidence=choice.winner)

        return choose

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """ID3's tests, then lines, then a curve on the best line's attributes."""
        singles = [self.priced(t, sample) for t in single_attribute_tests(sample, self.judge)]
        yield from singles
        usable = [a for a in numeric_attributes(sample) if sample.is_moderate(a, 2 * self.degree)]
        width = min(as_number(self.width), len(usable))
        if width < 2:
            return
        compass = Compass(sample, usable)
        lines = [test for line in compass.lines(width) for test in self.along(line, sample)]
        yield from lines
        if self.degree > 1:
            line = best(lines).winner
            class_1 = line.construction.direction.class_1 if line else sample.classes[-1]
            for pair in promising_planes(singles + lines, usable):
                yield from self.along(compass.curve(pair, self.degree, class_1), sample)

    def along(self, direction: Direction, sample: Sample) -> Iterator[Candidate]:
        """The best cut along a direction, if there is one."""
        if not attributes_of(direction.formula):
            return
        sweep = sweep_along(direction, sample)
        if cut := sweep.best(self.judge, GAP):
            split = split_at(direction.formula, cut.threshold)
            test = self.judge.candidate(split, cut.sides, sweep.unknown)
            yield self.priced(test, sample, direction)

    def priced(
        self, test: Candidate, sample: Sample, direction: Direction | None = None
    ) -> Candidate:
        """Charge a test for its numbers."""
        if direction is None and isinstance(test.split, Threshold):
            direction = Direction({(test.split.attribute,): 1.0})
        bits = formula_bits(direction, sample) if direction else category_bits(test)
        net = test.score - bits * self.one_bit / sample.weight
        return test._replace(
            score=net, construction=Price(test.score, bits, self.one_bit, direction)
        )

    def centred(self, test: Candidate, sample: Sample) -> Candidate:
        """Move a test to the median of all its cuts, with each counted by how well it scores."""
        direction = test.construction.direction
        if direction is None:
            return test
        sweep = sweep_along(direction, sample)
        cuts = sweep.cuts(self.min_rows, GAP if direction.class_1 is not None else 0)
        gains = [score(self.criterion, sides, sweep.unknown) for sides in sweep.sides(cuts)]
        top, rate = max(gains), sample.weight / (HALVING * self.one_bit)
        votes = list(accumulate(2 ** (rate * (gain - top)) for gain in gains))
        median = cuts[bisect_left(votes, votes[-1] / 2 - TOLERANCE)]
        split = split_at(direction.formula, sweep.threshold(median))
        return self.priced(self.judge.try_split(split, sample), sample, direction)

    @property
    def one_bit(self) -> float:
        """In the criterion's units: the impurity of a coin toss."""
        return CRITERIA[self.criterion]([1, 1])

    @property
    def pruner(self) -> Pruner:
        pruner = super().pruner
        if isinstance(pruner, Unpruned):
            return pruner
        return Refitted(pruner, self.judge, as_number(self.width))

    def workload(self, training: Sample) -> Workload:
        """Six trees, each with a matrix of correlations and, if wide, a system for each class."""
        count, classes = (
            len(numeric_attributes(training)) if self.width != 1 else 0,
            len(training.classes),
        )
        solving = classes * count**3 if as_number(self.width) > 2 else 0
        steps = super().workload(training).steps + count**2 * len(training) // 5 + solving
        return Workload(count**2 // 5, 6 * steps)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_shape(self.width, self.degree, narrowest=1)


def sweep_along(direction: Direction, sample: Sample) -> Sweep:
    """The rows that the formula can read, in its order."""
    known = sample.known(attributes_of(direction.formula))
    return Sweep(values_of(direction.formula, known), known, sample.weight - known.weight)


def formula_bits(direction: Direction, sample: Sample) -> float:
    """A bit for the cut and for each attribute. A curved term bends to noise, and costs log₂ n."""
    curved = sum(len(term) > 1 for term in direction.formula)
    return 1 + len(attributes_of(direction.formula)) + curved * log2(sample.weight)


def category_bits(test: Candidate) -> float:
    """A bit for the test, and for each class share that a further branch is free to set."""
    return 1 + max(1, degrees_of_freedom(test.branches))


def promising_planes(tests: list[Candidate], usable: list[int]) -> list[tuple[int, ...]]:
    """The best line's plane, and that of the two best thresholds, which can see a ring."""
    ranked = sorted(tests, key=lambda test: -round(test.score, 9))
    groups = [tuple(sorted(test.split.attributes)) for test in ranked]
    singles = [group[0] for group in groups if len(group) == 1 and group[0] in usable]
    two_best = tuple(sorted(list(dict.fromkeys(singles))[:2]))
    best_line = next((group for group in groups if len(group) == 2), ())
    return [plane for plane in dict.fromkeys([best_line, two_best]) if len(plane) == 2]

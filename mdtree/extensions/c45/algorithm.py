"""C4.5: ID3 with Quinlan's improvements, following Weka's J48 rule for rule.

docs/algorithms/c45.md shows, on small tables, what each rule is for.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import fsum, log2
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.extensions.c45.pruning import CollapseFirst
from mdtree.extensions.sweep import Sides, Sweep
from mdtree.maths.impurity import Impurity
from mdtree.maths.information import gain_ratio, gain_with_unknowns
from mdtree.maths.ranking import Item
from mdtree.tree.candidates import NO_TEST, Candidate, Choice
from mdtree.tree.grow import Watcher
from mdtree.tree.pruning import History, Pruner
from mdtree.tree.splits import Category, Threshold

EPSILON = 1e-6  # a later test must be this much better to take the lead
GAP = 1e-5  # values closer than this are never separated
NEARLY_AVERAGE = 1e-3  # a gain this far below the average still counts as average

TOO_FEW_ROWS = "there are too few rows to fill two branches"
NO_GAIN = "no test gains anything"
HIGHEST_RATIO = "of the tests with at least average gain, it has the highest gain ratio"


class Gain(NamedTuple):
    """The gain behind a candidate's gain ratio. Only a threshold has the last three fields."""

    raw: float
    cuts: int = 0  # the number of cuts that the threshold was chosen from
    charge: float = 0.0  # the bits needed to name one of those cuts, for each row
    midpoint: float | None = None  # the threshold, before it was lowered to a training value

    @property
    def net(self) -> float:
        return self.raw - self.charge


class Shortlist(NamedTuple):
    """The average gain, the tests that reach it, and the attributes left out of the average."""

    average: float
    eligible: list[Candidate]
    many_valued: set[int]


@dataclass(frozen=True, kw_only=True)
class C45(Algorithm):
    """Quinlan's C4.5, which chooses by gain ratio among the tests of at least average gain."""

    criterion: str | Impurity = field(default="gain-ratio", init=False)
    min_rows: float = 2
    prune: str | Pruner = "error-based"

    def learn(self, training: Sample, pruner: Pruner, watch: Watcher) -> History:
        """Grow a tree, collapse it, and then prune it."""
        return super().learn(training, CollapseFirst(pruner), watch)

    def stops_early(self, sample: Sample, depth: int) -> bool:
        """Stop only at `max_depth`. J48 does not stop for pieces of rows; it collapses later."""
        return depth == self.max_depth

    def find_best_test(self, sample: Sample) -> Choice:
        """Choose the highest gain ratio among the tests whose gain is at least the average.

        The ratio alone would prefer a test that splits off a few rows and gains almost nothing.
        """
        if sample.weight < 2 * self.min_rows - EPSILON:
            return Choice(None, TOO_FEW_ROWS)
        tests, left_out = list(self.candidates(sample)), many_valued(sample.training)
        allowed = [test for test in tests if test.allowed]
        gains = [t.construction.net for t in allowed if left_out.isdisjoint(t.split.attributes)]
        if not gains:
            return Choice(None, NO_TEST, tests)
        average = fsum(gains) / len(gains)
        eligible = [test for test in allowed if test.construction.net >= average - NEARLY_AVERAGE]
        winner = leader(eligible, lambda test: test.score)
        reason = HIGHEST_RATIO if winner else NO_GAIN
        return Choice(winner, reason, tests, Shortlist(average, eligible, left_out))

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """Yield one test for each attribute that has one."""
        for attribute in sample.varying:
            if values := sample.schema.attributes[attribute].values:
                yield self.category_test(Category(attribute, values), sample)
            elif test := self.threshold_test(attribute, sample):
                yield test

    def category_test(self, split: Category, sample: Sample) -> Candidate:
        """Try ID3's test. It is allowed if two branches are large enough, even with no gain."""
        test = self.judge.try_split(split, sample)
        gain = Gain(gain_with_unknowns(test.branches, test.unknown))
        return test._replace(allowed=self.judge.divides(test.branches), construction=gain)

    def threshold_test(self, attribute: int, sample: Sample) -> Candidate | None:
        """Find the threshold with the highest gain, and subtract the bits needed to name it."""
        sweep = Sweep(sample.columns[attribute], sample)
        cuts = sweep.cuts(self.smallest_side(sweep) - EPSILON, GAP)
        if (found := self.best_cut(sweep, cuts)) is None:
            return None
        cut, sides, raw_gain = found
        midpoint = weka_midpoint(sweep.values[cut - 1], sweep.values[cut])
        gain = Gain(raw_gain, len(cuts), charge(cuts, sweep), midpoint)
        training_values = sample.training.values(attribute)
        split = Threshold(attribute, training_values[bisect_right(training_values, midpoint) - 1])
        ratio = gain_ratio(gain.net, [*map(sum, sides), sweep.unknown])
        return Candidate(split, sides, sweep.unknown, ratio, gain.net > EPSILON, gain)

    def best_cut(self, sweep: Sweep, cuts: list[int]) -> tuple[int, Sides, float] | None:
        """The cut with the highest gain, with its counts and that gain. None if no cut gains."""
        sides = sweep.sides(cuts)
        gains = {cut: gain_with_unknowns(sides[cut], sweep.unknown) for cut in cuts}
        cut = leader(cuts, gains.__getitem__)
        return None if cut is None else (cut, sides[cut], gains[cut])

    def smallest_side(self, sweep: Sweep) -> float:
        """The least weight that a threshold may leave on one side.

        It is a tenth of the weight for each class, but at most 25, unless `min_rows` is more.
        """
        tenth = 0.1 * sum(sweep.weights) / len(sweep.sample.counts)
        return self.min_rows if tenth < self.min_rows + EPSILON else min(tenth, 25)


def charge(cuts: list[int], sweep: Sweep) -> float:
    """The bits needed to name one of these cuts, for each row of the node."""
    return log2(len(cuts)) / sweep.weight


def many_valued(training: Sample) -> set[int]:
    """The attributes with so many categories that their gain would raise the average too much."""
    sizes = [len(attribute.values or ()) for attribute in training.schema.attributes]
    limit = 0.3 * training.weight - EPSILON
    many = {i for i, size in enumerate(sizes) if size >= limit}
    return many if len(many) < len(sizes) else set()


def weka_midpoint(low: float, high: float) -> float:
    """The number halfway between two values, with the same rounding error as Weka's.

    That error can decide which training value becomes the threshold.
    """
    middle = low / 2 + high / 2
    return middle if middle < high else low


def leader(items: Sequence[Item], score: Callable[[Item], float]) -> Item | None:
    """The best item, found as Weka finds it. None if no item scores above 0.

    Weka goes through the items in order, and changes its mind only for a clear improvement.
    """
    best, best_score = None, 0.0
    for item in items:
        if (value := score(item)) > best_score + EPSILON:
            best, best_score = item, value
    return best

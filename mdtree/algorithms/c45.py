"""C4.5: ID3 with Quinlan's safeguards, rule for rule as Weka's J48 has them.

docs/algorithms/c45.md shows, on small tables, what each rule is for.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import fsum, log2
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.id3 import category_test
from mdtree.data.sample import Sample
from mdtree.maths.ranking import Item
from mdtree.tree.candidates import NO_TEST, Candidate, Choice, Chooser
from mdtree.tree.judge import ratio, score
from mdtree.tree.prune.error_based import collapse
from mdtree.tree.prune.history import History, Pruner
from mdtree.tree.splits import Threshold
from mdtree.tree.sweep import Sweep

EPSILON = 1e-6  # a later test must be this much better to take the lead
GAP = 1e-5  # values closer than this are never separated
NEARLY_AVERAGE = 1e-3

TOO_FEW_ROWS = "there are too few rows to fill two branches"
NO_GAIN = "no test gains anything"
HIGHEST_RATIO = "of the tests with at least average gain, it has the highest gain ratio"


class Gain(NamedTuple):
    """What lies behind a candidate's gain ratio."""

    raw: float
    cuts: int = 0  # for a threshold: how many there were to choose from,
    charge: float = 0.0  # what that choice costs in bits per row,
    midpoint: float | None = None  # and where it lay before moving down to a training value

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
    """Gain ratio among the tests of at least average gain; then collapsing, then pruning."""

    criterion: str = field(default="gain-ratio", init=False)
    min_rows: float = 2
    prune: str | Pruner = "error-based"

    def tidy(self, history: History) -> History:
        return collapse(history)

    def chooser(self, training: Sample) -> Chooser:
        seen = {a: sorted(set(training.columns[a]) - {None}) for a in training.schema.numeric}
        left_out = many_valued(training)

        def choose(sample: Sample) -> Choice:
            if sample.weight < 2 * self.min_rows - EPSILON:
                return Choice(None, TOO_FEW_ROWS)
            tests = [
                self.threshold_test(sample, a, seen[a]) if a in seen else self.category(sample, a)
                for a in sample.varying
            ]
            return choose_by_ratio([test for test in tests if test], left_out)

        return choose

    def category(self, sample: Sample, attribute: int) -> Candidate:
        """ID3's test. If two branches are large enough it counts, even with nothing to gain."""
        test = category_test(sample, attribute, self.judge)
        gain = Gain(test.information_gain)
        return test._replace(allowed=self.judge.divides(test.branches), construction=gain)

    def threshold_test(self, sample: Sample, attribute: int, seen: list[float]) -> Candidate | None:
        """The threshold with the highest gain, less the bits needed to say which one it is."""
        sweep = Sweep.along(attribute, sample)
        cuts = sweep.cuts(self.smallest_side(sweep.sample) - EPSILON, GAP)
        boundaries = sweep.boundaries(cuts)
        sides = dict(zip(boundaries, sweep.sides(boundaries)))
        gains = {cut: score("entropy", sides[cut], sweep.unknown) for cut in boundaries}
        cut = leader(boundaries, gains.__getitem__)
        if cut is None:
            return None
        midpoint = weka_midpoint(sweep.values[cut - 1], sweep.values[cut])
        gain = Gain(gains[cut], len(cuts), log2(len(cuts)) / sample.weight, midpoint)
        split = Threshold(attribute, seen[bisect_right(seen, midpoint) - 1])
        merit = ratio(gain.net, map(sum, sides[cut]), sweep.unknown)
        return Candidate(split, sides[cut], sweep.unknown, merit, gain.net > EPSILON, gain)

    def smallest_side(self, known: Sample) -> float:
        """A tenth of the weight per class, capped at 25, unless `min_rows` is more than that."""
        tenth = 0.1 * known.weight / len(known.schema.classes)
        return self.min_rows if tenth < self.min_rows + EPSILON else min(tenth, 25)


def choose_by_ratio(tests: list[Candidate], left_out: set[int]) -> Choice:
    """The ratio alone would favour a test that splits off a few rows and gains almost nothing."""
    valid = [test for test in tests if test.allowed]
    gains = [test.construction.net for test in valid if left_out.isdisjoint(test.split.attributes)]
    if not gains:
        return Choice(None, NO_TEST, tests)
    average = fsum(gains) / len(gains)
    eligible = [test for test in valid if test.construction.net >= average - NEARLY_AVERAGE]
    winner = leader(eligible, lambda test: test.score)
    reason = HIGHEST_RATIO if winner else NO_GAIN
    return Choice(winner, reason, tests, Shortlist(average, eligible, left_out))


def many_valued(training: Sample) -> set[int]:
    """The attributes with so many categories that their gain would drag the average up."""
    sizes = [len(attribute.values or ()) for attribute in training.schema.attributes]
    many = {i for i, size in enumerate(sizes) if size >= 0.3 * len(training) - EPSILON}
    return many if len(many) < len(sizes) else set()


def weka_midpoint(low: float, high: float) -> float:
    """Halfway, rounding error and all: it can decide which training value is the threshold."""
    middle = low / 2 + high / 2
    return middle if middle < high else low


def leader(items: Sequence[Item], merit: Callable[[Item], float]) -> Item | None:
    """Weka's scan for the best: start from 0, and change leader only for a clear improvement."""
    best, record = None, 0.0
    for item in items:
        if (value := merit(item)) > record + EPSILON:
            best, record = item, value
    return best

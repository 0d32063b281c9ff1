"""ID3's short cuts: skip the thresholds, and then the attributes, that cannot win."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, repeat
from math import inf
from operator import itemgetter, lt, sub

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.id3 import ID3, midpoint
from mdtree.data.sample import Sample
from mdtree.extensions.sweep import Sweep
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.cuts import ESTIMATED, MARGIN, leading_cuts
from mdtree.shortcuts.leaders import possible_winners
from mdtree.shortcuts.running_gains import running_gains
from mdtree.shortcuts.sample import FastSample, class_counts
from mdtree.tree.candidates import Candidate, best
from mdtree.tree.judge import Judge
from mdtree.tree.splits import Category, Split, Threshold


class FastID3(FastAlgorithm, ID3):
    """ID3, trying only the tests that could win."""

    stands_in_for = ("tests_of",)

    @cached_property
    def built_in_version(self) -> Algorithm:
        """Our own algorithm, which finds the candidates for a user's subclass of it."""
        return self.fast_version_of(self.built_in)

    def best_of_each_attribute(self, sample: Sample) -> Iterator[Candidate]:
        """Yield the same candidates as ID3 does, with the thresholds found in one pass."""
        for attribute in sample.varying:
            if attribute in sample.schema.numeric:
                tried = self.best_threshold(attribute, sample, -inf)
            else:
                tried = map(self.judge.try_split, self.tests_of(attribute, sample), repeat(sample))
            if winner := best(tried).winner:
                yield winner

    def best_threshold(self, attribute: int, sample: Sample, to_beat: float) -> Iterator[Candidate]:
        """Yield the best threshold of an attribute, unless its score is clearly below `to_beat`."""
        sweep = Sweep(sample.columns[attribute], sample)
        cuts = sweep.cuts(self.min_rows)
        if cuts := leading_cuts(sweep, cuts, self.criterion, to_beat):
            cut, sides = sweep.best(cuts, self.judge)
            yield sweep.candidate(Threshold(attribute, sweep.threshold(cut)), sides, self.judge)

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """If only the winner matters, yield only the tests that could be the winner."""
        if not self.is_built_in:  # a subclass gets the same candidates, found by our own class
            return iter(self.built_in_version.candidates(sample))
        if not self.winner_only:
            return self.best_of_each_attribute(sample)
        assert isinstance(sample, FastSample)
        is_simple = sample.is_unweighted and not sample.gaps and not sample.schema.categorical
        if not is_simple or self.criterion not in ESTIMATED or self.min_rows > 1:
            return possible_winners(self.one_attribute_at_a_time(sample), self.criterion)
        return self.leading_thresholds(sample)

    def leading_thresholds(self, sample: Sample) -> Iterator[Candidate]:
        """Yield the thresholds that lead, but only the first of those with the same two sides."""
        seen = set()
        for attribute, low, high, labels_below in leading_places(sample, self.judge):
            below = class_counts(labels_below, sample.weights, len(sample.counts))
            above = tuple(map(sub, sample.counts, below))
            if below not in seen:
                seen.update([below, above])
                split, sides = Threshold(attribute, midpoint(low, high)), (below, above)
                yield Candidate(split, sides, 0.0, self.judge.score(sides), allowed=True)

    def one_attribute_at_a_time(self, sample: Sample) -> Iterator[Candidate]:
        """Yield each attribute's tests, but no threshold that loses to an earlier test."""
        to_beat = -inf
        for attribute in sample.varying:
            if attribute in sample.schema.numeric:
                tried = self.best_threshold(attribute, sample, to_beat)
            elif not self.can_reach(to_beat, attribute, sample):
                continue
            else:
                tests = (reused(test, sample) for test in self.tests_of(attribute, sample))
                tried = map(self.judge.try_split, tests, repeat(sample))
            for candidate in tried:
                yield candidate
                if candidate.allowed:
                    to_beat = max(to_beat, candidate.score)

    def can_reach(self, score: float, attribute: int, sample: Sample) -> bool:
        """Could a test on this categorical attribute reach a score? If unsure, say yes."""
        return True


def reused(test: Split, sample: Sample) -> Split:
    """One `Category` object for all the nodes, because each holds a table of its values."""
    if type(test) is not Category or not isinstance(sample.training, FastSample):
        return test
    first: Split = sample.training.remembered.setdefault(("category", test.attribute), test)
    return first


def leading_places(sample: Sample, judge: Judge) -> list[tuple[int, float, float, Sequence[int]]]:
    """The places to cut, on all the attributes, whose estimated gain is close to the highest.

    Each has its attribute, the values on either side of it, and the classes of the rows below it.
    The estimates are n times the gain. No test can gain more than the impurity of the node, so we
    stop at the first attribute that reaches that.
    """
    positions, gains_along = range(len(sample.rows)), running_gains(sample.counts, judge.criterion)
    margin, enough = MARGIN * len(positions), -inf
    perfect = len(positions) * judge.impurity(sample.counts)
    leaders = []
    for attribute in sample.varying:
        column = [row[attribute] for row in sample.rows]
        in_order = itemgetter(*sorted(positions, key=column.__getitem__))  # sorts any column
        values, labels = in_order(column), in_order(sample.labels)
        is_cut = list(map(lt, values, values[1:]))  # there is no cut between equal values
        gains = gains_along(labels, is_cut)
        if (top := max(gains)) >= enough:
            enough = max(enough, top - margin)
            leaders.append((top, attribute, values, labels, is_cut, gains))
            if top >= perfect - margin / 1000:  # so close that a later test could only tie
                break
    return [
        (attribute, values[i], values[i + 1], labels[: i + 1])
        for top, attribute, values, labels, is_cut, gains in leaders
        if top >= enough
        for i, gain in zip(compress(positions, is_cut), gains)
        if gain >= enough
    ]

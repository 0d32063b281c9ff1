"""ID3's short cuts: skip the thresholds, and then the attributes, that cannot win."""

from collections.abc import Iterator
from itertools import compress
from math import inf
from operator import itemgetter, lt

from mdtree.algorithms.id3 import ID3, midpoint
from mdtree.data.sample import Sample
from mdtree.extensions.sweep import Sweep
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.cuts import MARGIN, leading_cuts
from mdtree.shortcuts.leaders import possible_winners
from mdtree.shortcuts.running_gains import RunningGains, running_gains
from mdtree.shortcuts.sample import FastSample
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Split, Threshold


class FastID3(FastAlgorithm, ID3):
    """ID3, trying only the tests that could win."""

    def tests_of(self, attribute: int, sample: Sample) -> list[Split]:
        """Of a numeric attribute's thresholds, return only the best."""
        if attribute not in sample.schema.numeric or not self.is_built_in:
            return super().tests_of(attribute, sample)
        sweep = Sweep.along(attribute, sample)
        cuts = sweep.cuts(self.min_rows) or sweep.cuts()[:1]  # the first, if none is allowed
        cuts = leading_cuts(sweep, cuts, self.criterion)
        cut = cuts[0] if len(cuts) == 1 else sweep.best(cuts, self.judge)[0]
        return [Threshold(attribute, sweep.threshold(cut))]

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """If only the winner matters, yield only the tests that could be the winner."""
        if not self.is_built_in:  # a subclass gets the same candidates, found by our own class
            return iter(self.fast_version_of(self.built_in).candidates(sample))
        if not self.winner_only:
            return super().candidates(sample)
        assert isinstance(sample, FastSample)
        gains = running_gains(sample, self.criterion) if self.min_rows <= 1 else None
        tests: Iterator[Split]
        if gains is None or sample.gaps or sample.schema.categorical:
            tests = (split for a in sample.varying for split in self.tests_of(a, sample))
        else:
            perfect = len(sample) * self.judge.impurity(sample.counts)
            tests = leading_thresholds(sample, gains, perfect)
        tried = (self.judge.try_split(split, sample) for split in tests)
        return possible_winners(tried, self.criterion)


def leading_thresholds(
    sample: Sample, gains_along: RunningGains, perfect: float
) -> Iterator[Split]:
    """Yield the thresholds, of all the attributes, whose estimated gain is close to the highest.

    The estimates are n times the gain. No test can gain more than `perfect`, which is the impurity
    of the node, so we stop at the first attribute that reaches it.
    """
    margin, positions, top = MARGIN * len(sample), range(len(sample)), -inf
    leaders = []
    for attribute, column in enumerate(sample.columns):
        in_order = itemgetter(*sorted(positions, key=column.__getitem__))
        values, gains = in_order(column), list(gains_along(in_order(sample.labels)))
        if max(gains) < top - margin:
            continue
        cuts = list(compress(positions, map(lt, values, values[1:])))  # not between equal values
        top = max(top, *map(gains.__getitem__, cuts), -inf)
        leaders += [
            (gains[i], attribute, values[i : i + 2]) for i in cuts if gains[i] >= top - margin
        ]
        if top >= perfect - margin / 1000:
            break
    for gain, attribute, neighbours in leaders:
        if gain >= top - margin:
            yield Threshold(attribute, midpoint(*neighbours))

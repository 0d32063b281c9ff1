"""ID3: test the one attribute that tells us most about the class. (Sections 2.3 and 2.4.2)"""

from collections.abc import Iterator
from dataclasses import dataclass

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.tree.candidates import Candidate
from mdtree.tree.judge import Judge
from mdtree.tree.splits import Category, Threshold
from mdtree.tree.sweep import Sweep


@dataclass(frozen=True, kw_only=True)
class ID3(Algorithm):
    """Figure 2.4. Each attribute puts up one test, and the highest gain wins.

    It wins even if that gain is 0: on XOR, the first test only pays off after the second.
    """

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        return single_attribute_tests(sample, self.judge)


def single_attribute_tests(sample: Sample, judge: Judge) -> Iterator[Candidate]:
    """The best test of each attribute that still varies among these rows."""
    for attribute in sample.varying:
        if attribute in sample.schema.categorical:
            yield category_test(sample, attribute, judge)
        elif candidate := best_threshold(sample, attribute, judge):
            yield candidate


def category_test(sample: Sample, attribute: int, judge: Judge) -> Candidate:
    """A branch for each value that the attribute takes anywhere in the training set."""
    values = sample.schema.attributes[attribute].values or ()
    return judge.try_split(Category(attribute, values), sample)


def best_threshold(sample: Sample, attribute: int, judge: Judge) -> Candidate | None:
    """The best of the midpoints between neighbouring values, if there is room for one."""
    sweep = Sweep.along(attribute, sample)
    cut = sweep.best(judge)
    if cut is None:
        return None
    return judge.candidate(Threshold(attribute, cut.threshold), cut.sides, sweep.unknown)


def every_threshold(sample: Sample, attribute: int, judge: Judge) -> list[Candidate]:
    """All the midpoints, as one would try them by hand. The working and the plots show these."""
    sweep = Sweep.along(attribute, sample)
    cuts = sweep.cuts()
    return [
        judge.candidate(Threshold(attribute, sweep.threshold(cut)), sides, sweep.unknown)
        for cut, sides in zip(cuts, sweep.sides(cuts))
    ]

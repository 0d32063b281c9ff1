"""CART's short cuts: ID3's, counting each category only once, and skipping subsets that lose."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from math import dist, hypot, inf
from typing import Any

from mdtree.data.sample import ClassCounts, Sample
from mdtree.extensions.cart import CART, MOST_VALUES, Subset
from mdtree.maths.information import pooled
from mdtree.maths.ranking import TOLERANCE
from mdtree.shortcuts.cuts import ESTIMATED, MARGIN
from mdtree.shortcuts.id3 import FastID3
from mdtree.shortcuts.judge import FastJudge
from mdtree.shortcuts.sample import FastSample
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Category, Split


class SubsetJudge(FastJudge):
    """A judge that finds the counts of a subset by adding up those of its values."""

    def try_split(self, split: Split, sample: Sample, construction: Any = None) -> Candidate:
        if type(split) is not Subset or not isinstance(sample, FastSample):
            return super().try_split(split, sample, construction)
        values = sample.schema.attributes[split.attribute].values or ()
        by_value, unknown = sample.count_branches(Category(split.attribute, values))
        counts = dict(zip(values, by_value))
        sides = tuple(pooled([counts[v] for v in side]) for side in (split.left, split.right))
        score = self.score(sides, unknown)
        return Candidate(split, sides, unknown, score, self.allows(sides), construction)


class FastCART(FastID3, CART):
    """CART, trying only the thresholds that could win."""

    @cached_property
    def judge(self) -> FastJudge:
        return SubsetJudge(self.criterion, self.min_rows)

    def can_reach(self, score: float, attribute: int, sample: Sample) -> bool:
        """No subset gains more than the test with a branch for each value, so try that first."""
        if self.criterion not in ESTIMATED:
            return True
        each_value = Category(attribute, sample.schema.attributes[attribute].values or ())
        return self.judge.score(*sample.count_branches(each_value)) >= score - MARGIN

    def subsets(self, counts: dict[str, ClassCounts], sample: Sample) -> Iterable[set[str]]:
        """Keep only the subsets with the least Gini impurity, if only the winner matters."""
        subsets = list(super().subsets(counts, sample))
        if not self.winner_only or self.criterion != "gini" or len(subsets) < 2:
            return subsets
        if len(sample.classes) > 2 and len(counts) <= MOST_VALUES:
            sides = counts_of_every_subset(list(counts.values()))
        else:
            sides = (pooled([counts[value] for value in subset]) for subset in subsets)
        scores = purities(sides, pooled(list(counts.values())), self.min_rows - TOLERANCE)
        enough = max(scores) - MARGIN * sample.weight
        return [subset for subset, score in zip(subsets, scores) if score >= enough]


def counts_of_every_subset(by_value: list[ClassCounts]) -> Iterator[ClassCounts]:
    """The class counts of each set that `every_subset` gives, added up for one class at a time."""
    for size in range(1, len(by_value)):
        yield from zip(*[map(sum, combinations(each, size)) for each in zip(*by_value[1:])])


def purities(sides: Iterable[ClassCounts], total: ClassCounts, least: float) -> list[float]:
    """Each test's sum of n · (1 - Gini) over its sides, or -∞ if a side weighs under `least`.

    For one side that is Σ nᵢ² / n, and Σ nᵢ² is the squared length of the vector of its counts.
    """
    weight = sum(total)
    return [
        hypot(*side) ** 2 / n + dist(total, side) ** 2 / (weight - n or 1)
        if least <= (n := sum(side)) <= weight - least
        else -inf
        for side in sides
    ]

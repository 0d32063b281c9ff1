"""CART's short cuts: ID3's, counting each category only once, and skipping subsets that lose."""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from operator import add, mul
from typing import Any

from mdtree.data.sample import ClassCounts, Sample
from mdtree.extensions.cart import CART, Subset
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
        # Each of these lists has a number for every subset, and there is a list for each class.
        by_class = [dict(zip(counts, each)) for each in zip(*counts.values()) if any(each)]
        inside = [[sum(map(of.__getitem__, subset)) for subset in subsets] for of in by_class]
        outside = [
            [abs(total - weight) for weight in weights]  # rounding could make it negative
            for total, weights in zip([sum(of.values()) for of in by_class], inside)
        ]
        scores = list(map(add, purities(inside, self.min_rows), purities(outside, self.min_rows)))
        enough = max(scores) - MARGIN * sample.weight
        return [subset for subset, score in zip(subsets, scores) if score >= enough]


def purities(by_class: list[list[float]], min_rows: float) -> list[float]:
    """For one side of each test, n · (1 - Gini) = Σ nᵢ² / n. It is -∞ if the side is too small."""
    sizes = map(sum, zip(*by_class))
    squares = map(sum, zip(*[map(mul, weights, weights) for weights in by_class]))
    return [s / (n or 1) if n >= min_rows - TOLERANCE else -inf for s, n in zip(squares, sizes)]

"""CART's short cuts: ID3's, counting each category only once, and skipping subsets that lose."""

from collections.abc import Iterable
from functools import cached_property
from operator import sub
from typing import Any

from mdtree.data.sample import ClassCounts, Sample
from mdtree.extensions.cart import CART, Subset
from mdtree.maths.information import pooled
from mdtree.maths.matrix import dot
from mdtree.shortcuts.cuts import MARGIN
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
        each_value = Category(
            split.attribute, sample.schema.attributes[split.attribute].values or ()
        )
        if (key := ("counts", split.attribute)) not in sample.remembered:
            by_value, unknown = sample.count_branches(each_value)
            sample.remembered[key] = dict(zip(each_value.values, by_value)), unknown
        counts, unknown = sample.remembered[key]
        sides = tuple(pooled([counts[v] for v in side]) for side in (split.left, split.right))
        score = self.score(sides, unknown)
        return Candidate(split, sides, unknown, score, self.allows(sides), construction)


class FastCART(FastID3, CART):
    """CART, trying only the thresholds that could win."""

    @cached_property
    def judge(self) -> FastJudge:
        return SubsetJudge(self.criterion, self.min_rows)

    def subsets(self, counts: dict[str, ClassCounts], sample: Sample) -> Iterable[set[str]]:
        """Keep only the subsets with the least Gini impurity, if only the winner matters."""
        subsets = list(super().subsets(counts, sample))
        is_unweighted = isinstance(sample, FastSample) and sample.is_unweighted
        if (
            not (self.winner_only and is_unweighted and self.criterion == "gini")
            or self.min_rows > 1
        ):
            return subsets
        total = pooled(list(counts.values()))

        def purity(subset: set[str]) -> float:
            """Return the number of rows times 1 minus the Gini impurity that is left."""
            left = pooled([counts[value] for value in subset])
            right = list(map(sub, total, left))
            return dot(left, left) / sum(left) + dot(right, right) / sum(right)

        purities = list(map(purity, subsets))
        enough = max(purities) - MARGIN * len(sample)
        return [subset for subset, value in zip(subsets, purities) if value >= enough]

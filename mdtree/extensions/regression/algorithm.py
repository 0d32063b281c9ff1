"""CART's regression tree, from Breiman, Friedman, Olshen and Stone (1984).

It grows as a classification tree does, with two changes. A leaf answers with the mean of its rows'
targets. And the best test is the one that removes the most squared error.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.id3 import midpoint
from mdtree.data.sample import Sample
from mdtree.extensions.cart import Subset
from mdtree.extensions.regression.nodes import (
    RegressionDecision,
    RegressionLeaf,
    mean_of,
    squared_error,
    targets_of,
)
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import HIGHEST_SCORE, NO_TEST, Candidate, Choice, SplittingRule
from mdtree.tree.grow import Step, Watcher
from mdtree.tree.nodes import Node, Path
from mdtree.tree.pruning import History, Pruner
from mdtree.tree.splits import Category, Split, Threshold

# A cut between two neighbouring values: the squared error that it removes, and the two values.
Cut = tuple[float, float, float]


class RegressionCART(Algorithm):
    """The regression tree of CART. It is not pruned unless `prune` is set."""

    name = "cart"

    def learn(self, training: Sample, pruner: Pruner, watch: Watcher) -> History:
        """Grow a tree, then prune it."""
        tree = self.grow(training, self.chooser(training), watch)
        return pruner.prune(History(training, None, grown=tree, root=tree))

    def grow(self, sample: Sample, rule: SplittingRule, watch: Watcher, path: Path = ()) -> Node:
        """Choose a test, divide the rows by it, and grow a tree on each part."""
        mean = mean_of(sample)
        error = squared_error(sample, mean)
        if len(set(targets_of(sample))) > 1 and len(path) != self.max_depth:
            choice = rule(sample)
            watch(Step(path, sample, choice))
            if test := choice.winner:
                left, right = sample.divide(test.split, [size for [size] in test.branches])
                children = (
                    self.grow(left, rule, watch, (*path, 0)),
                    self.grow(right, rule, watch, (*path, 1)),
                )
                return RegressionDecision(
                    sample.counts, test.split, children, mean=mean, squared_error=error
                )
        return RegressionLeaf(sample.counts, mean=mean, squared_error=error)

    def find_best_test(self, sample: Sample) -> Choice:
        """Choose the test that removes the most squared error. The first test wins a tie."""
        winner, to_beat = None, -inf
        for attribute, cuts in self.cuts(sample):
            for removed, low, high in cuts:
                if removed > to_beat:
                    winner = attribute, (removed, low, high)
                    to_beat = removed * (1 + TOLERANCE)
        if winner is None:
            return Choice(None, NO_TEST)
        return Choice(candidate_at(*winner, sample), HIGHEST_SCORE)

    def cuts(self, sample: Sample) -> Iterator[tuple[int, Iterator[Cut]]]:
        """Yield each attribute with its cuts. A category stands for the mean of its rows."""
        origin = targets_of(sample)[0]
        targets = [y - origin for y in targets_of(sample)]  # this only lessens rounding error
        for attribute in sample.varying:
            values = sample.columns[attribute]
            if attribute in sample.schema.categorical:
                values = list(map(category_means(attribute, sample).get, values))
            yield attribute, cuts_along(values, targets, sample.weights, self.min_rows)


def cuts_along(
    values: list[Any], targets: list[float], weights: list[float], min_rows: float
) -> Iterator[Cut]:
    """Score the cut between each two neighbouring values. A row with no value is left out.

    The plain way would work out both sides' squared errors again for every cut. A running sum gives
    the same answer in one pass. Let s be the sum of y - mean over the rows on the left of the cut.
    Over the rows on the right, the sum is then -s. Giving each side a mean of its own removes
    s² / left + s² / right of the squared error, where left and right are the numbers of rows.
    """
    known = [i for i, value in enumerate(values) if value is not None]
    known.sort(key=values.__getitem__)
    size = total = 0.0
    for i in known:
        size += weights[i]
        total += weights[i] * targets[i]
    mean, least = total / size, max(min_rows - TOLERANCE, TOLERANCE)
    s = left = 0.0
    for i, following in pairwise(known):
        s += weights[i] * (targets[i] - mean)
        left += weights[i]
        right = size - left
        if values[i] < values[following] and left >= least and right >= least:
            yield s * s / left + s * s / right, values[i], values[following]


def category_means(attribute: int, sample: Sample) -> dict[str, float]:
    """Return the mean target of each category. The best subset is a cut along these means."""
    categories = tuple(sample.values(attribute))
    parts = sample.known([attribute]).divide(Category(attribute, categories))
    return {category: mean_of(part) for category, part in zip(categories, parts)}


def candidate_at(attribute: int, cut: Cut, sample: Sample) -> Candidate:
    """Return a cut as a test: a threshold, or two subsets of categories."""
    removed, low, high = cut
    split: Split = Threshold(attribute, midpoint(low, high))
    if attribute in sample.schema.categorical:
        means = category_means(attribute, sample)
        lower = tuple(category for category in means if means[category] <= low)
        split = Subset(attribute, lower, tuple(c for c in means if means[c] > low))
    branches, unknown = sample.count_branches(split)
    return Candidate(split, branches, unknown, score=removed, allowed=True)

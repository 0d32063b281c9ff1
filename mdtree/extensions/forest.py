"""A random forest, from Breiman (2001): many different trees vote.

Two things make the trees differ. Each is grown on its own random draw of the rows, and each of its
nodes may test only a few attributes, also drawn at random. With only the first, it is "bagging".
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from random import Random

from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.maths.information import pooled
from mdtree.tree.candidates import Choice, SplittingRule, best
from mdtree.tree.classify import probabilities
from mdtree.tree.nodes import Node

# This grows a tree on some rows, with any algorithm. Its second argument is a function that takes
# the algorithm's usual rule for choosing a test, and returns the rule to use in its place.
TreeGrower = Callable[[Sample, Callable[[SplittingRule], SplittingRule]], Node]


def random_tree(
    training: Sample, grow_tree: TreeGrower, attributes: int, random: Random
) -> tuple[Node, list[int]]:
    """Grow one tree of a forest. Return it, and the positions of the rows that were drawn for it.

    No tree depends on another, so a forest is simply this function called many times.
    """
    # Draw n of the n rows, with replacement. About 37% of the rows are never drawn.
    drawn = sorted(random.choices(range(len(training)), k=len(training)))
    # Grow a tree on them as usual, except that each node may test only a few attributes.
    tree = grow_tree(training.take(drawn), partial(with_random_attributes, attributes, random))
    return tree, drawn


def with_random_attributes(count: int, random: Random, usual_rule: SplittingRule) -> SplittingRule:
    """Return a rule that finds the best test on `count` attributes, drawn again at every node."""

    def find_best_test(sample: Sample) -> Choice:
        if len(sample.varying) <= count:
            return usual_rule(sample)
        chosen = sorted(random.sample(sample.varying, count))
        choice = usual_rule(with_only(sample, chosen))
        if choice.winner and not set(choice.winner.split.attributes) <= set(chosen):
            # A user's algorithm has tried the other attributes too, so we choose again.
            return best(c for c in choice.candidates if set(c.split.attributes) <= set(chosen))
        return choice

    return find_best_test


def with_only(sample: Sample, attributes: list[int]) -> Sample:
    """Return the same rows, but with only these attributes listed as worth testing."""
    narrowed = copy(sample)
    vars(narrowed)["varying"] = attributes
    return narrowed


def vote(trees: Sequence[Node], row: Row) -> list[float]:
    """Return the votes for each class. Each tree shares one vote out by its probabilities."""
    return list(pooled([probabilities(tree, row) for tree in trees]))


def out_of_bag(draws: Sequence[Sequence[int]], row_count: int) -> list[list[int]]:
    """Return, for each row, the trees that did not draw it. For them, it is a fair test.

    >>> out_of_bag([[0, 0, 1], [1, 1, 1]], row_count=3)
    [[1], [], [0, 1]]
    """
    trees_without: list[list[int]] = [[] for _ in range(row_count)]
    for tree, drawn in enumerate(draws):
        for row in set(range(row_count)) - set(drawn):
            trees_without[row].append(tree)
    return trees_without

"""AdaBoost, from Freund and Schapire (1997): each tree works hardest on the earlier mistakes.

This is the form called SAMME (Zhu, Zou, Rosset and Hastie, 2009), which takes any number of
classes. Some books halve every say. The weights and the winner of the vote are then the same.
"""

from collections.abc import Callable, Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Node


class Round(NamedTuple):
    """One tree, with the numbers behind it. Each list has an item for each training row."""

    tree: Node
    weights: list[float]  # the tree was grown with these, which add up to 1
    wrong: list[bool]
    error: float  # the total weight of the rows that the tree gets wrong
    say: float  # how much the tree counts in the vote
    new_weights: list[float]


def adaboost(
    training: Sample, grow_tree: Callable[[list[float]], Node], trees: int
) -> Iterator[Round]:
    """Grow up to this many trees, one after another. `grow_tree` takes the weight of each row."""
    classes = len(training.classes)
    weights = normalised(training.weights)
    total_say = 0.0
    for _ in range(trees):
        # Grow a tree on the weighted rows, and add up the weights of the rows that it gets wrong.
        tree = grow_tree(weights)
        wrong = [classify(tree, row) != label for row, label in zip(training.rows, training.labels)]
        error = sum(weight for weight, is_wrong in zip(weights, wrong) if is_wrong)
        if error == 0:  # a perfect tree gets more say than all the others, and we stop
            yield Round(tree, weights, wrong, error, total_say + 1, weights)
            return
        if error >= 1 - 1 / classes - TOLERANCE:  # the tree is no better than guessing
            return
        # A tree with less error has more say. The wrong rows get more weight for the next tree.
        say = log((1 - error) / error) + log(classes - 1)
        raised = [w * exp(say) if is_wrong else w for w, is_wrong in zip(weights, wrong)]
        new_weights = normalised(raised)
        yield Round(tree, weights, wrong, error, say, new_weights)
        weights, total_say = new_weights, total_say + say


def normalised(weights: list[float]) -> list[float]:
    """Return the weights divided by their total, so that they add up to 1."""
    total = sum(weights)
    return [weight / total for weight in weights]


def vote(trees: Sequence[Node], says: Sequence[float], row: Row) -> list[float]:
    """Return the votes for each class. Each tree gives all its say to the class it predicts."""
    votes = [0.0] * len(trees[0].counts)
    for tree, say in zip(trees, says):
        votes[classify(tree, row)] += say
    return votes

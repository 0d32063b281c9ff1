"""Refitting a pruned tree's tests to the job that each is left with. This is beyond the thesis.

A test was chosen for its gain, before anything below it existed. Once the tree is finished we know
more: which of the test's two subtrees would get each row right. If just one of them would, the row
has a side that it needs. Logistic regression on those rows moves the test to suit them all, where
the sweep hung it on the few rows beside one cut. The idea of holding the subtrees fixed is
Carreira-Perpiñán and Tavallali's (2018).
"""

from dataclasses import dataclass, replace
from math import floor, log10, sqrt

from mdtree.data.sample import Sample
from mdtree.maths.regression import logistic_regression
from mdtree.tree.classify import classify
from mdtree.tree.formulas import Standardised, split_at
from mdtree.tree.grow import divide
from mdtree.tree.judge import Judge
from mdtree.tree.nodes import Decision, Leaf, Node, Path, decisions
from mdtree.tree.prune.error_based import collapse, recount
from mdtree.tree.prune.history import KEEP, Grower, History, Pruner, Verdict
from mdtree.tree.splits import Line, Polynomial, Split, Threshold

REFIT = "refit"
PASSES = 2  # moving a test changes what the tests above it should do
STANDARD_ERRORS = 3  # how many more training errors we put down to the old test's luck


@dataclass(frozen=True)
class Refitted(Pruner):
    """Prune, then refit each threshold, line and curve from the root down."""

    pruner: Pruner
    judge: Judge

    def grow_and_prune(self, grow: Grower, training: Sample, seed: int) -> History:
        history = self.pruner.grow_and_prune(grow, training, seed)
        for _ in range(PASSES):
            verdicts: list[Verdict] = []
            root = self.refit(history.root, history.sample, (), verdicts)
            history = collapse(history.then(root, verdicts))
        return history

    def refit(self, node: Node, sample: Sample, path: Path, verdicts: list[Verdict]) -> Node:
        if isinstance(node, Leaf):
            return node
        if verdict := self.reconsider(node, sample, path):
            verdicts.append(verdict)
            node = verdict.after
        assert isinstance(node, Decision)
        parts = enumerate(zip(node.children, divide(sample, node.split)))
        children = [self.refit(child, rows, (*path, i), verdicts) for i, (child, rows) in parts]
        return replace(node, children=tuple(children))

    def reconsider(self, node: Decision, sample: Sample, path: Path) -> Verdict | None:
        """Take the refitted test unless it is clearly worse, or starves a test below of rows."""
        if not isinstance(node.split, Threshold | Line | Polynomial):
            return None
        rows, sides = needs(node, sample.known(node.split.attributes))
        moderate = all(
            rows.is_moderate(a, 2 * degree_of(node.split)) for a in node.split.attributes
        )
        if len(set(sides)) < 2 or not moderate:
            return None
        split = logistic_split(node.split, rows, sides)
        moved = recount(replace(node, split=split), sample)
        costs = {KEEP: misdirected(node.split, rows, sides), REFIT: misdirected(split, rows, sides)}
        tallies = [tuple(child.counts for child in below.children) for below in decisions(moved)]
        close = costs[REFIT] <= costs[KEEP] + STANDARD_ERRORS * sqrt(costs[KEEP])
        if close and all(map(self.judge.divides, tallies)):
            return Verdict(REFIT, path, node, costs, REFIT, moved)
        return Verdict(REFIT, path, node, costs, KEEP, node)


def needs(node: Decision, sample: Sample) -> tuple[Sample, list[int]]:
    """The rows that exactly one subtree gets right, and for each, which subtree that is."""
    sides = {}
    for i, (row, label) in enumerate(zip(sample.rows, sample.labels)):
        right = [classify(child, row) == label for child in node.children]
        if right[0] != right[1]:
            sides[i] = right.index(True)
    return sample.take(list(sides)), list(sides.values())


def misdirected(split: Split, rows: Sample, sides: list[int]) -> float:
    return sum(
        w for row, w, side in zip(rows.rows, rows.weights, sides) if split.branch(row) != side
    )


def degree_of(split: Split) -> int:
    return max(map(len, split.terms)) if isinstance(split, Polynomial) else 1


def logistic_split(old: Split, rows: Sample, sides: list[int]) -> Split:
    """A test on the same attributes, cutting where a row is as likely to need either side."""
    attributes, degree = old.attributes, degree_of(old)
    units = Standardised(rows, attributes)
    coefficients = logistic_regression(units.design(attributes, degree), sides, rows.weights)
    split = split_at(units.formula(attributes, degree, coefficients), 0.0)
    if isinstance(split, Threshold):  # digits finer than a hundredth of the spread mean nothing
        _, spread = units.scales[split.attribute]
        return replace(split, value=round(split.value, 2 - floor(log10(spread))))
    return split

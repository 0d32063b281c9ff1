"""Refitting a pruned tree's tests to the job that each is left with. This is beyond the thesis.

A test was chosen for its gain, before anything below it existed. Once the tree is finished we know
more: which of the test's two subtrees would get each row right. If just one of them would, the row
has a side that it needs. Logistic regression on those rows moves the test to suit them all, where
the sweep hung it on the few rows beside one cut. The idea of holding the subtrees fixed is
Carreira-Perpiñán and Tavallali's (2018).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor, log2, log10, sqrt

from mdtree.data.sample import Sample
from mdtree.maths.regression import logistic_regression, softened, squared_error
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
    width: int  # the most attributes that a test may read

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
        split = self.new_split(node.split, sample, rows, sides) if len(set(sides)) > 1 else None
        if split is None:
            return None
        moved = recount(replace(node, split=split), sample)
        costs = {KEEP: misdirected(node.split, rows, sides), REFIT: misdirected(split, rows, sides)}
        tallies = [tuple(child.counts for child in below.children) for below in decisions(moved)]
        standard_error = sqrt(costs[KEEP] + (1 if is_wide(split.attributes) else 0))
        close = costs[REFIT] <= costs[KEEP] + STANDARD_ERRORS * standard_error
        if close and all(map(self.judge.divides, tallies)):
            return Verdict(REFIT, path, node, costs, REFIT, moved)
        return Verdict(REFIT, path, node, costs, KEEP, node)

    def new_split(self, old: Split, sample: Sample, rows: Sample, sides: list[int]) -> Split | None:
        """A test of the same degree. A straight one may take in every attribute, width allowing."""
        attributes: Sequence[int] = old.attributes
        degree = max(map(len, old.terms)) if isinstance(old, Polynomial) else 1
        usable = [a for a in sample.schema.numeric if rows.is_moderate(a, 2 * degree)]
        if not set(attributes) <= set(usable):
            return None
        wider = sorted({*attributes, *(set(usable) & set(rows.varying)) - sample.gaps})
        if degree == 1 and max(2, len(attributes)) < len(wider) <= self.width:
            attributes = widened(attributes, wider, rows, sides)
        return logistic_split(attributes, degree, rows, sides)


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


def is_wide(attributes: Sequence[int]) -> bool:
    """With many attributes, rows are easily parted by luck, so we doubt even a perfect fit."""
    return len(attributes) > 2


def widened(
    attributes: Sequence[int], wider: list[int], rows: Sample, sides: list[int]
) -> Sequence[int]:
    """The wider set of attributes, if each one added improves a least-squares fit by a bit.

    Gain cannot tell apart two tests that sort the training rows equally well. This can, as it
    sees how much room each leaves.
    """
    units = Standardised(rows, wider)
    before, after = (
        squared_error(units.design(group, 1), sides, rows.weights) for group in (attributes, wider)
    )
    bits_saved = rows.weight / 2 * log2(before / after)
    return wider if bits_saved > len(wider) - len(attributes) else attributes


def logistic_split(attributes: Sequence[int], degree: int, rows: Sample, sides: list[int]) -> Split:
    """A test that cuts where a row is as likely to need one side as the other."""
    units = Standardised(rows, attributes)
    targets = softened(sides) if is_wide(attributes) else sides
    coefficients = logistic_regression(units.design(attributes, degree), targets, rows.weights)
    split = split_at(units.formula(attributes, degree, coefficients), 0.0)
    if isinstance(split, Threshold):  # digits finer than a hundredth of the spread mean nothing
        _, spread = units.scales[split.attribute]
        return replace(split, value=round(split.value, 2 - floor(log10(spread))))
    return split

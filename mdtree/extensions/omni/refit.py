"""Omni's last pass: fit each test of the pruned tree again, now that its subtrees are known.

A test was chosen for its gain, before anything below it existed. In the finished tree we know
more. If only one of a test's two subtrees classifies a row correctly, the row should go to that
side. Logistic regression on all such rows gives a test that depends on all of them, and not only
on the few beside the cut. Keeping the subtrees fixed is an idea of Carreira-Perpiñán and Tavallali
(2018).
"""

from collections.abc import Sequence
from dataclasses import replace
from math import floor, log2, log10, sqrt

from mdtree.data.sample import Sample
from mdtree.extensions.c45.pruning import collapse, recount
from mdtree.extensions.omni.formulas import Standardised, split_at
from mdtree.extensions.omni.linear_models import logistic_regression, softened, squared_error
from mdtree.tree.classify import classify
from mdtree.tree.judge import Judge
from mdtree.tree.nodes import Decision, Leaf, Node, Path, decisions
from mdtree.tree.pruning import KEEP, History, PruningStep
from mdtree.tree.splits import Split, Threshold

REFIT = "refit"
PASSES = 2  # moving a test changes what the tests above it should do, so we go over the tree twice
STANDARD_ERRORS = 3  # the new test may make this many standard errors more mistakes than the old


def refit(history: History, judge: Judge, width: int) -> History:
    """Refit each threshold, line and curve, from the root down. No test gets wider than `width`."""
    steps: list[PruningStep] = []

    def refitted(node: Node, sample: Sample, path: Path) -> Node:
        if isinstance(node, Leaf):
            return node
        if step := reconsider(node, sample, path, judge, width):
            steps.append(step)
            node = step.after
        assert isinstance(node, Decision)
        parts = enumerate(zip(node.children, sample.divide(node.split)))
        children = [refitted(child, rows, (*path, i)) for i, (child, rows) in parts]
        return replace(node, children=tuple(children))

    for _ in range(PASSES):
        steps.clear()
        history = collapse(history.then(refitted(history.root, history.sample, ()), steps))
    return history


def reconsider(
    node: Decision, sample: Sample, path: Path, judge: Judge, width: int
) -> PruningStep | None:
    """Refit one test. Keep the old one if the new is clearly worse or empties a branch."""
    if not set(node.split.attributes) <= set(sample.schema.numeric):
        return None
    rows, sides = right_sides(node, sample.known(node.split.attributes))
    split = new_split(node.split, sample, rows, sides, width) if len(set(sides)) > 1 else None
    if split is None:
        return None
    moved = recount(replace(node, split=split), sample)
    costs = {KEEP: misdirected(node.split, rows, sides), REFIT: misdirected(split, rows, sides)}
    counts = [tuple(child.counts for child in below.children) for below in decisions(moved)]
    standard_error = sqrt(costs[KEEP] + (1 if is_wide(split.attributes) else 0))
    is_close = costs[REFIT] <= costs[KEEP] + STANDARD_ERRORS * standard_error
    if is_close and all(map(judge.divides, counts)):
        return PruningStep(REFIT, path, node, costs, REFIT, moved)
    return PruningStep(REFIT, path, node, costs, KEEP, node)


def right_sides(node: Decision, sample: Sample) -> tuple[Sample, list[int]]:
    """The rows that exactly one subtree classifies correctly, and that subtree for each row."""
    sides = {}
    for i, (row, label) in enumerate(zip(sample.rows, sample.labels)):
        right = [classify(child, row) == label for child in node.children]
        if right[0] != right[1]:
            sides[i] = right.index(True)
    return sample.take(list(sides)), list(sides.values())


def new_split(
    old: Split, sample: Sample, rows: Sample, sides: list[int], width: int
) -> Split | None:
    """A new test of the same degree. A straight one may use every attribute, if `width` allows."""
    attributes: Sequence[int] = old.attributes
    degree = max(map(len, old.comparisons()[0][0].formula))
    usable = [a for a in sample.schema.numeric if rows.can_raise(a, 2 * degree)]
    if not set(attributes) <= set(usable):
        return None
    complete = [a for a in usable if a in rows.varying and None not in sample.columns[a]]
    wider = sorted({*attributes, *complete})
    if degree == 1 and max(2, len(attributes)) < len(wider) <= width:
        attributes = widened(attributes, wider, rows, sides)
    return logistic_split(attributes, degree, rows, sides)


def misdirected(split: Split, rows: Sample, sides: list[int]) -> float:
    """The weight of the rows that a test sends to the wrong side."""
    outcomes = map(split.branch, rows.rows)
    return sum(w for w, outcome, side in zip(rows.weights, outcomes, sides) if outcome != side)


def is_wide(attributes: Sequence[int]) -> bool:
    """Does a test read so many attributes that it could separate the rows by luck?"""
    return len(attributes) > 2


def widened(
    attributes: Sequence[int], wider: list[int], rows: Sample, sides: list[int]
) -> Sequence[int]:
    """The wider set of attributes, if it improves a least-squares fit by one bit for each added.

    Gain cannot choose between two tests that sort the training rows equally well. Least squares
    can, because it also measures how far the rows are from the boundary.
    """
    units = Standardised(rows, wider)
    before, after = (
        squared_error(units.design(group, 1), sides, rows.weights) for group in (attributes, wider)
    )
    bits_saved = rows.weight / 2 * log2(before / after)
    return wider if bits_saved > len(wider) - len(attributes) else attributes


def logistic_split(attributes: Sequence[int], degree: int, rows: Sample, sides: list[int]) -> Split:
    """A test whose boundary is where logistic regression finds the two sides equally likely."""
    units = Standardised(rows, attributes)
    targets = softened(sides, rows.weights) if is_wide(attributes) else sides
    coefficients = logistic_regression(units.design(attributes, degree), targets, rows.weights)
    split = split_at(units.formula(attributes, degree, coefficients), 0.0)
    if isinstance(split, Threshold):  # digits finer than a hundredth of the spread mean nothing
        _, spread = units.scales[split.attribute]
        return replace(split, value=round(split.value, 2 - floor(log10(spread))))
    return split

"""Pruning: cutting a grown tree back, so that it fits the pattern and not the noise.

This file has what all the ways of pruning share. The thesis's way is in reduced_error.py.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mdtree.data.sample import Sample
from mdtree.maths.ranking import highest
from mdtree.tree.grow import visit
from mdtree.tree.nodes import Decision, Leaf, Node, Path, errors, leaf

KEEP, CUT = "keep", "cut"  # a subtree either stays, or is replaced by a leaf


class PruningStep(NamedTuple):
    """One decision about one subtree: what each action would cost, and which was taken."""

    method: str
    path: Path
    before: Decision
    costs: dict[str, float]
    action: str
    after: Node


class History(NamedTuple):
    """A tree, with the record of how it was pruned.

    To get from `grown` to `root`, put the `after` of each step at that step's path, in order.
    """

    sample: Sample  # the rows that the tree was grown on
    held_out: Sample | None  # the rows that were kept for pruning, if any
    grown: Node  # the tree before pruning
    root: Node  # the tree now
    steps: Sequence[PruningStep] = ()
    evidence: Any = None  # anything else that the pruner used to decide

    def then(self, root: Node, steps: Sequence[PruningStep]) -> "History":
        """This history, followed by some more steps that lead to the tree `root`."""
        return self._replace(root=root, steps=[*self.steps, *steps])


class Pruner:
    """A way to prune. This base class leaves the tree as it was grown."""

    def hold_out(self, training: Sample, seed: int) -> tuple[Sample, Sample | None]:
        """The rows to grow the tree on, and the rows to keep for pruning it."""
        return training, None

    def prune(self, history: History) -> History:
        """Prune the tree in `history`, and return the history with those steps added."""
        return history


def prune_bottom_up(
    root: Node, leaf_cost: Callable[[Path, Node], float], method: str, on_a_tie: str
) -> tuple[Node, list[PruningStep]]:
    """From the leaves up, replace a subtree by a leaf wherever the leaf costs less.

    `leaf_cost` gives the cost of a node if it is a leaf. A subtree costs the sum over its leaves.
    """
    steps = []

    def prune(node: Node, path: Path) -> tuple[Node, float]:
        """Return the pruned subtree and its cost."""
        if isinstance(node, Leaf):
            return node, leaf_cost(path, node)
        pruned = [prune(child, (*path, i)) for i, child in enumerate(node.children)]
        subtree = replace(node, children=tuple(child for child, _ in pruned))
        costs = {KEEP: sum(cost for _, cost in pruned), CUT: leaf_cost(path, node)}
        cheapest = highest([KEEP, CUT], lambda action: -costs[action])
        action = cheapest[0] if len(cheapest) == 1 else on_a_tie
        after = subtree if action == KEEP else leaf(node.counts)
        steps.append(PruningStep(method, path, subtree, costs, action, after))
        return after, costs[action]

    pruned_root, _ = prune(root, ())
    return pruned_root, steps


def errors_as_leaves(root: Node, new_rows: Sample) -> dict[Path, float]:
    """For each node, the errors that it would make on these rows if it were a leaf."""
    return {path: errors(rows.counts, node.label) for path, node, rows in visit(root, new_rows)}

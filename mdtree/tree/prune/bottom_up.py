"""The pass that reduced-error and cost-complexity pruning share. They differ in what costs."""

from collections.abc import Callable
from dataclasses import replace

from mdtree.data.sample import Sample
from mdtree.maths.ranking import highest
from mdtree.tree.grow import visit
from mdtree.tree.nodes import Leaf, Node, Path, errors, leaf
from mdtree.tree.prune.history import CUT, KEEP, Verdict


def prune_bottom_up(
    root: Node, leaf_cost: Callable[[Path, Node], float], method: str, *, on_a_tie: str = CUT
) -> tuple[Node, list[Verdict]]:
    """From the leaves up, replace each subtree by a leaf if that costs less than its leaves do."""
    verdicts = []

    def prune(node: Node, path: Path) -> tuple[Node, float]:
        if isinstance(node, Leaf):
            return node, leaf_cost(path, node)
        children, below = zip(*[prune(child, (*path, i)) for i, child in enumerate(node.children)])
        kept = replace(node, children=children)
        costs = {KEEP: sum(below), CUT: leaf_cost(path, node)}
        cheapest = highest([KEEP, CUT], lambda action: -costs[action])
        action = cheapest[0] if len(cheapest) == 1 else on_a_tie
        after = kept if action == KEEP else leaf(node.counts)
        verdicts.append(Verdict(method, path, kept, costs, action, after))
        return after, costs[action]

    return prune(root, ())[0], verdicts


def errors_as_leaves(root: Node, unseen: Sample) -> dict[Path, float]:
    """The errors that each node would make on fresh rows, as a leaf with its training majority."""
    return {path: errors(rows.counts, node.label) for path, node, rows in visit(root, unseen)}

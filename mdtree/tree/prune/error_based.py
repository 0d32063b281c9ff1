"""C4.5's two passes: collapsing, and error-based pruning. Neither needs rows held out."""

from dataclasses import dataclass, replace

from mdtree.data.sample import Sample
from mdtree.errors import require_number
from mdtree.maths.confidence import extra_errors
from mdtree.maths.ranking import highest
from mdtree.tree.grow import divide
from mdtree.tree.nodes import (
    Decision,
    Leaf,
    Node,
    Path,
    empty_leaf,
    errors,
    leaf,
    leaves,
    training_errors,
)
from mdtree.tree.prune.history import CUT, KEEP, RAISE, Grower, History, Pruner, Verdict

COLLAPSE_MARGIN = 0.001  # in errors: how much more the simpler tree may cost and still win
PRUNING_MARGIN = 0.1 + 1e-6  # Weka's comparisons allow a millionth


def collapse(history: History) -> History:
    """From the root down, replace each subtree that makes no fewer training errors than a leaf."""
    verdicts = []

    def tidy(node: Node, path: Path) -> Node:
        if isinstance(node, Leaf):
            return node
        costs = {KEEP: training_errors(node), CUT: errors(node.counts, node.label)}
        if costs[CUT] <= costs[KEEP] + COLLAPSE_MARGIN:
            verdicts.append(Verdict("collapse", path, node, costs, CUT, leaf(node.counts)))
            return leaf(node.counts)
        children = [tidy(child, (*path, i)) for i, child in enumerate(node.children)]
        return replace(node, children=tuple(children))

    return history.then(tidy(history.root, ()), verdicts)


@dataclass(frozen=True)
class ErrorBased(Pruner):
    """Judge each subtree by a pessimistic estimate of its errors on new rows.

    A lower `confidence` prunes more. With `raising`, a subtree may also be replaced by its own
    heaviest branch, which then takes all the rows.
    """

    confidence: float = 0.25
    raising: bool = True

    def __post_init__(self) -> None:
        require_number("confidence", self.confidence, 1e-9, 0.5)

    def grow_and_prune(self, grow: Grower, training: Sample, seed: int) -> History:
        history = grow(training)
        verdicts: list[Verdict] = []
        return history.then(self.prune(history.root, training, (), verdicts), verdicts)

    def prune(self, node: Node, sample: Sample, path: Path, verdicts: list[Verdict]) -> Node:
        """Prune the children, then this node. A raised branch has new rows, and is pruned again."""
        while isinstance(node, Decision):
            parts = enumerate(zip(node.children, divide(sample, node.split)))
            children = [self.prune(child, rows, (*path, i), verdicts) for i, (child, rows) in parts]
            verdicts.append(self.judge(replace(node, children=tuple(children)), sample, path))
            node = verdicts[-1].after
            if verdicts[-1].action == KEEP:
                break
        return node

    def judge(self, node: Decision, sample: Sample, path: Path) -> Verdict:
        """Take the simplest option whose estimate is within the margin of the lowest."""
        options: dict[str, Node] = {CUT: leaf(node.counts)}
        if self.raising:
            heaviest = highest(node.children, lambda child: sum(child.counts))[-1]
            options[RAISE] = recount(heaviest, sample)
        options[KEEP] = node
        costs = {action: self.estimate(option) for action, option in options.items()}
        action = next(a for a in options if costs[a] <= min(costs.values()) + PRUNING_MARGIN)
        return Verdict("error-based", path, node, costs, action, options[action])

    def estimate(self, root: Node) -> float:
        """The errors that we expect of a tree: each leaf's own, and an allowance for luck."""
        records = [(sum(node.counts), errors(node.counts, node.label)) for node in leaves(root)]
        return sum(e + extra_errors(n, e, self.confidence) for n, e in records if n > 0)


def recount(node: Node, sample: Sample) -> Node:
    """The same tests, with the counts and the leaves that these rows give them."""
    if isinstance(node, Leaf):
        return leaf(sample.counts)
    children = [
        recount(child, part) if part.rows else empty_leaf(parent=sample.counts)
        for child, part in zip(node.children, divide(sample, node.split))
    ]
    return replace(node, counts=sample.counts, children=tuple(children))

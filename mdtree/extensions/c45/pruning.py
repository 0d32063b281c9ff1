"""C4.5's two passes over a grown tree: collapsing, and error-based pruning.

Neither of them needs any rows to be held out.
"""

from dataclasses import dataclass, replace

from mdtree.data.sample import Sample
from mdtree.errors import require_number
from mdtree.extensions.c45.confidence import extra_errors
from mdtree.maths.ranking import highest
from mdtree.tree.nodes import Decision, Leaf, Node, Path, empty_leaf, errors, leaf
from mdtree.tree.pruning import CUT, KEEP, History, Pruner, PruningStep

RAISE = "raise"  # a third action: the subtree is replaced by its own largest branch

# The simpler tree wins even if it costs this many more errors. Weka allows a millionth extra.
COLLAPSE_MARGIN = 0.001
PRUNING_MARGIN = 0.1 + 1e-6


def training_errors(root: Node) -> float:
    """The weight of the training rows that end in a leaf of another class."""
    if isinstance(root, Leaf):
        return errors(root.counts, root.label)
    return sum(training_errors(child) for child in root.children)


def collapse(history: History) -> History:
    """From the root down, replace each subtree that makes no fewer training errors than a leaf."""
    steps = []

    def collapsed(node: Node, path: Path) -> Node:
        if isinstance(node, Leaf):
            return node
        costs = {KEEP: training_errors(node), CUT: errors(node.counts, node.label)}
        if costs[CUT] <= costs[KEEP] + COLLAPSE_MARGIN:
            steps.append(PruningStep("collapse", path, node, costs, CUT, leaf(node.counts)))
            return leaf(node.counts)
        children = [collapsed(child, (*path, i)) for i, child in enumerate(node.children)]
        return replace(node, children=tuple(children))

    return history.then(collapsed(history.root, ()), steps)


@dataclass(frozen=True)
class CollapseFirst(Pruner):
    """Collapse the tree, and then prune it with another pruner."""

    pruner: Pruner

    def hold_out(self, training: Sample, seed: int) -> tuple[Sample, Sample | None]:
        return self.pruner.hold_out(training, seed)

    def prune(self, history: History) -> History:
        return self.pruner.prune(collapse(history))


@dataclass(frozen=True)
class ErrorBased(Pruner):
    """Judge each subtree by a pessimistic estimate of its errors on new rows.

    A lower `confidence` prunes more. With `raising`, a subtree may also be replaced by its own
    largest branch, which then takes all the rows.
    """

    confidence: float = 0.25
    raising: bool = True

    def __post_init__(self) -> None:
        require_number("confidence", self.confidence, 1e-9, 0.5)

    def prune(self, history: History) -> History:
        steps: list[PruningStep] = []
        return history.then(self.prune_node(history.root, history.sample, (), steps), steps)

    def prune_node(self, node: Node, sample: Sample, path: Path, steps: list[PruningStep]) -> Node:
        """Prune the children, then this node. A raised branch has new rows, and is pruned again."""
        while isinstance(node, Decision):
            parts = enumerate(zip(node.children, sample.divide(node.split)))
            children = [self.prune_node(tree, rows, (*path, i), steps) for i, (tree, rows) in parts]
            steps.append(self.decide(replace(node, children=tuple(children)), sample, path))
            node = steps[-1].after
            if steps[-1].action == KEEP:
                break
        return node

    def decide(self, node: Decision, sample: Sample, path: Path) -> PruningStep:
        """Take the simplest option whose estimate is within the margin of the lowest."""
        options: dict[str, Node] = {CUT: leaf(node.counts)}
        if self.raising:
            largest = highest(range(len(node.children)), node.sizes.__getitem__)[-1]
            options[RAISE] = self.raised(node, largest, sample)
        options[KEEP] = node
        costs = {action: self.estimate(option) for action, option in options.items()}
        action = next(a for a in options if costs[a] <= min(costs.values()) + PRUNING_MARGIN)
        return PruningStep("error-based", path, node, costs, action, options[action])

    def raised(self, node: Decision, branch: int, sample: Sample) -> Node:
        """The subtree on one branch of a node, after it has taken all the node's rows."""
        return recount(node.children[branch], sample)

    def estimate(self, root: Node) -> float:
        """The errors that we expect of a tree: each leaf's own, plus an allowance for luck."""
        if isinstance(root, Decision):
            return sum(map(self.estimate, root.children))
        size, wrong = sum(root.counts), errors(root.counts, root.label)
        return wrong + extra_errors(size, wrong, self.confidence) if size > 0 else 0.0


def recount(node: Node, sample: Sample) -> Node:
    """A tree with the same tests, but with the counts and the leaves that these rows give."""
    if isinstance(node, Leaf):
        return leaf(sample.counts)
    children = [
        recount(child, part) if any(part.counts) else empty_leaf(parent=sample.counts)
        for child, part in zip(node.children, sample.divide(node.split))
    ]
    return replace(node, counts=sample.counts, children=tuple(children))

"""C4.5's short cuts: score only the cuts that could win, and do not count a row twice."""

from dataclasses import replace

from mdtree.data.sample import Sample
from mdtree.extensions.c45.algorithm import C45, EPSILON, charge
from mdtree.extensions.c45.pruning import ErrorBased
from mdtree.extensions.sweep import Sides, Sweep
from mdtree.maths.information import pooled
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.shortcuts.cuts import leading_cuts
from mdtree.shortcuts.sample import FastSample
from mdtree.tree.grow import Watcher
from mdtree.tree.nodes import Decision, Leaf, Node, empty_leaf, leaf
from mdtree.tree.pruning import History, Pruner


class FastC45(FastAlgorithm, C45):
    """C4.5, scoring only the leading cuts."""

    def learn(self, training: Sample, pruner: Pruner, watch: Watcher) -> History:
        """Use the quicker pruner if no row can be divided into pieces."""
        is_whole = isinstance(training, FastSample) and training.is_unweighted and not training.gaps
        if is_whole and self.is_built_in and type(pruner) is ErrorBased:
            pruner = FastErrorBased(pruner.confidence, pruner.raising)
        return super().learn(training, pruner, watch)

    def best_cut(self, sweep: Sweep, cuts: list[int]) -> tuple[int, Sides, float] | None:
        """Leave out the cuts that lose, and those that gain less than C4.5 will charge for them.

        We keep a wide margin, because Weka lets an earlier cut win that is slightly worse.
        """
        least = charge(cuts, sweep) if cuts and self.winner_only else 0.0
        cuts = leading_cuts(sweep, cuts, "entropy", least, margin=100 * EPSILON)
        return super().best_cut(sweep, cuts) if cuts else None


class FastErrorBased(ErrorBased):
    """Error-based pruning for whole rows. A raised branch has already counted its own rows."""

    def raised(self, node: Decision, branch: int, sample: Sample) -> Node:
        assert isinstance(sample, FastSample)
        others = [i for i, outcome in enumerate(sample.outcomes(node.split)) if outcome != branch]
        return with_more_rows(node.children[branch], sample.take(others))


def with_more_rows(node: Node, rows: Sample) -> Node:
    """The tree that `recount` would give for a tree's own rows together with these."""
    if not rows.rows:
        return node
    counts = pooled([node.counts, rows.counts])
    if isinstance(node, Leaf):
        return leaf(counts)
    grown = map(with_more_rows, node.children, rows.divide(node.split))
    children = [child if any(child.counts) else empty_leaf(parent=counts) for child in grown]
    return replace(node, counts=counts, children=tuple(children))

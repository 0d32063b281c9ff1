"""Reduced-error pruning: judge each subtree on rows that the tree has not seen. (Section 2.4.5)"""

from dataclasses import dataclass

from mdtree.data.dataset import TrainingSet
from mdtree.data.folds import hold_out
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.tree.pruning import CUT, KEEP, History, Pruner, errors_as_leaves, prune_bottom_up


@dataclass(frozen=True)
class ReducedError(Pruner):
    """Prune with the rows in `data`. Without `data`, hold out a `share` of the training rows.

    Section 2.4.5 cuts a subtree only if a leaf makes *fewer* errors, and Figure 2.5(b) needs that
    strict rule. Most textbooks also cut when the errors are equal, which is `strict=False`. That
    removes every subtree that no pruning row reaches.
    """

    data: TrainingSet | None = None
    strict: bool = True
    share: float = 1 / 3

    def hold_out(self, training: Sample, seed: int) -> tuple[Sample, Sample]:
        if self.data is not None:
            return training, Sample.of(self.data)
        growing, pruning = hold_out(training.labels, self.share, seed)
        return training.take(growing), training.take(pruning)

    def prune(self, history: History) -> History:
        assert history.held_out is not None
        errors = errors_as_leaves(history.root, history.held_out)
        on_a_tie = KEEP if self.strict else CUT
        root, steps = prune_bottom_up(
            history.root, lambda path, _: errors[path], "reduced-error", on_a_tie
        )
        return history.then(root, steps)

    def __post_init__(self) -> None:
        """Check the settings."""
        if not isinstance(self.data, TrainingSet | None):
            raise MdtreeError("the rows to prune against must be a Dataset; see mdtree.read")
        require_number("share", self.share, 0, 1)
        if self.data is not None and self.share != 1 / 3:
            raise MdtreeError("share is for holding rows out, but data is given")

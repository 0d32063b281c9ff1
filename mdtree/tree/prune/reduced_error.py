"""Reduced-error pruning: let rows that the tree has not seen judge each subtree. (Figure 2.5)"""

from dataclasses import dataclass

from mdtree.data.dataset import TrainingSet
from mdtree.data.folds import hold_out
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.tree.prune.bottom_up import errors_as_leaves, prune_bottom_up
from mdtree.tree.prune.history import CUT, KEEP, Grower, History, Pruner


@dataclass(frozen=True)
class ReducedError(Pruner):
    """Prune against `data`, or without it, against a `share` of the training rows held out.

    Section 2.4.5 cuts a subtree only if a leaf makes *fewer* errors, and Figure 2.5(b) needs
    that strict rule. Textbooks also cut on a tie, which removes every subtree that no pruning
    row happens to reach: `strict=False`.
    """

    data: TrainingSet | None = None
    strict: bool = True
    share: float = 1 / 3

    def __post_init__(self) -> None:
        if not isinstance(self.data, TrainingSet | None):
            raise MdtreeError("the rows to prune against must be a Dataset; see mdtree.read")
        require_number("share", self.share, 0, 1)
        if self.data is not None and self.share != 1 / 3:
            raise MdtreeError("share is for holding rows out, but data is given")

    def grow_and_prune(self, grow: Grower, training: Sample, seed: int) -> History:
        if self.data is None:
            growing, pruning = map(training.take, hold_out(training.labels, self.share, seed))
        else:
            growing, pruning = training, Sample.of(self.data)
        history = grow(growing)
        errors = errors_as_leaves(history.root, pruning)
        root, verdicts = prune_bottom_up(
            history.root,
            lambda path, _: errors[path],
            "reduced-error",
            on_a_tie=KEEP if self.strict else CUT,
        )
        return history.then(root, verdicts, evidence=pruning)

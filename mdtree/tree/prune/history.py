"""What a pruner is, and the record that it returns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from mdtree.data.sample import Sample
from mdtree.tree.nodes import Decision, Node, Path

KEEP, CUT, RAISE = "keep", "cut", "raise"


class Verdict(NamedTuple):
    """One decision about one subtree: what each way would cost, and what took its place."""

    method: str
    path: Path
    before: Decision
    costs: dict[str, float]  # of KEEP, of CUT and perhaps of RAISE
    action: str
    after: Node


class History(NamedTuple):
    """How a tree came to be. Putting each verdict's `after` at its path turns `grown` to `root`."""

    sample: Sample  # the rows that it was grown on
    grown: Node
    root: Node
    verdicts: Sequence[Verdict] = ()
    evidence: Any = None  # whatever else the pruner used, such as the rows that it held out

    def then(self, root: Node, verdicts: Sequence[Verdict], evidence: Any = None) -> "History":
        """This history, with one more pass over the tree."""
        evidence = self.evidence if evidence is None else evidence
        return History(self.sample, self.grown, root, [*self.verdicts, *verdicts], evidence)


Grower = Callable[[Sample], History]


class Pruner(ABC):
    """A way to prune. It does the growing too, as it may hold rows back or grow several trees."""

    @abstractmethod
    def grow_and_prune(self, grow: Grower, training: Sample, seed: int) -> History: ...


@dataclass(frozen=True)
class Unpruned(Pruner):
    def grow_and_prune(self, grow: Grower, training: Sample, seed: int) -> History:
        return grow(training)

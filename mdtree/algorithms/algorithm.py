"""What all the algorithms share: their options, and the steps from a training set to a tree."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.maths.impurity import Impurity
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate, Choice, SplittingRule, best
from mdtree.tree.grow import Watcher, grow
from mdtree.tree.judge import Judge
from mdtree.tree.pruning import History, Pruner
from mdtree.tree.significance import with_chi_square_stop


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    """A way to learn a tree. To write your own, make a subclass and define `candidates`."""

    criterion: str | Impurity = "entropy"  # a name, or a function of the class counts
    max_depth: int | None = None  # the most tests on the way from the root to a leaf
    min_rows: float = 1  # a test needs at least two branches with this many rows
    significance: float | None = None  # the level of the chi-square stop, such as 0.05
    prune: str | Pruner = "none"  # `fit` looks this up, and passes the pruner to `learn`
    seed: int = 0  # decides which rows are held out for pruning

    def learn(self, training: Sample, pruner: Pruner, watch: Watcher) -> History:
        """Grow a tree, then prune it."""
        growing, held_out = pruner.hold_out(training, self.seed)
        find_best_test = self.chooser(growing)
        if self.significance is not None:
            find_best_test = with_chi_square_stop(find_best_test, self.significance)
        tree = grow(growing, find_best_test, self.stops_early, watch)
        return pruner.prune(History(growing, held_out, grown=tree, root=tree))

    def candidates(self, sample: Sample) -> Iterable[Candidate]:
        """Try some tests on the rows at a node, and yield the results."""
        raise MdtreeError(f"{type(self).__name__} must define candidates(self, sample)")

    def find_best_test(self, sample: Sample) -> Choice:
        """Choose the test for a node: the candidate with the highest score."""
        candidates = list(self.candidates(sample))
        return best(candidates)

    def chooser(self, training: Sample) -> SplittingRule:
        """The function that finds the test at each node of one tree: here, `find_best_test`.

        A subclass can override this to prepare something from the training set first.
        """
        return self.find_best_test

    def stops_early(self, sample: Sample, depth: int) -> bool:
        """Should a node be a leaf, although its rows are not all of one class?

        It should at the greatest depth allowed. It also should if the classes other than the
        commonest add up to less than one whole row. For example, a node may hold 3 rows of class P
        and half of a row of class N, whose value was unknown at an earlier test (2.17).
        """
        other_classes = sum(sample.counts) - max(sample.counts)
        nearly_one_row = sample.whole_row * (1 - TOLERANCE)  # allowing for rounding error
        return depth == self.max_depth or other_classes < nearly_one_row

    @cached_property
    def judge(self) -> Judge:
        """The judge that scores this algorithm's tests."""
        return Judge(self.criterion, self.min_rows)

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

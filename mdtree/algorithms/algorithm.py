"""What the algorithms have in common: their options, and the steps from rows to a tree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from mdtree.algorithms.limits import Workload, require_feasible
from mdtree.data.sample import Sample
from mdtree.errors import require_name, require_number
from mdtree.tree.candidates import Candidate, Chooser, best
from mdtree.tree.digits import settle_digits
from mdtree.tree.grow import grow
from mdtree.tree.judge import CRITERIA, Judge
from mdtree.tree.prune import PRUNERS
from mdtree.tree.prune.history import History, Pruner
from mdtree.tree.significance import with_chi_square_stop


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    """A way to choose tests. To write your own, subclass this and define `candidates`."""

    criterion: str = "entropy"
    max_depth: int | None = None
    min_rows: float = 1  # a test needs two or more branches that weigh this much
    significance: float | None = None  # the chi-square stop's level, such as 0.05
    prune: str | Pruner = "none"
    seed: int = 0

    def candidates(self, sample: Sample) -> Iterable[Candidate]:
        """The tests worth trying at a node. An algorithm with its own `chooser` may do without."""
        raise NotImplementedError(f"{type(self).__name__} does not define candidates")

    def chooser(self, training: Sample) -> Chooser:
        """The way to choose at any node. Override this to use the whole training set."""
        return lambda sample: best(self.candidates(sample))

    def cautious_chooser(self, training: Sample) -> Chooser:
        """The chooser, behind the chi-square stop if there is one."""
        choose = self.chooser(training)
        if self.significance is None:
            return choose
        return with_chi_square_stop(choose, self.significance)

    def tidy(self, history: History) -> History:
        """A pass over the tree as soon as it is grown. Of the thesis's five, none makes one."""
        return history

    def workload(self, training: Sample) -> Workload:
        """The size of the job: here, that of sweeping each attribute."""
        attributes = len(training.schema.attributes)
        return Workload(attributes, attributes * len(training) * len(training.classes))

    def learn(self, training: Sample, watch: Callable[[Chooser], Chooser] | None = None) -> History:
        """Grow a tree, prune it, and settle how to print it.

        The pruner calls for the growing, since it may hold rows back or want several trees. A
        progress display can `watch` the chooser, by wrapping it.
        """
        require_feasible(self.name, self.workload(training), training)

        def grow_tree(sample: Sample) -> History:
            choose = self.cautious_chooser(sample)
            root = grow(sample, watch(choose) if watch else choose, self.max_depth)
            return self.tidy(History(sample, grown=root, root=root))

        history = self.pruner.grow_and_prune(grow_tree, training, int(self.seed))
        return history._replace(root=settle_digits(history.root, training))

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.criterion, self.min_rows)

    @property
    def pruner(self) -> Pruner:
        return PRUNERS[self.prune] if isinstance(self.prune, str) else self.prune

    def __post_init__(self) -> None:
        require_name("criterion", self.criterion, CRITERIA)
        require_number("min_rows", self.min_rows, 0)
        require_number("seed", self.seed, 0, whole=True)
        if self.max_depth is not None:
            require_number("max_depth", self.max_depth, 0, whole=True)
        if self.significance is not None:
            require_number("significance", self.significance, 0, 1)
        if not isinstance(self.prune, Pruner):
            require_name("way to prune", self.prune, PRUNERS)

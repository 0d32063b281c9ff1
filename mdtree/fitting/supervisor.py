"""Watching a tree as it grows: reporting progress, and stopping a tree that gets too large."""

from collections.abc import Callable

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.tree.grow import Step, Watcher

DEPTH_LIMIT = 200  # well inside Python's limit on recursion
TOO_DEEP = f"the tree would be over {DEPTH_LIMIT} tests deep; set max_depth (--max-depth) lower"
MOST_BRANCHES = 10_000_000  # only columns with thousands of categories come near this


class Supervisor:
    """A watcher that enforces the limits, reports progress, and passes each step on."""

    def __init__(self, progress: Callable[[int], None] | None) -> None:
        self.progress = progress
        self.searched = 0  # the nodes so far, in all the trees that the job grows
        self.branches = 0  # so far, in the tree that is growing now
        self.subtrees = self.begun = 0  # those below its root, and those of them begun so far

    def __call__(self, step: Step, watch: Watcher | None = None) -> None:
        self.searched += 1
        self.begun += len(step.path) == 1
        if winner := step.choice.winner:
            if len(step.path) == DEPTH_LIMIT:
                raise MdtreeError(TOO_DEEP)
            if not step.path:
                self.subtrees = sum(sum(counts) > max(counts) for counts in winner.branches)
                self.branches = self.begun = 0
            self.branches += len(winner.branches)
            if self.branches > MOST_BRANCHES / 50:  # that is enough to estimate from
                self.require_few_branches(step.sample.schema)
        if self.progress:
            self.progress(self.searched)
        if watch:
            watch(step)

    def require_few_branches(self, schema: Schema) -> None:
        """Refuse the tree if it would pass the limit, were its other subtrees like those so far."""
        scale = max(1, self.subtrees / self.begun) if self.begun else 1
        if self.branches * scale > MOST_BRANCHES:
            widest = max(schema.attributes, key=lambda attribute: len(attribute.values or ()))
            raise MdtreeError(
                f"the tree would have over {MOST_BRANCHES:,} branches; leave out {widest.name!r} "
                f"(--ignore), which has {len(widest.values or ()):,} values"
            )

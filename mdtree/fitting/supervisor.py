"""Watching a tree as it grows: reporting progress, and stopping a tree that gets too large."""

from collections.abc import Callable

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.tree.grow import Step, Watcher

DEPTH_LIMIT = 200  # well inside Python's limit on recursion
TOO_DEEP = f"the tree would be over {DEPTH_LIMIT} tests deep; set max_depth (--max-depth) lower"
# Only columns with thousands of categories come near these two limits.
MOST_BRANCHES = 10_000_000
MOST_PIECES = 50_000_000  # of the rows with an unknown value at one test (2.17)


class Supervisor:
    """A watcher that enforces the limits, reports progress, and passes each step on."""

    def __init__(self, progress: Callable[[int], None] | None) -> None:
        self.progress = progress
        self.searched = 0  # the nodes so far, in all the trees that the job grows
        self.branches = 0  # so far, in the tree that is growing now
        self.rows = self.rows_begun = 0.0  # at its root, and in the root's subtrees begun so far

    def __call__(self, step: Step, watch: Watcher | None = None) -> None:
        self.searched += 1
        if not step.path:
            self.branches, self.rows, self.rows_begun = 0, sum(step.sample.counts), 0.0
        elif len(step.path) == 1:
            self.rows_begun += sum(step.sample.counts)
        if winner := step.choice.winner:
            if len(step.path) == DEPTH_LIMIT:
                raise MdtreeError(TOO_DEEP)
            self.branches += len(winner.branches)
            # With enough branches to judge by, we expect the other rows to add them at this rate.
            can_estimate = self.rows_begun and self.branches > MOST_BRANCHES / 50
            if can_estimate and self.branches * self.rows / self.rows_begun > MOST_BRANCHES:
                raise too_large(f"have over {MOST_BRANCHES:,} branches", step.sample.schema)
            unknown_rows = min(winner.unknown, len(step.sample.rows))  # a weight may be above 1
            if unknown_rows * len(winner.branches) > MOST_PIECES:
                raise too_large(f"cut rows into over {MOST_PIECES:,} pieces", step.sample.schema)
        if self.progress:
            self.progress(self.searched)
        if watch:
            watch(step)


def too_large(problem: str, schema: Schema) -> MdtreeError:
    """Return an error that blames the attribute with the most categories."""
    widest = max(schema.attributes, key=lambda attribute: len(attribute.values or ()))
    return MdtreeError(
        f"the tree would {problem}; leave out {widest.name!r} (--ignore), "
        f"which has {len(widest.values or ()):,} values"
    )

"""The one grower. Figures 2.4, 3.4, 3.8, 4.10 and 5.5 differ only in how they choose a test."""

from collections.abc import Iterator, Sequence

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.tree.candidates import Chooser
from mdtree.tree.nodes import Decision, Node, Path, empty_leaf, leaf
from mdtree.tree.splits import Split

DEPTH_LIMIT = 200  # well inside Python's limit on recursion
TOO_DEEP = f"the tree would be over {DEPTH_LIMIT} tests deep; set max_depth (--max-depth) lower"


def grow(sample: Sample, choose: Chooser, max_depth: int | None = None, depth: int = 0) -> Node:
    """Choose a test, divide the rows by it, and grow a tree on each part."""
    counts = sample.counts
    if len(sample.classes) == 1 or depth == max_depth:
        return leaf(counts)
    choice = choose(sample)
    if choice.winner is None:
        return leaf(counts)
    if depth == DEPTH_LIMIT:
        raise MdtreeError(TOO_DEEP)
    split = choice.winner.split
    children = [
        grow(part, choose, max_depth, depth + 1) if part.rows else empty_leaf(parent=counts)
        for part in divide(sample, split)
    ]
    return Decision(counts, split, tuple(children), fallback=choice.is_fallback)


def divide(sample: Sample, split: Split, sizes: Sequence[float] | None = None) -> list[Sample]:
    """The rows that go down each branch of a test."""
    return sample.divide([split.branch(row) for row in sample.rows], split.branch_count, sizes)


def visit(root: Node, sample: Sample) -> Iterator[tuple[Path, Node, Sample]]:
    """Send rows down a finished tree: every node in reading order, with the rows that reach it."""
    waiting: list[tuple[Path, Node, Sample]] = [((), root, sample)]
    while waiting:
        path, node, rows = waiting.pop()
        yield path, node, rows
        if isinstance(node, Decision):
            parts = zip(node.children, divide(rows, node.split, node.sizes))
            waiting += reversed([((*path, i), *part) for i, part in enumerate(parts)])

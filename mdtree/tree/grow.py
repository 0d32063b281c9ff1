"""The recursion that grows a tree.

Figures 2.4, 3.4, 3.8, 4.10 and 5.5 all give this same recursion. They differ only in one step: how
to choose the test. That step is in `algorithms/`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mdtree.data.sample import Sample
from mdtree.tree.candidates import Choice, SplittingRule
from mdtree.tree.nodes import Decision, Node, Path, empty_leaf, leaf


class Step(NamedTuple):
    """One search for a test: where the node is, the rows that reached it, and what was chosen."""

    path: Path
    sample: Sample
    choice: Choice


Watcher = Callable[[Step], None]  # is told about each step, for example to show the working
StoppingRule = Callable[[Sample, int], bool]  # is given a node's rows and its depth


def grow(
    sample: Sample,
    find_best_test: SplittingRule,
    stops_early: StoppingRule,
    watch: Watcher,
    path: Path = (),
) -> Node:
    """Choose a test, divide the rows by it, and grow a tree on each part.

    The comments follow the steps of Figure 2.4, where the sample is called S. The figure also has
    "if S is empty, return failure". That cannot happen: an empty subset gets a leaf from the loop
    below, so `grow` is never called on one.
    """
    # If all the rows of S have the same class, return a leaf with that class. The figure has no
    # other reason to stop here, but we have some, such as a limit on the depth.
    if len(set(sample.labels)) == 1 or stops_early(sample, len(path)):
        return leaf(sample.counts)

    # Otherwise, find the test with the highest gain. There is none if no test can divide S.
    choice = find_best_test(sample)
    watch(Step(path, sample, choice))
    if choice.winner is None:
        return leaf(sample.counts)
    split = choice.winner.split

    # Add a branch for each outcome of the test, with the subset of S that has that outcome.
    children: list[Node] = []
    empty = empty_leaf(parent=sample.counts)
    for branch, subset in enumerate(sample.divide(split)):
        if not any(subset.counts):
            # The subset is empty, so add a leaf with the commonest class in S.
            children.append(empty)
        else:
            # Repeat the whole procedure on the subset.
            children.append(grow(subset, find_best_test, stops_early, watch, (*path, branch)))

    # If the algorithm's own search failed and ID3 chose the test, the node records that.
    return Decision(sample.counts, split, tuple(children), fallback=choice.failed is not None)


def visit(node: Node, sample: Sample, path: Path = ()) -> Iterator[tuple[Path, Node, Sample]]:
    """Send rows down a finished tree, and yield every node with the rows that reach it."""
    yield path, node, sample
    if isinstance(node, Decision):
        for branch, subset in enumerate(sample.divide(node.split, node.sizes)):
            yield from visit(node.children[branch], subset, (*path, branch))

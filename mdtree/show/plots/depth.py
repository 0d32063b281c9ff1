"""Accuracy against depth, on the training rows and on test rows: the picture of overfitting."""

from dataclasses import replace
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.fitting.job import prepare
from mdtree.fitting.options import configure
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.show.palette import GREY, INK, colour
from mdtree.show.plots.canvas import Axes, add_legend, label
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision, Node, decisions, leaf, walk

STAR: dict[str, Any] = {"markersize": 16, "color": colour(1), "markeredgecolor": INK, "zorder": 4}


def plot_depth(
    ax: Axes, data: Dataset, algorithm: str | Algorithm = "id3", test: Dataset | None = None
) -> None:
    """Plot the accuracy of a tree that is cut at each depth, and mark the pruned tree.

    Without `test`, we hold out 30% of the rows. An algorithm that does not prune is given
    cost-complexity pruning. One tree is enough, because a limit on depth changes no test above it.
    """
    algorithm = configure(algorithm)
    if test is None:
        data, test = require_dataset(data).split(seed=algorithm.seed)
    job = prepare(data, algorithm, prune="cost-complexity" if algorithm.prune == "none" else None)
    history = job.algorithm.learn(job.training, job.pruner, job.watch)
    test_rows = Sample.of(require_dataset(test).matched_to(data.schema))
    trees = [cut_at(history.grown, depth) for depth in range(depth_of(history.grown) + 1)]
    curves = [("training", history.sample, "o-", GREY), ("test", test_rows, "s--", colour(0))]
    for name, rows, style, ink in curves:
        scores, size = [accuracy(tree, rows) for tree in trees], counted(len(rows), f"{name} row")
        ax.plot(range(len(trees)), scores, style, color=ink, markersize=4, label=size)
    score = accuracy(history.root, test_rows)
    nodes = counted(len(decisions(history.root)), "decision node")
    pruned = f"pruned tree:\n{nodes},\n{score:.1f}% on test rows"
    ax.plot(depth_of(history.root), score, "*", label=pruned, **STAR)
    label(ax, "depth", "accuracy, %", algorithm_title(algorithm.name))
    ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    add_legend(ax)


def cut_at(node: Node, depth: int) -> Node:
    """Return a tree with a leaf in place of each subtree at this depth."""
    if not isinstance(node, Decision):
        return node
    if depth == 0:
        return leaf(node.counts)
    return replace(node, children=tuple(cut_at(child, depth - 1) for child in node.children))


def depth_of(root: Node) -> int:
    return max(len(path) for path, _ in walk(root))


def accuracy(root: Node, rows: Sample) -> float:
    """Return the percentage of the rows whose class a tree gets right."""
    return 100 * sum(classify(root, row) == c for row, c in zip(rows.rows, rows.labels)) / len(rows)

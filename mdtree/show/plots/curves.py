"""Plots of curves: gain against a threshold or an angle, accuracy against depth, and impurity."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.lac2 import LAC2
from mdtree.algorithms.plane import Plane
from mdtree.data.folds import folds as cross_validation
from mdtree.data.sample import Sample
from mdtree.data.schema import Row, Schema
from mdtree.data.values import rounded
from mdtree.errors import MdtreeError, require_name, require_number
from mdtree.extensions.measures import accuracy
from mdtree.extensions.sweep import every_threshold
from mdtree.fitting.job import prepare
from mdtree.fitting.options import configure
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.inputs.rows import class_positions
from mdtree.maths.geometry import Point, line_through
from mdtree.maths.pivot import even_angles
from mdtree.show.palette import GREY, INK, colour
from mdtree.show.plots import canvas
from mdtree.show.plots.canvas import Axes, plot_text
from mdtree.show.plots.constructions import best_line
from mdtree.show.subtrees import cut_at, depth_of
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title
from mdtree.tree.classify import classify
from mdtree.tree.judge import CRITERIA, Judge
from mdtree.tree.nodes import Node, decisions

MOST_FOLDS = 200
STAR: dict[str, Any] = {"marker": "*", "markersize": 13, "color": INK, "linestyle": "", "zorder": 4}
DASHES = ["-", "--", "-.", ":", (0, (6, 1.5, 1, 1.5, 1, 1.5))]
SCORE_NAMES = {"entropy": "gain, in bits", "gain-ratio": "gain ratio"}
SCORE_CURVES: dict[str, dict[str, Any]] = {
    "training": {"color": GREY, "marker": "o"},
    "test": {"color": colour(0), "marker": "s", "linestyle": "--"},
}

Examples = tuple[list[Row], Sequence[Any]]  # rows and their labels; a new class has the label None


def plot_thresholds(ax: Axes, data: Dataset, name: str, criterion: str = "entropy") -> None:
    """Plot the gain of every threshold that ID3 could put on one attribute at the root."""
    require_name("criterion", criterion, CRITERIA)
    require_name("column", name, require_dataset(data).names)
    if data.names.index(name) not in data.schema.numeric:
        raise MdtreeError(f"{name!r} holds categories; this plot needs a numeric column")
    draw_thresholds(ax, Sample.of(data), data.names.index(name), Judge(criterion))


def draw_thresholds(ax: Axes, sample: Sample, attribute: int, judge: Judge) -> None:
    """Draw the score of every threshold on one attribute, with a star on the highest."""
    canvas.require_plottable(sample, [attribute])
    tests: list[Any] = [test for test in every_threshold(sample, attribute, judge) if test.allowed]
    title = "no threshold to try"
    if curve := [(test.split.value, test.score) for test in tests]:
        dots = "o" if len(curve) <= 60 else ""
        ax.plot(*zip(*curve), color=GREY, marker=dots, markersize=3.5, linewidth=1.2)
        threshold, score = max(curve, key=lambda point: point[1])
        ax.plot(threshold, score, clip_on=False, **STAR)
        place = sample.schema.attributes[attribute].text(rounded(threshold, 6))
        title = f"highest: {abs(score):.4f}, at {place}"
    label_scores(ax, plot_text("threshold on", sample.schema.names[attribute]), judge, title)
    canvas.space_ticks(ax)
    canvas.name_ticks(ax.xaxis, sample, attribute)


def plot_angles(ax: Axes, data: Dataset, algorithm: LAC2 | None = None) -> None:
    """Plot the gain as a line turns about LAC2's pivot at the root, and the angles it tries."""
    sample, algorithm = Sample.of(require_dataset(data)), algorithm or LAC2()
    if not isinstance(algorithm, LAC2):
        raise MdtreeError("only lac2 tries angles; use that algorithm")
    best = best_line(data, algorithm)
    plane, through = Plane(sample, *best.split.plane), best.construction.through

    def point_at(angle: float) -> Point:  # angles 180 degrees apart give the same line
        line = plane.line(line_through(through.pivot, angle))
        return angle % 180, algorithm.judge.try_split(line, sample).score

    every, tried = map(point_at, even_angles(0.5)), list(map(point_at, through.angles))
    ax.plot(*zip(*sorted([*every, *tried])), color=GREY, linewidth=1.2, label="every half degree")
    ax.plot(*zip(*tried), "o", color=colour(1), markeredgecolor=INK, label="tried", clip_on=False)
    ax.plot(best.construction.angle % 180, best.score, label="best", clip_on=False, **STAR)
    ax.set(xlim=(0, 180), xticks=range(0, 181, 30))
    title = plot_text("in the plane of", data.names[plane.x], "and", data.names[plane.y], width=46)
    label_scores(ax, "the line's angle, in degrees", algorithm.judge, title)
    canvas.add_legend(ax)


def label_scores(ax: Axes, below: str, judge: Judge, title: str) -> None:
    """Label a plot of a judge's scores, and start its y axis at 0."""
    name = judge.criterion
    beside = SCORE_NAMES.get(name, f"gain ({name})") if isinstance(name, str) else "gain"
    canvas.set_labels(ax, below, beside, title)
    ax.margins(y=0.12)
    ax.set_ylim(bottom=0)


def plot_impurity(ax: Axes) -> None:
    """Plot each measure of impurity, for two classes. (Yildiz's Figure 2.3.1 has three.)"""
    shares = [i / 400 for i in range(401)]
    names = ["weak-learning", "entropy", "gini", "misclassification", "variance"]
    for name, dashes, rank in zip(names, DASHES, [0, 1, 2, 4, 6]):
        values = [CRITERIA[name]((p, 1 - p)) for p in shares]
        ax.plot(shares, values, linestyle=dashes, color=colour(rank), linewidth=2, label=name)
    canvas.set_labels(ax, "p, the share of the first class", "impurity")
    ax.set(xlim=(0, 1), ylim=(0, 1.04))
    canvas.add_legend(ax)


def plot_depth(
    ax: Axes,
    data: Dataset,
    algorithm: str | Algorithm = "id3",
    test: Dataset | None = None,
    folds: int | None = None,
) -> None:
    """Plot the accuracy of a tree that is cut at each depth, and mark the pruned tree.

    Without `test`, we hold out 30% of the rows, or take the means over some `folds`. An algorithm
    that does not prune is given cost-complexity pruning. One tree is enough for every depth,
    because a limit on depth changes no test above it.
    """
    algorithm = configure(algorithm)
    prune = "cost-complexity" if algorithm.prune == "none" else None
    pairs = training_and_test_sets(require_dataset(data), test, folds, algorithm.seed)
    histories = [prepare(part, algorithm, prune=prune).learn() for part, _ in pairs]
    grown, pruned = [each.grown for each in histories], [each.root for each in histories]
    training: list[Examples] = [(each.sample.rows, each.sample.labels) for each in histories]
    testing = [examples_in(data.schema, rest) for _, rest in pairs]
    depths = range(max(map(depth_of, grown)) + 1)
    for name, sets in [("training", training), ("test", testing)]:
        scores = [percent_right([cut_at(tree, depth) for tree in grown], sets) for depth in depths]
        rows, _ = sets[0]
        label = f"{name}, mean of {folds} folds" if folds else counted(len(rows), f"{name} row")
        ax.plot(depths, scores, label=label, markersize=4, **SCORE_CURVES[name])
    score, size = percent_right(pruned, testing), fmean(len(decisions(tree)) for tree in pruned)
    nodes = f"{size:.1f} decision nodes" if folds else counted(int(size), "decision node")
    label = f"pruned tree:\n{nodes},\n{score:.1f}% on test rows"
    ax.plot(fmean(map(depth_of, pruned)), score, label=label, markerfacecolor=colour(1), **STAR)
    label_counts(ax, "depth", "accuracy, %", algorithm_title(algorithm.name))


def label_counts(ax: Axes, below: str, beside: str, title: str) -> None:
    """Label a plot of scores against a whole number, such as the depth, and add its legend."""
    canvas.set_labels(ax, below, beside, title)
    ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    canvas.add_legend(ax)


def training_and_test_sets(
    data: Dataset, test: Dataset | None, folds: int | None, seed: int
) -> list[tuple[Dataset, Dataset]]:
    """Return the one pair of a training set and a test set, or a pair for each fold."""
    if folds is None:
        return [data.split(seed=seed) if test is None else (data, test)]
    if test is not None:
        raise MdtreeError("give folds or test rows, not both: each fold is a test set in turn")
    require_number("folds", folds, 2, MOST_FOLDS, whole=True)
    parts = cross_validation(data.labels, folds, seed)
    return [(data.take(training), data.take(rest)) for training, rest in parts]


def examples_in(schema: Schema, test: Dataset) -> Examples:
    """Return test rows in a schema's terms. A row of a new class is kept, and counts as wrong."""
    return require_dataset(test).rows_in(schema), class_positions(schema, test.labels)


def percent_right(trees: list[Node], sets: Sequence[Examples]) -> float:
    """Return the mean accuracy of some trees, each on its own rows, as a percentage."""
    answers = [[classify(tree, row) for row in rows] for tree, (rows, _) in zip(trees, sets)]
    return 100 * fmean(map(accuracy, [labels for _, labels in sets], answers))

"""Plots of the gain against a threshold or an angle, and of the measures of impurity."""

from collections.abc import Sequence
from typing import Any

from mdtree.algorithms.lac2 import LAC2
from mdtree.algorithms.plane import Plane
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_name
from mdtree.extensions.sweep import every_threshold
from mdtree.inputs.dataset import Dataset
from mdtree.maths.geometry import Point, line_through
from mdtree.maths.impurity import Impurity
from mdtree.maths.pivot import even_angles
from mdtree.show.palette import GREY, INK, colour
from mdtree.show.plots.canvas import Axes, add_legend, label, literal, space_ticks
from mdtree.show.plots.constructions import best_line
from mdtree.show.plots.points import numeric_column, plottable, sample_of
from mdtree.tree.judge import CRITERIA, Judge

BEST: dict[str, Any] = {"marker": "*", "markersize": 13, "color": INK, "linestyle": "", "zorder": 4}
DASHES = ["-", "--", "-.", ":", (0, (6, 1.5, 1, 1.5, 1, 1.5))]


def plot_thresholds(ax: Axes, data: Dataset, name: str, criterion: str = "entropy") -> None:
    """Plot the gain of every threshold that ID3 could put on one attribute at the root."""
    require_name("criterion", criterion, CRITERIA)
    sample = sample_of(data)
    draw_thresholds(ax, sample, numeric_column(sample.schema, name), Judge(criterion))


def draw_thresholds(ax: Axes, sample: Sample, attribute: int, judge: Judge) -> None:
    """Draw the score of every threshold on one attribute, with a star on the highest."""
    plottable(sample, [attribute])
    tests: list[Any] = [test for test in every_threshold(sample, attribute, judge) if test.allowed]
    curve = [(test.split.value, test.score) for test in tests]
    title = "no threshold to try"
    if curve:
        dots = "o" if len(curve) <= 60 else ""
        ax.plot(*zip(*curve), color=GREY, marker=dots, markersize=3.5, linewidth=1.2)
        threshold, score = max(curve, key=lambda point: point[1])
        ax.plot(threshold, score, clip_on=False, **BEST)
        title = f"highest: {abs(score):.4f}, at {threshold:.10g}"
    name = literal("threshold on", sample.schema.names[attribute])
    label(ax, name, score_name(judge.criterion), title)
    space_ticks(ax)
    start_at_zero(ax)


def plot_angles(ax: Axes, data: Dataset, algorithm: LAC2 | None = None) -> None:
    """Plot the gain as a line turns about LAC2's pivot at the root, and the angles it tries."""
    sample, algorithm = sample_of(data), algorithm or LAC2()
    if not isinstance(algorithm, LAC2):
        raise MdtreeError("only lac2 tries angles; use that algorithm")
    chosen = best_line(data, algorithm)
    plane, drawn = Plane(sample, *chosen.split.plane), chosen.construction.through
    every = scores_by_angle(sample, plane, drawn.pivot, even_angles(0.5), algorithm.judge)
    tried = scores_by_angle(sample, plane, drawn.pivot, drawn.angles, algorithm.judge)
    ax.plot(*zip(*sorted([*every, *tried])), color=GREY, linewidth=1.2, label="every half degree")
    ax.plot(*zip(*tried), "o", color=colour(1), markeredgecolor=INK, label="tried", clip_on=False)
    ax.plot(chosen.construction.angle % 180, chosen.score, label="best", clip_on=False, **BEST)
    ax.set(xlim=(0, 180), xticks=range(0, 181, 30))
    names = sample.schema.names
    title = literal("in the plane of", names[plane.x], "and", names[plane.y], width=46)
    label(ax, "the line's angle, in degrees", score_name(algorithm.criterion), title)
    start_at_zero(ax)
    add_legend(ax)


def scores_by_angle(
    sample: Sample, plane: Plane, pivot: Point, angles: Sequence[float], judge: Judge
) -> list[Point]:
    """Return each angle with its line's score. Angles 180 degrees apart give the same line."""
    lines = [plane.line(line_through(pivot, angle)) for angle in angles]
    return [(a % 180, judge.try_split(line, sample).score) for a, line in zip(angles, lines)]


def plot_impurity(ax: Axes) -> None:
    """Plot each measure of impurity, for two classes. (Yildiz's Figure 2.3.1 has three.)"""
    shares = [i / 400 for i in range(401)]
    names = ["weak-learning", "entropy", "gini", "misclassification", "variance"]
    for name, dashes, position in zip(names, DASHES, [0, 1, 2, 4, 6]):
        values = [CRITERIA[name]((p, 1 - p)) for p in shares]
        ax.plot(shares, values, linestyle=dashes, color=colour(position), linewidth=2, label=name)
    label(ax, "p, the share of the first class", "impurity")
    ax.set(xlim=(0, 1), ylim=(0, 1.04))
    add_legend(ax)


def score_name(criterion: str | Impurity) -> str:
    """Return the label for an axis of scores under a criterion."""
    if callable(criterion):
        return "gain"
    names = {"entropy": "gain, in bits", "gain-ratio": "gain ratio"}
    return names.get(criterion, f"gain ({criterion})")


def start_at_zero(ax: Axes) -> None:
    ax.margins(y=0.12)
    ax.set_ylim(bottom=0)

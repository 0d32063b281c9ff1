"""How LAC1 and LAC2 arrive at a line. (Figures 3.5 and 4.1)"""

from collections.abc import Sequence
from math import inf
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.lac1 import LAC1, Intercepts
from mdtree.algorithms.lac2 import LAC2, PivotConstruction, PivotLine
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.fitting.digits import printed_form
from mdtree.fitting.job import root_step
from mdtree.fitting.options import configure
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.maths.geometry import Point, intercepts, line_through
from mdtree.maths.ranking import TOLERANCE
from mdtree.show.palette import GREY, INK, class_colours
from mdtree.show.plots.canvas import Axes, add_legend, split_title
from mdtree.show.plots.plane import draw_points, shade_branches
from mdtree.tree.candidates import Candidate

TRIED_LINE_STYLE: dict[str, Any] = {"color": GREY, "linewidth": 0.6, "alpha": 0.6, "zorder": 1}
MOST_LINES = 36  # any more would hide the rows
POINTS, LINES, BEST = range(3)  # the stages of a construction


def plot_construction(ax: Axes, data: Dataset, algorithm: str | Algorithm = "lac2") -> None:
    """Plot the best line that lac1 or lac2 finds at the root, and how it was constructed."""
    draw_construction(ax, Sample.of(require_dataset(data)), best_line(data, configure(algorithm)))


def best_line(data: Dataset, algorithm: Algorithm) -> Candidate:
    """Return the root's test if it is a line, and otherwise the best of the lines that lost."""
    if not isinstance(algorithm, LAC1 | LAC2):
        raise MdtreeError(f"{algorithm.name} has no construction to plot; use lac1 or lac2")
    choice = root_step(data, algorithm).choice
    tried = [choice.winner, *(choice.failed or choice).candidates]
    lines = [candidate for candidate in tried if candidate and is_constructed(candidate)]
    if not lines:
        raise MdtreeError("a line needs two numeric attributes and two classes; try --kind nodes")
    return lines[0] if lines[0] is choice.winner else max(lines, key=lambda line: line.score)


def is_constructed(candidate: Candidate) -> bool:
    """Return whether a candidate is a line that LAC1 or LAC2 constructed."""
    has_construction = isinstance(candidate.construction, Intercepts | PivotLine)
    return has_construction and len(candidate.split.plane) == 2


def draw_construction(ax: Axes, sample: Sample, candidate: Candidate, stage: int = BEST) -> None:
    """Draw how a line was found, up to a stage: its POINTS, the LINES tried, or the BEST line."""
    line, found = candidate.split, candidate.construction
    gains = candidate.score > TOLERANCE
    title = split_title(printed_form(line, sample), sample.schema)
    title = title if gains else "no line gains anything"
    draw_points(ax, sample, line.plane, title if stage == BEST else "")
    if isinstance(found, PivotLine):
        draw_pivot(ax, sample, found.through, stage)
    else:
        draw_intercepts(ax, sample, found, stage)
    if gains and stage == BEST:
        shade_branches(ax, sample, line)
        ax.plot([], [], color=INK, linewidth=1.2, label="best line")
    add_legend(ax)
    if isinstance(found, PivotLine) and stage != LINES:
        magnify_pivot(ax, sample, found.through)


def side_colours(sample: Sample, class_1: int) -> list[str]:
    """Return the colours of class 0 and class 1. Class 0 is grey if it holds several classes."""
    others, colours = [c for c in sample.classes if c != class_1], class_colours(sample.schema)
    return [colours[others[0]] if len(others) == 1 else GREY, colours[class_1]]


def draw_rectangles(ax: Axes, sample: Sample, found: Intercepts | PivotConstruction) -> None:
    """Draw the bounding rectangles of class 0 and class 1."""
    colours = side_colours(sample, found.class_1)
    for ((left, low), (right, high)), edge in zip(found.rectangles, colours):
        ax.plot([left, right, right, left, left], [low, low, high, high, low], "--", color=edge)
    ax.plot([], [], "--", color=GREY, label="bounding rectangles")


def draw_intercepts(ax: Axes, sample: Sample, construction: Intercepts, stage: int) -> None:
    """Draw the rectangles, their projections onto the axes, and LAC1's lines between those."""
    draw_rectangles(ax, sample, construction)
    if stage >= LINES:
        for x, y in intercepts(*construction.rectangles):
            ax.plot([x, 0], [0, y], label="lines tried", **TRIED_LINE_STYLE)
    corners = [*construction.rectangles[0], *construction.rectangles[1]]
    for x, y in corners:
        ax.plot([x, x, 0], [0, y, y], ":", color=GREY, linewidth=0.8, zorder=1)
    projections = [point for x, y in corners for point in [(x, 0.0), (0.0, y)]]
    mark_points(ax, projections, "intercepts", marker="o", markersize=5, markerfacecolor="white")
    ax.axhline(0, color=GREY, linewidth=0.8, zorder=1)
    ax.axvline(0, color=GREY, linewidth=0.8, zorder=1)


def draw_pivot(ax: Axes, sample: Sample, found: PivotConstruction, stage: int) -> None:
    """Draw the line between the means, the inner points and the pivot on it, and LAC2's lines."""
    draw_rectangles(ax, sample, found)
    if stage >= LINES and len(found.angles) <= MOST_LINES:
        for angle in found.angles:
            a, b, _ = line_through(found.pivot, angle)
            ax.axline(found.pivot, slope=-a if b else inf, label="lines tried", **TRIED_LINE_STYLE)
    mark_points(ax, found.means, "means", marker="P", markersize=9, markerfacecolor="white")
    ax.plot(*zip(*sorted([*found.means, *found.inner_points])), ":", color=INK)
    ax.plot([], [], "o", color=INK, markerfacecolor="none", label="pivot")  # small, for the legend
    mark_points(ax, [found.pivot], "pivot", marker="o", markersize=16, markerfacecolor="none")
    for point, fill in zip(found.inner_points, side_colours(sample, found.class_1)):
        star = {"marker": "*", "markersize": 10, "markeredgewidth": 0.5, "markerfacecolor": fill}
        mark_points(ax, [point], "inner points", **star)


def magnify_pivot(ax: Axes, sample: Sample, found: PivotConstruction) -> None:
    """Add a close-up under the legend, if the inner points are too near the pivot to see well."""
    spans = [high - low for low, high in (ax.get_xlim(), ax.get_ylim())]
    share = max(abs(a - b) / span for a, b, span in zip(*found.inner_points, spans))
    if 1e-6 < share < 0.08 and len(sample.classes) <= 3 and ax.figure.figure.get_layout_engine():
        inset = ax.inset_axes((1.06, 0, 0.32, 0.3), xticks=[], yticks=[])
        draw_pivot(inset, sample, found, POINTS)
        x, y = ((c - share * span, c + share * span) for c, span in zip(found.pivot, spans))
        inset.set(xlim=x, ylim=y)
        inset.set_xlabel("close-up of the pivot", fontsize="small")


def mark_points(ax: Axes, points: Sequence[Point], name: str, **style: Any) -> None:
    """Draw some points of a construction, on top of the rows, with a name for the legend."""
    ax.plot(*zip(*points), linestyle="", color=INK, label=name, zorder=4, **style)

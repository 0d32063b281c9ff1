"""How LAC1 and LAC2 arrive at a line. (Figures 3.5 and 4.1)"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.lac1 import LAC1, Intercepts
from mdtree.algorithms.lac2 import LAC2, PivotConstruction, PivotLine
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.fitting.digits import printed_form
from mdtree.fitting.job import root_step
from mdtree.fitting.options import configure
from mdtree.inputs.dataset import Dataset
from mdtree.maths.geometry import Point, Rectangle, intercepts, line_through
from mdtree.maths.ranking import TOLERANCE
from mdtree.show.palette import GREY, INK, class_colours
from mdtree.show.plots.canvas import add_legend
from mdtree.show.plots.nodes import shade_branches, statement
from mdtree.show.plots.points import sample_of, scatter_plane
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TRIED: dict[str, Any] = {"color": GREY, "linewidth": 0.6, "alpha": 0.6, "zorder": 1}
MOST_LINES = 36  # any more would blot out the rows


def plot_construction(ax: Axes, data: Dataset, algorithm: str | Algorithm = "lac2") -> None:
    """The best line that lac1 or lac2 draws at the root, and how it was constructed."""
    draw_construction(ax, sample_of(data), best_line(data, configure(algorithm)))


def best_line(data: Dataset, algorithm: Algorithm) -> Candidate:
    """The root's test if that is a line, and otherwise the best of the lines that lost."""
    if not isinstance(algorithm, LAC1 | LAC2):
        raise MdtreeError(f"{algorithm.name} has no construction to plot; use lac1 or lac2")
    choice = root_step(data, algorithm).choice
    tried = [choice.winner, *(choice.failed or choice).candidates]
    lines = [candidate for candidate in tried if candidate and is_constructed(candidate)]
    if not lines:
        raise MdtreeError("a line needs two numeric attributes and two classes; try --kind nodes")
    return lines[0] if lines[0] is choice.winner else max(lines, key=lambda line: line.score)


def is_constructed(candidate: Candidate) -> bool:
    known = isinstance(candidate.construction, Intercepts | PivotLine)
    return known and isinstance(candidate.split, Line)


def draw_construction(ax: Axes, sample: Sample, candidate: Candidate) -> None:
    line, construction = candidate.split, candidate.construction
    assert isinstance(line, Line)
    gains = candidate.score > TOLERANCE
    title = statement(printed_form(line, sample), sample) if gains else "no line gains anything"
    scatter_plane(ax, sample, line.x, line.y, title)
    if isinstance(construction, PivotLine):
        draw_rectangles(ax, sample, construction.through.rectangles, construction.through.class_1)
        draw_pivot(ax, construction.through)
    else:
        draw_rectangles(ax, sample, construction.rectangles, construction.class_1)
        draw_intercepts(ax, construction)
    if gains:
        shade_branches(ax, sample, line)
        ax.plot([], [], color=INK, linewidth=1.2, label="best line")
    add_legend(ax)


def draw_rectangles(ax: Axes, sample: Sample, boxes: Sequence[Rectangle], class_1: int) -> None:
    """Each in its class's colour, or in grey if it holds several classes."""
    others = [position for position in sample.classes if position != class_1]
    own = class_colours(sample.schema)
    colours = [own[others[0]] if len(others) == 1 else GREY, own[class_1]]
    for ((left, low), (right, high)), edge in zip(boxes, colours):
        ax.plot([left, right, right, left, left], [low, low, high, high, low], "--", color=edge)
    ax.plot([], [], "--", color=GREY, label="bounding rectangles")


def draw_intercepts(ax: Axes, construction: Intercepts) -> None:
    """The rectangles' shadows on the axes, and the lines that join them."""
    for x, y in intercepts(*construction.rectangles):
        ax.plot([x, 0], [0, y], label="lines tried", **TRIED)
    corners = [corner for rectangle in construction.rectangles for corner in rectangle]
    for x, y in corners:
        ax.plot([x, x, 0], [0, y, y], ":", color=GREY, linewidth=0.8, zorder=1)
    shadows = [shadow for x, y in corners for shadow in [(x, 0.0), (0.0, y)]]
    mark(ax, shadows, "intercepts", marker="o", markersize=5, markerfacecolor="white")
    ax.axhline(0, color=GREY, linewidth=0.8, zorder=1)
    ax.axvline(0, color=GREY, linewidth=0.8, zorder=1)


def draw_pivot(ax: Axes, drawn: PivotConstruction) -> None:
    """The line between the means, the pivot on it, and the lines through the pivot."""
    for angle in drawn.angles if len(drawn.angles) <= MOST_LINES else []:
        a, b, _ = line_through(drawn.pivot, angle)
        ax.axline(drawn.pivot, slope=-a if b else inf, label="lines tried", **TRIED)
    mark(ax, drawn.means, "means", marker="P", markersize=9, linestyle=":", markerfacecolor="white")
    mark(ax, [drawn.pivot], "pivot", marker="o", markersize=13, markerfacecolor="white")
    mark(ax, drawn.inner_points, "inner points", marker="o", markersize=3.5)


def mark(ax: Axes, points: Sequence[Point], name: str, **style: Any) -> None:
    style.setdefault("linestyle", "")
    ax.plot(*zip(*points), color=INK, label=name, zorder=4, **style)

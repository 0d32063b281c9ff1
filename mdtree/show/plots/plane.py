"""The plane of two attributes: the rows as points, and the decision regions behind them.

We find the regions by asking the tests about points, so any kind of test can be drawn.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from math import sqrt
from typing import Any, Protocol

from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_extra, require_number
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.maths.ranking import majority
from mdtree.show.palette import INK, class_colours, class_ranks, colour, marker, tint
from mdtree.show.plots import canvas
from mdtree.show.plots.canvas import Axes, Figure, plot_text
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title, class_name, stump
from mdtree.tree.nodes import Decision, Node, decisions
from mdtree.tree.splits import Split

MOST_DOTS = 2000  # more points go into an SVG or a PDF as one image, to keep the file small
PIXELS, FEW_PIXELS = 1152, 432  # along each side of a plot, and of a small one in a diagram
FIRST_SQUARE = 16  # the side of the squares of pixels that we first ask about
BLUR = 3  # pixels are averaged in squares of this side, so that a slanting edge has no steps


class Fitted(Protocol):
    """What the plots need of an `mdtree.Tree`."""

    @property
    def root(self) -> Node: ...

    @property
    def schema(self) -> Schema: ...

    @property
    def algorithm(self) -> str: ...


def regions_figure(trees: Sequence[Fitted], data: Dataset) -> Figure:
    """Return a figure of the decision regions of several trees, on the same rows."""
    require_number("the number of trees", len(trees), 1, canvas.MOST_PANELS)
    figure, axes = canvas.new_figure(len(trees), 4, size=(3.8, 3.6) if trees[1:] else (5.2, 4.4))
    for ax, tree in zip(axes, trees):
        plot_regions(ax, tree, data)
    canvas.make_taller_for_labels(figure)
    canvas.share_legend(figure, axes)
    return figure


def plot_regions(ax: Axes, tree: Fitted, data: Dataset) -> None:
    """Plot the rows over the regions of a tree that reads at most two numeric attributes."""
    if hasattr(tree, "trees"):
        raise MdtreeError("plot_regions is for one tree; for an ensemble, use plot_vote")
    sample, tests = sample_for(tree, data), decisions(tree.root)
    read = {attribute for node in tests for attribute in node.split.attributes}
    plane = sorted(sorted(tree.schema.numeric, key=lambda attribute: attribute not in read)[:2])
    if len(plane) < 2 or not read <= set(plane):
        raise MdtreeError(
            "regions need a tree grown on two numeric attributes; "
            "keep two columns (--columns), or plot each node (--kind nodes, or nodes_figure)"
        )
    title = [f"{algorithm_title(tree.algorithm)}:", counted(len(tests), "test")]
    if fallbacks := sum(node.fallback for node in tests):
        title.append(f"({counted(fallbacks, 'fallback')})")
    draw_points(ax, sample, plane, plot_text(*title))
    labels = pixel_labels(ax, sample, plane, tree.root, PIXELS)
    shade_labels(ax, labels, [tint(code) for code in class_colours(tree.schema)])
    canvas.add_legend(ax)


def sample_for(tree: Fitted, data: Dataset) -> Sample:
    """Return a user's rows as a sample, with their columns matched to those of a tree."""
    return Sample.of(require_dataset(data).matched_to(tree.schema))


def draw_points(ax: Axes, sample: Sample, plane: Sequence[int], title: str) -> None:
    """Draw the rows in the plane of two attributes. A point's size shows its row's weight."""
    canvas.require_plottable(sample, plane)
    (x, y), known, names = plane, sample.known(plane), sample.schema.names
    area, usual_weight = dot_area(known), max(1, known.weight / max(1, len(known)))
    for rank, label, name in drawn_classes(known):
        rows = known.take([i for i, own in enumerate(known.labels) if own == label])
        areas = [area * min(4, max(weight / usual_weight, 0.15)) for weight in rows.weights]
        style: dict[str, Any] = {"color": colour(rank), "marker": marker(rank), "zorder": 3}
        style |= {"edgecolors": INK, "linewidths": area / 80}
        as_image = len(known) > MOST_DOTS
        ax.scatter(rows.columns[x], rows.columns[y], areas, rasterized=as_image, **style)
        ax.scatter([], [], 40, label=name, **style)  # the legend's point has one size
    ax.margins(0.08)
    canvas.space_ticks(ax)
    canvas.name_ticks(ax.xaxis, known, x)
    canvas.name_ticks(ax.yaxis, known, y)
    below = plot_text(names[x]) + canvas.unknown_note(sample, plane)
    canvas.set_labels(ax, below, plot_text(names[y], width=32), title)


def dot_area(sample: Sample) -> float:
    """Return the area of a row's point. The more rows there are, the smaller it is."""
    return min(48, max(5, 320 / sqrt(max(1, len(sample)))))


def drawn_classes(sample: Sample) -> list[tuple[int, int, str]]:
    """Return the rank, the label and the name of each class that has rows, in order of rank."""
    schema, ranks = sample.schema, class_ranks(sample.schema)
    return sorted((ranks[c], c, plot_text(class_name(schema, c), width=24)) for c in sample.classes)


def branch_tints(sample: Sample, split: Split) -> list[str]:
    """Return for each branch the pale colour of its commonest class."""
    colours, (branches, _) = class_colours(sample.schema), sample.count_branches(split)
    return [tint(colours[majority(counts)]) if any(counts) else "white" for counts in branches]


def shade_branches(ax: Axes, sample: Sample, split: Split, pixels: int = PIXELS) -> None:
    """Shade the part of the plane that belongs to each branch of a test."""
    labels = pixel_labels(ax, sample, split.plane, stump(split), pixels)
    shade_labels(ax, labels, branch_tints(sample, split))


def pixel_labels(ax: Axes, sample: Sample, plane: Sequence[int], root: Node, pixels: int) -> Any:
    """Return an array with the label of the leaf that each pixel of the plot would reach."""
    numpy = require_extra("numpy", "figures")
    xs, ys = (numpy.linspace(*ends, pixels + 1).tolist() for ends in (ax.get_xlim(), ax.get_ylim()))
    row: list[float | None] = [None] * len(sample.schema.names)

    @cache
    def leaf_at(i: int, j: int) -> Node:
        node, row[plane[0]], row[plane[1]] = root, xs[i], ys[j]
        while isinstance(node, Decision) and (branch := node.split.branch(tuple(row))) is not None:
            node = node.children[branch]
        return node

    labels = numpy.zeros((pixels, pixels), dtype="int32")
    for i, j in product(range(0, pixels, FIRST_SQUARE), repeat=2):
        colour_in(labels, leaf_at, i, j, FIRST_SQUARE)
    return labels


def colour_in(labels: Any, leaf_at: Callable[[int, int], Node], i: int, j: int, side: int) -> None:
    """Fill a square at once if its corners reach the same leaf, and otherwise a quarter at a time.

    So only the pixels near a boundary are asked about one by one.
    """
    leaf, right, top, half = leaf_at(i, j), i + side, j + side, side // 2
    if side == 1 or leaf is leaf_at(right, j) is leaf_at(i, top) is leaf_at(right, top):
        labels[j:top, i:right] = leaf.label
    else:
        for corner in product((i, i + half), (j, j + half)):
            colour_in(labels, leaf_at, *corner, half)


def shade_labels(ax: Axes, labels: Any, colours: Sequence[str]) -> None:
    """Shade and outline the pixels that have each label. The limits of the axes stay the same."""
    numpy = require_extra("numpy", "figures")
    limits = ax.get_xlim(), ax.get_ylim()
    grid = [numpy.linspace(*ends, len(labels) // BLUR) for ends in limits]
    for label in numpy.flatnonzero(numpy.bincount(labels.ravel())):
        inside = (labels == label).astype("uint8")
        cover = sum(inside[i::BLUR, j::BLUR] for i, j in numpy.ndindex(BLUR, BLUR)) / BLUR**2
        if numpy.max(cover) > 0.5:
            ax.contourf(*grid, cover, [0.5, 2], colors=colours[label], zorder=0, algorithm="serial")
        if numpy.max(cover) > 0.5 > numpy.min(cover):
            ax.contour(*grid, cover, [0.5], colors=INK, linewidths=1.2, algorithm="serial")
    ax.set(xlim=limits[0], ylim=limits[1])

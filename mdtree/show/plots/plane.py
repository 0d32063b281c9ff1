"""The plane of two attributes: the rows as points, and the decision regions behind them.

We find the regions by asking the tests about points, so any kind of test can be drawn.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from math import sqrt
from typing import Any, Protocol

from mdtree.data.sample import Sample
from mdtree.data.schema import Row, Schema
from mdtree.errors import MdtreeError, require_extra, require_number
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.inputs.rows import class_positions
from mdtree.maths.ranking import majority
from mdtree.show.palette import INK, class_ranks, class_tints, colour, marker
from mdtree.show.plots import canvas
from mdtree.show.plots.canvas import Axes, Figure, plot_text
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title, class_name
from mdtree.tree.nodes import Decision, Node, decisions
from mdtree.tree.splits import Split

MOST_DOTS = 2000  # more points go into an SVG or a PDF as one image, to keep the file small
# The pixels along each side of a plot, and along each of the squares that we first ask about.
Grid = tuple[int, int]
USUAL_GRID, SMALL_GRID, VOTE_GRID = (1152, 16), (432, 16), (360, 4)
BLUR = 3  # pixels are averaged in squares of this side, so that a slanting edge has no steps

# A part of the plane. Its first number is the label to shade it with. A second number tells apart
# two leaves with the same label, because a thin strip of another class may lie between them.
Region = tuple[int, ...]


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
    read_first = sorted(tree.schema.numeric, key=lambda attribute: attribute not in read)
    plane = sorted(read_first[:2])
    if len(plane) < 2 or not read <= set(plane):
        raise MdtreeError(
            "regions need a tree grown on two numeric attributes; "
            "keep two columns (--columns), or plot each node (--kind nodes, or nodes_figure)"
        )
    title = [f"{algorithm_title(tree.algorithm)}:", counted(len(tests), "test")]
    if fallbacks := sum(node.fallback for node in tests):
        title.append(f"({counted(fallbacks, 'fallback')})")
    draw_points(ax, sample, plane, plot_text(*title))
    labels = pixel_labels(ax, sample, plane, partial(leaf_region, tree.root), USUAL_GRID)
    shade_labels(ax, labels, class_tints(tree.schema))
    note_new_classes(ax, tree, data)
    canvas.add_legend(ax)


def leaf_region(node: Node, row: Row) -> Region:
    """Return the region of the leaf that a row reaches."""
    while isinstance(node, Decision) and (branch := node.split.branch(row)) is not None:
        node = node.children[branch]
    return node.label, id(node)


def sample_for(tree: Fitted, data: Dataset) -> Sample:
    """Return a user's rows as a sample, with their columns matched to those of a tree."""
    return Sample.of(require_dataset(data).matched_to(tree.schema))


def note_new_classes(ax: Axes, tree: Fitted, data: Dataset) -> None:
    """Count under a plot the rows that `sample_for` leaves out, as the tree lacks their class."""
    if rows := class_positions(tree.schema, data.labels).count(None):
        ax.set_xlabel(f"{ax.get_xlabel()}\n({counted(rows, 'row')} left out: new class)")


def draw_points(ax: Axes, sample: Sample, plane: Sequence[int], title: str) -> None:
    """Draw the rows in the plane of two attributes. A point's size shows its row's weight."""
    canvas.require_plottable(sample, plane)
    (x, y), known = plane, sample.known(plane)
    area, usual_weight = dot_area(known), max(1, known.weight / max(1, len(known)))
    for rank, label, name in drawn_classes(known):
        rows = known.take([i for i, own in enumerate(known.labels) if own == label])
        areas = [area * min(4, max(weight / usual_weight, 0.15)) for weight in rows.weights]
        if len(set(areas)) == 1:  # then an SVG or a PDF holds the point's outline only once
            areas = areas[:1]
        style: dict[str, Any] = {"color": colour(rank), "marker": marker(rank), "zorder": 3}
        style |= {"edgecolors": INK, "linewidths": area / 80}
        as_image = len(known) > MOST_DOTS
        ax.scatter(rows.columns[x], rows.columns[y], areas, rasterized=as_image, **style)
        ax.scatter([], [], 40, label=name, **style)  # the legend's point has one size
    ax.margins(0.08)
    canvas.label_attributes(ax, sample, plane, title)


def dot_area(sample: Sample) -> float:
    """Return the area of a row's point. The more rows there are, the smaller it is."""
    return min(48, max(5, 320 / sqrt(max(1, len(sample)))))


def drawn_classes(sample: Sample) -> list[tuple[int, int, str]]:
    """Return the rank, the label and the name of each class that has rows, in order of rank."""
    schema, ranks = sample.schema, class_ranks(sample.schema)
    return sorted((ranks[c], c, plot_text(class_name(schema, c), width=24)) for c in sample.classes)


def branch_tints(sample: Sample, split: Split) -> list[str]:
    """Return for each branch the pale colour of its commonest class."""
    tints, (branches, _) = class_tints(sample.schema), sample.count_branches(split)
    return [tints[majority(counts)] if any(counts) else "white" for counts in branches]


def shade_branches(ax: Axes, sample: Sample, split: Split, grid: Grid = USUAL_GRID) -> None:
    """Shade the part of the plane that belongs to each branch of a test."""
    labels = pixel_labels(ax, sample, split.plane, lambda row: (split.branch(row) or 0,), grid)
    shade_labels(ax, labels, branch_tints(sample, split))


def pixel_labels(
    ax: Axes, sample: Sample, plane: Sequence[int], region_of: Callable[[Row], Region], grid: Grid
) -> Any:
    """Return an array with the label of each pixel of the plot."""
    pixels, side = grid
    labels = require_extra("numpy", "figures").zeros((pixels, pixels), dtype="int32")
    xs, ys = canvas.spaced_across(ax, pixels + 1)
    row: list[float | None] = [None] * len(sample.schema.names)

    @cache
    def region_at(i: int, j: int) -> Region:
        row[plane[0]], row[plane[1]] = xs[i], ys[j]
        return region_of(tuple(row))

    for i, j in product(range(0, pixels, side), repeat=2):
        fill(labels, region_at, i, j, side)
    return labels


def fill(labels: Any, region_at: Callable[[int, int], Region], i: int, j: int, side: int) -> None:
    """Fill a square at once if its corners are in one region, and otherwise a quarter at a time.

    So only the pixels near a boundary are asked about one by one.
    """
    region, right, top, half = region_at(i, j), i + side, j + side, side // 2
    if side == 1 or region == region_at(right, j) == region_at(i, top) == region_at(right, top):
        labels[j:top, i:right] = region[0]
    else:
        for corner in product((i, i + half), (j, j + half)):
            fill(labels, region_at, *corner, half)


def shade_labels(ax: Axes, labels: Any, tints: Sequence[str]) -> None:
    """Shade and outline the pixels that have each label. The limits of the axes stay the same."""
    numpy = require_extra("numpy", "figures")
    limits = ax.get_xlim(), ax.get_ylim()
    xs, ys = canvas.spaced_across(ax, len(labels) // BLUR)
    for label in numpy.flatnonzero(numpy.bincount(labels.ravel())):
        inside = (labels == label).astype("uint8")
        cover = sum(inside[i::BLUR, j::BLUR] for i, j in numpy.ndindex(BLUR, BLUR)) / BLUR**2
        if numpy.max(cover) > 0.5:
            ax.contourf(xs, ys, cover, [0.5, 2], colors=tints[label], zorder=0, algorithm="serial")
        if numpy.max(cover) > 0.5 > numpy.min(cover):
            ax.contour(xs, ys, cover, [0.5], colors=INK, linewidths=1.2, algorithm="serial")
    ax.set(xlim=limits[0], ylim=limits[1])

"""Decision regions: the plane of two attributes, shaded by the class that the tree gives there.

We find the regions by asking the tests about points, so any kind of test can be drawn.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_extra
from mdtree.inputs.dataset import Dataset
from mdtree.show.palette import INK, class_colours, tint
from mdtree.show.plots.canvas import Axes, add_legend, literal
from mdtree.show.plots.points import Fitted, sample_of, scatter_plane
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title
from mdtree.tree.nodes import Decision, Node, decisions

PIXELS, FEW_PIXELS = 1152, 432  # along each side of a plot, and of a small one in a diagram
CELL = 16  # the side of the squares of pixels that we first ask about
BLUR = 3  # pixels are averaged in squares of this side, so that a slanting edge has no steps


def plot_regions(ax: Axes, tree: Fitted, data: Dataset) -> None:
    """Plot the rows over the regions of a tree that reads at most two numeric attributes."""
    sample, (x, y) = sample_of(data, tree), plane_of(tree)
    tests = decisions(tree.root)
    fallbacks = sum(node.fallback for node in tests)
    aside = [f"({counted(fallbacks, 'fallback')})"] if fallbacks else []
    title = literal(f"{algorithm_title(tree.algorithm)}:", counted(len(tests), "test"), *aside)
    scatter_plane(ax, sample, x, y, title)
    labels = pixel_labels(ax, sample, (x, y), tree.root, PIXELS)
    shade(ax, labels, [tint(code) for code in class_colours(tree.schema)])
    add_legend(ax)


def plane_of(tree: Fitted) -> list[int]:
    """Return two numeric attributes that include all those that a tree reads."""
    read = {attribute for node in decisions(tree.root) for attribute in node.split.attributes}
    plane = sorted(sorted(tree.schema.numeric, key=lambda attribute: attribute not in read)[:2])
    if len(plane) < 2 or not read <= set(plane):
        raise MdtreeError(
            "regions need a tree grown on two numeric attributes; "
            "keep two columns (--columns), or plot each node (--kind nodes, or nodes_figure)"
        )
    return plane


def pixel_labels(ax: Axes, sample: Sample, pair: Sequence[int], root: Node, pixels: int) -> Any:
    """Return an array with the label of the leaf that each pixel of the plot would reach."""
    numpy = require_extra("numpy", "figures")
    xs, ys = (numpy.linspace(*ends, pixels + 1).tolist() for ends in (ax.get_xlim(), ax.get_ylim()))
    row: list[float | None] = [None] * len(sample.schema.names)

    @cache
    def leaf_at(i: int, j: int) -> Node:
        row[pair[0]], row[pair[1]] = xs[i], ys[j]
        return descend(root, tuple(row))

    labels = numpy.zeros((pixels, pixels), dtype="int32")
    for i, j in product(range(0, pixels, CELL), repeat=2):
        fill(labels, leaf_at, i, j, CELL)
    return labels


def descend(node: Node, row: tuple[float | None, ...]) -> Node:
    """Return the leaf that a row reaches, or the first test that cannot read it."""
    while isinstance(node, Decision) and (branch := node.split.branch(row)) is not None:
        node = node.children[branch]
    return node


def fill(labels: Any, leaf_at: Callable[[int, int], Node], i: int, j: int, side: int) -> None:
    """Fill a square at once if its corners reach the same leaf, and otherwise a quarter at a time.

    So only the pixels near a boundary are asked about one by one.
    """
    leaf, right, top = leaf_at(i, j), i + side, j + side
    if side == 1 or leaf is leaf_at(right, j) is leaf_at(i, top) is leaf_at(right, top):
        labels[j:top, i:right] = leaf.label
    else:
        half = side // 2
        for corner in product((i, i + half), (j, j + half)):
            fill(labels, leaf_at, *corner, half)


def shade(ax: Axes, labels: Any, colours: Sequence[str]) -> None:
    """Shade and outline the pixels that have each label. The limits of the axes stay the same."""
    numpy = require_extra("numpy", "figures")
    limits = ax.get_xlim(), ax.get_ylim()
    xs, ys = (numpy.linspace(*ends, len(labels) // BLUR) for ends in limits)
    offsets = list(product(range(BLUR), repeat=2))
    for value in numpy.flatnonzero(numpy.bincount(labels.ravel())):
        inside = (labels == value).astype("uint8")
        cover: Any = sum(inside[i::BLUR, j::BLUR] for i, j in offsets) / BLUR**2
        if cover.max() > 0.5:
            ax.contourf(
                xs, ys, cover, [0.5, 2], colors=[colours[value]], zorder=0, algorithm="serial"
            )
        if cover.max() > 0.5 > cover.min():
            ax.contour(
                xs, ys, cover, [0.5], colors=INK, linewidths=1.2, zorder=2, algorithm="serial"
            )
    ax.set(xlim=limits[0], ylim=limits[1])

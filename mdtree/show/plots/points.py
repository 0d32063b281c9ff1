"""Rows as points: a colour and a shape for each class."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.inputs.dataset import Dataset
from mdtree.show.palette import INK, class_ranks, colour, marker
from mdtree.show.plots.canvas import label, literal
from mdtree.show.text import counted
from mdtree.show.typeset import class_name
from mdtree.tree.nodes import Node

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LARGEST = 1e150  # beyond this, or below its inverse, matplotlib's own arithmetic gives way
CROWD = 2000  # so many points go into an SVG or a PDF as one image, to keep the file small


class Fitted(Protocol):
    """What the plots need of an `mdtree.Tree`."""

    @property
    def root(self) -> Node: ...

    @property
    def schema(self) -> Schema: ...

    @property
    def algorithm(self) -> str: ...


def sample_of(data: Dataset, tree: Fitted | None = None) -> Sample:
    """A user's rows, in the tree's terms if there is one."""
    if not isinstance(data, Dataset):
        raise MdtreeError("the rows to plot must be a Dataset; see mdtree.read")
    return Sample.of(data.matched_to(tree.schema) if tree else data)


def numeric_column(schema: Schema, name: str) -> int:
    require_name("column", name, schema.names)
    if (attribute := schema.names.index(name)) not in schema.numeric:
        raise MdtreeError(f"{name!r} holds categories; this plot needs a numeric column")
    return attribute


def fits_on_axis(sample: Sample, attribute: int) -> bool:
    return 1 / LARGEST < sample.magnitudes.get(attribute, 1) < LARGEST


def plottable(sample: Sample, attributes: Sequence[int]) -> Sample:
    """The rows that have a place on these axes."""
    for attribute in attributes:
        if not fits_on_axis(sample, attribute):
            name = sample.schema.names[attribute]
            raise MdtreeError(f"{name!r} is too large or too small to plot; change its units")
    return sample.known(attributes)


def scatter(ax: Axes, rows: Sample, xs: Sequence[float], ys: Sequence[float]) -> None:
    """A point for each row. A part of a row (2.17) has that part of the area."""
    area = min(48, max(5, 320 / max(1, len(rows)) ** 0.5))
    ranks = class_ranks(rows.schema)
    for position in rows.classes:
        members = [i for i, own in enumerate(rows.labels) if own == position]
        across, up = [xs[i] for i in members], [ys[i] for i in members]
        areas = [area * max(rows.weights[i], 0.15) for i in members]
        style: dict[str, Any] = {
            "color": colour(ranks[position]),
            "marker": marker(ranks[position]),
        }
        style |= {"edgecolors": INK, "linewidths": area / 80, "zorder": 3}
        ax.scatter(across, up, areas, rasterized=len(rows) > CROWD, **style)
        ax.scatter([], [], 40, label=legend_name(rows.schema, position), **style)  # for the legend


def scatter_plane(ax: Axes, sample: Sample, x: int, y: int, title: str) -> None:
    """The rows in the plane of two attributes, with the axes named."""
    known, names = plottable(sample, [x, y]), sample.schema.names
    scatter(ax, known, known.columns[x], known.columns[y])
    ax.margins(0.08)
    label(ax, literal(names[x]) + left_out(sample, known), literal(names[y], width=32), title)


def legend_name(schema: Schema, position: int) -> str:
    return literal(class_name(schema, position), width=24)


def left_out(sample: Sample, known: Sample) -> str:
    missing = len(sample) - len(known)
    return f"\n(not shown: {counted(missing, 'row')} with an unknown value)" if missing else ""

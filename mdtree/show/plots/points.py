"""Rows as points: a colour and a shape for each class."""

from collections.abc import Sequence
from itertools import count
from typing import Any, Protocol

from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.inputs.cells import notation_of
from mdtree.inputs.dataset import Dataset
from mdtree.show.palette import INK, class_ranks, colour, marker
from mdtree.show.plots.canvas import Axes, label, literal, space_ticks
from mdtree.show.text import counted
from mdtree.show.times import time_text
from mdtree.show.typeset import class_name
from mdtree.tree.nodes import Node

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
    """Return a user's rows as a sample. If a tree is given, they are matched to its schema."""
    if not isinstance(data, Dataset):
        raise MdtreeError("the rows to plot must be a Dataset; see mdtree.read")
    return Sample.of(data.matched_to(tree.schema) if tree else data)


def numeric_column(schema: Schema, name: str) -> int:
    """Return the position of a column, or refuse it if it is not numeric."""
    require_name("column", name, schema.names)
    if (attribute := schema.names.index(name)) not in schema.numeric:
        raise MdtreeError(f"{name!r} holds categories; this plot needs a numeric column")
    return attribute


def fits_on_axis(sample: Sample, attribute: int) -> bool:
    """Are an attribute's values within the range that matplotlib can plot?"""
    return 1 / LARGEST < sample.magnitudes.get(attribute, 1) < LARGEST


def plottable(sample: Sample, attributes: Sequence[int]) -> Sample:
    """Return the rows that have values for these attributes, or refuse values that are extreme."""
    for attribute in attributes:
        if not fits_on_axis(sample, attribute):
            name = sample.schema.names[attribute]
            raise MdtreeError(f"{name!r} is too large or too small to plot; change its units")
    return sample.known(attributes)


def scatter_plane(ax: Axes, sample: Sample, x: int, y: int, title: str) -> None:
    """Draw the rows in the plane of two attributes. A point's size shows its row's weight."""
    known, names = plottable(sample, [x, y]), sample.schema.names
    area = min(48, max(5, 320 / max(1, len(known)) ** 0.5))
    usual = max(1, known.weight / max(1, len(known)))
    for rank, position in sorted(zip(class_ranks(sample.schema), count())):
        if rows := known.take([i for i, own in enumerate(known.labels) if own == position]):
            areas = [area * min(4, max(weight / usual, 0.15)) for weight in rows.weights]
            style: dict[str, Any] = {"color": colour(rank), "marker": marker(rank)}
            style |= {"edgecolors": INK, "linewidths": area / 80, "zorder": 3}
            is_crowded = len(known) > CROWD
            ax.scatter(rows.columns[x], rows.columns[y], areas, rasterized=is_crowded, **style)
            ax.scatter([], [], 40, label=legend_name(rows.schema, position), **style)
    ax.margins(0.08)
    space_ticks(ax)
    mark_times(ax.xaxis, known, x)
    mark_times(ax.yaxis, known, y)
    label(ax, literal(names[x]) + left_out(sample, known), literal(names[y], width=32), title)


def mark_times(axis: Any, rows: Sample, attribute: int) -> None:
    """Mark the first and the last value on an axis of dates or durations, and no raw numbers."""
    unit = notation_of(rows.schema.attributes[attribute]).unit
    if unit in ("date", "duration") and (values := rows.values(attribute)):
        ends = [values[0], values[-1]]
        axis.set_ticks(ends, [literal(time_text(end, unit), width=12) for end in ends])


def legend_name(schema: Schema, position: int) -> str:
    return literal(class_name(schema, position), width=24)


def left_out(sample: Sample, known: Sample) -> str:
    """Return a line for an axis label that counts any rows with unknown values."""
    missing = len(sample) - len(known)
    return f"\n({counted(missing, 'row')} not shown: unknown)" if missing else ""

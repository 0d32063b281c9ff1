"""What every plot needs: a figure, labels, a legend, and a way out to a file."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, Any

from mdtree.errors import require_extra
from mdtree.files.writing import write_atomically
from mdtree.show.render import format_of
from mdtree.show.typeset import lines

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "mdtree", "pdf.fonttype": 42}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
MOST_LINES = 12  # in one label
LINE = 0.18  # the height of a line of text, in inches


def new_figure(
    panels: int = 1, columns: int = 3, size: tuple[float, float] = (4.4, 3.9)
) -> tuple[Figure, list[Axes]]:
    """A figure and its axes, in rows of at most `columns`. Each panel is `size` inches."""
    rows = ceil(panels / columns)
    columns = ceil(panels / rows)
    figure = require_extra("matplotlib.figure", "figures").Figure(
        figsize=(size[0] * columns, size[1] * rows), layout="constrained"
    )
    figure.get_layout_engine().set(w_pad=0.1, h_pad=0.08)
    return figure, [figure.add_subplot(rows, columns, i + 1) for i in range(panels)]


def make_room(figure: Figure) -> None:
    """Make a figure taller by the extra lines in its labels, so that they squash no plot."""
    extra = max((ax.get_title() + ax.get_xlabel()).count("\n") for ax in figure.axes)
    rows = len({round(ax.get_position().y0, 3) for ax in figure.axes})
    figure.set_figheight(figure.get_figheight() + LINE * extra * rows)


def figure_bytes(figure: Figure, format: str, dpi: int = 150) -> bytes:
    """A figure as SVG, PNG or PDF. Text stays text, and the same figure gives the same bytes."""
    file = io.BytesIO()
    with require_extra("matplotlib", "figures").rc_context(SETTINGS), warnings.catch_warnings():
        if format == "svg":  # the viewer's fonts will draw it, not matplotlib's
            warnings.filterwarnings("ignore", "Glyph .* missing")
        metadata = UNDATED.get(format)
        figure.savefig(file, format=format, dpi=dpi, bbox_inches="tight", metadata=metadata)
    return file.getvalue()


def save_figure(figure: Figure, path: str | os.PathLike[str]) -> None:
    """Write a figure to an .svg, .png or .pdf file."""
    write_atomically(path, figure_bytes(figure, format_of(path)))


def literal(*parts: object, width: int = 40) -> str:
    r"""Users' text in a few short lines. Unescaped, matplotlib reads $...$ as a formula.

    >>> print(literal("from $5 to $9"))
    from \$5 to \$9
    """
    filled = lines([str(part) for part in parts], width)
    if len(filled) > MOST_LINES:
        filled[MOST_LINES - 1 : -1] = ["…"]
    return "\n".join(filled).replace("$", r"\$")


def label(ax: Axes, x: str, y: str, title: str = "") -> None:
    """Name the axes and the plot."""
    ax.set(xlabel=x, ylabel=y)
    ax.set_title(title, fontsize="medium")
    ax.spines[["top", "right"]].set_visible(False)


def add_legend(ax: Axes) -> None:
    """Beside the plot, where it hides nothing, if the figure's layout will make room for it."""
    entries = legend_entries([ax])
    beside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
    place = beside if ax.figure.figure.get_layout_engine() else {}
    ax.legend(entries.values(), entries, fontsize="small", ncols=ceil(len(entries) / 14), **place)


def share_legend(figure: Figure, axes: Sequence[Axes]) -> None:
    """One legend under the figure for all these panels, in place of one for each."""
    for ax in axes:
        if own := ax.get_legend():
            own.remove()
    if entries := legend_entries(axes):
        longest = max(len(line) for name in entries for line in name.splitlines())
        columns = max(1, int(figure.get_figwidth() / (0.7 + 0.08 * longest)))
        columns = ceil(len(entries) / ceil(len(entries) / columns))
        side_by_side = require_extra("matplotlib.legend_handler", "figures").HandlerTuple(None)
        place: dict[str, Any] = {"loc": "outside lower center", "frameon": False, "ncols": columns}
        figure.legend(entries.values(), entries, handler_map={tuple: side_by_side}, **place)
        figure.set_figheight(figure.get_figheight() + 1.3 * LINE * ceil(len(entries) / columns))


def legend_entries(axes: Sequence[Axes]) -> dict[str, Any]:
    """Each label, with one of each kind of mark that carries it: a class's point, and its bar.

    Unlike matplotlib's own list, this keeps a class whose name starts with an underscore.
    """
    artists = [artist for ax in axes for artist in [*ax.collections, *ax.patches, *ax.lines]]
    named: dict[str, dict[type, Any]] = {}
    for artist in artists:
        if (name := str(artist.get_label())) and not name.startswith(("_child", "_nolegend")):
            named.setdefault(name, {}).setdefault(type(artist), artist)
    return {name: tuple(marks.values()) for name, marks in named.items()}

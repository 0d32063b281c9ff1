"""What every plot needs: a figure, labelled axes, a legend, and a way to save it."""

import io
import logging
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any, cast

from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_extra
from mdtree.files.writing import write_atomically
from mdtree.inputs.cells import notation_of
from mdtree.show.render import fallback_fonts, format_of, refuse_letters
from mdtree.show.text import counted
from mdtree.show.typeset import target_title, title_parts, wrapped
from mdtree.tree.splits import Split

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure as Figure
else:  # matplotlib is slow to import, so it is imported only when a figure is made
    Axes = Figure = Any

SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "mdtree", "pdf.fonttype": 42}
MOST_PANELS = 60  # in one figure
MOST_LINES = 12  # in one label
MOST_TICKS = 6  # names of ordered categories along one axis
LARGEST_VALUE = 1e150  # beyond this, or below its inverse, matplotlib's own arithmetic fails
LINE_HEIGHT = 0.18  # the height of a line of text, in inches


def blank_figure(**settings: Any) -> Figure:
    """Return an empty figure. A notebook can show it even if pyplot has not been imported."""
    figure: Any = require_extra("matplotlib.figure", "figures").Figure(**settings)
    require_extra("matplotlib.backends.backend_agg", "figures").FigureCanvasAgg(figure)
    figure._repr_png_ = partial(figure_bytes, figure, "png", 100)
    return cast(Figure, figure)


def new_figure(
    panels: int = 1, columns: int = 3, size: tuple[float, float] = (4.4, 3.9)
) -> tuple[Figure, list[Axes]]:
    """Return a figure and its axes, in rows of at most `columns`. Each panel is `size` inches."""
    rows = ceil(panels / columns)
    columns = ceil(panels / rows)
    figure = blank_figure(figsize=(size[0] * columns, size[1] * rows))
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)
    return figure, [figure.add_subplot(rows, columns, i + 1) for i in range(panels)]


def make_taller_for_labels(figure: Figure) -> None:
    """Make a figure taller by the extra lines in its labels, so that the plots keep their size."""
    extra = max((ax.get_title() + ax.get_xlabel()).count("\n") for ax in figure.axes)
    rows = len({round(ax.get_position().y0, 3) for ax in figure.axes})
    figure.set_figheight(figure.get_figheight() + LINE_HEIGHT * extra * rows)


def figure_bytes(figure: Figure, format: str, dpi: int = 150) -> bytes:
    """Return a figure as SVG, PNG or PDF. The same figure always gives the same bytes."""
    require_fonts(figure, format)
    return figure_files([figure], format, dpi=dpi, bbox_inches="tight")[0]


def figure_files(figures: Iterable[Figure], format: str, **how: Any) -> list[bytes]:
    """Return the contents of a file for each figure, or of one PDF with a page for each."""
    files = []
    with require_extra("matplotlib", "figures").rc_context(SETTINGS), without_font_warnings():
        if format == "pdf":
            backend = require_extra("matplotlib.backends.backend_pdf", "figures")
            files.append(io.BytesIO())
            with backend.PdfPages(files[0], metadata={"CreationDate": None}) as pages:
                for figure in figures:
                    pages.savefig(figure, **how)
        else:
            for figure in figures:
                files.append(io.BytesIO())
                figure.savefig(files[-1], format=format, metadata={"Date": None}, **how)
    return [file.getvalue() for file in files]


def require_fonts(figure: Figure, format: str) -> None:
    """Give a figure's text the fonts that it needs. Refuse a letter that cannot be drawn."""
    missing = use_fallback_fonts(figure)
    if format != "svg":  # an SVG file is drawn with the fonts of whoever opens it
        refuse_letters(missing)


def use_fallback_fonts(artist: Any) -> set[str]:
    """Give all of an artist's text the fonts that it needs, and return the letters with no font."""
    texts = artist.findobj(require_extra("matplotlib.text", "figures").Text)
    families, missing = fallback_fonts("".join(text.get_text() for text in texts))
    for text in texts if families else []:
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *families])))
    return missing


@contextmanager
def without_font_warnings() -> Iterator[None]:
    """Hide matplotlib's warnings about each letter with no font, and each font with no bold."""
    log = logging.getLogger("matplotlib.font_manager")
    was_disabled, log.disabled = log.disabled, True
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            yield
    finally:
        log.disabled = was_disabled


def save_figure(figure: Figure, path: str | os.PathLike[str]) -> None:
    """Write a figure to an .svg, .png or .pdf file."""
    write_atomically(path, figure_bytes(figure, format_of(path)))


def plot_text(*parts: object, width: int = 40, most: int = MOST_LINES) -> str:
    r"""Return users' text in a few short lines, escaped so that $...$ is not read as a formula.

    >>> print(plot_text("from $5 to $9"))
    from \$5 to \$9
    """
    filled = wrapped([str(part) for part in parts], width)
    text = "\n".join(filled[:most]) + (" …" if len(filled) > most else "")
    return text.replace("$", r"\$")


def split_title(split: Split, schema: Schema) -> str:
    """Return a test as the title of its plot."""
    return plot_text(*title_parts(split, schema), width=46)


def unknown_note(sample: Sample, attributes: Sequence[int]) -> str:
    """Return a line for an axis label that counts any rows with unknown values."""
    missing = len(sample) - len(sample.known(attributes))
    return f"\n({counted(missing, 'row')} not shown: unknown)" if missing else ""


def set_labels(ax: Axes, x: str, y: str, title: str = "") -> None:
    """Give a plot its axis labels and its title."""
    ax.set(xlabel=x, ylabel=y)
    ax.set_title(title, fontsize="medium")
    ax.spines[["top", "right"]].set_visible(False)


def space_ticks(ax: Axes, room: int = 36) -> None:
    """Put no more numbers on the x axis than fit in `room` characters."""
    low, high = ax.get_xlim()
    ticks = [tick for tick in ax.get_xticks() if low <= tick <= high]
    numbers = ax.xaxis.get_major_formatter().format_ticks(ticks)
    longest = max([3, *map(len, numbers)])  # new ticks may need a decimal place, as in 2.5
    ax.locator_params(axis="x", nbins=max(2, room // (longest + 2)))


def name_ticks(axis: Any, sample: Sample, attribute: int) -> None:
    """Label an axis of dates, durations or ordered categories with those, and not with numbers.

    A few ordered categories are all named. Otherwise we name the first value and the last.
    """
    column = sample.schema.attributes[attribute]
    if notation_of(column).scale and (values := sample.values(attribute)):
        names_all = 0 < len(notation_of(column).levels) <= MOST_TICKS
        ticks = values if names_all else [values[0], values[-1]]
        axis.set_ticks(ticks, [plot_text(column.text(tick), width=12) for tick in ticks])


def label_attributes(ax: Axes, sample: Sample, attributes: Sequence[int], title: str) -> None:
    """Label the axes with two attributes, or else with one and a regression's target."""
    schema, known = sample.schema, sample.known(attributes)
    space_ticks(ax)
    for axis, attribute in zip([ax.xaxis, ax.yaxis], attributes):
        name_ticks(axis, known, attribute)
    x, y, *_ = [*(schema.names[attribute] for attribute in attributes), target_title(schema)]
    set_labels(ax, plot_text(x) + unknown_note(sample, attributes), plot_text(y, width=32), title)


def spaced_across(ax: Axes, count: int) -> list[list[float]]:
    """Return so many evenly spaced values from end to end of the x axis, and then of the y axis."""
    numpy = require_extra("numpy", "figures")
    return [numpy.linspace(*ends, count).tolist() for ends in (ax.get_xlim(), ax.get_ylim())]


def is_plottable(sample: Sample, attributes: Sequence[int]) -> bool:
    """Return whether the values of some attributes are in the range that matplotlib can plot."""
    return all(1 / LARGEST_VALUE < sample.magnitudes.get(a, 1) < LARGEST_VALUE for a in attributes)


def require_plottable(sample: Sample, attributes: Sequence[int]) -> None:
    """Refuse any attribute whose values are too extreme to plot."""
    if names := [sample.schema.names[a] for a in attributes if not is_plottable(sample, [a])]:
        raise MdtreeError(f"{names[0]!r} is too large or too small to plot; change its units")


def add_legend(ax: Axes) -> None:
    """Add a legend. It goes beside the plot if the figure's layout can make room for it there."""
    entries = legend_entries([ax])
    beside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
    place = beside if ax.figure.figure.get_layout_engine() else {}
    ax.legend(entries.values(), entries, fontsize="small", ncols=ceil(len(entries) / 14), **place)


def share_legend(figure: Figure, axes: Sequence[Axes]) -> None:
    """Replace the legends of several panels by one legend under the figure."""
    for ax in axes:
        if own := ax.get_legend():
            own.remove()
    if entries := legend_entries(axes):
        longest = max(len(line) for name in entries for line in name.splitlines())
        columns = max(1, int(figure.get_figwidth() / (0.7 + 0.08 * longest)))
        columns = ceil(len(entries) / ceil(len(entries) / columns))
        figure_legend(figure, entries, loc="outside lower center", ncols=columns)
        rows = ceil(len(entries) / columns)
        figure.set_figheight(figure.get_figheight() + 1.3 * LINE_HEIGHT * rows)


def figure_legend(figure: Figure, entries: dict[str, Any], **place: Any) -> Any:
    """Add a legend to a figure, and return it. The marks of one entry go side by side."""
    marks = {tuple: require_extra("matplotlib.legend_handler", "figures").HandlerTuple(None)}
    return figure.legend(entries.values(), entries, handler_map=marks, frameon=False, **place)


def legend_entries(axes: Sequence[Axes]) -> dict[str, Any]:
    """Return each label with one mark of each kind that has it, such as a point and a bar.

    Unlike matplotlib's own list, this keeps a class whose name starts with an underscore.
    """
    artists = [artist for ax in axes for artist in [*ax.collections, *ax.patches, *ax.lines]]
    named: dict[str, dict[type, Any]] = {}
    for artist in artists:
        if (name := str(artist.get_label())) and not name.startswith(("_child", "_nolegend")):
            named.setdefault(name, {}).setdefault(type(artist), artist)
    return {name: tuple(marks.values()) for name, marks in named.items()}

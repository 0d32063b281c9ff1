"""The plot of one test on the rows at its node: a plane, a histogram or bars."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.inputs.dataset import Dataset
from mdtree.maths.polynomial import polynomial
from mdtree.maths.ranking import majority
from mdtree.show.conditions import bound_of, comparisons_of, is_on_each_value
from mdtree.show.palette import INK, class_colours, class_ranks, colour, tint
from mdtree.show.plots.canvas import Axes, add_legend, label, literal, space_ticks
from mdtree.show.plots.points import (
    Fitted,
    fits_on_axis,
    left_out,
    legend_name,
    mark_times,
    sample_of,
    scatter_plane,
)
from mdtree.show.plots.regions import FEW_PIXELS, PIXELS, pixel_labels, shade
from mdtree.show.times import with_times
from mdtree.show.typeset import short_names, stump, wording
from mdtree.tree.grow import visit
from mdtree.tree.nodes import Decision
from mdtree.tree.splits import Split

MOST_BARS, BINS = 12, 16
HATCHES = ["", "///", "...", "\\\\\\", "xxx"]  # bars have no shape to tell them apart in grey


def plot_node(ax: Axes, tree: Fitted, data: Dataset, path: Sequence[int] = ()) -> None:
    """Plot a node's test on the rows that reach it. `path` lists the branches from the root."""
    for here, node, sample in visit(tree.root, sample_of(data, tree)):
        if here == tuple(path) and isinstance(node, Decision):
            draw_test(ax, sample, node.split, statement(node.printed, sample))
            return
    raise MdtreeError(f"there is no test at the path {path!r}; (1, 0) is branch 1, then branch 0")


def statement(split: Split, sample: Sample) -> str:
    """Return a test as a title: its first condition, or else the attributes that it reads."""
    names, split = sample.schema.names, with_times(split, sample.schema)
    words, branches = wording(split, names), comparisons_of(split)
    if bound_of(split):
        return literal(*words.question, words.answers[0], width=46)
    if branches and len(branches[0]) == 2:
        x, y = (part._replace(sign="=").text(names) for part in branches[0])
        return literal("quadrants at", f"{x},", y, width=46)
    is_yes_or_no = split.branch_count == 2 and not is_on_each_value(split)
    return literal(*split.conditions(names)[:1] if is_yes_or_no else words.question, width=46)


def in_plane(split: Split, sample: Sample) -> Sequence[int] | None:
    """Return the two numeric attributes that a test can be drawn in, or None."""
    pair = split.plane
    numeric = all(a in sample.schema.numeric and fits_on_axis(sample, a) for a in pair)
    return pair if len(pair) == 2 and numeric else None


def is_threshold_test(split: Split, sample: Sample) -> bool:
    """Does a test compare one number with a threshold, so that a histogram can show it?"""
    fits = all(fits_on_axis(sample, attribute) for attribute in split.attributes)
    return fits and bound_of(split) is not None


def draw_test(
    ax: Axes, sample: Sample, split: Split, title: str = "", is_small: bool = False
) -> None:
    """Draw a test on the rows at its node. A small plot, for a diagram, has no legend."""
    if pair := in_plane(split, sample):
        scatter_plane(ax, sample, pair[0], pair[1], title)
        shade_branches(ax, sample, split, FEW_PIXELS if is_small else PIXELS)
        if is_small:
            x, y = (literal(short_names(split, sample.schema)[attribute]) for attribute in pair)
            label(ax, x + left_out(sample, sample.known(pair)), y)
            ax.locator_params(axis="y", nbins=4)
    elif is_threshold_test(split, sample):
        draw_histogram(ax, sample, split, title, is_small)
    else:
        draw_bars(ax, sample, split, title, most=6 if is_small else MOST_BARS)
    if is_small:
        space_ticks(ax, room=22)
    else:
        space_ticks(ax)
        add_legend(ax)


def branch_tints(sample: Sample, split: Split) -> list[str]:
    """Return for each branch the pale colour of its commonest class."""
    colours = class_colours(sample.schema)
    return [
        tint(colours[majority(c)]) if any(c) else "white" for c in sample.count_branches(split)[0]
    ]


def shade_branches(ax: Axes, sample: Sample, split: Split, pixels: int = PIXELS) -> None:
    """Shade the part of the plane that belongs to each branch of a test."""
    labels = pixel_labels(ax, sample, split.plane, stump(split), pixels)
    shade(ax, labels, branch_tints(sample, split))


def draw_histogram(ax: Axes, sample: Sample, split: Split, title: str, is_small: bool) -> None:
    """Draw a histogram of the number that a test compares. The threshold is the edge of a bin."""
    known, (formula, _, bound, _) = sample.known(split.attributes), split.comparisons()[0][0]
    values = [polynomial(list(formula.values()), list(formula), row) for row in known.rows]
    width = (max([bound, *values]) - min([bound, *values])) / BINS or 1
    bins: dict[float, list[float]] = defaultdict(lambda: [0.0] * len(sample.counts))
    for row, value, position, weight in zip(known.rows, values, known.labels, known.weights):
        steps = ceil((value - bound) / width)
        steps = max(steps, 1) if split.branch(row) else min(steps, 0)
        bins[bound + (steps - 0.5) * width][position] += weight
    stack_bars(partial(ax.bar, width=width), "bottom", bins, known)
    ax.axvline(bound, color=INK, linewidth=1.5)
    ends = ax.get_xlim()
    for end, shading in zip(ends, branch_tints(sample, split)):
        ax.axvspan(end, bound, color=shading, linewidth=0, zorder=0)
    ax.set(xlim=ends, ylim=(0, 1.08 * max(map(sum, bins.values()), default=1)))
    ax.locator_params(axis="y", integer=True, nbins=4)
    name = "" if is_small else literal(known.schema.names[split.attributes[0]])
    if formula == {split.attributes[:1]: 1}:
        mark_times(ax.xaxis, known, split.attributes[0])
    else:
        name = "the formula's value"
    label(ax, (name + left_out(sample, known)).strip(), "rows", title)


def stack_bars(
    draw: Callable[..., Any], base: str, bars: Mapping[float, Sequence[float]], sample: Sample
) -> None:
    """Draw a bar at each place, with a part for each class. `base` is "bottom" or "left"."""
    ranks, ends = class_ranks(sample.schema), dict.fromkeys(bars, 0.0)
    for position in sorted(sample.classes, key=ranks.__getitem__):
        sizes = {place: counts[position] for place, counts in bars.items() if counts[position]}
        style = {"color": colour(ranks[position]), "edgecolor": INK, "linewidth": 0.5}
        style |= {base: [ends[p] for p in sizes], "hatch": HATCHES[ranks[position] % len(HATCHES)]}
        for bar in draw(list(sizes), list(sizes.values()), **style) if sizes else []:
            bar.set_label(legend_name(sample.schema, position))
        ends |= {place: ends[place] + size for place, size in sizes.items()}


def draw_bars(ax: Axes, sample: Sample, split: Split, title: str, most: int) -> None:
    """Draw the classes in each branch of a test, or in the `most` largest branches."""
    counts = sample.count_branches(split)[0]
    answers = wording(split, sample.schema.names, counts).answer_parts
    shown = sorted(sorted(answers, key=lambda i: -sum(counts[i]))[:most])
    bars = {float(place): counts[i] for place, i in enumerate(shown)}
    stack_bars(partial(ax.barh, height=0.6), "left", bars, sample)
    room = min(3, max(1, most // len(shown)))  # the lines of text that fit beside one bar
    ax.set_yticks(list(bars), [literal(*answers[i], width=22, most=room) for i in shown])
    ax.set_ylim(len(shown) - 0.5, -0.5)
    ax.locator_params(axis="x", integer=True)
    cut = f" in the {len(shown)} largest of {len(counts)} branches" * (len(shown) < len(answers))
    rows = literal(f"rows{cut}", width=4 * most)
    label(ax, rows + left_out(sample, sample.known(split.attributes)), "", title)

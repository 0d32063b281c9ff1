"""The plot of one test on the rows at its node: a plane, a histogram or bars."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from heapq import nlargest
from math import ceil
from typing import Any

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.extensions.c45.algorithm import Gain
from mdtree.fitting.digits import printed_form
from mdtree.inputs.dataset import Dataset
from mdtree.maths.polynomial import polynomial
from mdtree.show.conditions import bound_of, lone_attribute
from mdtree.show.palette import INK, colour
from mdtree.show.plots import canvas, plane
from mdtree.show.plots.canvas import Axes, Figure, plot_text, split_title
from mdtree.show.plots.constructions import BEST, draw_construction, is_constructed
from mdtree.show.plots.curves import draw_thresholds
from mdtree.show.text import counted
from mdtree.show.typeset import has_plane, with_short_names, wording
from mdtree.tree.candidates import Candidate
from mdtree.tree.grow import visit
from mdtree.tree.judge import Judge
from mdtree.tree.nodes import Decision, Path
from mdtree.tree.splits import Split, Threshold

USUAL_PANELS, MOST_BARS, BINS = 9, 12, 16
HATCHES = ["", "///", "...", "\\\\\\", "xxx"]  # bars have no shape to tell them apart in grey

TestsWithRows = dict[Path, tuple[Decision, Sample]]


def plot_node(ax: Axes, tree: plane.Fitted, data: Dataset, path: Sequence[int] = ()) -> None:
    """Plot a node's test on the rows that reach it. `path` lists the branches from the root."""
    tests = tests_of(tree, data)
    if tuple(path) not in tests:
        example = "(1, 0) is branch 1, then branch 0"
        raise MdtreeError(f"there is no test at the path {path!r}; {example}")
    node, rows = tests[tuple(path)]
    draw_test(ax, rows, node.split, split_title(node.printed, rows.schema))
    plane.note_new_classes(ax, tree, data)


def nodes_figure(tree: plane.Fitted, data: Dataset, nodes: int | None = None) -> Figure:
    """Return a figure with a panel for each of the tests nearest the root."""
    most = USUAL_PANELS if nodes is None else nodes
    require_number("nodes", most, 1, canvas.MOST_PANELS, whole=True)
    if not (tests := tests_of(tree, data)):
        raise MdtreeError("the tree is a single leaf, so it has no test to plot; prune it less")
    figure, axes = canvas.new_figure(min(most, len(tests)), size=(4.6, 3.7))
    for ax, (path, (node, rows)) in zip(axes, tests.items()):
        title = f"{position_title(path, tests)}:\n{split_title(node.printed, rows.schema)}"
        draw_test(ax, rows, node.split, title)
    plane.note_new_classes(axes[0], tree, data)
    if len(tests) > most:
        advice = " For more, set nodes (--nodes)." if nodes is None else ""
        figure.suptitle(f"The top {most} of {counted(len(tests), 'test')}.{advice}")
    canvas.make_taller_for_labels(figure)
    canvas.share_legend(figure, axes)
    return figure


def tests_of(tree: plane.Fitted, data: Dataset) -> TestsWithRows:
    """Return the tests of a tree, a level at a time from the root."""
    visits = sorted(visit(tree.root, plane.sample_for(tree, data)), key=lambda stop: len(stop[0]))
    return {path: (node, rows) for path, node, rows in visits if isinstance(node, Decision)}


def position_title(path: Path, tests: TestsWithRows) -> str:
    """Return a test's number and the branch that leads to it, for a title."""
    numbers = {each: number for number, each in enumerate(tests, 1)}
    place = ["at the root"]
    if path:
        parent, rows = tests[path[:-1]]
        answers = wording(parent.printed, rows.schema).answers
        place = [f"on test {numbers[path[:-1]]}'s branch", *answers[path[-1]]]
    aside = ["(fallback)"] if tests[path][0].fallback else []
    return plot_text(f"Test {numbers[path]},", *place, *aside, width=46)


def node_figure(rows: Sample, test: Candidate, judge: Judge, stage: int = BEST) -> Figure | None:
    """Return the figure of a test for the working, or None if its values are too extreme."""
    split = test.split
    if not canvas.is_plottable(rows, split.attributes):
        return None
    title = split_title(printed_form(split, rows), rows.schema)
    if type(split) is Threshold:
        figure, [above, below] = canvas.new_figure(2, columns=1, size=(6.2, 2.3))
        draw_test(above, rows, split, title)
        if isinstance(test.construction, Gain):  # C4.5 ranks thresholds by gain, not gain ratio
            judge = Judge("entropy", judge.min_rows)
        draw_thresholds(below, rows, split.attribute, judge)
        below.axvline(split.value, color=INK, linewidth=0.8, linestyle=":")
        below.set_xlim(above.get_xlim())
    elif is_constructed(test) and is_in_plane(split, rows):
        figure, [ax] = canvas.new_figure(size=(6.2, 4))
        draw_construction(ax, rows, test, stage)
    else:
        bars_height = min(4.5, 1.8 + 0.3 * max(split.branch_count, len(rows.classes)))
        figure, [ax] = canvas.new_figure(size=(6.2, 4 if is_in_plane(split, rows) else bars_height))
        draw_test(ax, rows, split, title)
    canvas.make_taller_for_labels(figure)
    return figure


def is_in_plane(split: Split, rows: Sample) -> bool:
    """Return whether a test can be drawn in the plane of two numeric attributes."""
    return has_plane(split, rows.schema) and canvas.is_plottable(rows, split.plane)


def draw_test(ax: Axes, rows: Sample, split: Split, title: str, is_small: bool = False) -> None:
    """Draw a test on the rows at its node. A small plot, for a diagram, has no legend."""
    if is_in_plane(split, rows):
        if is_small:
            rows = replace(rows, schema=with_short_names(rows.schema, split))
            ax.locator_params(axis="y", nbins=4)
        plane.draw_points(ax, rows, split.plane, title)
        plane.shade_branches(ax, rows, split, plane.SMALL_GRID if is_small else plane.USUAL_GRID)
    elif bound_of(split) and canvas.is_plottable(rows, split.attributes):
        draw_histogram(ax, rows, split, title, is_small)
    else:
        draw_bars(ax, rows, split, title, most=6 if is_small else MOST_BARS)
    canvas.space_ticks(ax, room=22 if is_small else 36)
    if not is_small:
        canvas.add_legend(ax)


def draw_histogram(ax: Axes, rows: Sample, split: Split, title: str, is_small: bool) -> None:
    """Draw a histogram of the number that a test compares. The threshold is the edge of a bin."""
    known, comparison = rows.known(split.attributes), split.comparisons()[0][0]
    formula, bound = comparison.formula, comparison.value
    values = [polynomial(list(formula.values()), list(formula), row) for row in known.rows]
    width = (max([bound, *values]) - min([bound, *values])) / BINS or 1
    bins: dict[float, list[float]] = defaultdict(lambda: [0.0] * len(rows.counts))
    for row, value, label, weight in zip(known.rows, values, known.labels, known.weights):
        steps = ceil((value - bound) / width)
        # Despite rounding error, a row's bin must be on the same side of the bound as its branch.
        steps = max(steps, 1) if split.branch(row) else min(steps, 0)
        bins[bound + (steps - 0.5) * width][label] += weight
    stack_bars(partial(ax.bar, width=width), "bottom", bins, known)
    ax.axvline(bound, color=INK, linewidth=1.5)
    ends = ax.get_xlim()
    for end, shading in zip(ends, plane.branch_tints(rows, split)):
        ax.axvspan(end, bound, color=shading, linewidth=0, zorder=0)
    ax.set(xlim=ends, ylim=(0, 1.08 * max(map(sum, bins.values()), default=1)))
    ax.locator_params(axis="y", integer=True, nbins=4)
    name = "the formula's value"
    if (attribute := lone_attribute(comparison)) is not None:
        name = "" if is_small else plot_text(rows.schema.names[attribute])
        canvas.name_ticks(ax.xaxis, known, attribute)
    below = name + canvas.unknown_note(rows, split.attributes)
    canvas.set_labels(ax, below.strip(), "rows", title)


def draw_bars(ax: Axes, rows: Sample, split: Split, title: str, most: int) -> None:
    """Draw the classes in each branch of a test, or in the `most` largest branches."""
    counts, _ = rows.count_branches(split)
    answers = wording(split, rows.schema, list(map(sum, counts))).answers
    shown = sorted(nlargest(most, answers, key=lambda i: sum(counts[i])))
    bars = {float(place): counts[i] for place, i in enumerate(shown)}
    stack_bars(partial(ax.barh, height=0.6), "left", bars, rows)
    room = min(3, max(1, most // len(shown)))  # the lines of text that fit beside one bar
    ax.set_yticks(list(bars), [plot_text(*answers[i], width=22, most=room) for i in shown])
    ax.set_ylim(len(shown) - 0.5, -0.5)
    ax.locator_params(axis="x", integer=True)
    cut = f" in the {most} largest of {len(counts)} branches" if len(answers) > most else ""
    below = plot_text(f"rows{cut}", width=4 * most) + canvas.unknown_note(rows, split.attributes)
    canvas.set_labels(ax, below, "", title)


def stack_bars(
    draw: Callable[..., Any], base: str, bars: Mapping[float, Sequence[float]], rows: Sample
) -> None:
    """Draw a bar at each place, with a part for each class.

    `draw` is matplotlib's `bar` or `barh`. `base` is its keyword for where a part starts, which is
    "bottom" or "left".
    """
    ends = dict.fromkeys(bars, 0.0)
    for rank, label, name in plane.drawn_classes(rows):
        sizes = {place: counts[label] for place, counts in bars.items() if counts[label]}
        style = {"color": colour(rank), "edgecolor": INK, "linewidth": 0.5}
        style |= {base: [ends[place] for place in sizes], "hatch": HATCHES[rank % len(HATCHES)]}
        for bar in draw(list(sizes), list(sizes.values()), **style) if sizes else []:
            bar.set_label(name)
        ends |= {place: ends[place] + size for place, size in sizes.items()}

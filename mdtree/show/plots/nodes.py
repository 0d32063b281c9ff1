"""One test and the rows at its node: in a plane if we can, else along a line, else as bars."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mdtree.data.sample import ClassCounts, Sample
from mdtree.errors import MdtreeError
from mdtree.inputs.dataset import Dataset
from mdtree.maths.polynomial import polynomial
from mdtree.maths.ranking import majority
from mdtree.show.conditions import bound_of, comparisons_of, is_on_each_value
from mdtree.show.palette import INK, class_colours, class_ranks, tint
from mdtree.show.plots.canvas import add_legend, label, literal
from mdtree.show.plots.points import (
    Fitted,
    fits_on_axis,
    left_out,
    legend_name,
    sample_of,
    scatter,
    scatter_plane,
)
from mdtree.show.plots.regions import shade, survey
from mdtree.show.typeset import stump, wording
from mdtree.tree.conditions import Comparison
from mdtree.tree.grow import visit
from mdtree.tree.nodes import Decision
from mdtree.tree.splits import Split

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_BARS = 12
HATCHES = ["", "///", "...", "\\\\\\", "xxx"]  # bars have no shape to tell them apart in grey


def plot_node(ax: Axes, tree: Fitted, data: Dataset, path: Sequence[int] = ()) -> None:
    """The test at a node, and the rows that reach it. `path` lists the branches from the root."""
    for here, node, sample in visit(tree.root, sample_of(data, tree)):
        if here == tuple(path) and isinstance(node, Decision):
            draw_test(ax, sample, node.split, statement(node.printed, sample))
            return
    raise MdtreeError(f"there is no test at the path {path!r}; (1, 0) is branch 1, then branch 0")


def statement(split: Split, sample: Sample) -> str:
    """A test as a title: the first of two conditions, or else the attributes that it reads."""
    names = sample.schema.names
    words, branches = wording(split, names), comparisons_of(split)
    if bound_of(split):
        return literal(*words.question, words.answers[0], width=46)
    if branches and len(branches[0]) == 2:
        x, y = (part._replace(sign="=").text(names) for part in branches[0])
        return literal("quadrants at", f"{x},", y, width=46)
    is_yes_or_no = split.branch_count == 2 and not is_on_each_value(split)
    return literal(*split.conditions(names)[:1] if is_yes_or_no else words.question, width=46)


def in_plane(split: Split, sample: Sample) -> Sequence[int] | None:
    """The two numeric attributes that a test is drawn in, if it has two."""
    pair = split.plane
    numeric = all(a in sample.schema.numeric and fits_on_axis(sample, a) for a in pair)
    return pair if len(pair) == 2 and numeric else None


def on_line(split: Split, sample: Sample) -> bool:
    fits = all(fits_on_axis(sample, attribute) for attribute in split.attributes)
    return fits and bound_of(split) is not None


def draw_test(ax: Axes, sample: Sample, split: Split, title: str) -> None:
    if pair := in_plane(split, sample):
        scatter_plane(ax, sample, pair[0], pair[1], title)
        shade_branches(ax, sample, split, pair)
    elif on_line(split, sample):
        draw_strip(ax, sample, split, title)
    else:
        draw_bars(ax, sample, split, title)
    add_legend(ax)


def branch_counts(sample: Sample, split: Split) -> tuple[ClassCounts, ...]:
    return sample.count_branches(split)[0]


def branch_tints(sample: Sample, split: Split) -> list[str]:
    """Each branch in the tint of its commonest class."""
    colours = class_colours(sample.schema)
    return [tint(colours[majority(c)]) if any(c) else "white" for c in branch_counts(sample, split)]


def shade_branches(ax: Axes, sample: Sample, split: Split, pair: Sequence[int]) -> None:
    tints = branch_tints(sample, split)
    shade(ax, survey(ax, sample, pair[0], pair[1], stump(split)), tints.__getitem__)


def draw_strip(ax: Axes, sample: Sample, split: Split, title: str) -> None:
    """The number that the test compares, along one axis, with a lane for each class."""
    known = sample.known(split.attributes)
    name, values, bound = compared(known, split.comparisons()[0][0])
    lanes = {position: lane for lane, position in enumerate(known.classes)}
    scatter(ax, known, values, spread([lanes[position] for position in known.labels]))
    ax.axvline(bound, color=INK, linewidth=1.2)
    ends = ax.get_xlim()
    for end, shading in zip(ends, branch_tints(sample, split)):
        ax.axvspan(end, bound, color=shading, linewidth=0, zorder=0)
    ax.set(xlim=ends, ylim=(max(1, len(lanes)) - 0.5, -0.5), yticks=[])
    label(ax, name + left_out(sample, known), "rows, by class", title)


def compared(known: Sample, comparison: Comparison) -> tuple[str, Sequence[float], float]:
    """Return the name of what a test measures, its value in each row, and where it is cut."""
    terms, coefficients = list(comparison.formula), list(comparison.formula.values())
    values = [polynomial(coefficients, terms, row) for row in known.rows]
    is_attribute = coefficients == [1] and len(terms[0]) == 1
    name = (
        literal(known.schema.names[terms[0][0]])
        if is_attribute
        else "the value of the left-hand side"
    )
    return name, values, comparison.value


def spread(lanes: Sequence[int]) -> list[float]:
    """Move rows up and down within their lanes, so that equal values do not hide each other.

    Steps of the golden ratio fill a lane evenly, and need no random numbers.
    """
    return [lane + 0.6 * (i * 0.618034 % 1 - 0.5) for i, lane in enumerate(lanes)]


def draw_bars(ax: Axes, sample: Sample, split: Split, title: str) -> None:
    """The classes in each branch, or in the largest branches."""
    counts, answers = branch_counts(sample, split), wording(split, sample.schema.names).answers
    shown = sorted(sorted(range(len(counts)), key=lambda i: -sum(counts[i]))[:MOST_BARS])
    for position in sample.classes:
        ax.barh(
            range(len(shown)),
            [counts[i][position] for i in shown],
            height=0.6,
            left=[sum(counts[i][:position]) for i in shown],
            color=class_colours(sample.schema)[position],
            edgecolor=INK,
            linewidth=0.5,
            hatch=HATCHES[class_ranks(sample.schema)[position] % len(HATCHES)],
        )[0].set_label(legend_name(sample.schema, position))
    ax.set_yticks(range(len(shown)), [literal(answers[i], width=24) for i in shown])
    ax.invert_yaxis()
    ax.locator_params(axis="x", integer=True)
    cut = f" in the {len(shown)} largest of {len(counts)} branches" * (len(shown) < len(counts))
    label(ax, f"rows{cut}" + left_out(sample, sample.known(split.attributes)), "", title)

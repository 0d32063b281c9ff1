"""Whole figures: several trees side by side, a tree node by node, and a node of the working."""

from collections.abc import Sequence

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_number
from mdtree.extensions.c45.algorithm import Gain
from mdtree.fitting.digits import printed_form
from mdtree.inputs.dataset import Dataset
from mdtree.show.conditions import bound_of
from mdtree.show.palette import INK
from mdtree.show.plots.canvas import (
    Figure,
    literal,
    make_taller_for_labels,
    new_figure,
    share_legend,
)
from mdtree.show.plots.constructions import BEST, draw_construction, is_constructed
from mdtree.show.plots.curves import draw_thresholds
from mdtree.show.plots.nodes import draw_test, in_plane, statement
from mdtree.show.plots.points import Fitted, fits_on_axis, sample_of
from mdtree.show.plots.regions import plot_regions
from mdtree.show.text import counted
from mdtree.show.typeset import wording
from mdtree.tree.candidates import Candidate
from mdtree.tree.grow import visit
from mdtree.tree.judge import Judge
from mdtree.tree.nodes import Decision, Path
from mdtree.tree.splits import Split

USUAL_PANELS, MOST_PANELS = 9, 60


def regions_figure(trees: Sequence[Fitted], data: Dataset) -> Figure:
    """Return a figure of the decision regions of several trees, on the same rows."""
    require_number("the number of trees", len(trees), 1, MOST_PANELS)
    figure, axes = new_figure(len(trees), columns=4, size=(3.8, 3.6) if trees[1:] else (5.2, 4.4))
    for ax, tree in zip(axes, trees):
        plot_regions(ax, tree, data)
    make_taller_for_labels(figure)
    share_legend(figure, axes)
    return figure


def nodes_figure(tree: Fitted, data: Dataset, nodes: int | None = None) -> Figure:
    """Return a figure with a panel for each of the tests nearest the root."""
    advice = " For more, set nodes (--nodes)." if nodes is None else ""
    nodes = USUAL_PANELS if nodes is None else nodes
    require_number("nodes", nodes, 1, MOST_PANELS, whole=True)
    visits = sorted(visit(tree.root, sample_of(data, tree)), key=lambda stop: len(stop[0]))
    tests = {path: (node, rows) for path, node, rows in visits if isinstance(node, Decision)}
    if not tests:
        raise MdtreeError("the tree is a single leaf, so it has no test to plot; prune it less")
    figure, axes = new_figure(min(nodes, len(tests)), size=(4.6, 3.7))
    for ax, (path, (node, rows)) in zip(axes, tests.items()):
        title = f"{branch_title(path, tests)}\n{statement(node.printed, rows)}"
        draw_test(ax, rows, node.split, title)
    if len(tests) > nodes:
        figure.suptitle(f"The top {nodes} of {counted(len(tests), 'test')}.{advice}")
    make_taller_for_labels(figure)
    share_legend(figure, axes)
    return figure


def branch_title(path: Path, tests: dict[Path, tuple[Decision, Sample]]) -> str:
    """Return a title with a test's number and the branch that leads to it."""
    order = list(tests)
    parts = [f"Test {order.index(path) + 1},", "at the root"]
    if path:
        parent, rows = tests[path[:-1]]
        answer = wording(parent.printed, rows.schema.names).answers[path[-1]]
        parts[1:] = [f"on test {order.index(path[:-1]) + 1}'s branch", answer]
    aside = ["(fallback)"] if tests[path][0].fallback else []
    return literal(*parts, *aside, width=46) + ":"


def node_figure(
    sample: Sample, candidate: Candidate, judge: Judge, stage: int = BEST
) -> Figure | None:
    """Return the figure of a candidate for the working, or None if its values are too extreme."""
    split = candidate.split
    if not all(fits_on_axis(sample, attribute) for attribute in split.attributes):
        return None
    bound = bound_of(split)
    if bound and bound.formula == {split.plane: 1} and len(split.plane) == 1:
        return threshold_figure(sample, split, threshold_judge(candidate, judge))
    flat, title = in_plane(split, sample), statement(printed_form(split, sample), sample)
    height = 4 if flat else min(4.5, 1.8 + 0.3 * max(split.branch_count, len(sample.classes)))
    figure, [ax] = new_figure(size=(6.2, height))
    if flat and is_constructed(candidate):
        draw_construction(ax, sample, candidate, stage)
    else:
        draw_test(ax, sample, split, title)
    make_taller_for_labels(figure)
    return figure


def threshold_judge(candidate: Candidate, judge: Judge) -> Judge:
    """Return the judge of an attribute's thresholds. C4.5 ranks those by gain, not gain ratio."""
    return Judge("entropy", judge.min_rows) if isinstance(candidate.construction, Gain) else judge


def threshold_figure(sample: Sample, split: Split, judge: Judge) -> Figure:
    """Return a figure of the rows along an attribute, above the score of each threshold."""
    figure, [above, below] = new_figure(2, columns=1, size=(6.2, 2.3))
    draw_test(above, sample, split, statement(printed_form(split, sample), sample))
    draw_thresholds(below, sample, split.attributes[0], judge)
    below.axvline(split.comparisons()[0][0].value, color=INK, linewidth=0.8, linestyle=":")
    below.set_xlim(above.get_xlim())
    make_taller_for_labels(figure)
    return figure

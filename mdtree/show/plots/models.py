"""Plots of an ensemble's vote, of a regression's values, and of the score as trees are added.

We ask the model for its answer at many points, so any tree or ensemble can be drawn.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

from mdtree.errors import MdtreeError, require_extra
from mdtree.extensions.regression.nodes import regression_sample, targets_of
from mdtree.inputs.dataset import Dataset, require_dataset
from mdtree.show.palette import GREY, RED, class_colours, colour, tint
from mdtree.show.plots import canvas
from mdtree.show.plots.canvas import Axes, plot_text
from mdtree.show.plots.plane import colour_in, dot_area, draw_points, sample_for, shade_labels
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title
from mdtree.tree.nodes import Leaf

VOTE_PIXELS, FIRST_SQUARE = 360, 4  # along each side of the plot, and of a square first asked about
STEP_POINTS, VALUE_PIXELS = 1500, 160  # along one attribute, and along each of two


def title_of(model: Any) -> str:
    """Return a few words that say what a tree or an ensemble is."""
    if not hasattr(model, "trees"):
        return f"a regression tree: {counted(model.decision_count, 'test')}"
    trees = counted(len(model.trees), f"{algorithm_title(model.algorithm)} tree")
    return plot_text(f"{model.title}:", trees, width=46)


def plot_vote(ax: Axes, ensemble: Any, data: Dataset) -> None:
    """Plot the rows over the regions where each class wins the vote of an ensemble."""
    schema, numpy = ensemble.schema, require_extra("numpy", "figures")
    if not len(schema.names) == len(schema.numeric) == 2:
        raise MdtreeError("the vote needs two numeric attributes; choose them with --columns")
    draw_points(ax, sample_for(ensemble, data), [0, 1], title_of(ensemble))
    xs, ys = (numpy.linspace(*ends, VOTE_PIXELS + 1) for ends in (ax.get_xlim(), ax.get_ylim()))
    leaf_for = {name: Leaf((), label) for label, name in enumerate(schema.classes)}
    leaf_at: Callable[[int, int], Leaf] = cache(
        lambda i, j: leaf_for[ensemble.answer((float(xs[i]), float(ys[j])))]
    )
    labels = numpy.zeros((VOTE_PIXELS, VOTE_PIXELS), dtype="int32")
    for i, j in product(range(0, VOTE_PIXELS, FIRST_SQUARE), repeat=2):
        colour_in(labels, leaf_at, i, j, FIRST_SQUARE)
    shade_labels(ax, labels, [tint(code) for code in class_colours(schema)])
    canvas.add_legend(ax)


def plot_values(ax: Axes, model: Any, data: Dataset) -> None:
    """Plot the rows with a regression's steps over one attribute, or its values over two."""
    schema, numpy = model.schema, require_extra("numpy", "figures")
    if schema.categorical or len(schema.names) > 2:
        raise MdtreeError("values need one or two numeric attributes; choose them with --columns")
    rows = require_dataset(data, regression=True).rows_in(schema)
    sample = regression_sample(Dataset.from_schema(schema, rows, data.labels))
    canvas.require_plottable(sample, schema.numeric)
    known = sample.known(schema.numeric)
    targets, area = targets_of(known), dot_area(known)
    if len(schema.names) == 1:
        ax.scatter(known.columns[0], targets, area, colour(0), label="rows")
        xs = numpy.linspace(*ax.get_xlim(), STEP_POINTS).tolist()
        ax.step(xs, [model.answer((x,)) for x in xs], where="mid", color=RED, label="prediction")
        canvas.add_legend(ax)
    else:
        dots: Any = ax.scatter(
            known.columns[0], known.columns[1], area, targets, edgecolors="white", linewidths=0.5
        )
        xs, ys = (numpy.linspace(*e, VALUE_PIXELS).tolist() for e in (ax.get_xlim(), ax.get_ylim()))
        values = [[model.answer((x, y)) for x in xs] for y in ys]
        ax.pcolormesh(xs, ys, values, norm=dots.norm, zorder=0, rasterized=True)
        ax.figure.colorbar(dots, ax=ax, label=plot_text(schema.target, width=32))
        canvas.name_ticks(ax.yaxis, known, 1)
    canvas.space_ticks(ax)
    canvas.name_ticks(ax.xaxis, known, 0)
    x, y, *_ = (plot_text(name, width=32) for name in [*schema.names, schema.target])
    canvas.set_labels(ax, x + canvas.unknown_note(sample, schema.numeric), y, title_of(model))


def plot_trees(ax: Axes, ensemble: Any, test: Dataset) -> None:
    """Plot the score against the number of trees, on these rows and on the training rows."""
    if not hasattr(ensemble, "trees"):
        raise MdtreeError("plot_trees is for an ensemble; for one tree, use plot_depth")
    scale, measure = (1, "root mean squared error") if ensemble.regression else (100, "accuracy, %")
    curves = [("training", ensemble.data, "o-", GREY), ("test", test, "s--", colour(0))]
    for name, rows, style, ink in curves:
        if rows is not None:  # a saved ensemble has no training rows
            scores = [scale * score for score in ensemble.scores(rows)]
            counts, label = range(1, len(scores) + 1), counted(len(rows), f"{name} row")
            ax.plot(
                counts, scores, style, color=ink, markersize=4 * (len(scores) < 30), label=label
            )
    canvas.set_labels(ax, "trees", measure, title_of(ensemble))
    ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    canvas.add_legend(ax)

"""Plots of an ensemble's vote, of a regression's values, and of the score as trees are added.

We ask the model for its answer at many points, so any tree or ensemble can be drawn.
"""

from typing import Any

from mdtree.errors import MdtreeError
from mdtree.extensions.regression.nodes import regression_sample, targets_of
from mdtree.inputs.dataset import Dataset, labels_to_test
from mdtree.show.palette import RED, class_tints, colour
from mdtree.show.plots import canvas, plane
from mdtree.show.plots.canvas import Axes, plot_text
from mdtree.show.plots.curves import SCORE_CURVES, label_counts
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title, target_title

STEP_POINTS, VALUE_PIXELS = 1500, 160  # along one attribute, and along each of two


def model_title(model: Any) -> str:
    """Return a few words that say what a tree or an ensemble is."""
    if not hasattr(model, "trees"):
        return f"a regression tree: {counted(model.decision_count, 'test')}"
    trees = counted(len(model.trees), f"{algorithm_title(model.algorithm)} tree")
    return plot_text(f"{model.title}:", trees, width=46)


def plot_vote(ax: Axes, ensemble: Any, data: Dataset) -> None:
    """Plot the rows over the regions where each class wins the vote of an ensemble."""
    schema = ensemble.schema
    if not len(schema.names) == len(schema.numeric) == 2:
        raise MdtreeError("the vote needs two numeric attributes; choose them with --columns")
    sample = plane.sample_for(ensemble, data)
    plane.draw_points(ax, sample, [0, 1], model_title(ensemble))
    regions = {name: (label,) for label, name in enumerate(schema.classes)}
    labels = plane.pixel_labels(
        ax, sample, [0, 1], lambda row: regions[ensemble.answer(row)], plane.VOTE_GRID
    )
    plane.shade_labels(ax, labels, class_tints(schema))
    plane.note_new_classes(ax, ensemble, data)
    canvas.add_legend(ax)


def plot_values(ax: Axes, model: Any, data: Dataset) -> None:
    """Plot the rows with a regression's steps over one attribute, or its values over two."""
    schema = model.schema
    if schema.categorical or len(schema.names) > 2:
        raise MdtreeError("values need one or two numeric attributes; choose them with --columns")
    labels = labels_to_test(schema, data)
    sample = regression_sample(Dataset.from_schema(schema, data.rows_in(schema), labels))
    canvas.require_plottable(sample, schema.numeric)
    known = sample.known(schema.numeric)
    targets, area = targets_of(known), plane.dot_area(known)
    if len(schema.names) == 1:
        ax.scatter(known.columns[0], targets, area, colour(0), label="rows")
        xs, _ = canvas.spaced_across(ax, STEP_POINTS)
        ax.step(xs, [model.answer((x,)) for x in xs], where="mid", color=RED, label="prediction")
        canvas.add_legend(ax)
    else:
        across, up = known.columns
        dots: Any = ax.scatter(across, up, area, targets, edgecolors="white", linewidths=0.5)
        xs, ys = canvas.spaced_across(ax, VALUE_PIXELS)
        values = [[model.answer((x, y)) for x in xs] for y in ys]
        ax.pcolormesh(xs, ys, values, norm=dots.norm, zorder=0, rasterized=True)
        ax.figure.colorbar(dots, ax=ax, label=plot_text(target_title(schema), width=32))
    canvas.label_attributes(ax, sample, schema.numeric, model_title(model))


def plot_trees(ax: Axes, ensemble: Any, test: Dataset) -> None:
    """Plot the score against the number of trees, on these rows and on the training rows."""
    if not hasattr(ensemble, "trees"):
        raise MdtreeError("plot_trees is for an ensemble; for one tree, use plot_depth")
    scale, measure = (1, "root mean squared error") if ensemble.regression else (100, "accuracy, %")
    counts = range(1, len(ensemble.trees) + 1)
    for name, rows in [("training", ensemble.data), ("test", test)]:
        if rows is not None:  # a saved ensemble has no training rows
            scores = [scale * score for score in ensemble.scores(rows)]
            label, size = counted(len(rows), f"{name} row"), 4 if len(counts) < 30 else 0
            ax.plot(counts, scores, label=label, markersize=size, **SCORE_CURVES[name])
    label_counts(ax, "trees", measure, model_title(ensemble))

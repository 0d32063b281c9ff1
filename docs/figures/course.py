"""Regenerate the course's pictures: `make figures`. They are narrow, to fit in the Learn tab."""

from make import FIGURES, golf, save, table_3_1

import mdtree
from mdtree.maths.polynomial import polynomial
from mdtree.playground.shapes import shape
from mdtree.playground.tables import dataset_of
from mdtree.show import plots
from mdtree.show.palette import colour
from mdtree.show.plots.plane import draw_points, sample_for
from mdtree.tree.judge import CRITERIA

COURSE = FIGURES.parent.parent / "mdtree/playground/page/course"
STYLES = ["-", "--", ":"]


def training_and_held_out(name):
    """Return the two parts of one of the playground's shapes."""
    table = shape(name)
    parts = [[row for row in table["rows"] if row["held"] == held] for held in (False, True)]
    return [dataset_of(table, rows) for rows in parts]


def points(ax):
    draw_points(ax, sample_for(mdtree.fit(table_3_1), table_3_1), [0, 1], "Table 3.1")


def staircase(ax):
    training, _ = training_and_held_out("diagonal")
    plots.plot_regions(ax, mdtree.fit(training), training)


def impurity(ax):
    shares = [i / 200 for i in range(201)]
    for i, name in enumerate(["entropy", "Gini", "misclassification"]):
        values = [CRITERIA[name.lower()]((p, 1 - p)) for p in shares]
        ax.plot(shares, values, STYLES[i], color=colour(2 * i), label=name)
    ax.set(xlabel="share of the rows in one of two classes", ylabel="impurity")


def depth(ax):
    training, held_out = training_and_held_out("noisy")
    depths = range(mdtree.fit(training).depth + 1)
    trees = [mdtree.fit(training, max_depth=depth) for depth in depths]
    for i, (name, rows) in enumerate([("training rows", training), ("held-out rows", held_out)]):
        scores = [100 * tree.accuracy(rows) for tree in trees]
        ax.plot(depths, scores, STYLES[i], marker="os"[i], color=colour(2 * i), label=name)
    ax.set(xlabel="greatest depth", ylabel="accuracy, %")


def rent(ax):
    flats, sizes = mdtree.read("rent", regression=True), [size / 10 for size in range(100, 951)]
    for i, depth in enumerate([1, 2]):
        rents = mdtree.fit(flats, "cart", max_depth=depth).predict([[size] for size in sizes])
        ax.plot(sizes, rents, STYLES[i], color=colour(i), linewidth=2, label=f"depth {depth}")
    ax.plot([size for [size] in flats.rows], flats.labels, "ko", label="apartments")
    ax.set(xlabel="size", ylabel="rent")


def bowl(ax):
    """Plot the rings' rows that are near the line Y = 5, with NLAC's surface along that line."""
    training, _ = training_and_held_out("rings")
    curve = mdtree.fit(training, "nlac", max_depth=1).root.split
    xs = [x / 10 for x in range(101)]
    heights = [polynomial(curve.coefficients, curve.terms, (x, 5)) for x in xs]
    ax.plot(xs, heights, color="black", label="the surface v")
    ax.axhline(0.5, color="grey", linestyle="--", label="the cut")
    for target, name in enumerate("AB"):
        rows = zip(training.rows, training.labels)
        near = [x for (x, y), label in rows if label == name and abs(y - 5) < 1.5]
        looks = {"color": colour(target), "label": f"class {name}"}
        ax.plot(near, [target] * len(near), "o^"[target], **looks)
    ax.set(xlabel="X, for the rows with Y near 5", ylabel="height")


def lac1(ax):
    plots.plot_construction(ax, table_3_1, "lac1")


def lac2(ax):
    plots.plot_construction(ax, table_3_1, "lac2")


if __name__ == "__main__":
    save("golf", mdtree.fit(golf).diagram(), folder=COURSE)
    for plot in [points, staircase, impurity, depth, rent, bowl, lac1, lac2]:
        figure, [ax] = plots.new_figure(size=(5.0, 4.2) if plot in (lac1, lac2) else (4.2, 3.4))
        plot(ax)
        plots.share_legend(figure, [ax])
        save(plot.__name__, figure, dpi=130, folder=COURSE)

"""Regenerate every figure in the docs: `make figures`. All the simulated rows are seeded."""

import io
import os
import runpy
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from random import Random

from PIL import Image

import mdtree
from mdtree.show import plots
from mdtree.show.picture import Picture

FIGURES = Path(__file__).resolve().parent
EXAMPLES = FIGURES.parent.parent / "examples"
WIDE = (6.2, 4.2)

golf, iris, table_3_1 = mdtree.read("golf"), mdtree.read("iris"), mdtree.read("table-3.1")


def save(name, picture, dpi=110, folder=FIGURES):
    """Write a diagram or a figure as a PNG of 256 colours, a third of the usual size."""
    if isinstance(picture, Picture):
        image = Image.open(io.BytesIO(picture.render("png")[0])).convert("RGB")
        image = image.resize([side * dpi // 144 for side in image.size], Image.Resampling.LANCZOS)
    else:
        image = Image.open(io.BytesIO(plots.figure_bytes(picture, "png", dpi))).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE, kmeans=1).save(
        folder / f"{name}.png", optimize=True
    )
    print(f"{name}.png")


def panel(plot, *arguments):
    """Return a figure of one plot."""
    figure, [ax] = plots.new_figure(size=WIDE)
    plot(ax, *arguments)
    return figure


def example(name):
    """Return the figure that a script in examples/ makes. Its files go to a scratch folder."""
    home = os.getcwd()
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(io.StringIO()):
        os.chdir(scratch)
        try:
            return runpy.run_path(str(EXAMPLES / f"{name}.py"))["figure"]
        finally:
            os.chdir(home)


def either_side(curve, count, gap):
    """Return simulated points above and below a curve, none of them within `gap` of it."""
    random = Random(0)
    points = [(random.uniform(0, 4), random.uniform(0, 4)) for _ in range(count)]
    points = [(x, y) for x, y in points if abs(y - curve(x)) > gap]
    labels = ["above" if y > curve(x) else "below" for x, y in points]
    return mdtree.Dataset(points, labels, ["X", "Y"])


def overview():
    """Return the regions of four algorithms on a curved boundary."""
    data = either_side(lambda x: 0.6 + 0.25 * x**2, 220, gap=0.35)
    trees = [mdtree.fit(data, algorithm) for algorithm in ["id3", "je", "lac2", "nlac"]]
    return plots.regions_figure(trees, data)


def degrees():
    """Return the regions of one NLAC test of degree 1, 2 and 3."""
    data = either_side(lambda x: 2 + 0.9 * (x - 0.5) * (x - 2) * (x - 3.5), 300, gap=0.5)
    trees = {n: mdtree.fit(data, "nlac", degree=n, max_depth=1) for n in (1, 2, 3)}
    figure = plots.regions_figure(list(trees.values()), data)
    for ax, (degree, tree) in zip(figure.axes, trees.items()):
        right = round(tree.accuracy(data) * len(data))
        ax.set_title(f"degree {degree}: {right} of {len(data)} rows right", fontsize="medium")
    return figure


def three_classes():
    """Return NLAC's regions for the three species of iris."""
    petals = mdtree.Dataset([row[2:] for row in iris.rows], iris.labels, iris.names[2:])
    return plots.regions_figure([mdtree.fit(petals, "nlac", max_depth=2)], petals)


def main():
    save("overview", overview())
    save("golf-path", mdtree.fit(golf).diagram(highlight=[None, "Mild", "Normal", "True"]))
    save("plots", mdtree.fit(iris, "nlac", max_depth=2).diagram(plots=True, horizontal=True))
    save("thresholds", panel(plots.plot_thresholds, mdtree.read("golf-numeric"), "Humidity"))
    save("angles", panel(plots.plot_angles, table_3_1))
    save("nodes", plots.nodes_figure(mdtree.fit(iris, "lac2", max_depth=2), iris))
    save("nlac-degree", degrees())
    save(
        "nlac-width",
        plots.nodes_figure(mdtree.fit(iris, "nlac", width="all", degree=1, max_depth=2), iris),
    )
    save("nlac-classes", three_classes())
    save("c45", mdtree.fit(iris, "c45").diagram())
    penguins = mdtree.read("penguins")
    save("omni", plots.nodes_figure(mdtree.fit(penguins, "omni"), penguins))
    for name in ["curved_boundary", "distance_criterion", "far_from_origin", "overfitting"]:
        save(name.replace("_", "-"), example(name))


if __name__ == "__main__":
    main()

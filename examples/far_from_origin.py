"""LAC1 misses classes that lie far from the origin, and LAC2 does not. (Figures 4.8 and 4.9)

Two species of iris, in two planes. LAC1's lines must join the axes, so it has to fall back on
ID3's thresholds. LAC2's lines pass between the classes, wherever they are.
"""

from pathlib import Path

import mdtree
from mdtree.show import plots
from mdtree.show.text import summary_text

iris = mdtree.read("iris")
flowers = [dict(zip(iris.names, row)) for row in iris.rows]
kept = [i for i, species in enumerate(iris.labels) if species != "versicolor"]

figure, axes = plots.new_figure(4, columns=2, size=(5.8, 3.8))
planes = [["sepal_length", "sepal_width"], ["sepal_width", "petal_length"]]
for plane, panels in zip(planes, [axes[:2], axes[2:]]):
    data = mdtree.Dataset([flowers[i] for i in kept], [iris.labels[i] for i in kept], plane)
    print(" and ".join(plane))
    for algorithm, ax in zip(["lac1", "lac2"], panels):
        print(f"  {algorithm}: {summary_text(mdtree.fit(data, algorithm).root)}")
        plots.plot_construction(ax, data, algorithm)
        ax.set_title(f"{algorithm.upper()}: {ax.get_title()}", fontsize="medium")

Path("examples/output").mkdir(parents=True, exist_ok=True)
plots.save_figure(figure, "examples/output/far-from-origin.png")
print("Drew examples/output/far-from-origin.png")

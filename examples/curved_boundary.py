"""Where the boundary is curved, one conic does the work of many lines. (Figures 5.2 to 5.4)

The thesis does not print the rows of its Figure 5.1, so these are simulated: the inside of a
tilted ellipse against the outside, with a gap between them.
"""

from math import cos, pi, sin
from pathlib import Path
from random import Random

import mdtree
from mdtree.show import plots

RADII = {"inside": (0.2, 0.85), "outside": (1.15, 1.5)}
random = Random(0)


def point(label):
    radius, angle = random.uniform(*RADII[label]), random.uniform(0, 2 * pi)
    along, across = 2.2 * radius * cos(angle), 1.2 * radius * sin(angle)
    return round(4 + along - across, 2), round(4 + along + across, 2)


def simulate(count):
    labels = ["inside", "outside"] * (count // 2)
    return mdtree.Dataset([point(label) for label in labels], labels, ["X", "Y"])


training, test = simulate(120), simulate(2000)
trees = [mdtree.fit(training, algorithm) for algorithm in ["id3", "je", "lac2", "nlac"]]
print("Simulated rows\nalgorithm  tests  accuracy on new rows")
for tree in trees:
    print(f"{tree.algorithm:<9}  {tree.decision_count:>5}  {tree.accuracy(test):.1%}")
print(f"\n{trees[-1]}")

figure = plots.regions_figure(trees, training)
Path("examples/output").mkdir(parents=True, exist_ok=True)
plots.save_figure(figure, "examples/output/curved-boundary.png")
print("Drew examples/output/curved-boundary.png")

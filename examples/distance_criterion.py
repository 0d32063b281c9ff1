"""When planes tie on gain, LAC2 takes the one with most room between the classes. (Equation 4.18)

The rows are simulated, after Figures 4.6 and 4.7: the classes are close in B and far apart in C.
"""

from pathlib import Path
from random import Random

import mdtree
from mdtree.data.sample import Sample
from mdtree.show import plots

CENTRES = {"0": {"A": 2, "B": 2, "C": 2}, "1": {"A": 4, "B": 3.5, "C": 7}}
random = Random(0)


def simulate(count):
    labels = ["0", "1"] * (count // 2)
    rows = [{name: random.gauss(at, 0.6) for name, at in CENTRES[c].items()} for c in labels]
    return rows, labels


training, test = simulate(16), simulate(400)
figure, axes = plots.new_figure(4, columns=2, size=(4.2, 3.4))
print("Simulated rows\nplane   gain  distance  accuracy on new rows")
for plane, (left, right) in [(["A", "B"], axes[:2]), (["A", "C"], axes[2:])]:
    seen, unseen = mdtree.Dataset(*training, plane), mdtree.Dataset(*test, plane)
    line = mdtree.best(mdtree.LAC2().candidates(Sample.of(seen))).winner
    tree = mdtree.fit(seen, "lac2")
    distance, accuracy = line.construction.through.distance, tree.accuracy(unseen)
    print(f"{', '.join(plane)}   {line.score:5.3f}  {distance:8.3f}  {accuracy:.1%}")
    plots.plot_regions(left, tree, seen)
    left.set_title(f"training rows: distance {distance:.2f}")
    plots.plot_regions(right, tree, unseen)
    right.set_title(f"new rows: {accuracy:.1%} right")
plots.share_legend(figure, axes)
print(f"\nGiven all three attributes:\n{mdtree.fit(mdtree.Dataset(*training), 'lac2')}")

Path("examples/output").mkdir(parents=True, exist_ok=True)
plots.save_figure(figure, "examples/output/distance-criterion.png")
print("Drew examples/output/distance-criterion.png")

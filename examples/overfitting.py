"""The first lesson: a deeper tree fits its training rows better, and new rows worse.

The rows are simulated. The class is which side of a wave a point lies on, but 15% of the labels
are then flipped, so no tree can expect more than 85% on new rows.
"""

from math import sin
from pathlib import Path
from random import Random

import mdtree
from mdtree.show import plots

NOISE = 0.15
random = Random(0)


def simulate(count):
    rows = [(random.uniform(0, 6), random.uniform(-2, 2)) for _ in range(count)]
    above = [(y > sin(x)) != (random.random() < NOISE) for x, y in rows]
    return mdtree.Dataset(rows, ["above" if a else "below" for a in above], ["X", "Y"])


def report(title, trees):
    print(f"\n{title:<18} tests  training  new rows")
    for name, tree in trees.items():
        scores = f"{tree.accuracy(training):8.1%}  {tree.accuracy(test):8.1%}"
        print(f"{name:<18} {tree.decision_count:>5}  {scores}")


training, test = simulate(400), simulate(4000)
full = mdtree.fit(training)
by_depth = {depth: mdtree.fit(training, max_depth=depth) for depth in range(1, full.depth + 1)}
remedies = {"unpruned": full, "chi-square stop": mdtree.fit(training, significance=0.01)}
for method in ["reduced-error", "cost-complexity", "error-based"]:
    remedies[method] = mdtree.fit(training, prune=method)

print(f"Simulated rows: {len(training)} to train on and {len(test)} new, {NOISE:.0%} mislabelled")
report("depth", by_depth)
report("pruning", remedies)

figure, (curve, *panels) = plots.new_figure(6, size=(4, 3.4))
for name, rows, style in [("training rows", training, "ko-"), ("new rows", test, "ks--")]:
    scores = [100 * tree.accuracy(rows) for tree in by_depth.values()]
    curve.plot(list(by_depth), scores, style, markersize=3, label=name)
curve.axhline(100 * (1 - NOISE), color="grey", linestyle=":", label="the true boundary")
curve.set(xlabel="depth", ylabel="accuracy, %", ylim=(50, 101))
curve.locator_params(integer=True)
curve.legend(loc="lower right", fontsize="small", frameon=False)
for ax, (name, tree) in zip(panels, remedies.items()):
    plots.plot_regions(ax, tree, training)
    ax.set_title(f"{name}\n{tree.decision_count} tests, {tree.accuracy(test):.1%} on new rows")
plots.share_legend(figure, panels)

Path("examples/output").mkdir(parents=True, exist_ok=True)
plots.save_figure(figure, "examples/output/overfitting.png")
print("\nDrew examples/output/overfitting.png")

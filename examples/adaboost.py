"""AdaBoost: each small tree concentrates on the rows that the earlier ones got wrong.

The method is Freund and Schapire's (1997). The rows are simulated: a wave divides the classes.
"""

from math import exp, log, sin
from pathlib import Path
from random import Random
from statistics import fmean

import mdtree
from mdtree.show import plots

random = Random(0)
points = [(random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(1200)]
labels = [1 if y > x / 2 + sin(5 * x) / 2 else -1 for x, y in points]
train, test = mdtree.Dataset(points, labels, ["x", "y"]).split(test_share=0.85)


def boost(algorithm, rounds):
    """Return a list of small trees, each with the weight of its vote."""
    weights, voters = [1.0] * len(train), []
    for _ in range(rounds):
        tree = mdtree.fit(train, algorithm, max_depth=2, weights=weights)
        wrong = [guess != label for guess, label in zip(tree.predict(train), train.labels)]
        error = sum(w for w, is_wrong in zip(weights, wrong) if is_wrong) / sum(weights)
        say = log((1 - error) / max(error, 1e-9)) / 2  # a better tree has more say in the vote
        voters.append((say, tree))
        weights = [w * exp(say if is_wrong else -say) for w, is_wrong in zip(weights, wrong)]
    return voters


def vote(voters, rows):
    votes = [[say * guess for guess in tree.predict(rows)] for say, tree in voters]
    return [1 if sum(for_row) > 0 else -1 for for_row in zip(*votes)]


steps = [i / 40 for i in range(-40, 41)]
figure, axes = plots.new_figure(4, columns=2, size=(4, 3.8))
for ax, (algorithm, rounds) in zip(axes, [("id3", 1), ("id3", 40), ("lac2", 1), ("lac2", 40)]):
    voters = boost(algorithm, rounds)
    accuracy = fmean(guess == label for guess, label in zip(vote(voters, test), test.labels))
    name = "one tree" if rounds == 1 else f"{rounds} trees"
    print(title := f"{algorithm.upper()}, {name}: {accuracy:.1%} on new rows")
    regions = [vote(voters, [(x, y) for x in steps]) for y in steps]
    ax.contourf(steps, steps, regions, [-2, 0, 2], cmap="coolwarm", alpha=0.35)
    ax.scatter(*zip(*train.rows), c=train.labels, cmap="coolwarm", s=12)
    ax.set(title=title, xlabel="x", ylabel="y")

Path("examples/output").mkdir(parents=True, exist_ok=True)
plots.save_figure(figure, "examples/output/adaboost.png")

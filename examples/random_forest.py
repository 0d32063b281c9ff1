"""A random forest: many trees vote, and each is grown with some randomness. (Breiman, 2001)

The rows are simulated: a wave divides the classes, and one label in ten is flipped.
"""

from math import sin
from pathlib import Path
from random import Random
from statistics import fmean

import mdtree
from mdtree.show import plots

random = Random(0)
points = [(random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(1200)]
labels = [int((y > x / 2 + sin(5 * x) / 2) != (random.random() < 0.1)) for x, y in points]
train, test = mdtree.Dataset(points, labels, ["x", "y"]).split(test_share=0.85)


def grow_forest(base, size=25):
    class RandomTree(base):
        def candidates(self, sample):  # each node may choose from only half of the tests
            tests = [test for test in super().candidates(sample) if test.allowed]
            return random.sample(tests, (len(tests) + 1) // 2)

    rows = range(len(train))  # each tree gets its own rows, drawn with replacement
    samples = [train.take(random.choices(rows, k=len(rows))) for _ in range(size)]
    return [mdtree.fit(sample, RandomTree()) for sample in samples]


def vote(trees, rows):
    return [int(fmean(votes) > 0.5) for votes in zip(*(tree.predict(rows) for tree in trees))]


steps = [i / 40 for i in range(-40, 41)]
figure, axes = plots.new_figure(4, columns=2, size=(4, 3.8))
for base, pair in (mdtree.ID3, axes[:2]), (mdtree.LAC2, axes[2:]):
    models = {"one tree": [mdtree.fit(train, base())], "forest": grow_forest(base)}
    for ax, (name, trees) in zip(pair, models.items()):
        accuracy = fmean(guess == label for guess, label in zip(vote(trees, test), test.labels))
        print(title := f"{base.__name__}, {name}: {accuracy:.1%} on new rows")
        regions = [vote(trees, [(x, y) for x in steps]) for y in steps]
        ax.contourf(steps, steps, regions, [-1, 0.5, 2], cmap="coolwarm", alpha=0.35)
        ax.scatter(*zip(*train.rows), c=train.labels, cmap="coolwarm", s=12)
        ax.set(title=title, xlabel="x", ylabel="y")

Path("examples/output").mkdir(parents=True, exist_ok=True)
plots.save_figure(figure, "examples/output/random-forest.png")

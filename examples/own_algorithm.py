"""An algorithm of your own: cut each pair of attributes halfway between two classes' means."""

from itertools import combinations

import mdtree
from mdtree.maths.geometry import class_mean


class NearestMean(mdtree.Algorithm):
    def candidates(self, sample):
        for x, y in combinations(sample.schema.numeric, 2):
            known = sample.known([x, y])
            means = [mean(known, label, x, y) for label in known.classes]
            for (x0, y0), (x1, y1) in combinations(means, 2):
                a, b = x1 - x0, y1 - y0
                line = mdtree.Line(x, y, a, b, c=a * (x0 + x1) / 2 + b * (y0 + y1) / 2)
                yield self.judge.try_split(line, sample)


def mean(sample, label, x, y):
    members = sample.take([i for i, own in enumerate(sample.labels) if own == label])
    return class_mean(members.points([x, y]), members.weights)


training, test = mdtree.read("iris").split(0.3, seed=0)
tree = mdtree.fit(training, NearestMean(), prune="error-based")
print(f"{tree}\nAccuracy on new rows: {tree.accuracy(test):.1%}")

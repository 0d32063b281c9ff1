"""An upper bound on the score of every JE test in a box of tests.

The two ranges of a box cut the plane into 3 by 3 regions. A row in one of the four corner regions
is in the same quadrant for every test in the box, and we call it settled. A row in a side region
may be in either of two quadrants, and a row in the middle region may be in any.
"""

from collections.abc import Callable, Sequence
from math import log2

from mdtree.data.sample import BranchCounts, ClassCounts
from mdtree.maths.information import gain_ratio
from mdtree.tree.judge import Judge

Regions = Sequence[ClassCounts]  # for x low, middle and high in turn: y low, middle and high

# When a row joins a quadrant where its class ends up with the share p, the quadrant's size times
# its impurity rises by at least this much. For the other criteria we only know that it cannot fall.
LEAST_RISE: dict[object, Callable[[float], float]] = {
    "entropy": lambda p: -log2(p),
    "gain-ratio": lambda p: -log2(p),
    "gini": lambda p: (1 - p) ** 2,
    "variance": lambda p: (1 - p) ** 2 / 2,
}


def settled_counts(regions: Regions) -> BranchCounts:
    """The class counts of the settled rows in each quadrant."""
    return regions[0], regions[2], regions[6], regions[8]


def upper_bound(regions: Regions, counts: ClassCounts, unknown: float, judge: Judge) -> float:
    """A score that no test in the box can beat. For a box of one test, it is that test's score.

    `counts` are those of all the regions together, and `unknown` is the weight of the other rows.
    """
    settled, known = settled_counts(regions), sum(counts)
    sizes = list(map(sum, settled))
    left = sum([size * judge.impurity(each) for size, each in zip(sizes, settled) if size])
    if judge.criterion in LEAST_RISE:
        rise = LEAST_RISE[judge.criterion]
        left += sum([least_rise(of_class, sizes, rise) for of_class in zip(*regions)])
    gain = (known * judge.impurity(counts) - left) / (known + unknown)
    if judge.criterion != "gain-ratio":
        return gain
    sizes.sort()  # the split information is least if the unsettled rows join the largest quadrant
    sizes[-1] = known - sum(sizes[:-1])
    return gain_ratio(gain, [*sizes, unknown]) if sizes[-2] or unknown else 1.0


def least_rise(
    weights: Sequence[float], sizes: list[float], rise: Callable[[float], float]
) -> float:
    """The least impurity that the unsettled rows of one class add, given its weight in each region.

    At best, each row joins the quadrant where its class could have the highest share. That share
    is highest if the quadrant gets every such row that could reach it, and no other row.
    """
    low_left, left, high_left, low, middle, high, low_right, right, high_right = weights

    def at_best(settled: float, size: float, reach: float) -> float:
        return rise((settled + reach) / (size + reach)) if reach else 0.0

    a = at_best(low_left, sizes[0], left + low + middle)
    b = at_best(high_left, sizes[1], left + high + middle)
    c = at_best(low_right, sizes[2], right + low + middle)
    d = at_best(high_right, sizes[3], right + high + middle)
    sides = left * min(a, b) + right * min(c, d) + low * min(a, c) + high * min(b, d)
    return sides + middle * min(a, b, c, d)

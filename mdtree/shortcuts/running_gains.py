"""The gain of every cut along an attribute, from a running sum. Every row must have weight 1.

Write f(x) = x · log₂ x. For n rows with class counts nᵢ, the entropy H has n·H = f(n) - Σ f(nᵢ).
Moving one row across a cut changes only one count on each side, so only two terms of these sums
change. We can list those changes for each class before we start, and then just add them up in the
order of the rows. For the Gini impurity G, n·G = n - Σ nᵢ² / n, and the same idea works.

The sums collect a little rounding error. So they are only used to find the few cuts that lead.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, compress, pairwise
from math import log2
from operator import mul, sub
from typing import Any

from mdtree.data.sample import ClassCounts

SMALL_NODE = 64  # nodes with up to this many rows have the same counts again and again

# Each function takes the classes of the rows in sorted order, and says for each of the places
# between two rows whether it is a cut. It returns n times the gain of each cut.
RunningGains = Callable[[Sequence[int], Iterable[bool]], list[float]]


def running_gains(counts: ClassCounts, criterion: object) -> RunningGains:
    """The running gains under "entropy" or "gini", for a node with these class counts."""
    make = entropy_gains if criterion == "entropy" else gini_gains
    return remembered(make, counts) if sum(counts) <= SMALL_NODE else make(counts)


@lru_cache(1024)
def remembered(make: Callable[[ClassCounts], RunningGains], counts: ClassCounts) -> RunningGains:
    """The same as `make(counts)`, but we keep the recent results."""
    return make(counts)


def entropy_gains(counts: ClassCounts) -> RunningGains:
    """The running gains under entropy, for a node with these class counts.

    >>> [round(gain / 4, 4) for gain in entropy_gains((2, 2))([0, 0, 1, 1], [True] * 3)]
    [0.3113, 1.0, 0.3113]
    """
    changes = {label: entropy_changes(int(count)) for label, count in enumerate(counts) if count}
    from_sizes = list(accumulate(entropy_changes(int(sum(counts)))))

    def gains(labels: Sequence[int], is_cut: Iterable[bool]) -> list[float]:
        return list(compress(map(sub, running_total(changes, labels), from_sizes), is_cut))

    return gains


def entropy_changes(count: int) -> list[float]:
    """The changes in f(below) + f(above), as `count` rows move from above a cut to below it."""
    rises = rises_of_f(2 ** count.bit_length())[:count]  # a power of 2, so few tables are made
    return list(map(sub, rises, reversed(rises)))


@cache
def rises_of_f(size: int) -> list[float]:
    """A table of f(x + 1) - f(x), for x from 0 up to `size`."""
    f = [0.0] + [x * log2(x) for x in range(1, size + 1)]
    return [after - before for before, after in pairwise(f)]


def gini_gains(counts: ClassCounts) -> RunningGains:
    """The running gains under the Gini impurity, for a node with these class counts.

    Let a rows be above the cut and b below it. Then n times the gain is
    Σ bᵢ² / b + Σ aᵢ² / a - Σ nᵢ² / n.

    >>> [round(gain / 3, 4) for gain in gini_gains((1, 1, 1))([0, 1, 2], [True] * 2)]
    [0.3333, 0.3333]
    """
    if len(counts) - counts.count(0) == 2:
        return two_class_gini_gains(counts)
    n, squares = int(sum(counts)), sum(map(mul, counts, counts))
    changes = {label: gini_changes(int(count)) for label, count in enumerate(counts) if count}

    def gains(labels: Sequence[int], is_cut: Iterable[bool]) -> list[float]:
        sums = compress(zip(running_total(changes, labels), range(1, n)), is_cut)
        return [z.real / b + (squares + z.imag) / (n - b) - squares / n for z, b in sums]

    return gains


def gini_changes(count: int) -> list[complex]:
    """The changes in bᵢ² and in aᵢ², as `count` rows move from above a cut to below it.

    We write each pair as one complex number, so that a single running total adds up both.
    """
    rises, falls = range(1, 2 * count, 2), range(1 - 2 * count, 0, 2)  # (x + 1)² - x² is 2x + 1
    return list(map(complex, rises, falls))


def two_class_gini_gains(counts: ClassCounts) -> RunningGains:
    """The running gains under the Gini impurity, with a shorter formula for two classes.

    Let d be how many more rows of one class are below the cut than we would expect by chance. Then
    n times the gain is 2 · d² · n / (a · b).

    >>> [round(gain / 4, 4) for gain in gini_gains((2, 2))([0, 0, 1, 1], [True] * 3)]
    [0.1667, 0.5, 0.1667]
    """
    n, first = int(sum(counts)), counts.index(max(counts))
    steps = [(label == first) - counts[first] / n for label in range(len(counts))]
    factors = [2 * n / (b * (n - b)) for b in range(1, n)]

    def gains(labels: Sequence[int], is_cut: Iterable[bool]) -> list[float]:
        differences = accumulate(map(steps.__getitem__, labels))
        return [d * d * factor for d, factor in compress(zip(differences, factors), is_cut)]

    return gains


def running_total(changes: Mapping[int, Sequence[Any]], labels: Sequence[int]) -> Iterator[Any]:
    """The total after each row, where a row adds the next unused change in its class's list.

    This is the loop `for label in labels: total += next(queues[label])`, written with `map` and
    `accumulate` because Python runs those without interpreting a line for each row.
    """
    queues = dict(zip(changes, map(iter, changes.values())))
    return accumulate(map(next, map(queues.__getitem__, labels)))

"""The gain of every cut along an attribute, from a running sum. Every row must have weight 1.

Write f(x) = x · log₂ x. For n rows with class counts nᵢ, the entropy H has n·H = f(n) - Σ f(nᵢ).
Moving one row across a cut changes only one count on each side, so only two terms of these sums
change. We can list those changes for each class before we start, and then just add them up in the
order of the rows. For the Gini impurity G, n·G = n - Σ nᵢ² / n, and the same idea works.

The sums collect a little rounding error. So they are only used to find the few cuts that lead.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import log2, sqrt
from operator import add, mul, sub

from mdtree.maths.impurity import Impurity, entropy, gini
from mdtree.shortcuts.sample import FastSample

SIZES_KEPT = 64  # small nodes have the same few sizes again and again, so we keep their tables

# Given the classes of the rows in sorted order, this returns n times the gain of cuts 1 to n - 1.
RunningGains = Callable[[Sequence[int]], Iterable[float]]


def running_gains(sample: FastSample, criterion: str | Impurity) -> RunningGains | None:
    """The function that finds the gains at this node, or None if the short cut does not apply."""
    if criterion not in BY_CRITERION or not sample.is_unweighted:
        return None
    if ("gains", criterion) not in sample.remembered:
        sample.remembered["gains", criterion] = BY_CRITERION[criterion](
            list(map(int, sample.counts))
        )
    gains: RunningGains = sample.remembered["gains", criterion]
    return gains


def entropy_gains(counts: list[int]) -> RunningGains:
    """The running gains under entropy, for a node with these class counts.

    >>> [round(gain / 4, 4) for gain in entropy_gains([2, 2])([0, 0, 1, 1])]
    [0.3113, 1.0, 0.3113]
    """
    changes = [entropy_changes(count) for count in counts]
    from_sizes = entropy_of_sizes(sum(counts))
    return lambda labels: map(sub, running_total(changes, labels), from_sizes)


@lru_cache(SIZES_KEPT)
def entropy_of_sizes(n: int) -> list[float]:
    """The change in f(below) + f(above) at each cut, where these count all of the n rows."""
    return list(accumulate(entropy_changes(n)))[:-1]


@lru_cache(SIZES_KEPT)
def entropy_changes(count: int) -> list[float]:
    """The changes in f(below) + f(above), as `count` rows move from above a cut to below it."""
    rises = rises_of_f(2 ** count.bit_length())[:count]  # a power of 2, so few tables are made
    return list(map(sub, rises, reversed(rises)))


@cache
def rises_of_f(size: int) -> list[float]:
    """A table of f(x + 1) - f(x), for x from 0 up to `size`."""
    f = [0.0] + [x * log2(x) for x in range(1, size + 1)]
    return [after - before for before, after in pairwise(f)]


def gini_gains(counts: list[int]) -> RunningGains:
    """The running gains under the Gini impurity, for a node with these class counts.

    Let b rows be below the cut, bᵢ of them of class i. Let dᵢ = bᵢ - b · nᵢ / n, which is how many
    more rows of that class there are than we would expect by chance. Then n times the gain is
    Σ dᵢ² · n / (b · (n - b)).

    >>> [round(gain / 4, 4) for gain in gini_gains([2, 2])([0, 0, 1, 1])]
    [0.1667, 0.5, 0.1667]
    """
    n = sum(counts)
    factors = gini_factors(n)
    if len(counts) - counts.count(0) == 2:  # with two classes, d₁ = -d₀, so one sum is enough
        first = counts.index(max(counts))
        steps = [sqrt(2) * ((label == first) - counts[first] / n) for label in range(len(counts))]

        def two_class_gains(labels: Sequence[int]) -> Iterable[float]:
            differences = list(accumulate(map(steps.__getitem__, labels)))
            return map(mul, map(mul, differences, differences), factors)

        return two_class_gains

    # Multiplied out, Σ dᵢ² is Σ bᵢ² + b · (b · Σ nᵢ² / n² - 2 · Σ bᵢ · nᵢ / n).
    odd_numbers = [range(1, 2 * count, 2) for count in counts]  # (x + 1)² - x² is 2x + 1
    steps = [sum(map(mul, counts, counts)) / (n * n) - 2 * count / n for count in counts]

    def gains(labels: Sequence[int]) -> Iterable[float]:
        brackets = accumulate(map(steps.__getitem__, labels))
        sums = map(add, running_total(odd_numbers, labels), map(mul, range(1, n), brackets))
        return map(mul, sums, factors)

    return gains


@lru_cache(SIZES_KEPT)
def gini_factors(n: int) -> list[float]:
    """The factor n / (b · (n - b)) for each cut."""
    return [n / (b * (n - b)) for b in range(1, n)]


def running_total(changes: Sequence[Sequence[float]], labels: Sequence[int]) -> Iterator[float]:
    """The total after each row, where a row adds the next unused change in its class's list.

    This is the loop `for label in labels: total += next(queues[label])`, written with `map` and
    `accumulate` because Python runs those without interpreting a line for each row.
    """
    queues = list(map(iter, changes))
    return accumulate(map(next, map(queues.__getitem__, labels)))


BY_CRITERION: dict[str | Impurity, Callable[[list[int]], RunningGains]] = {
    "entropy": entropy_gains,
    entropy: entropy_gains,
    "gini": gini_gains,
    gini: gini_gains,
}

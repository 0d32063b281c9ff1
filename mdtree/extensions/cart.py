"""CART, from Breiman, Friedman, Olshen and Stone (1984): every test has exactly two branches.

CART is ID3 with two changes. It measures impurity with Gini. And it divides the values of a
categorical attribute into two subsets, where ID3 gives each value its own branch.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from mdtree.algorithms.id3 import ID3
from mdtree.algorithms.pairs import classes_to_separate
from mdtree.data.sample import ClassCounts, Sample
from mdtree.data.schema import Row
from mdtree.maths.impurity import Impurity
from mdtree.tree.conditions import Comparison
from mdtree.tree.splits import Category, Position, Split

MOST_VALUES = 12  # with more than two classes, we try every subset of up to this many values


@dataclass(frozen=True)
class Subset(Split):
    """A test of which of two sets a categorical attribute's value is in.

    The sets hold the values that the node saw in training. Any other value is treated as unknown.

    >>> age = Subset(0, ("youth", "senior"), ("middle",))
    >>> age.conditions(["age"]), age.branch(("senior",)), age.branch(("child",))
    (['age in {youth, senior}', 'age in {middle}'], 0, None)
    """

    attribute: Position
    left: tuple[str, ...]
    right: tuple[str, ...]

    @property
    def attributes(self) -> tuple[int, ...]:
        return (self.attribute,)

    @cached_property
    def branch_of_value(self) -> dict[str, int]:
        return dict.fromkeys(self.left, 0) | dict.fromkeys(self.right, 1)

    def branch(self, row: Row) -> int | None:
        return self.branch_of_value.get(row[self.attribute])

    def comparisons(self) -> list[list[Comparison]]:
        return [[Comparison.of(self.attribute, "in", side)] for side in (self.left, self.right)]


@dataclass(frozen=True, kw_only=True)
class CART(ID3):
    """The classification tree of CART. It is not pruned unless `prune` is set."""

    criterion: str | Impurity = "gini"

    def tests_of(self, attribute: int, sample: Sample) -> list[Split]:
        """ID3's thresholds for a numeric attribute, or some subsets of a categorical one."""
        categories = sample.schema.attributes[attribute].values
        if categories is None:
            return super().tests_of(attribute, sample)
        branches, _ = sample.count_branches(Category(attribute, categories))
        counts = {value: each for value, each in zip(categories, branches) if any(each)}
        subsets = self.subsets(counts, sample)
        return list(dict.fromkeys(two_sides(attribute, list(counts), each) for each in subsets))

    def subsets(self, counts: dict[str, ClassCounts], sample: Sample) -> Iterable[set[str]]:
        """The sets of values to try, given the class counts of each value at this node."""
        if len(sample.classes) > 2 and len(counts) <= MOST_VALUES:
            return every_subset(list(counts))
        return ordered_subsets(counts, classes_to_separate(sample))


def every_subset(values: list[str]) -> Iterator[set[str]]:
    """One side of each of the 2ᵛ⁻¹ - 1 ways to divide v values in two.

    >>> [sorted(subset) for subset in every_subset(["a", "b", "c"])]
    [['b'], ['c'], ['b', 'c']]
    """
    for size in range(1, len(values)):
        yield from map(set, combinations(values[1:], size))


def ordered_subsets(counts: dict[str, ClassCounts], classes: list[int]) -> Iterator[set[str]]:
    """Sort the values by a class's share of their rows, and cut that list at each place.

    With two classes, Breiman proved that the best subset is one of these v - 1. With more, we sort
    by each class in turn, which finds a good subset but not always the best.

    >>> income = {"high": (2, 2), "medium": (2, 4), "low": (1, 3)}
    >>> [sorted(subset) for subset in ordered_subsets(income, [1])]
    [['high'], ['high', 'medium']]
    """
    for label in classes:
        shares = {value: each[label] / sum(each) for value, each in counts.items()}
        in_order = sorted(shares, key=lambda value: round(shares[value], 10))
        for size in range(1, len(in_order)):
            yield set(in_order[:size])


def two_sides(attribute: int, values: list[str], subset: set[str]) -> Subset:
    """The test of a subset against the other values. The side with more values comes first."""
    with_first = tuple(value for value in values if (value in subset) == (values[0] in subset))
    others = tuple(value for value in values if (value in subset) != (values[0] in subset))
    if len(others) > len(with_first):
        return Subset(attribute, others, with_first)
    return Subset(attribute, with_first, others)

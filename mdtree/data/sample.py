"""The rows that reach one node, each with a weight."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import log10
from operator import itemgetter
from typing import Any

from mdtree.data.dataset import TrainingSet
from mdtree.data.schema import Row, Schema
from mdtree.maths.information import fractional_weights
from mdtree.maths.ranking import Item

Tally = tuple[float, ...]  # the weight of each class


@dataclass(frozen=True)
class Sample:
    """Rows with their classes (as positions in the schema), weights and row numbers.

    A row starts with weight 1. If a test cannot read it, a piece of it goes down each branch.

    >>> from mdtree import Dataset
    >>> sample = Sample.of(Dataset([[1], [2], [3], [None]], ["N", "P", "P", "N"]))
    >>> sample.counts
    (2.0, 2.0)
    >>> [part.weights for part in sample.divide([0, 1, 1, None], 2)]
    [[1.0, 0.3333333333333333], [1.0, 1.0, 0.6666666666666666]]
    """

    schema: Schema
    rows: list[Row]
    labels: list[int]
    weights: list[float]
    numbers: list[int]  # in the training set, from 1
    may_have_gaps: Collection[int] = field(compare=False)  # the parent's; saves searching the rest

    @classmethod
    def of(cls, data: TrainingSet) -> "Sample":
        """A whole dataset, as it stands at the root."""
        position = {label: i for i, label in enumerate(data.schema.classes)}
        labels = [position[label] for label in data.labels]
        weights, numbers = [1.0] * len(data), list(range(1, len(data) + 1))
        return cls(data.schema, data.rows, labels, weights, numbers, range(len(data.schema.names)))

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def counts(self) -> Tally:
        return self.tally([0] * len(self), 1)[0]

    @cached_property
    def weight(self) -> float:
        return sum(self.counts)

    @cached_property
    def classes(self) -> list[int]:
        """The classes that are present."""
        return sorted(set(self.labels))

    @cached_property
    def columns(self) -> list[list[Any]]:
        return [list(map(itemgetter(i), self.rows)) for i in range(len(self.schema.attributes))]

    @cached_property
    def gaps(self) -> set[int]:
        """The attributes that are unknown in at least one row."""
        return {i for i in self.may_have_gaps if None in self.columns[i]}

    @cached_property
    def varying(self) -> list[int]:
        """The attributes that take more than one known value. No other is worth testing."""
        return [i for i, column in enumerate(self.columns) if varies(column)]

    def points(self, attributes: Sequence[int]) -> list[Row]:
        """The rows, cut down to these attributes."""
        return list(zip(*[self.columns[attribute] for attribute in attributes]))

    def known(self, attributes: Sequence[int]) -> "Sample":
        """The rows that have a value for every one of these attributes."""
        if self.gaps.isdisjoint(attributes):
            return self
        return self.take([i for i, row in enumerate(self.points(attributes)) if None not in row])

    def take(self, positions: Sequence[int], weights: list[float] | None = None) -> "Sample":
        """The rows at these positions, with their own weights unless others are given."""
        return Sample(
            self.schema,
            pick(self.rows, positions),
            pick(self.labels, positions),
            pick(self.weights, positions) if weights is None else weights,
            pick(self.numbers, positions),
            self.gaps,
        )

    def tally(self, outcomes: Iterable[int | None], branches: int) -> tuple[Tally, ...]:
        """The class counts in each branch, given the branch that each row takes, if known."""
        counts = [[0.0] * len(self.schema.classes) for _ in range(branches)]
        for outcome, label, weight in zip(outcomes, self.labels, self.weights):
            if outcome is not None:
                counts[outcome][label] += weight
        return tuple(map(tuple, counts))

    def divide(
        self, outcomes: Sequence[int | None], branches: int, sizes: Sequence[float] | None = None
    ) -> list["Sample"]:
        """The rows in each branch. A row whose outcome is unknown is shared out by 2.17.

        The shares follow the branches' `sizes`: by default, the weights of the known rows.
        """
        parts: list[list[int]] = [[] for _ in range(branches)]
        unknown: list[int] = []
        for i, outcome in enumerate(outcomes):
            (unknown if outcome is None else parts[outcome]).append(i)
        return self.share_out(unknown, parts, sizes) if unknown else list(map(self.take, parts))

    def share_out(
        self, unknown: list[int], parts: list[list[int]], sizes: Sequence[float] | None
    ) -> list["Sample"]:
        """Each part's own rows, and its piece of every unknown one."""
        branches = [{i: self.weights[i] for i in part} for part in parts]
        sizes = sizes or [sum(weights.values()) for weights in branches]
        for i in unknown:
            for weights, piece in zip(branches, fractional_weights(self.weights[i], sizes)):
                if piece > 0:
                    weights[i] = piece
        return [self.take(sorted(w), [w[i] for i in sorted(w)]) for w in branches]

    # Only lines and curves, which do arithmetic on the values, need these last two.

    @cached_property
    def magnitudes(self) -> dict[int, float]:
        """The largest absolute value of each numeric attribute, or 1 if that is 0."""
        sizes = {i: map(abs, filter(None, self.columns[i])) for i in self.schema.numeric}
        return {i: max(values, default=1.0) for i, values in sizes.items()}

    def is_moderate(self, attribute: int, power: int) -> bool:
        """Can an attribute be raised to this power, and stay well inside a float's 1e±308?"""
        return abs(log10(self.magnitudes[attribute])) * power < 280


def pick(items: Sequence[Item], positions: Sequence[int]) -> list[Item]:
    """The items at these positions.

    >>> pick("abcd", [3, 0])
    ['d', 'a']
    """
    if len(positions) < 2:  # itemgetter is quicker, but gives a tuple only for two or more
        return [items[i] for i in positions]
    return list(itemgetter(*positions)(items))


def varies(column: list[Any]) -> bool:
    known = (value for value in column if value is not None)
    first = next(known, None)
    return any(value != first for value in known)

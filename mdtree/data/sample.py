"""The rows that reach one node, each with a weight. The thesis calls this set S."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import log10
from typing import Any, Protocol

from mdtree.data.dataset import TrainingSet
from mdtree.data.schema import Row, Schema
from mdtree.maths.information import fractional_weights

ClassCounts = tuple[float, ...]  # the total weight of the rows of each class
BranchCounts = tuple[ClassCounts, ...]  # the class counts in each branch of a test


class Test(Protocol):
    """What a sample needs to know about a test. The tests themselves are in tree/splits.py."""

    @property
    def branch_count(self) -> int: ...

    def branch(self, row: Row) -> int | None: ...


@dataclass(frozen=True)
class Sample:
    """Some rows of the training set, with the class and the weight of each.

    A row starts with weight 1. If a test needs a value that the row does not have, a piece of the
    row goes down each branch, and the weights of the pieces add up to 1.

    >>> import mdtree
    >>> sample = Sample.of(mdtree.read("golf"))
    >>> sample.rows[0], sample.labels[0], sample.counts
    (('Sunny', 'Hot', 'High', 'False'), 0, (5.0, 9.0))
    """

    schema: Schema
    rows: list[Row]
    labels: list[int]  # each row's class, as a position in `schema.classes`
    weights: list[float]
    numbers: list[int]  # each row's number in the training set, counting from 1
    whole_row: float = 1.0  # less than 1 only if a user passes `fit` some weights below 1
    taken_from: "Sample | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, data: TrainingSet) -> "Sample":
        """The sample at the root of a tree, which holds every row."""
        position = {label: i for i, label in enumerate(data.schema.classes)}
        labels = [position[label] for label in data.labels]
        return cls(data.schema, [*data.rows], labels, [1.0] * len(data), [*range(1, len(data) + 1)])

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def training(self) -> "Sample":
        """The whole training set that these rows belong to."""
        return self if self.taken_from is None else self.taken_from.training

    @cached_property
    def counts(self) -> ClassCounts:
        """The total weight of each class."""
        counts = [0.0] * len(self.schema.classes)
        for label, weight in zip(self.labels, self.weights):
            counts[label] += weight
        return tuple(counts)

    @property
    def weight(self) -> float:
        """The total weight of the rows, which the thesis writes as |S|."""
        return sum(self.counts)

    @property
    def classes(self) -> list[int]:
        """The classes that at least one of these rows has."""
        return [label for label, count in enumerate(self.counts) if count > 0]

    @cached_property
    def columns(self) -> list[list[Any]]:
        """For each attribute, its value in each row."""
        return [[row[a] for row in self.rows] for a in range(len(self.schema.attributes))]

    def values(self, attribute: int) -> list[Any]:
        """The different known values of an attribute, in increasing order."""
        return sorted(set(self.columns[attribute]) - {None})

    @cached_property
    def varying(self) -> list[int]:
        """The attributes that have more than one known value. Only these can divide the rows."""
        return [a for a, column in enumerate(self.columns) if len(set(column) - {None}) > 1]

    def points(self, attributes: Sequence[int]) -> list[Row]:
        """The rows, with only their values of these attributes."""
        return list(zip(*[self.columns[attribute] for attribute in attributes]))

    def known(self, attributes: Sequence[int]) -> "Sample":
        """The rows that have a value for every one of these attributes."""
        return self.take([i for i, row in enumerate(self.points(attributes)) if None not in row])

    def take(self, positions: Sequence[int], weights: list[float] | None = None) -> "Sample":
        """The rows at these positions. They keep their weights, unless new ones are given."""
        return Sample(
            self.schema,
            [self.rows[i] for i in positions],
            [self.labels[i] for i in positions],
            [self.weights[i] for i in positions] if weights is None else weights,
            [self.numbers[i] for i in positions],
            self.whole_row,
            taken_from=self,
        )

    def count_branches(self, test: Test) -> tuple[BranchCounts, float]:
        """The class counts in each branch, and the weight of the rows whose branch is unknown."""
        branches = [[0.0] * len(self.schema.classes) for _ in range(test.branch_count)]
        unknown = 0.0
        for row, label, weight in zip(self.rows, self.labels, self.weights):
            branch = test.branch(row)
            if branch is None:
                unknown += weight
            else:
                branches[branch][label] += weight
        return tuple(map(tuple, branches)), unknown

    def divide(self, test: Test, sizes: Sequence[float] | None = None) -> list["Sample"]:
        """The rows in each branch of a test. A row whose branch is unknown is shared out by 2.17.

        The shares follow the `sizes` of the branches. By default, we measure those on these rows.

        >>> from mdtree import Dataset, Threshold
        >>> sample = Sample.of(Dataset([[1], [2], [3], [None]], ["N", "P", "P", "N"]))
        >>> [part.weights for part in sample.divide(Threshold(0, 1.5))]
        [[1.0, 0.3333333333333333], [1.0, 1.0, 0.6666666666666666]]
        """
        if sizes is None:
            branches, _ = self.count_branches(test)
            sizes = [sum(counts) for counts in branches]
        # For each branch, we collect the position of each of its rows, and that row's weight.
        parts: list[dict[int, float]] = [{} for _ in range(test.branch_count)]
        for i, (row, weight) in enumerate(zip(self.rows, self.weights)):
            branch = test.branch(row)
            if branch is not None:
                parts[branch][i] = weight
            else:
                for part, piece in zip(parts, fractional_weights(weight, sizes)):
                    if piece > 0:
                        part[i] = piece
        return [self.take(list(part), list(part.values())) for part in parts]

    @cached_property
    def magnitudes(self) -> dict[int, float]:
        """The largest absolute value of each numeric attribute, or 1 if there is none but 0."""
        return {
            attribute: max((abs(value) for value in self.columns[attribute] if value), default=1.0)
            for attribute in self.schema.numeric
        }

    def can_raise(self, attribute: int, power: int) -> bool:
        """Can an attribute be raised to this power, and stay well inside a float's 1e±308?"""
        return abs(log10(self.magnitudes[attribute])) * power < 280

"""A sample that does less work when no value is unknown and every row has weight 1."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from operator import sub
from typing import Any

from mdtree.data.sample import BranchCounts, ClassCounts, Sample, Test
from mdtree.data.schema import Row
from mdtree.extensions.sweep import pick
from mdtree.shortcuts.outcomes import outcomes_of
from mdtree.tree.splits import Line, Polynomial, Threshold

FEW = 8  # with up to this many classes, one pass for each is quicker than one loop


class FastSample(Sample):
    """A `Sample` that gives the same answers, and remembers some of them."""

    @classmethod
    def copy_of(cls, training: Sample) -> "FastSample":
        """The same training set, as a fast sample."""
        parts = training.rows, training.labels, training.weights, training.numbers
        return cls(training.schema, *parts, training.whole_row)

    @cached_property
    def remembered(self) -> dict[Any, Any]:
        """Results that the short cuts have worked out for these rows, and may need again."""
        return {}

    @cached_property
    def is_unweighted(self) -> bool:
        """Does every row have weight 1?"""
        return self.weights.count(1.0) == len(self.weights)

    @cached_property
    def gaps(self) -> set[int]:
        """The attributes that are unknown in at least one row."""
        parent = self.taken_from
        suspects = parent.gaps if isinstance(parent, FastSample) else range(len(self.columns))
        return {attribute for attribute in suspects if None in self.columns[attribute]}

    @cached_property
    def counts(self) -> ClassCounts:
        if self.is_unweighted and len(self.schema.classes) <= FEW:
            return count_labels(self.labels, len(self.schema.classes))
        return super().counts

    @cached_property
    def columns(self) -> list[list[Any]]:
        return list(map(list, zip(*self.rows))) or super().columns

    @cached_property
    def varying(self) -> list[int]:
        return [attribute for attribute, column in enumerate(self.columns) if varies(column)]

    def values(self, attribute: int) -> list[Any]:
        if ("values", attribute) not in self.remembered:
            self.remembered["values", attribute] = super().values(attribute)
        values: list[Any] = self.remembered["values", attribute]
        return values

    def points(self, attributes: Sequence[int]) -> list[Row]:
        """Remember the latest points, because many lines in a row are tried on the same plane."""
        latest, points = self.remembered.get("points", (None, []))
        if latest != tuple(attributes):
            points = super().points(attributes)
            self.remembered["points"] = tuple(attributes), points
        same: list[Row] = points
        return same

    def known(self, attributes: Sequence[int]) -> "FastSample":
        if self.gaps.isdisjoint(attributes):
            return self
        with_gaps = sorted(self.gaps.intersection(attributes))
        latest, known = self.remembered.get("known", (None, self))
        if latest != with_gaps:
            known = super().known(with_gaps)
            self.remembered["known"] = with_gaps, known
        assert isinstance(known, FastSample)
        return known

    def take(self, positions: Sequence[int], weights: list[float] | None = None) -> "FastSample":
        rows, labels = pick(self.rows, positions), pick(self.labels, positions)
        weights = pick(self.weights, positions) if weights is None else weights
        numbers = pick(self.numbers, positions)
        return FastSample(self.schema, rows, labels, weights, numbers, self.whole_row, self)

    def count_branches(self, test: Test) -> tuple[BranchCounts, float]:
        known = self
        if self.gaps and type(test) in (Threshold, Line, Polynomial):
            known = self.known(test.attributes)  # type: ignore[attr-defined]
        outcomes, classes = outcomes_of(test, known, known.gaps), len(self.counts)
        unknown = self.weight - known.weight if known is not self else 0.0
        if (
            test.branch_count == 2
            and known.is_unweighted
            and classes <= FEW
            and None not in outcomes
        ):
            second = count_labels(list(compress(known.labels, outcomes)), classes)
            return (tuple(map(sub, known.counts, second)), second), unknown
        branches = [[0.0] * classes for _ in range(test.branch_count)]
        for outcome, label, weight in zip(outcomes, known.labels, known.weights):
            if outcome is None:
                unknown += weight
            else:
                branches[outcome][label] += weight
        return tuple(map(tuple, branches)), unknown

    def divide(self, test: Test, sizes: Sequence[float] | None = None) -> list[Sample]:
        parts: list[list[int]] = [[] for _ in range(test.branch_count)]
        for i, outcome in enumerate(outcomes_of(test, self, self.gaps)):
            if outcome is None:
                return super().divide(test, sizes)
            parts[outcome].append(i)
        return [self.take(part) for part in parts]


def count_labels(labels: list[int], class_count: int) -> ClassCounts:
    """The number of rows of each class."""
    return tuple([float(labels.count(label)) for label in range(class_count)])


def varies(column: list[Any]) -> bool:
    """Does a column have two different known values? We stop looking as soon as we find them."""
    first = None
    for value in column:
        if first is None:
            first = value
        elif value != first and value is not None:
            return True
    return False

"""A sample that does less work when no value is unknown and every row has weight 1."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from itertools import compress, repeat
from operator import sub
from typing import Any

from mdtree.data.sample import BranchCounts, ClassCounts, Sample, Test
from mdtree.data.schema import Row
from mdtree.extensions.sweep import pick
from mdtree.maths.information import fractional_weights
from mdtree.shortcuts.outcomes import outcomes_of
from mdtree.tree.splits import Line, Polynomial

FIELDS = [field.name for field in fields(Sample)]
FEW = 8  # with up to this many classes, one pass for each is quicker than one loop


class FastSample(Sample):
    """A `Sample` that gives the same answers, and remembers some of them."""

    remembered: dict[Any, Any]  # results that the short cuts may need again for these rows
    is_unweighted: bool  # whether every row has weight 1

    def __init__(self, *values: Any) -> None:
        """Set the fields all at once, and work out what every node will need."""
        own = vars(self)
        own.update(zip(FIELDS, values), remembered={})
        own["is_unweighted"] = self.weights.count(1.0) == len(self.weights)
        if self.is_unweighted and len(self.schema.classes) <= FEW:
            own["counts"] = count_labels(self.labels, len(self.schema.classes))
        if isinstance(self.taken_from, FastSample) and not self.taken_from.gaps:
            own["gaps"] = self.taken_from.gaps

    @classmethod
    def copy_of(cls, sample: Sample) -> "FastSample":
        """The same rows, as a fast sample."""
        return cls(*(getattr(sample, name) for name in FIELDS))

    @cached_property
    def gaps(self) -> set[int]:
        """The attributes that are unknown in at least one row."""
        return {attribute for attribute, column in enumerate(self.columns) if None in column}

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
        if weights is None:
            weights = (
                [1.0] * len(positions) if self.is_unweighted else pick(self.weights, positions)
            )
        rows, labels = pick(self.rows, positions), pick(self.labels, positions)
        numbers = pick(self.numbers, positions)
        return FastSample(self.schema, rows, labels, weights, numbers, self.whole_row, self)

    def count_branches(self, test: Test) -> tuple[BranchCounts, float]:
        known = self
        if self.gaps and type(test) in (Line, Polynomial):  # many in a row use the same plane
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
        unknown: list[int] = []
        for i, outcome in enumerate(outcomes_of(test, self, self.gaps)):
            (unknown if outcome is None else parts[outcome]).append(i)
        if not unknown:
            nothing = self.take([]) if [] in parts else self
            return [self.take(part) if part else nothing for part in parts]
        sizes = sizes or [sum(counts) for counts in self.count_branches(test)[0]]
        weights = pick(self.weights, unknown)
        pieces = {weight: fractional_weights(weight, sizes) for weight in set(weights)}
        by_branch = zip(*map(pieces.__getitem__, weights))
        return list(map(self.with_pieces, parts, repeat(unknown), by_branch))

    def with_pieces(self, whole: list[int], unknown: list[int], pieces: Sequence[float]) -> Sample:
        """The rows at the positions in `whole`, and these pieces of the rows in `unknown`."""
        weights = dict(zip(whole, pick(self.weights, whole)))
        weights.update(compress(zip(unknown, pieces), pieces))  # leaving out the pieces that are 0
        positions = sorted(weights)
        return self.take(positions, list(map(weights.__getitem__, positions)))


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

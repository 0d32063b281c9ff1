"""A sample that does less work: it tests whole columns at once, and remembers some results."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from operator import sub
from typing import Any

from mdtree.data.sample import BranchCounts, ClassCounts, Sample, Test
from mdtree.data.schema import Row
from mdtree.extensions.sweep import picker
from mdtree.maths.information import fractional_weights
from mdtree.maths.ranking import Item
from mdtree.shortcuts.outcomes import outcomes_of
from mdtree.tree.splits import Category, Line, Polynomial


class FastSample(Sample):
    """A `Sample` that gives the same answers, and remembers some of them."""

    remembered: dict[Any, Any]  # results that the short cuts may need again for these rows
    is_unweighted: bool  # whether every row has weight 1

    def __init__(self, **fields: Any) -> None:
        """Set the fields all at once. Every node needs its counts, so we find those too."""
        own = vars(self)  # a sample is frozen, so we write straight into its dictionary
        own.update(fields, remembered={})
        own["is_unweighted"] = self.weights.count(1.0) == len(self.weights)
        own["counts"] = class_counts(self.labels, self.weights, len(self.schema.classes))
        if isinstance(self.taken_from, FastSample) and not self.taken_from.gaps:
            own["gaps"] = self.taken_from.gaps

    @cached_property
    def gaps(self) -> set[int]:
        """The attributes that are unknown in at least one row."""
        return {attribute for attribute, column in enumerate(self.columns) if None in column}

    @cached_property
    def columns(self) -> list[list[Any]]:
        return list(map(list, zip(*self.rows))) or super().columns

    @cached_property
    def varying(self) -> list[int]:
        return [a for a in range(len(self.schema.attributes)) if varies(a, self.rows)]

    @cached_property
    def magnitudes(self) -> dict[int, float]:
        columns = {a: filter(None, self.columns[a]) for a in self.schema.numeric}
        return {a: max(map(abs, column), default=1.0) for a, column in columns.items()}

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
        pick = picker(positions)
        return type(self)(
            schema=self.schema,
            rows=[*pick(self.rows)],
            labels=[*pick(self.labels)],
            weights=[*pick(self.weights)] if weights is None else weights,
            numbers=[*pick(self.numbers)],
            whole_row=self.whole_row,
            taken_from=self,
        )

    def outcomes(self, test: Test) -> Sequence[int | None]:
        """The branch of each row. We keep the latest, because the winner is used again."""
        if self.remembered.get("test") is not test:
            self.remembered.update(test=test, outcomes=outcomes_of(test, self, self.gaps))
        outcomes: Sequence[int | None] = self.remembered["outcomes"]
        return outcomes

    def count_branches(self, test: Test) -> tuple[BranchCounts, float]:
        if type(test) is Line and test.b == 1 and self.is_unweighted and not self.gaps:
            return self.count_sides(test), 0.0
        if type(test) is not Category:
            return self.count_outcomes(test)
        counts: tuple[BranchCounts, float]
        latest, counts = self.remembered.get("category", (None, ((), 0.0)))
        if latest != test:  # CART asks for these counts again for each of its subsets
            counts = self.count_outcomes(test)
            self.remembered["category"] = test, counts
        return counts

    def count_sides(self, line: Line) -> BranchCounts:
        """Count each class on the two sides of a line whose b is 1. Each row must have weight 1."""
        a, c = line.a, line.c + line.slack
        below = [0.0] * len(self.counts)
        for label, part in self.by_class.items():
            points = zip(part.columns[line.x], part.columns[line.y])
            below[label] += len([x for x, y in points if a * x + y <= c])
        return tuple(below), tuple(map(sub, self.counts, below))

    @cached_property
    def by_class(self) -> dict[int, "FastSample"]:
        """The rows of each class that is present."""
        positions = positions_of_each(self.labels)
        return {label: self.take(positions[label]) for label in positions}

    def count_outcomes(self, test: Test) -> tuple[BranchCounts, float]:
        """Find the branch of every row, and then add up the weights."""
        known = self
        if self.gaps and type(test) in (Line, Polynomial):  # many in a row use the same plane
            known = self.known(test.attributes)  # type: ignore[attr-defined]
        outcomes, classes = known.outcomes(test), len(self.counts)
        unknown = self.weight - known.weight if known is not self else 0.0
        if test.branch_count == 2 and known.is_unweighted and None not in outcomes:
            labels = list(compress(known.labels, outcomes))
            second = class_counts(labels, [1.0] * len(labels), classes)
            return (tuple(map(sub, known.counts, second)), second), unknown
        counts = {outcome: [0.0] * classes for outcome in set(outcomes)}
        for outcome, label, weight in zip(outcomes, known.labels, known.weights):
            counts[outcome][label] += weight
        branches = [(0.0,) * classes] * test.branch_count  # with many categories, most stay empty
        for branch, each in counts.items():
            if branch is None:
                unknown += sum(each)
            else:
                branches[branch] = tuple(each)
        return tuple(branches), unknown

    def divide(self, test: Test, sizes: Sequence[float] | None = None) -> list[Sample]:
        positions = positions_of_each(self.outcomes(test))
        parts: dict[int | None, Sample] = {}
        if unknown := positions.pop(None, None):
            sizes = sizes or [sum(counts) for counts in self.count_branches(test)[0]]
            for branch, share in enumerate(fractional_weights(1.0, sizes)):
                if share or branch in positions:
                    parts[branch] = self.with_pieces(positions[branch], unknown, share)
        else:
            parts = {branch: self.take(whole) for branch, whole in positions.items()}
        nothing = self.take([]) if len(parts) < test.branch_count else self
        return [parts.get(branch, nothing) for branch in range(test.branch_count)]

    def with_pieces(self, whole: list[int], unknown: list[int], share: float) -> Sample:
        """The rows at the positions in `whole`, and this share of each row in `unknown`."""
        weights = {i: piece for i in unknown if (piece := self.weights[i] * share)}
        weights.update(zip(whole, picker(whole)(self.weights)))
        positions = sorted(weights)
        return self.take(positions, list(map(weights.__getitem__, positions)))


class UsersSample(FastSample):
    """The sample for a user's algorithm, which may sort or shorten a list that it has asked for.

    So it gets a new list each time, as it would from a plain `Sample`.
    """

    def values(self, attribute: int) -> list[Any]:
        return super().values(attribute).copy()

    def points(self, attributes: Sequence[int]) -> list[Row]:
        return super().points(attributes).copy()

    def known(self, attributes: Sequence[int]) -> FastSample:
        rows = super().known(attributes)
        return rows.take(range(len(rows)))


def positions_of_each(items: Sequence[Item]) -> dict[Item, list[int]]:
    """For each different item of a list, the positions at which it stands."""
    positions = defaultdict(list)
    for i, item in enumerate(items):
        positions[item].append(i)
    return positions


def class_counts(labels: Sequence[int], weights: list[float], class_count: int) -> ClassCounts:
    """The total weight of each class."""
    counts = [0.0] * class_count
    for label, weight in zip(labels, weights):
        counts[label] += weight
    return tuple(counts)


def varies(attribute: int, rows: list[Row]) -> bool:
    """Does an attribute have two different known values? We stop as soon as we find them."""
    first = None
    for row in rows:
        value = row[attribute]
        if first is None:
            first = value
        elif value != first and value is not None:
            return True
    return False

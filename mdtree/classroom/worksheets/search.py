"""Finding the best test and growing a tree, as a student does who keeps making some mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

from mdtree.classroom.worksheets.criteria import WORST
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.data.sample import Sample
from mdtree.maths.ranking import highest
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.grow import grow
from mdtree.tree.nodes import Node
from mdtree.tree.splits import Split


class Search(NamedTuple):
    """One student's way to choose a test. With no habits, it is the way that the sheet states."""

    kind: Kind
    habits: Sequence[str] = ()  # the names of the usual mistakes that they make every time

    def as_applied(self, split: Split, rows: Sample) -> Split:
        """Return the test that the student really applies, such as one with ≤ in place of <."""
        for habit in self.habits:
            split = self.kind.misreadings(split, rows).get(habit, split)
        return split

    def score(self, split: Split, rows: Sample) -> Candidate:
        """Return a test with the counts and the gain that the student finds for it."""
        test = self.kind.judge.try_split(self.as_applied(split, rows), rows)
        for habit in self.habits:
            if habit in (wrong_gains := self.kind.criterion.gain_mistakes(test.branches)):
                return test.with_score(wrong_gains[habit])
        return test

    def tests(self, rows: Sample) -> list[Candidate]:
        """Return the tests that divide some rows, as the student scores them."""
        scored = [self.score(test.split, rows) for test in self.kind.tests(rows)]
        return [test for test in scored if test.allowed]

    def leaders(self, tests: list[Candidate]) -> list[Candidate]:
        """Return the tests that the student finds best. There are several only in a tie."""
        return highest(tests, lambda test: -test.score if WORST in self.habits else test.score)

    def grow(self, rows: Sample, first: Candidate | None = None) -> Node:
        """Grow a tree with the tests that the student finds best, but for any given first test."""

        def choose(part: Sample) -> Choice:
            tests = [first] if first and part is rows else self.tests(part)
            return best(self.leaders(tests)[:1])

        return grow(rows, choose, self.kind.algorithm.stops_early, watch=lambda step: None)

"""What one kind of worksheet must say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.classroom.worksheets.grid import SIZE, Stroke
from mdtree.data.sample import Sample
from mdtree.data.schema import Attribute, Schema, Value
from mdtree.explanation.blocks import Block, Table
from mdtree.explanation.context import name_of
from mdtree.explanation.wording import prose
from mdtree.tree.candidates import Candidate

ROOM = 42  # underscores that fit across a table to fill in
COORDINATES = [float(value) for value in range(1, SIZE)]


class Work(NamedTuple):
    """How much there is to do. It is the same for every student."""

    rows: int
    tests: int  # to score at the root
    lower_nodes: int = 0  # the root's branches that need a test of their own


class Question(NamedTuple):
    text: str
    room: Block | None = None  # a table to fill in, or some space


class Kind(ABC):
    """Unless a kind says otherwise, its rows are whole-numbered points of two classes."""

    name: str
    title: str
    algorithm: Algorithm
    work: Work
    leeway = "0.005 in an entropy or a gain"  # for rounding
    punishes_not_weighting = False  # with the wrong root, and not only a wrong number
    schema = Schema((Attribute("X"), Attribute("Y")), ("0", "1"), "Class")

    def values(self, random: Random) -> Sequence[Sequence[Value]]:
        """The values that each column of one student's table may take."""
        return COORDINATES, COORDINATES

    def tests(self, rows: Sample) -> list[Candidate]:
        """Every test that a student must score at a node."""
        return list(self.algorithm.candidates(rows))

    def shortfalls(self, rows: Sample, tests: Sequence[Candidate]) -> Iterator[float]:
        """How far the root is from each of this kind's own rules of fairness."""
        yield from ()

    @abstractmethod
    def conventions(self) -> list[str]:
        """Whatever a student could otherwise fairly do in another way."""

    @abstractmethod
    def questions(self) -> list[Question]:
        """The steps from the root's entropy to its test."""

    def describe(self, test: Candidate) -> str:
        """A test, as a student's table names it."""
        return name_of(test.split, self.schema)

    def answers(self, winner: Candidate) -> dict[str, str]:
        """The answers to those steps, other than scores."""
        return {}

    def slips(self, rows: Sample, winner: Candidate) -> list[str]:
        """What the mistakes that are peculiar to this kind would give at the root."""
        return []

    def construction(self, winner: Candidate) -> list[Stroke]:
        """What the key should draw, besides the tests."""
        return []


def form(header: Sequence[str], labels: Sequence[str]) -> Table:
    """A table to fill in: a row for each label, with a blank under each of the other headings."""
    columns = len(header) - 1
    blanks = ["_" * min(9, ROOM // columns)] * columns
    return Table([prose(name).text for name in header], [[label, *blanks] for label in labels])


def numbered(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]

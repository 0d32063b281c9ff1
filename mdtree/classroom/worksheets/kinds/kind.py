"""What each kind of worksheet must define, and what it may leave as it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.classroom.worksheets.criteria import Criterion
from mdtree.classroom.worksheets.grid import SIZE
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.data.schema import Attribute, Schema, Value
from mdtree.shortcuts.judge import FastJudge
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Line, Split

COORDINATES = [float(value) for value in range(1, SIZE)]
SCORE_THEM = "Count the classes in each branch. Then find the impurity that is left, and the gain."

shared_judge = cache(FastJudge)  # drawing a class's tables scores the same counts often

Listed = tuple[Split, dict[str, Split]]  # a test, and what each usual mistake makes of it


class Work(NamedTuple):
    """How much there is to do on a sheet whose table we draw."""

    rows: int  # the usual number
    tests: int  # to score at the root
    lower_nodes: int = 0  # the root's branches that need a test of their own


class Kind(ABC):
    """A kind of worksheet. By default its rows are points of two classes, divided by one line."""

    name: str
    title: str
    algorithm_class: type[Algorithm]
    work: Work
    conventions: list[str]  # whatever a student could otherwise fairly do in another way
    needs = "two numeric attributes and two classes"  # in a teacher's own table
    schema = Schema((Attribute("X"), Attribute("Y")), ("0", "1"), "Class")
    values_per_axis = 0  # if set, the rows use only so many, which keeps the tests few
    weights_decide_root = False  # a student who does not weight the branches gets the wrong root
    branch_names: Sequence[str] = ("Below", "Above")
    number_headings: Sequence[str] = ()  # for the numbers in a test, such as its threshold
    root_question = "Which test has the highest gain, and so goes at the root?"
    branch_question = ""

    def __init__(self, criterion: Criterion, schema: Schema | None = None) -> None:
        self.criterion, self.schema = criterion, schema or self.schema
        self.algorithm = self.algorithm_class(criterion=criterion.name)
        vars(self.algorithm)["judge"] = shared_judge(criterion.name, 1)

    def fits(self, schema: Schema) -> bool:
        """Tell whether a teacher's own table has the columns that this kind needs."""
        return len(schema.attributes) == len(schema.numeric) == len(schema.classes) == 2

    def values(self, random: Random) -> Sequence[Sequence[Value]]:
        """Return the values that each column of one student's table may take."""
        if self.values_per_axis:
            return [random.sample(COORDINATES, self.values_per_axis) for _ in "XY"]
        return COORDINATES, COORDINATES

    def tests(self, rows: Sample) -> list[Candidate]:
        """Return every test that a student must score at a node, in the sheet's order."""
        return list(self.algorithm.candidates(rows))

    def shortfalls(self, rows: Sample, tests: Sequence[Candidate]) -> Iterator[float]:
        """Yield how far the root is from meeting each of this kind's own rules of fairness."""
        yield from ()

    def unweighted_choice(self, tests: Sequence[Candidate]) -> Candidate:
        """Return the test that looks best to a student who does not weight the branches."""
        return min(tests, key=lambda test: round(self.criterion.unweighted(test.branches), 9))

    @abstractmethod
    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[Listed]:
        """Ask the questions that lead to the root's tests. Start a row for each, and yield it."""

    def ask_about_root(self, paper: Paper, split: Split) -> None:
        """Ask for the equation of the root's test, if it is a line."""
        if isinstance(split, Line):
            for name, value in ("a", split.a), ("c", split.c):
                paper.number(name, value if split.b else None, tolerance=0.05 + 0.02 * abs(value))

    def branch_headings(self, split: Split) -> list[tuple[str, str]]:
        """Return the column that holds each branch's counts, and any label to put beside them."""
        return [(name, "") for name in self.branch_names]

    def branch_labels(self) -> Sequence[str]:
        """Return a name for each branch that the root could have."""
        return self.branch_names

    def test_names(self) -> Sequence[str]:
        """Return the tests that a student can choose from at a lower node."""
        return self.schema.names

    def name_of(self, split: Split) -> str:
        """Return a test's entry in `test_names`."""
        return self.schema.names[split.attributes[0]]

    def numbers_of(self, split: Any) -> tuple[float, ...]:
        """Return the numbers in a test, one for each of the `number_headings`."""
        return ()


def ask_one_of(paper: Paper, heading: str, unused: list[Any], **details: Any) -> Any:
    """Ask for the next item of a list that may be written in any order, and cross it off."""
    earlier = [row[heading].typed for row in paper.questions[-1].rows.values()]
    found = paper.ask(heading, list(unused), size=len(unused[0]), **details)
    if found not in unused and paper.questions[-1].blanks[-1].typed in earlier:
        found = unused[0]  # repeating one test must not earn the marks for scoring another
    if found in unused:
        unused.remove(found)
    return found

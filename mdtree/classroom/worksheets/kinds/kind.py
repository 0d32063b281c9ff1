"""What each kind of worksheet must define, and what it may leave as it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.classroom.worksheets.criteria import Criterion
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.data.schema import Attribute, Schema
from mdtree.shortcuts.judge import FastJudge
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Split

SCORE_THEM = "Count the classes in each branch. Then find the impurity that is left, and the gain."


class ListedTest(NamedTuple):
    """A test at the root, with the numbers that the student wrote for it."""

    split: Split
    by_angles: Any = None  # on a LAC2 sheet, a second way to apply it; see `ByAngles`


class Work(NamedTuple):
    """How much there is to do on a sheet whose table we draw."""

    rows: int  # the usual number
    tests: int  # to score at the root
    lower_nodes: int = 0  # the root's branches that need a test of their own


class Kind(ABC):
    """A kind of worksheet. By default, its rows are points of two classes.

    Its conventions are in conventions.md, under its name.
    """

    name: str
    title: str
    algorithm_class: type[Algorithm]
    work: Work
    needs = "two numeric attributes and two classes"  # in a teacher's own table
    schema = Schema((Attribute("X"), Attribute("Y")), ("0", "1"), "Class")
    values_per_axis = 0  # if set, the rows use only so many, which keeps the tests few
    weights_decide_root = False  # a student who does not weight the branches gets the wrong root
    branch_names: Sequence[str] = ("Below", "Above")  # as many as the root could have
    number_headings: Sequence[str] = ()  # for the numbers in a test, such as its threshold
    test_name = ""  # what a student calls any test at a lower node; by default, its attribute
    root_question = "Which test has the highest gain, and so goes at the root?"
    branch_question: str  # needed only if there are lower nodes

    def __init__(self, criterion: Criterion, schema: Schema | None = None) -> None:
        self.criterion, self.schema = criterion, schema or self.schema
        self.leaf_names = [f"leaf: {name}" for name in self.schema.classes]
        self.test_names = [self.test_name] if self.test_name else list(self.schema.names)
        depth = None if self.work.lower_nodes else 1
        self.algorithm = self.algorithm_class(criterion=criterion.name, max_depth=depth)
        # Drawing a class's tables scores the same counts many times, and this judge remembers them.
        self.judge = vars(self.algorithm)["judge"] = FastJudge(criterion.name, 1)

    def fits(self, schema: Schema) -> bool:
        """Tell whether a teacher's own table has the columns that this kind needs."""
        return len(schema.attributes) == len(schema.numeric) == len(schema.classes) == 2

    def tests(self, rows: Sample) -> list[Candidate]:
        """Return every test that a student must score at a node, in the sheet's order."""
        return list(self.algorithm.candidates(rows))

    def shortfalls(self, rows: Sample, tests: Sequence[Candidate]) -> Iterator[float]:
        """Yield how far the root is from meeting each of this kind's own rules of fairness."""
        yield from ()

    @abstractmethod
    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[ListedTest]:
        """Ask the questions that lead to the root's tests. Start a row for each, and yield it."""

    def ask_about_root(self, paper: Paper, root: Candidate) -> Split:
        """Ask anything more about the root's test, and return the test to go on with."""
        return root.split

    def misreadings(self, split: Any, rows: Sample) -> dict[str, Split]:
        """Return the test that is really applied after each usual mistake, by its name."""
        return {}

    def name_of(self, split: Split) -> str:
        """Return what a student calls a test at a lower node."""
        return self.test_name or self.schema.names[split.attributes[0]]

    def numbers_of(self, split: Any) -> tuple[float, ...]:
        """Return the numbers in a test, one for each of the `number_headings`."""
        return ()

    def with_numbers(self, split: Split, numbers: Any) -> Split:
        """Return a test with other numbers in it."""
        return split

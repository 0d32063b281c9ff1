"""The worksheets for ID3 and JE, whose tests compare attributes with values."""

from collections.abc import Iterator
from itertools import product
from math import inf, nextafter
from typing import Any

from mdtree.algorithms.id3 import ID3
from mdtree.algorithms.je import JE
from mdtree.classroom.worksheets.criteria import Criterion
from mdtree.classroom.worksheets.kinds.kind import SCORE_THEM, Kind, ListedTest, Work
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.data.schema import Attribute, Schema
from mdtree.extensions.sweep import every_threshold
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Category, Quadrant, Split, Threshold

OWN_VALUE = "a row's own value, in place of the midpoint"
PLANTS = (
    Attribute("Soil", ("clay", "loam", "sand")),
    Attribute("Light", ("sun", "mixed", "shade")),
    Attribute("Water", ("daily", "weekly")),
    Attribute("Pot", ("small", "large")),
)


class Categories(Kind):
    """ID3 on categorical attributes."""

    name = "id3"
    title = "Growing a tree with ID3"
    algorithm_class = ID3
    work = Work(rows=14, tests=4, lower_nodes=2)
    needs = "only categorical attributes"
    weights_decide_root = True
    schema = Schema(PLANTS, ("yes", "no"), "Flowers")
    branch_question = (
        "Take the root's branches in the order of question 2. For each, give its leaf, or the "
        "best attribute for its rows and that test's gain. Leave any spare row empty."
    )

    def __init__(self, criterion: Criterion, schema: Schema | None = None) -> None:
        super().__init__(criterion, schema)
        self.splits = [Category(i, a.values or ()) for i, a in enumerate(self.schema.attributes)]
        most = max(split.branch_count for split in self.splits)
        self.branch_names = [f"Branch {number}" for number in range(1, most + 1)]

    def fits(self, schema: Schema) -> bool:
        return not schema.numeric

    def tests(self, rows: Sample) -> list[Candidate]:
        return [self.judge.try_split(self.splits[a], rows) for a in rows.varying]

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[ListedTest]:
        paper.question("tests", 10, f"Try each attribute. {SCORE_THEM}")
        for test in self.tests(rows):
            paper.row(self.name_of(test.split))
            yield ListedTest(test.split)


class Thresholds(Kind):
    """ID3 on numeric attributes."""

    name = "threshold"
    title = "Choosing thresholds with ID3"
    algorithm_class = ID3
    work = Work(rows=12, tests=8, lower_nodes=1)
    needs = "only numeric attributes"
    weights_decide_root = True
    values_per_axis = 5
    branch_names = ("At most t", "Above t")
    number_headings = ("t",)
    branch_question = (
        "For each branch of the root, give its leaf, or the best test for its rows: the "
        "attribute, the threshold and the gain."
    )

    def fits(self, schema: Schema) -> bool:
        return not schema.categorical

    def tests(self, rows: Sample) -> list[Candidate]:
        return [test for a in rows.varying for test in every_threshold(rows, a, self.judge)]

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[ListedTest]:
        text = f"List each attribute's thresholds, from the lowest up. {SCORE_THEM}"
        paper.question("tests", 10, text)
        for attribute in rows.varying:
            tests = every_threshold(rows, attribute, self.judge)
            midpoints = [self.numbers_of(test.split) for test in tests]
            lower_values = rows.values(attribute)
            own_values = {t: {OWN_VALUE: (low,)} for t, low in zip(midpoints, lower_values)}
            row_name = f"{self.schema.names[attribute]} no."
            for [t] in paper.ask_list(row_name, "t", midpoints, own_values):
                yield ListedTest(Threshold(attribute, t))

    def misreadings(self, split: Any, rows: Sample) -> dict[str, Split]:
        below = [value for value in rows.values(split.attribute) if value <= split.value]
        return {OWN_VALUE: self.with_numbers(split, below[-1:])} if below else {}

    def numbers_of(self, split: Any) -> tuple[float, ...]:
        return (split.value,)

    def with_numbers(self, split: Split, numbers: Any) -> Split:
        return Threshold(split.attributes[0], *numbers)


class Quadrants(Kind):
    """JE on two numeric attributes."""

    name = "je"
    title = "Two thresholds at once with JE"
    algorithm_class = JE
    work = Work(rows=12, tests=9, lower_nodes=1)
    values_per_axis = 4
    branch_names = ("Lower left", "Upper left", "Lower right", "Upper right")
    number_headings = ("s", "t")
    test_name = "a corner"
    branch_question = (
        "For each quadrant of the root, give its leaf, or the best corner for its rows and that "
        "corner's gain."
    )

    def tests(self, rows: Sample) -> list[Candidate]:
        corners = product(rows.values(0)[1:], rows.values(1)[1:])
        return [self.judge.try_split(Quadrant(0, 1, corner), rows) for corner in corners]

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[ListedTest]:
        paper.question("tests", 10, f"List the corners, by rising s and then t. {SCORE_THEM}")
        corners = [self.numbers_of(test.split) for test in self.tests(rows)]
        for corner in paper.ask_list("Corner", "s, t", corners):
            yield ListedTest(Quadrant(0, 1, corner))

    def misreadings(self, split: Any, rows: Sample) -> dict[str, Split]:
        just_above = [nextafter(value, inf) for value in split.corner]
        return {"≤ in place of <": self.with_numbers(split, just_above)}

    def numbers_of(self, split: Any) -> tuple[float, ...]:
        return tuple(split.corner)

    def with_numbers(self, split: Split, numbers: Any) -> Split:
        return Quadrant(0, 1, tuple(numbers))

"""ID3 on categorical attributes."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from mdtree.algorithms.id3 import ID3
from mdtree.classroom.worksheets.kinds.kind import SCORE_THEM, Kind, Listed, Work
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.data.schema import Attribute, Schema, Value


class Categories(Kind):
    name = "id3"
    title = "Growing a tree with ID3"
    algorithm_class = ID3
    work = Work(rows=14, tests=4, lower_nodes=2)
    conventions = ["A test has a branch for each of its attribute's values."]
    needs = "only categorical attributes"
    weights_decide_root = True
    branch_question = (
        "Take the root's branches in the order of question 2. For each, give its leaf, or the "
        "best attribute for its rows and that test's gain. Leave any spare row empty."
    )
    schema = Schema(
        (
            Attribute("Soil", ("clay", "loam", "sand")),
            Attribute("Light", ("sun", "mixed", "shade")),
            Attribute("Water", ("daily", "weekly")),
            Attribute("Pot", ("small", "large")),
        ),
        ("yes", "no"),
        "Flowers",
    )

    def fits(self, schema: Schema) -> bool:
        return not schema.numeric

    def values(self, random: Random) -> Sequence[Sequence[Value]]:
        return [attribute.values or () for attribute in self.schema.attributes]

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[Listed]:
        paper.question("tests", 10, f"Try each attribute. {SCORE_THEM}")
        for test in self.tests(rows):
            paper.row(self.name_of(test.split))
            yield test.split, {}

    def branch_headings(self, split: Any) -> list[tuple[str, str]]:
        return list(zip(self.branch_labels(), split.values))

    def branch_labels(self) -> Sequence[str]:
        most = max(len(attribute.values or ()) for attribute in self.schema.attributes)
        return [f"Branch {number}" for number in range(1, most + 1)]

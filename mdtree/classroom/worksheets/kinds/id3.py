"""ID3 on four categorical attributes."""

from collections.abc import Sequence
from random import Random

from mdtree.algorithms.id3 import ID3
from mdtree.classroom.worksheets.kinds.kind import Kind, Question, Work, form
from mdtree.data.schema import Attribute, Schema, Value


class Categories(Kind):
    name = "id3"
    title = "Growing a tree with ID3"
    algorithm = ID3()
    work = Work(rows=14, tests=4, lower_nodes=2)
    punishes_not_weighting = True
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

    def values(self, random: Random) -> Sequence[Sequence[Value]]:
        return [attribute.values or () for attribute in self.schema.attributes]

    def conventions(self) -> list[str]:
        return ["A test has a branch for each of its attribute's values."]

    def questions(self) -> list[Question]:
        branches = [f"Branch {number}" for number in (1, 2, 3)]
        return [
            Question(
                "For each attribute, count the yes and no rows in each of its branches. Then find "
                "the entropy that it leaves, and its gain.",
                form(["Attribute", *branches, "$H_T(S)$", "Gain"], self.schema.names),
            )
        ]

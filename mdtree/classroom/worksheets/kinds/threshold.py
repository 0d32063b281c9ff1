"""ID3 on numeric attributes."""

from collections.abc import Iterator
from typing import Any

from mdtree.algorithms.id3 import ID3
from mdtree.classroom.worksheets.kinds.kind import SCORE_THEM, Kind, Listed, Work, ask_one_of
from mdtree.classroom.worksheets.paper import Paper
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Threshold


class Thresholds(Kind):
    name = "threshold"
    title = "Choosing thresholds with ID3"
    algorithm_class = ID3
    work = Work(rows=12, tests=8, lower_nodes=1)
    conventions = [
        "A test asks whether an attribute is $≤ t$. Its threshold $t$ lies midway between two "
        "neighbouring values among the rows at that node. An attribute may be tested again.",
    ]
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
        splits = [split for a in rows.varying for split in ID3().tests_of(a, rows)]
        return [self.algorithm.judge.try_split(split, rows) for split in splits]

    def ask_tests(self, paper: Paper, rows: Sample) -> Iterator[Listed]:
        text = f"List each attribute's thresholds, from the lowest up. {SCORE_THEM}"
        paper.question("tests", 10, text)
        for attribute in rows.varying:
            unused = [self.numbers_of(split) for split in ID3().tests_of(attribute, rows)]
            for number, low in enumerate(rows.values(attribute)[:-1], 1):
                paper.row(f"{self.schema.names[attribute]} no. {number}")
                wrong = {"a row's own value, in place of the midpoint": (low,)}
                yield Threshold(attribute, *ask_one_of(paper, "t", unused, mistakes=wrong)), {}

    def numbers_of(self, split: Any) -> tuple[float, ...]:
        return (split.value,)

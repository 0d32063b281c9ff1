"""The teacher's key: the answers, what each usual mistake gives, the scores, and the working."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from mdtree.classroom.worksheets.grid import boundaries, grid
from mdtree.classroom.worksheets.kinds import Kind
from mdtree.classroom.worksheets.mistakes import MISTAKES, telltale, unweighted_choice
from mdtree.classroom.worksheets.sheet import name_line
from mdtree.classroom.worksheets.variants import Variant
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.explanation.blocks import Block, Figure, Heading, Items, Paragraph, Preformatted, Table
from mdtree.explanation.context import branch_names, name_of
from mdtree.explanation.document import Document
from mdtree.maths.impurity import entropy
from mdtree.maths.information import expected_information, gain
from mdtree.model import Tree, explain, fit
from mdtree.tree.candidates import Candidate
from mdtree.tree.nodes import Decision


@dataclass(frozen=True)
class Key:
    variant: Variant

    @cached_property
    def rows(self) -> Sample:
        return Sample.of(self.variant.data)

    @cached_property
    def tree(self) -> Tree:
        return fit(self.variant.data, self.variant.kind.algorithm)

    @cached_property
    def tests(self) -> list[Candidate]:
        """Those at the root."""
        return self.variant.kind.tests(self.rows)

    @cached_property
    def winner(self) -> Candidate:
        return max(self.tests, key=lambda test: test.score)

    @cached_property
    def answers(self) -> dict[str, str | float]:
        """What a marker looks for, in the order that the sheet asks for it."""
        found: dict[str, str | float] = {"entropy": bits(entropy(self.rows.counts))}
        found |= self.variant.kind.answers(self.winner)
        root, schema = self.tree.root, self.tree.schema
        assert isinstance(root, Decision)
        found |= decision_answers("root", root, schema)
        branches = zip(branch_names(root.printed, schema), root.children)
        lower = [(name, child) for name, child in branches if isinstance(child, Decision)]
        for number, (name, child) in enumerate(lower, 2):
            found[f"node {number} branch"] = name
            found |= decision_answers(f"node {number}", child, schema)
        return found

    @cached_property
    def mistakes(self) -> dict[str, str | float]:
        """One of the root's tests, its true gain, and its gain after each mistake."""
        test = telltale(self.tests)
        wrong = {name: bits(mistake(test.branches)) for name, mistake in MISTAKES.items()}
        name = self.variant.kind.describe(test)
        return {"telltale test": name, "telltale gain": bits(test.score), **wrong}

    def document(self, owner: str) -> Document:
        blocks = [name_line(self.variant, owner), *self.summary(), *self.diagnosis()]
        blocks += [*self.score_tables(), *self.working()]
        return Document(f"Key: {self.variant.kind.title}", blocks)

    def summary(self) -> Iterator[Block]:
        answers = [[question, shown(answer)] for question, answer in self.answers.items()]
        yield Table(["Question", "Answer"], answers, "ll")
        yield Paragraph(f"For rounding, allow {self.variant.kind.leeway}.")
        yield Preformatted(str(self.tree))
        if self.tree.schema.numeric:
            strokes = [*self.variant.kind.construction(self.winner), *boundaries(self.tree.root)]
            yield grid(self.rows, "The tree's tests are in bold.", strokes)

    def diagnosis(self) -> Iterator[Block]:
        kind, found = self.variant.kind, self.mistakes
        test, right = found["telltale test"], shown(found["telltale gain"])
        signs = [f"{shown(found[mistake])} means {mistake}." for mistake in MISTAKES]
        others = kind.slips(self.rows, self.winner)
        if kind.punishes_not_weighting:
            rival = kind.describe(unweighted_choice(self.tests, self.winner))
            others.append(f"Without weights, {rival} seems the best test for the root.")
        yield Heading("Usual mistakes")
        yield Paragraph(f"At the root, the gain of {test} is {right}. In its place,")
        yield Items(signs)
        yield from map(Paragraph, others)

    def score_tables(self) -> Iterator[Block]:
        """Every test that the sheet asks for. The working may leave out some that cannot win."""
        kind, schema = self.variant.kind, self.rows.schema
        yield Heading("Every test's score")
        yield Paragraph("Each branch's counts are given as ({}, {}).".format(*schema.classes))
        yield score_table(kind, self.tests, "At the root")
        parts = self.rows.divide(self.winner.split)
        for branch, part in zip(branch_names(self.winner.split, schema), parts):
            if all(part.counts):
                yield score_table(kind, kind.tests(part), f"Where {branch}")

    def working(self) -> list[Block]:
        """All but the pictures, which need extras that a teacher may not have."""
        worked = explain(self.variant.data, self.variant.kind.algorithm, top="all", rows="all")
        return [block for block in worked.blocks if not isinstance(block, Figure)]


def score_table(kind: Kind, tests: Sequence[Candidate], place: str) -> Table:
    rows = [
        [
            kind.describe(test),
            " ".join("({:g}, {:g})".format(*counts) for counts in test.branches),
            shown(bits(expected_information(test.branches))),
            shown(bits(test.score)),
        ]
        for test in tests
    ]
    return Table([place, "Counts", "Entropy left", "Gain"], rows, "llrr")


def decision_answers(place: str, node: Decision, schema: Schema) -> dict[str, str | float]:
    branches = [child.counts for child in node.children]
    return {f"{place} test": name_of(node.printed, schema), f"{place} gain": bits(gain(branches))}


def bits(value: float) -> float:
    return round(value, 3) + 0.0


def shown(answer: str | float) -> str:
    return answer if isinstance(answer, str) else f"{answer:.3f}"

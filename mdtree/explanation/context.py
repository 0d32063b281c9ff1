"""What each part of the working is told: the rows at a node, and how much to show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from sys import maxsize
from typing import Literal, TypeVar

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import ClassCounts, Sample
from mdtree.data.schema import Schema
from mdtree.errors import require_number
from mdtree.explanation.blocks import Block, Inline, Paragraph, Table
from mdtree.explanation.wording import MOST_CLASSES, class_heading, listed
from mdtree.fitting.digits import printed_form
from mdtree.show.conditions import is_on_each_value
from mdtree.show.text import weight_text
from mdtree.show.typeset import condition_parts
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Split

Item = TypeVar("Item")
Amount = int | Literal["all"] | None
LONG = 40  # characters in a condition that is too long to repeat


@dataclass(frozen=True)
class Limit:
    """How much of a list to show. By default it is all of a `short` list, or a `few` items."""

    option: str
    asked: Amount
    short: int
    few: int

    def __post_init__(self) -> None:
        if self.asked not in (None, "all"):
            require_number(f'{self.option}, unless it is "all",', self.asked, 1, whole=True)

    @property
    def most(self) -> int:
        """The most items that could be shown, however long the list turns out to be."""
        return maxsize if self.asked == "all" else self.asked or self.short

    def count(self, total: int) -> int:
        """Return how many items to show of a list of this length."""
        if self.asked is None:
            return total if total <= self.short else self.few
        return total if self.asked == "all" else min(total, self.asked)

    def first(self, items: Sequence[Item]) -> Sequence[Item]:
        """Return the items to show, which are the first ones."""
        return items[: self.count(len(items))]

    def note(self, total: int, things: str, which: str = "") -> Iterator[Block]:
        """Yield a remark if part of a list was left out."""
        if (shown := self.count(total)) < total:
            yield self.remark(f"{which} {shown:,} of {total:,} {things}".strip())

    def remark(self, shown: str) -> Paragraph:
        """Return a paragraph that says what is shown, and how to see more."""
        advice = f"For more, use --{self.option} N or --{self.option} all."
        return Paragraph(f"Shown: {shown}. {advice}", aside=True)


@dataclass(frozen=True)
class Detail:
    """How many nodes to work through, and how many candidates and rows to put in a table."""

    nodes: Limit
    top: Limit
    rows: Limit

    @classmethod
    def of(cls, nodes: Amount = None, top: Amount = None, rows: Amount = None) -> "Detail":
        """Return the limits, given the amounts that the user asked for."""
        return cls(
            Limit("nodes", nodes, short=12, few=5),
            Limit("top", top, short=16, few=6),
            Limit("rows", rows, short=24, few=8),
        )

    def excerpt(self, sample: Sample) -> Sample:
        """Return the rows to list. Files are often sorted, so we take from each class in turn."""
        places = {label: count() for label in sample.classes}
        turns = [next(places[label]) for label in sample.labels]
        return sample.take(
            sorted(self.rows.first(sorted(range(len(sample)), key=turns.__getitem__)))
        )


@dataclass(frozen=True)
class Context:
    """A node's rows, with the algorithm that is to divide them."""

    rows: Sample
    algorithm: Algorithm
    detail: Detail
    is_root: bool = True
    pair: tuple[int, ...] = ()  # the attributes that the reader wants to see worked, if any

    def is_asked_for(self, candidate: Candidate) -> bool:
        """Is this a test on the pair of attributes that the reader asked for?"""
        return bool(self.pair) and candidate.split.plane == self.pair

    @property
    def schema(self) -> Schema:
        return self.rows.schema

    def names(self, attributes: Sequence[int], most: int = 8) -> str:
        """Return the names of some attributes, as a list in a sentence."""
        return listed((self.schema.names[attribute] for attribute in attributes), most)

    def printed(self, candidate: Candidate) -> Split:
        """Return a candidate's test with the digits that it would have in a printed tree."""
        return printed_form(candidate.split, self.rows)

    def test(self, candidate: Candidate) -> str:
        """Return the name of a candidate's test."""
        return name_of(self.printed(candidate), self.schema)

    @property
    def class_columns(self) -> list[int]:
        """The classes that get a column in a table: those that are here, if there is room."""
        return self.rows.classes if len(self.rows.classes) <= MOST_CLASSES else []

    def branch_table(
        self,
        split: Split,
        counts: Sequence[ClassCounts],
        header: Sequence[Inline],
        cells: Callable[[int], list[str]],
        align: str = "l",
    ) -> Iterator[Block]:
        """Yield a table with a row for each shown branch. `cells` is given the branch's number."""
        names = list(named_branches(split, self.schema, counts).items())
        yield Table(header, [[name, *cells(i)] for i, name in self.detail.rows.first(names)], align)
        yield from self.detail.rows.note(len(names), "branches")

    def count_headings(self) -> list[str]:
        """Return the headings of the columns that `count_cells` fills."""
        return ["Rows", *(class_heading(label, self.schema) for label in self.class_columns)]

    def count_cells(self, counts: ClassCounts) -> list[str]:
        """Return the cells for the number of rows, and for the number in each class."""
        return list(map(weight_text, [sum(counts), *(counts[c] for c in self.class_columns)]))


def name_of(split: Split, schema: Schema) -> str:
    """Return a test's first condition or, if it has a branch for each value, its attribute."""
    if is_on_each_value(split):
        return schema.names[split.attributes[0]]
    return " ".join(condition_parts(split, schema.names)[0])


def named_branches(
    split: Split, schema: Schema, counts: Sequence[ClassCounts] = ()
) -> dict[int, str]:
    """Return each branch's condition by its number, or just yes and no if the condition is long.

    If the class counts of the branches are given, many empty branches are shown together.
    """
    names = {i: " ".join(p) for i, p in condition_parts(split, schema.names, counts).items()}
    is_question = split.branch_count == 2 and not is_on_each_value(split)
    return {0: "yes", 1: "no"} if is_question and len(names[0]) > LONG else names


def branch_names(split: Split, schema: Schema) -> list[str]:
    """Return the name of every branch of a test, in order."""
    return list(named_branches(split, schema).values())

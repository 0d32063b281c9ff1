"""What each part of the working is told: the rows at a node, the search, and how much to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from sys import maxsize
from typing import Any, Literal, NamedTuple, TypeVar

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import BranchCounts, ClassCounts, Sample
from mdtree.data.schema import Schema
from mdtree.errors import require_number
from mdtree.explanation.blocks import Blocks, Paragraph
from mdtree.explanation.wording import list_text, mix_text
from mdtree.fitting.digits import printed_form
from mdtree.show.conditions import is_on_each_value
from mdtree.show.typeset import condition_parts
from mdtree.tree.candidates import NO_TEST, Candidate, Choice
from mdtree.tree.splits import Split

Item = TypeVar("Item")
Amount = int | Literal["all"] | None
TOO_LONG = 40  # characters in a condition that is too long to repeat
NO_SEARCH = Choice(None, NO_TEST)


@dataclass(frozen=True)
class Limit:
    """How much of a list to show."""

    option: str  # the name of the option that sets it
    asked: Amount  # the value of that option, or None for the usual amount
    short: int  # usually, a list of up to this length is shown whole
    few: int  # and this many items are shown of a longer list

    def __post_init__(self) -> None:
        if self.asked not in (None, "all"):
            require_number(f'{self.option}, unless it is "all",', self.asked, 1, whole=True)

    def count(self, total: int) -> int:
        """Return how many items to show of a list of this length."""
        if self.asked is None:
            return total if total <= self.short else self.few
        return total if self.asked == "all" else min(total, self.asked)

    @property
    def most(self) -> int:
        """The most items that could be shown, however long the list turns out to be."""
        return maxsize if self.asked == "all" else self.asked or self.short

    def shows_all(self, total: int) -> bool:
        """Return whether a list of this length is shown whole."""
        return self.count(total) == total

    def first(self, items: Sequence[Item]) -> Sequence[Item]:
        """Return the items to show, which are the first ones."""
        return items[: self.count(len(items))]

    def preferred(self, ranks: Sequence[Any]) -> list[int]:
        """Return the positions of the items to show, in order. The lowest ranks are preferred.

        >>> Limit("top", asked=2, short=16, few=6).preferred([3, 1, 4, 0])
        [1, 3]
        """
        return sorted(self.first(sorted(range(len(ranks)), key=ranks.__getitem__)))

    def around(self, items: Sequence[Item], centre: Item) -> list[Item]:
        """Return the items to show, which are one of them and its nearest neighbours."""
        middle = items.index(centre)
        return [items[i] for i in self.preferred([abs(i - middle) for i in range(len(items))])]

    def note(self, total: int, things: str, which: str = "") -> Blocks:
        """Yield a remark if part of a list was left out."""
        if not self.shows_all(total):
            yield self.remark(f"{which} {self.count(total):,} of {total:,} {things}".strip())

    def remark(self, shown: str) -> Paragraph:
        """Return a paragraph that says what is shown, and how to see more."""
        advice = f"For more, use --{self.option} N or --{self.option} all."
        return Paragraph(f"Shown: {shown}. {advice}", aside=True)


class Detail(NamedTuple):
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


@dataclass(frozen=True)
class Context:
    """A node's rows, the algorithm that is to divide them, and its search for a test."""

    rows: Sample
    algorithm: Algorithm
    detail: Detail
    is_root: bool = True
    pair: tuple[int, ...] = ()  # the attributes that the reader wants to see worked, if any
    choice: Choice = NO_SEARCH

    @property
    def schema(self) -> Schema:
        return self.rows.schema

    def is_asked_for(self, candidate: Candidate) -> bool:
        """Return whether a test is on the pair of attributes that the reader asked for."""
        return bool(self.pair) and candidate.split.plane == self.pair

    def names(self, attributes: Sequence[int], most: int = 8) -> str:
        """Return the names of some attributes, as a list in a sentence."""
        return list_text((self.schema.names[attribute] for attribute in attributes), most)

    def value(self, attribute: int, value: float) -> str:
        """Return a value of an attribute as people write it."""
        return self.schema.attributes[attribute].text(value)

    def class_name(self, label: int) -> str:
        """Return the name of a class."""
        return str(self.schema.classes[label])

    def mix(self, counts: ClassCounts) -> str:
        """Return how many rows are of each class, in words."""
        return mix_text(counts, self.schema)

    def printed(self, candidate: Candidate) -> Split:
        """Return a candidate's test with the digits that it would have in a printed tree."""
        return printed_form(candidate.split, self.rows)

    def test(self, candidate: Candidate) -> str:
        """Return the name of a candidate's test."""
        return name_of(self.printed(candidate), self.schema)


def conditions_of(split: Split, schema: Schema, counts: BranchCounts = ()) -> dict[int, str]:
    """Return each branch's condition, by the number of the branch.

    If the class counts of the branches are given, many empty branches are shown together.
    """
    branches = condition_parts(split, schema, counts)
    return {i: " ".join(parts) for i, parts in branches.items()}


def name_of(split: Split, schema: Schema) -> str:
    """Return a test's first condition or, if it has a branch for each value, its attribute."""
    if is_on_each_value(split):
        return schema.names[split.attributes[0]]
    return conditions_of(split, schema)[0]


def named_branches(split: Split, schema: Schema, counts: BranchCounts = ()) -> dict[int, str]:
    """Return each branch's condition by its number, or just yes and no if the condition is long."""
    names = conditions_of(split, schema, counts)
    is_question = split.branch_count == 2 and not is_on_each_value(split)
    return {0: "yes", 1: "no"} if is_question and len(names[0]) > TOO_LONG else names


def branch_names(split: Split, schema: Schema) -> list[str]:
    """Return the name of every branch of a test, in order."""
    return list(named_branches(split, schema).values())

"""The search at one node so far, which the debugger draws on the plot.

All of it comes from the values that the algorithm's functions return or yield.
"""

from types import CodeType
from typing import Any

from mdtree.algorithms.nlac import Fit
from mdtree.algorithms.plane import Plane
from mdtree.data.sample import Sample
from mdtree.maths.geometry import bounding_rectangle, class_mean
from mdtree.maths.pivot import inner_point, pivot
from mdtree.playground.candidates import marks_of
from mdtree.playground.tables import Json
from mdtree.playground.variables import readable
from mdtree.playground.view import View
from mdtree.tree.candidates import Candidate, Choice, best
from mdtree.tree.splits import Split

PARTS = {  # the functions that each return one part of a construction, for one class
    class_mean.__code__: "means",
    bounding_rectangle.__code__: "rectangles",
    inner_point.__code__: "inner_points",
}


class Search:
    """The candidates that have been scored at a node, the test in hand, and at last the choice."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.scored: list[Candidate] = []
        self.seen: dict[int, Candidate] = {}  # by identity, since one may be yielded many times
        self.test: Split | None = None
        self.construction: Any = None
        self.attributes: tuple[int, ...] = ()  # of the test or the construction in hand
        self.choice: Choice | None = None

    def add(self, candidate: Candidate) -> bool:
        """Take a candidate in hand, and return whether it is new. It may score a test again."""
        if id(candidate) in self.seen:
            return False
        if self.scored and self.scored[-1].split == candidate.split:
            self.scored.pop()
        self.scored.append(candidate)
        self.seen[id(candidate)] = candidate
        self.hold(candidate.split, candidate.construction)
        return True

    def choose(self, choice: Choice) -> None:
        """End the search, with the winner in hand."""
        self.choice, winner = choice, choice.winner
        self.hold(winner.split if winner else None, winner and winner.construction)

    def hold(self, test: Split | None, construction: Any) -> None:
        """Take a test in hand, with the way that it was found."""
        self.test, self.construction = test, construction
        self.attributes = tuple(test.attributes) if test else ()

    def build(self, code: CodeType, value: Any) -> None:
        """Add what a function has returned to the construction, if it is a part of one."""
        if isinstance(value, Plane):
            self.test, self.construction, self.attributes = None, None, (value.x, value.y)
        elif isinstance(value, Fit):
            self.test, self.construction, self.attributes = None, value, value.attributes
        elif code is Plane.two_classes.__code__:
            self.test, self.construction = None, {}
        elif isinstance(self.construction, dict) and code is pivot.__code__:
            self.construction["pivot"] = value
        elif isinstance(self.construction, dict) and code in PARTS:
            self.construction.setdefault(PARTS[code], []).append(value)

    def json(self, view: View) -> Json:
        """Return the test in hand, the best so far, and the attributes for the plot to show."""
        winner = self.choice.winner if self.choice else None
        in_hand = winner or next((c for c in self.scored[-1:] if c.split is self.test), None)
        leader = None if self.choice else best(self.scored).winner
        schema = self.sample.schema
        return {
            "test": self.test and self.test_json(self.test, in_hand, view),
            "best": leader and self.test_json(leader.split, leader, view),
            "count": len(self.scored),
            "reason": self.choice and self.choice.reason,
            "marks": marks_of(self.construction, self.attributes, view),
            "plane": [schema.names[a] for a in self.attributes if a in schema.numeric][:2],
        }

    def test_json(self, test: Split, candidate: Candidate | None, view: View) -> Json:
        """Return a test's words and its boundary, with its score if it has one yet."""
        score = {"score": candidate.score, "allowed": candidate.allowed} if candidate else {}
        return {"text": readable(test, self.sample.schema), **view.boundary(test), **score}

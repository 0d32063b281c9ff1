"""The tests that compete for a node, and the choice among them.

Algorithms never print. They return these values, from which `explain` writes out the working.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from mdtree.data.sample import Sample, Tally
from mdtree.maths.information import gain_with_unknowns
from mdtree.maths.ranking import highest
from mdtree.tree.splits import Split

# Why a candidate won, or why none did. An algorithm may give reasons of its own.
HIGHEST_SCORE = "it has the highest score"
LOWER_ENTROPY = "of those that tie, it leaves the least entropy"
FIRST = "of those that tie, it comes first"
NO_TEST = "no test can separate these rows"


class Candidate(NamedTuple):
    """A test, tried on the rows at a node."""

    split: Split
    branches: tuple[Tally, ...]  # the class counts in each branch, of the rows it can read
    unknown: float  # the weight of the rows that it cannot read
    score: float  # higher is better
    allowed: bool  # see `Judge.allows`
    construction: Any = None  # how the algorithm arrived at it, such as LAC2's pivot and angles

    @property
    def information_gain(self) -> float:
        return gain_with_unknowns(self.branches, self.unknown)


class Choice(NamedTuple):
    """The test for a node, or None for a leaf, with the grounds for it."""

    winner: Candidate | None
    reason: str
    candidates: Sequence[Candidate] = ()
    evidence: Any = None  # whatever else the algorithm weighed, such as C4.5's average gain
    failed: "Choice | None" = None  # for a fallback, the search that came to nothing
    chance: Any = None  # the chi-square test of the winner, if one was asked for

    @property
    def is_fallback(self) -> bool:
        return self.failed is not None


Chooser = Callable[[Sample], Choice]
TieBreaks = Mapping[str, Callable[[Candidate], float]]  # a reason, and what it wants most of


def best(candidates: Iterable[Candidate], tie_breaks: TieBreaks | None = None) -> Choice:
    """Choose the allowed candidate with the highest score.

    A tie goes to the lower entropy (which matters only under another criterion), then by each of
    the `tie_breaks` in turn, and at last to the earlier candidate. It is never left to chance.
    """
    tried = list(candidates)
    leaders = [candidate for candidate in tried if candidate.allowed]
    if not leaders:
        return Choice(None, NO_TEST, tried)
    rules: TieBreaks = {
        HIGHEST_SCORE: lambda candidate: candidate.score,
        LOWER_ENTROPY: lambda candidate: candidate.information_gain,
        **(tie_breaks or {}),
    }
    for reason, merit in rules.items():
        leaders = highest(leaders, merit)
        if len(leaders) == 1:
            return Choice(leaders[0], reason, tried)
    return Choice(leaders[0], FIRST, tried)

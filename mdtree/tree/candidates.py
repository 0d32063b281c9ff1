"""The tests that compete at a node, and the choice of the best one.

An algorithm never prints anything. It returns these values, and `explain` writes them out.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from mdtree.data.sample import BranchCounts, Sample
from mdtree.errors import MdtreeError
from mdtree.maths.information import gain_with_unknowns
from mdtree.maths.ranking import highest
from mdtree.tree.splits import Split

# The reasons why a candidate won, or why none did. An algorithm may give reasons of its own.
HIGHEST_SCORE = "it has the highest score"
LOWER_ENTROPY = "of those that tie, it leaves the least entropy"
FIRST = "of those that tie, it comes first"
NO_TEST = "no test can separate these rows"


class Candidate(NamedTuple):
    """A test that has been tried on the rows at a node, with the result."""

    split: Split
    branches: BranchCounts  # the class counts in each branch
    unknown: float  # the weight of the rows that lack a value which the test needs
    score: float  # higher is better
    allowed: bool  # whether the test may be used; see `Judge.allows`
    construction: Any = None  # how the algorithm found the test, such as LAC2's pivot and angle

    def with_score(self, score: float) -> "Candidate":
        """The same candidate with another score, for an algorithm that has a score of its own."""
        return self._replace(score=score)


class Choice(NamedTuple):
    """The test that was chosen for a node, and why. With no winner, the node becomes a leaf."""

    winner: Candidate | None
    reason: str
    candidates: Sequence[Candidate] = ()
    evidence: Any = None  # anything else that the algorithm used to decide
    failed: "Choice | None" = None  # if ID3 was used as a fallback, the search that failed first
    chi_square: Any = None  # the chi-square test of the winner, if the user asked for one


SplittingRule = Callable[[Sample], Choice]  # is given the rows at a node, and finds their best test
TieBreaks = Mapping[str, Callable[[Candidate], float]]  # each reason, and the value to maximise


def best(candidates: Iterable[Candidate], tie_breaks: TieBreaks | None = None) -> Choice:
    """Choose the allowed candidate with the highest score.

    If several tie, the one that leaves the least entropy wins. (That can only help when the
    criterion is not entropy.) Next come the `tie_breaks`, in order. If there is still a tie, the
    first candidate wins. So the same rows always give the same tree.
    """
    tried = list(candidates)
    if not all(isinstance(candidate, Candidate) for candidate in tried):
        raise MdtreeError("a test must be scored: yield self.judge.try_split(split, sample)")
    leaders = [candidate for candidate in tried if candidate.allowed]
    if not leaders:
        return Choice(None, NO_TEST, tried)
    rules: TieBreaks = {  # the highest information gain is the same as the least entropy left
        HIGHEST_SCORE: lambda candidate: candidate.score,
        LOWER_ENTROPY: lambda candidate: gain_with_unknowns(candidate.branches, candidate.unknown),
        **(tie_breaks or {}),
    }
    for reason, rule in rules.items():
        leaders = highest(leaders, rule)
        if len(leaders) == 1:
            return Choice(leaders[0], reason, tried)
    return Choice(leaders[0], FIRST, tried)

"""Forgetting each candidate as soon as it is clear that it cannot win. This saves memory."""

from collections.abc import Callable, Iterable, Iterator
from math import inf

from mdtree.data.sample import Sample
from mdtree.maths.impurity import Impurity
from mdtree.maths.ranking import TOLERANCE
from mdtree.shortcuts.algorithm import FastAlgorithm
from mdtree.tree.candidates import Candidate


class OnlyPossibleWinners(FastAlgorithm):
    """An algorithm that tries its usual tests, and keeps only those that could still win."""

    tie_break: Callable[[Candidate], float] | None = None  # the algorithm's own, if it has one

    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        tried = iter(super().candidates(sample))
        if not self.winner_only:
            return tried
        return possible_winners(tried, self.criterion, self.tie_break)


def possible_winners(
    candidates: Iterable[Candidate],
    criterion: str | Impurity,
    tie_break: Callable[[Candidate], float] | None = None,
) -> Iterator[Candidate]:
    """The candidates that `best` might choose, in the same order.

    A candidate cannot win if another has a clearly higher score. It also cannot win if an earlier
    one has the same counts and does at least as well on the `tie_break`. With no tie-break, nothing
    after a perfect test can win, so we do not even ask for the later candidates.
    """
    leaders: list[Candidate] = []
    top, best_on_tie = -inf, dict[object, float]()
    for candidate in candidates:
        margin = 2 * TOLERANCE * max(1, abs(candidate.score))
        if not candidate.allowed or candidate.score < top - margin:
            continue
        if candidate.score > top + margin:
            leaders, best_on_tie = [], {}
        top = max(top, candidate.score)
        counts = candidate.branches, candidate.unknown
        value = tie_break(candidate) if tie_break else 0.0
        if value > best_on_tie.get(counts, -inf):
            best_on_tie[counts] = value
            leaders.append(candidate)
        if tie_break is None and isinstance(criterion, str) and is_perfect(candidate):
            break
    return iter(leaders)


def is_perfect(candidate: Candidate) -> bool:
    """Does a test have two branches that each hold one class, and no row that it cannot read?"""
    if candidate.unknown or len(candidate.branches) != 2:
        return False
    return all(counts.count(0) == len(counts) - 1 for counts in candidate.branches)

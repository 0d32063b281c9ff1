"""Forgetting each candidate as soon as it is clear that it cannot win. This saves memory."""

from collections.abc import Callable, Iterable, Iterator
from math import inf

from mdtree.maths.impurity import Impurity
from mdtree.maths.ranking import TOLERANCE
from mdtree.tree.candidates import Candidate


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
        counts, value = (candidate.branches, candidate.unknown), 0.0
        if tie_break:
            value = tie_break(candidate)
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

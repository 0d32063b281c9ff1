"""The rules that make a table fair to set. Few random tables meet them.

Each rule yields a shortfall: how far the table is from meeting it, or at most 0 if it does. A
student's table depends on every rule and on their order, so changing one needs a new `GENERATOR`.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.data.sample import Sample
from mdtree.maths.information import expected_information
from mdtree.tree.candidates import Candidate, best

# These two are shares of the greatest impurity, which is one bit for entropy.
LEAD = 0.05  # by which the best test must beat every other
VISIBLE = 0.02  # between the right answer and each mistake's, and between those
FEWEST_TESTS = 3  # to choose among, at any node


def shortfalls(kind: Kind, rows: Sample, rarer_class: range) -> Iterator[float]:
    """Yield each rule's shortfall in turn. Each rule assumes that the ones before it are met."""
    yield len(rows) - len(set(rows.rows))
    yield max(rarer_class[0] - min(rows.counts), min(rows.counts) - rarer_class[-1])
    tests = kind.tests(rows)
    yield abs(len(tests) - kind.work.tests)
    yield from clear_winner(kind, rows, tests, kind.work.lower_nodes)
    yield mistakes_are_visible(kind, tests)
    if kind.weights_decide_root:
        yield weights_matter(kind, tests)
    yield from kind.shortfalls(rows, tests)


def clear_winner(
    kind: Kind, rows: Sample, tests: Sequence[Candidate], lower_nodes: int = 0
) -> Iterator[float]:
    """Require a clear winner at a node and below it, and no leaf that is mixed or empty."""
    yield FEWEST_TESTS - len(tests)
    winner = best(tests).winner
    yield winner is None
    assert winner
    if lower_nodes:
        yield abs(sum(map(all, winner.branches)) - lower_nodes)
        for part in rows.divide(winner.split):
            if all(part.counts):
                yield from clear_winner(kind, part, kind.tests(part))
    else:
        yield expected_information(winner.branches)
    yield sum(not any(counts) for counts in winner.branches)
    yield sum(test.score > winner.score - LEAD * kind.criterion.greatest for test in tests) - 1


def mistakes_are_visible(kind: Kind, tests: Sequence[Candidate]) -> float:
    """Require each mistake to give its own number, on the best test that leaves any impurity."""
    imperfect = [test for test in tests if any(map(all, test.branches))]
    test = max(imperfect, key=lambda test: round(test.score, 9))
    numbers = sorted([test.score, *kind.criterion.gain_mistakes(test.branches).values()])
    return VISIBLE * kind.criterion.greatest - min(high - low for low, high in pairwise(numbers))


def weights_matter(kind: Kind, tests: Sequence[Candidate]) -> float:
    """Require that a student who does not weight the branches clearly prefers another test."""
    winner = max(tests, key=lambda test: test.score)
    rival = kind.unweighted_choice([test for test in tests if test is not winner])
    left, rival_left = (kind.criterion.unweighted(test.branches) for test in (winner, rival))
    return VISIBLE * kind.criterion.greatest + rival_left - left

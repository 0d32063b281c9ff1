"""What makes a table fair to set. Few random tables are.

Each rule yields a shortfall: how far the table is from meeting it, or at most 0 if it does.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from mdtree.classroom.worksheets.kinds import Kind
from mdtree.classroom.worksheets.mistakes import (
    MISTAKES,
    telltale,
    unweighted_choice,
    unweighted_gain,
)
from mdtree.data.sample import Sample
from mdtree.maths.information import expected_information
from mdtree.tree.candidates import Candidate, best

LEAD = 0.05  # bits by which the best test must beat every other
VISIBLE = 0.02  # bits between the right answer and each mistake's, and between those
FEWEST = 3  # tests to choose among, at any node
RAREST = 4  # rows of each class, at least


def shortfalls(kind: Kind, rows: Sample) -> Iterator[float]:
    """Every rule in turn. Each takes for granted that the ones before it are met."""
    yield len(rows) - len(set(rows.rows))
    yield RAREST - min(rows.counts)
    tests = kind.tests(rows)
    yield abs(len(tests) - kind.work.tests)
    yield from clear_node(kind, rows, tests, kind.work.lower_nodes)
    yield mistakes_show(telltale(tests))
    if kind.punishes_not_weighting:
        yield weights_matter(tests)
    yield from kind.shortfalls(rows, tests)


def clear_node(
    kind: Kind, rows: Sample, tests: Sequence[Candidate], lower_nodes: int = 0
) -> Iterator[float]:
    """A real contest with a clear winner. No leaf is mixed or empty, so no vote can tie either."""
    yield FEWEST - len(tests)
    winner = best(tests).winner
    yield winner is None
    assert winner
    if lower_nodes:
        yield abs(sum(map(all, winner.branches)) - lower_nodes)
        for part in rows.divide(winner.split):
            if all(part.counts):
                yield from clear_node(kind, part, kind.tests(part))
    else:
        yield expected_information(winner.branches)
    yield sum(not any(counts) for counts in winner.branches)
    yield sum(test.score > winner.score - LEAD for test in tests) - 1


def mistakes_show(test: Candidate) -> float:
    """Each mistake gives a number of its own."""
    numbers = sorted([test.score, *(mistake(test.branches) for mistake in MISTAKES.values())])
    return VISIBLE - min(high - low for low, high in pairwise(numbers))


def weights_matter(tests: Sequence[Candidate]) -> float:
    """A student who does not weight the branches clearly prefers another test."""
    winner = max(tests, key=lambda test: test.score)
    rival = unweighted_choice(tests, winner)
    return VISIBLE + unweighted_gain(winner.branches) - unweighted_gain(rival.branches)

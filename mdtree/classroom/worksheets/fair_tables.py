"""Drawing a table that is fair to set. Few random tables are.

Each rule of fairness yields a shortfall: how far the table is from meeting it, or at most 0 if it
does. A student's table depends on every rule and on their order, so changing one needs a new
`GENERATOR`.
"""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from random import Random

from mdtree.classroom.worksheets.criteria import BACKWARDS
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.data.sample import Sample
from mdtree.data.schema import Row, Schema
from mdtree.maths.information import expected_information
from mdtree.tree.candidates import Candidate, best

GENERATOR = 2  # raise this with any change that gives a student another table
CHANGES = 400  # to try on one table before starting afresh
ATTEMPTS = 4  # tables to try with one mixture of classes, since some mixtures are seldom fair
COORDINATES = [float(value) for value in range(1, 10)]
FEWEST_TESTS = 3  # to choose among, at any node

# These two are shares of the greatest impurity, which is one bit for entropy.
LEAD = 0.05  # by which the best test must beat every other
VISIBLE = 0.02  # between the right answer and each mistake's, and between those

Rows = Sequence[Row]  # here each row ends with its class


def fair_table(kind: Kind, random: Random, generator: int) -> Rows:
    """Return a fair table. Generator 1 left the classes' sizes to chance, so most were alike."""
    size, rarer_class = kind.work.rows, range(4, kind.work.rows)
    for attempt in count():
        if generator > 1 and attempt % ATTEMPTS == 0:
            size, rarer = random.choice(mixtures(kind))
            rarer_class = range(rarer, rarer + 1)
        if table := improved_table(kind, random, size, rarer_class):
            break
    return table


def mixtures(kind: Kind) -> list[tuple[int, int]]:
    """Return pairs of a table's size and its rarer class's size, each with its own impurity."""
    fewest = max(8, kind.work.rows - 1)
    sizes = fewest + 2, fewest + 1, fewest
    pairs = [(size, rarer) for size in sizes for rarer in range(3, size // 2 + 1)]
    by_impurity = {round(kind.criterion.impurity([r, size - r]), 2): (size, r) for size, r in pairs}
    return list(by_impurity.values())


def improved_table(kind: Kind, random: Random, size: int, rarer_class: range) -> Rows:
    """Return a fair table, or an empty one if `CHANGES` changes are not enough.

    Start with random rows. Redraw one at a time, and keep any change that is no less fair.
    """
    columns = [attribute.values or COORDINATES for attribute in kind.schema.attributes]
    if kind.values_per_axis:
        columns = [random.sample(COORDINATES, kind.values_per_axis) for _ in columns]
    choices: list[Sequence[object]] = [*columns, kind.schema.classes]
    table = [tuple(map(random.choice, choices)) for _ in range(size)]
    flaw = first_flaw(kind, table, rarer_class)
    for _ in range(CHANGES):
        if flaw is None:
            return table
        changed = table.copy()
        changed[random.randrange(len(table))] = tuple(map(random.choice, choices))
        new_flaw = flaw if changed == table else first_flaw(kind, changed, rarer_class)
        if new_flaw is None or new_flaw <= flaw:
            table, flaw = changed, new_flaw
    return []


def first_flaw(kind: Kind, table: Rows, rarer_class: range) -> tuple[int, float] | None:
    """Return the first rule that a table breaks, and by how much. A later rule is a lesser flaw.

    Shortfalls are rounded, so that every machine takes the same steps whatever its last digits.
    """
    for place, shortfall in enumerate(shortfalls(kind, table, rarer_class)):
        if shortfall > 0 and round(shortfall, 9) > 0:
            return -place, round(shortfall, 9)
    return None


def shortfalls(kind: Kind, table: Rows, rarer_class: range) -> Iterator[float]:
    """Yield each rule's shortfall in turn. Each rule assumes that the ones before it are met."""
    yield len(table) - len({row[:-1] for row in table})
    rarer = min(map([row[-1] for row in table].count, kind.schema.classes))
    yield max(rarer_class[0] - rarer, rarer - rarer_class[-1])
    rows = as_sample(kind.schema, table)
    tests = kind.tests(rows)
    yield abs(len(tests) - kind.work.tests)
    yield from winner_shortfalls(kind, rows, tests, kind.work.lower_nodes)
    yield visibility_shortfall(kind, tests)
    if kind.weights_decide_root:
        yield weighting_shortfall(kind, tests)
    yield from kind.shortfalls(rows, tests)


def winner_shortfalls(
    kind: Kind, rows: Sample, tests: list[Candidate], lower_nodes: int
) -> Iterator[float]:
    """Yield how far a node and those below it are from clear winners and pure, non-empty leaves."""
    yield FEWEST_TESTS - len(tests)
    winner = best(tests).winner
    yield winner is None
    assert winner
    if lower_nodes:
        yield abs(sum(map(all, winner.branches)) - lower_nodes)
        for part in rows.divide(winner.split):
            if all(part.counts):
                yield from winner_shortfalls(kind, part, kind.tests(part), 0)
    else:
        yield expected_information(winner.branches)
    yield sum(not any(counts) for counts in winner.branches)
    yield sum(test.score > winner.score - LEAD * kind.criterion.greatest for test in tests) - 1


def visibility_shortfall(kind: Kind, tests: list[Candidate]) -> float:
    """Return how far the usual mistakes are from each giving a number of its own.

    We look at the best test that leaves any impurity.
    """
    imperfect = [test for test in tests if any(map(all, test.branches))]
    test = max(imperfect, key=lambda test: round(test.score, 9))
    wrong = kind.criterion.gain_mistakes(test.branches)
    del wrong[BACKWARDS]  # which always shows, by its sign
    numbers = sorted([test.score, *wrong.values()])
    return VISIBLE * kind.criterion.greatest - min(high - low for low, high in pairwise(numbers))


def weighting_shortfall(kind: Kind, tests: list[Candidate]) -> float:
    """Return how far a student who does not weight the branches is from preferring another test."""
    winner = max(tests, key=lambda test: test.score)
    rival = min(kind.criterion.unweighted(test.branches) for test in tests if test is not winner)
    return VISIBLE * kind.criterion.greatest + rival - kind.criterion.unweighted(winner.branches)


def as_sample(schema: Schema, table: Rows, first: int = 1) -> Sample:
    """Return a table as a sample whose rows are numbered from `first`."""
    rows = [tuple(row[:-1]) for row in table]
    labels = [schema.classes.index(row[-1]) for row in table]
    return Sample(schema, rows, labels, [1.0] * len(rows), list(range(first, first + len(rows))))

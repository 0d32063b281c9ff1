"""Drawing a table that is fair to set. Few random tables are.

Each rule of fairness yields a shortfall: how far the table is from meeting it, or at most 0 if it
does. A student's table depends on every rule and on their order, so changing one needs a new
`GENERATOR`.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise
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
    """Return a fair table.

    We first draw its size and the size of its rarer class, so that students' first answers differ.
    Generator 1, which old folders still use, left the classes' sizes to chance.
    """
    size, rarer_class = kind.work.rows, range(4, kind.work.rows)
    for attempt in count():
        if generator > 1 and attempt % ATTEMPTS == 0:
            size, rarer = random.choice(mixtures(kind))
            rarer_class = range(rarer, rarer + 1)
        if table := improved_table(kind, random, size, rarer_class):
            break
    return table


def mixtures(kind: Kind) -> list[tuple[int, int]]:
    """Return pairs of a table's size and its rarer class's size. No two have the same impurity."""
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
    """Return minus the number of the first rule that a table breaks, and that rule's shortfall.

    So a smaller flaw is a fairer table: it meets more rules, or comes closer to meeting the next.
    Shortfalls are rounded, so that every machine takes the same steps whatever its last digits.
    """
    for place, shortfall in enumerate(shortfalls(kind, table, rarer_class)):
        if shortfall > 0 and round(shortfall, 9) > 0:
            return -place, round(shortfall, 9)
    return None


def shortfalls(kind: Kind, table: Rows, rarer_class: range) -> Iterator[float]:
    """Yield each rule's shortfall in turn. Each rule assumes that the ones before it are met."""
    yield len(table) - len({row[:-1] for row in table})  # no two rows are alike
    rarer = min(map([row[-1] for row in table].count, kind.schema.classes))
    yield max(rarer_class[0] - rarer, rarer - rarer_class[-1])  # the rarer class has the right size
    rows = as_sample(kind.schema, table)
    tests = kind.tests(rows)
    yield abs(len(tests) - kind.work.tests)  # every student has as many tests to score
    yield from winner_shortfalls(kind, rows, tests, kind.work.lower_nodes)
    yield visibility_shortfall(kind, tests)
    if kind.weights_decide_root:
        yield weighting_shortfall(kind, tests)
    yield from kind.shortfalls(rows, tests)


def winner_shortfalls(
    kind: Kind, rows: Sample, tests: list[Candidate], lower_nodes: int
) -> Iterator[float]:
    """Yield the shortfalls of a node, and of the `lower_nodes` decision nodes just below it."""
    yield FEWEST_TESTS - len(tests)
    winner = best(tests).winner
    yield winner is None  # some test divides the rows
    assert winner
    if lower_nodes:
        mixed = [all(counts) for counts in winner.branches]
        yield abs(sum(mixed) - lower_nodes)  # just so many branches hold both classes
        for part in compress(rows.divide(winner.split, list(map(sum, winner.branches))), mixed):
            yield from winner_shortfalls(kind, part, kind.tests(part), 0)
    else:
        yield expected_information(winner.branches)  # every branch is pure
    yield sum(not any(counts) for counts in winner.branches)  # no branch is empty
    close_score = winner.score - LEAD * kind.criterion.greatest
    yield sum(test.score > close_score for test in tests) - 1  # no other test comes close


def visibility_shortfall(kind: Kind, tests: list[Candidate]) -> float:
    """Return how far the usual mistakes are from each giving a number of its own.

    We look at the best test that leaves any impurity.
    """
    imperfect = [test for test in tests if any(all(counts) for counts in test.branches)]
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

"""A student's own table, which is fair and depends only on the secret, the kind and their id."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, cycle, islice
from random import Random

from mdtree.classroom.worksheets.fairness import shortfalls
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.data.sample import Sample
from mdtree.data.schema import Row, Schema

GENERATOR = 2  # raise this with any change that gives a student another table
PATIENCE = 400  # changes to try on one table before starting afresh
ATTEMPTS = 4  # tables to try with one mixture of classes, since some mixtures are seldom fair
NEW_ROWS, PRUNING_ROWS = 3, 6

Rows = Sequence[Row]  # here each row ends with its class


@dataclass(frozen=True)
class Variant:
    """All that is on one student's sheet."""

    kind: Kind
    title: str
    extras: Sequence[str]  # the questions that the teacher added
    code: str  # matches a sheet to its key and its answers, and says nothing about either
    table: Rows
    further: Rows  # the new rows to classify, then the rows to prune with

    @cached_property
    def rows(self) -> Sample:
        return sample(self.kind.schema, self.table)

    @property
    def new_rows(self) -> Sample:
        return sample(self.kind.schema, self.further[:NEW_ROWS], len(self.table) + 1)

    @property
    def pruning_rows(self) -> Sample:
        first = len(self.table) + 1 + NEW_ROWS * ("classify" in self.extras)
        return sample(self.kind.schema, self.further[NEW_ROWS:], first)


def sample(schema: Schema, table: Rows, first: int = 1) -> Sample:
    """Return a table as a sample whose rows are numbered from `first`."""
    rows = [tuple(row[:-1]) for row in table]
    labels = [schema.classes.index(row[-1]) for row in table]
    return Sample(schema, rows, labels, [1.0] * len(rows), list(range(first, first + len(rows))))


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
    """Return a fair table, or an empty one if we run out of patience.

    Start with random rows. Redraw one at a time, and keep any change that is no less fair.
    """
    columns = [*kind.values(random), kind.schema.classes]
    table = [tuple(map(random.choice, columns)) for _ in range(size)]
    flaw = first_flaw(kind, table, rarer_class)
    for _ in range(PATIENCE):
        if flaw is None:
            return table
        changed = table.copy()
        changed[random.randrange(len(table))] = tuple(map(random.choice, columns))
        new_flaw = first_flaw(kind, changed, rarer_class)
        if new_flaw is None or new_flaw <= flaw:
            table, flaw = changed, new_flaw
    return []


def first_flaw(kind: Kind, table: Rows, rarer_class: range) -> tuple[int, float] | None:
    """Return the first rule that a table breaks, and by how much. A later rule is a lesser flaw.

    Shortfalls are rounded, so that every machine takes the same steps whatever its last digits.
    """
    for place, shortfall in enumerate(shortfalls(kind, sample(kind.schema, table), rarer_class)):
        if round(shortfall, 9) > 0:
            return -place, round(shortfall, 9)
    return None


def further_rows(table: Rows, random: Random) -> Rows:
    """Return rows that are like the table's: each is one of them, with one value from another."""
    seen = {tuple(row[:-1]) for row in table}
    changed = [(*r[:i], o[i], *r[i + 1 :]) for r in table for o in table for i in range(len(r) - 1)]
    random.shuffle(changed)
    distinct = list({row[:-1]: row for row in changed}.values())
    distinct.sort(key=lambda row: row[:-1] in seen)
    return list(islice(cycle(distinct), NEW_ROWS + PRUNING_ROWS))

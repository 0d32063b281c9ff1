"""A student's own table: fair, and settled by the secret, the kind and their id alone."""

from random import Random
from typing import NamedTuple

from mdtree.classroom.secret import derived_random
from mdtree.classroom.worksheets.fairness import shortfalls
from mdtree.classroom.worksheets.kinds import Kind
from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.inputs.dataset import Dataset

GENERATOR = 1  # raise this with any change that gives a student another table
PATIENCE = 400  # changes to try on one table before starting afresh


class Variant(NamedTuple):
    kind: Kind
    code: str  # matches a sheet to its key, and says nothing about either
    data: Dataset

    @property
    def name(self) -> str:
        return f"Variant {self.code}, generator version {GENERATOR}"


def variant(kind: Kind, secret: bytes, student: str) -> Variant:
    random = derived_random(secret, "worksheet", kind.name, student)
    code = derived_random(secret, "variant", kind.name, student).getrandbits(40)
    while (data := mended_table(kind, random)) is None:
        pass
    return Variant(kind, f"{kind.name}-{code:010X}", data)


def mended_table(kind: Kind, random: Random) -> Dataset | None:
    """Start with random rows. Redraw one at a time, and keep any change that is no less fair."""
    columns = [*kind.values(random), kind.schema.classes]
    table = [tuple(map(random.choice, columns)) for _ in range(kind.work.rows)]
    flaw = first_flaw(kind, table)
    for _ in range(PATIENCE):
        if flaw is None:
            return dataset(kind, table)
        changed = table.copy()
        changed[random.randrange(len(table))] = tuple(map(random.choice, columns))
        new_flaw = first_flaw(kind, changed)
        if new_flaw is None or new_flaw <= flaw:
            table, flaw = changed, new_flaw
    return None


def first_flaw(kind: Kind, table: list[Row]) -> tuple[int, float] | None:
    """The first rule that a table breaks, and by how much. The later the rule, the less the flaw.

    Shortfalls are rounded, so that every machine takes the same steps whatever its last digits.
    """
    for place, shortfall in enumerate(shortfalls(kind, Sample.of(dataset(kind, table)))):
        if round(shortfall, 9) > 0:
            return -place, round(shortfall, 9)
    return None


def dataset(kind: Kind, table: list[Row]) -> Dataset:
    return Dataset.from_schema(kind.schema, [row[:-1] for row in table], [row[-1] for row in table])

"""Drawing a fair table is slow, so the tests of worksheets draw each one only once."""

import pytest

from mdtree.classroom.worksheets import handouts
from mdtree.classroom.worksheets.fair_tables import fair_table


@pytest.fixture(scope="session", autouse=True)
def shared_tables():
    drawn = {}

    def draw_once(kind, random, generator):
        key = kind.name, kind.criterion.name, random.getstate(), generator
        if key not in drawn:
            drawn[key] = fair_table(kind, random, generator), random.getstate()
        table, state = drawn[key]
        random.setstate(state)
        return table

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(handouts, "fair_table", draw_once)
        yield

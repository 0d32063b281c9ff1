"""Small awkward tables for the property tests, and a way to see how a tree was learned."""

from hypothesis import strategies as st

from mdtree import Dataset
from mdtree.fitting.job import prepare

THESIS_FIVE = ["id3", "je", "lac1", "lac2", "nlac"]

small = st.integers(-3, 3).map(float)
decimal = st.integers(-500, 500).map(lambda n: n / 10)
anything = st.floats(allow_nan=False, allow_infinity=False)
extreme = st.sampled_from([0.0, -0.0, 5e-324, 1e-300, 1e-9, 1.0, 1e154, 1e308, 1.7e308, -1.7e308])
category = st.sampled_from(["p", "q", "r"])

MODERATE = (small, decimal, category)
WILD = (*MODERATE, anything, extreme)


@st.composite
def datasets(draw, kinds=MODERATE, *, gaps=False, consistent=False, classes=3, rows=14, width=None):
    """A table with columns of these kinds, some of them constant or collinear."""
    size = draw(st.integers(2, rows))
    columns = []
    for _ in range(width or draw(st.integers(1, 3))):
        cells = draw(st.sampled_from(kinds))
        cells = st.one_of(cells, cells, cells, st.none()) if gaps else cells
        column = draw(st.lists(cells, min_size=size, max_size=size))
        twist = draw(st.integers(0, 9))
        if twist == 8:
            column = column[:1] * size
        if twist == 9 and columns:
            column = [x / 2 + 1 if isinstance(x, float) else x for x in columns[-1]]
        columns.append(column)
    table = list(zip(*columns))
    labels = draw(st.lists(st.sampled_from("ABCDE"[:classes]), min_size=size, max_size=size))
    if consistent:
        labels = list(map(dict(zip(table, labels)).get, table))
    return Dataset(table, labels)


def history_of(data, algorithm="id3", **options):
    """The tree as it was grown, and each step of its pruning."""
    learner, *job = prepare(data, algorithm, **options)
    return learner.learn(*job)

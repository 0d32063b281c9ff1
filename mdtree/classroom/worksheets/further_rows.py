"""Drawing the new rows to classify, and the rows to prune with."""

from itertools import cycle, islice
from random import Random

from mdtree.classroom.worksheets.fair_tables import Rows, as_sample
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.classroom.worksheets.search import Search
from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision
from mdtree.tree.splits import Line

NEW_ROWS, PRUNING_ROWS = 3, 6
CLEARANCE = 0.03  # from the root's line, as a share of each attribute's largest value


def further_rows(kind: Kind, table: Rows, random: Random) -> Rows:
    """Return rows that are like the table's: each is one of them, with one value from another.

    None is so near a line that rounding could move it, and the new rows are not all of one class.
    """
    rows = as_sample(kind.schema, table)
    tree = Search(kind).grow(rows)
    changed = [
        (*row[:i], other[i], *row[i + 1 :])
        for row in table
        for other in table
        for i in range(len(kind.schema.attributes))
    ]
    random.shuffle(changed)
    distinct = list({row[:-1]: row for row in changed}.values())
    if isinstance(tree, Decision) and isinstance(tree.split, Line):
        distinct = [row for row in distinct if is_clear(row, tree.split, rows)] or distinct
    distinct.sort(key=lambda row: row[:-1] in rows.rows)  # those that are in the table go last
    first_class = classify(tree, distinct[0])
    if other := next((row for row in distinct if classify(tree, row) != first_class), None):
        distinct.remove(other)
        distinct.insert(random.randrange(NEW_ROWS), other)
    return list(islice(cycle(distinct), NEW_ROWS + PRUNING_ROWS))


def is_clear(row: Row, line: Line, rows: Sample) -> bool:
    """Tell whether a row stays on its side of a line, however a student rounds that line."""
    scale = abs(line.a) * rows.magnitudes[0] + abs(line.b) * rows.magnitudes[1]
    return bool(abs(line.a * row[0] + line.b * row[1] - line.c) > CLEARANCE * scale)

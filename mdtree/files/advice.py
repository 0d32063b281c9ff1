"""Columns that are read correctly, but that the user may not mean to learn from."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from mdtree.data.schema import Attribute, Schema
from mdtree.files.numerals import is_numeral
from mdtree.inputs.cells import fold

CLASS_NAMES = ("class", "label", "target")
ID_NAME = (
    r"(?i:(^|[\W_])(id|no|nr|num|number|index|row|#)\.?$)"  # Student no.
    r"|(?i:^(unnamed.*|day|example|instance|name)$)"  # as pandas and the textbooks have it
    r"|[a-z](Id|ID)$"  # PassengerId
)
ENOUGH = 8  # in fewer rows than this, any column may look like an id


def id_advice(attribute: Attribute, cells: Sequence[Any]) -> Iterator[str]:
    """An id tells the training rows apart perfectly, and says nothing of others. (Section 2.4.1)"""
    if looks_like_ids(attribute, cells):
        yield (
            f"column {attribute.name!r} looks like row numbers or ids, which predict nothing "
            f"about new rows; to leave it out, pass --ignore {attribute.name!r}"
        )


def looks_like_ids(attribute: Attribute, cells: Sequence[Any]) -> bool:
    is_named_so = re.search(ID_NAME, attribute.name) is not None
    if len(cells) < (3 if is_named_so else ENOUGH):
        return False
    if attribute.is_numeric and not is_named_so:
        return counts_up(cells)
    return len(set(cells)) >= 0.9 * len(cells)


def counts_up(cells: Sequence[Any]) -> bool:
    """Are these row numbers, in any order, perhaps with a few rows deleted?

    >>> counts_up([3.0, 1.0, 2.0]), counts_up([1.0, 2.0, 9.0]), counts_up([1.0, 1.0, 2.0])
    (True, False, False)
    """
    if not all(cell is not None and cell.is_integer() for cell in cells):
        return False
    steps = [after - before for before, after in pairwise(sorted(cells))]
    return 0 not in steps and steps.count(1) >= 0.9 * len(steps)


def class_advice(schema: Schema, row_count: int, *, is_chosen: bool) -> Iterator[str]:
    """Signs that the class is in some other column."""
    cure = "to learn another column, name it with --target"
    column, count = f"the class column, {schema.target!r},", len(schema.classes)
    better = [name for name in schema.names if fold(name) in CLASS_NAMES]
    if looks_measured(list(map(str, schema.classes)), row_count):
        yield f"{column} looks like a measurement: each of its {count:,} values is a class; {cure}"
    elif row_count >= ENOUGH and count > 0.8 * row_count:
        yield f"{column} has {count:,} different values in {row_count:,} rows; {cure}"
    elif count == 1 and not is_chosen:
        yield f"{column} has only one value; {cure}"
    elif better and not is_chosen and fold(schema.target) not in CLASS_NAMES:
        yield f"the class is the last column, {schema.target!r}; or pass --target {better[0]!r}"


def looks_measured(labels: list[str], row_count: int) -> bool:
    if len(labels) < 4 or not all(map(is_numeral, labels)):
        return False
    has_decimals = any(re.search(r"[.,]\d*[1-9]", label) for label in labels)
    return has_decimals or len(labels) > min(30, row_count / 2)

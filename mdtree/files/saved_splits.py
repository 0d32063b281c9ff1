"""The saved form of a test: its kind, and its fields, with attributes given by name.

Nothing here depends on the kind of test. To save a new kind, add its class to `KINDS`.
"""

from dataclasses import fields
from typing import Any

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.extensions.cart import Subset
from mdtree.files.json_checks import all_differ, entries, entry, require
from mdtree.maths.polynomial import Term
from mdtree.tree.splits import Category, Line, Polynomial, Quadrant, Split, Threshold

Record = dict[str, Any]

KINDS: dict[str, Any] = {
    kind.__name__.lower(): kind
    for kind in (Category, Threshold, Quadrant, Line, Polynomial, Subset)
}


def split_record(split: Split, schema: Schema) -> Record:
    """Return a test as a record for JSON."""
    kind = type(split)
    if kind not in KINDS.values():
        raise MdtreeError(
            f"a saved tree cannot hold a {kind.__name__} test; pickle the tree to keep it"
        )
    record: Record = {"kind": kind.__name__.lower()}
    for field in fields(KINDS[record["kind"]]):
        value = getattr(split, field.name)
        if field.type is int:  # a whole number is always the position of an attribute
            value = schema.names[value]
        elif field.type == tuple[Term, ...]:
            value = [[schema.names[attribute] for attribute in term] for term in value]
        record[field.name] = value
    return record


def load_split(record: Record, schema: Schema) -> Split:
    """Return the test that a record describes, once it is clear that it suits the schema."""
    kind = entry(record, "kind", str)
    require(kind in KINDS, f"no test is of the kind {kind!r}")
    values = {f.name: load_field(record, f.name, f.type, schema) for f in fields(KINDS[kind])}
    lengths = {len(values.get(name, ())) for name in ("terms", "coefficients")}
    require(len(lengths) == 1, "each term needs a coefficient")
    split: Split = KINDS[kind](**values)
    comparisons = [part for parts in split.comparisons() for part in parts]
    for attribute in split.attributes:
        name, known = schema.names[attribute], schema.attributes[attribute].values
        listed = [v for c in comparisons if not c.is_numeric for v in categories(c.sign, c.value)]
        require(listed or known is None, f"{name!r} is not numeric")
        require(
            all_differ(listed) and set(listed) <= set(known or ()), f"{name!r} has other values"
        )
    return split


def categories(sign: str, value: Any) -> tuple[str, ...]:
    """Return the categories that a comparison names."""
    return value if sign == "in" else (value,)


def load_field(record: Record, key: str, kind: object, schema: Schema) -> Any:
    """Return one field of a test, which must have the type that its class declares."""

    def position(name: Any) -> int:
        require(name in schema.names, f"there is no attribute {name!r}")
        return schema.names.index(name)

    if kind is int:
        return position(entry(record, key, str))
    if kind is float:
        return float(entry(record, key, int, float))
    if kind == tuple[str, ...]:
        return entries(record, key, str)
    if kind == tuple[Term, ...]:
        return tuple(tuple(map(position, term)) for term in entries(record, key, list))
    numbers = tuple(map(float, entries(record, key, int, float)))
    require(kind != tuple[float, float] or len(numbers) == 2, f"{key!r} needs two numbers")
    return numbers

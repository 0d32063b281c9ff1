"""A test in a saved tree. Each kind of test gives its own saved form, so no kinds are listed here.

A file only names a kind. The class is one of mdtree's, or one that the caller of `load` passes.
"""

import json
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import mdtree.extensions.cart  # noqa: F401  (it defines a kind of test)
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.files.entries import Record, all_differ, choice, entries, entry, number_in, require
from mdtree.maths.polynomial import Term
from mdtree.tree.splits import Position, Split

Kinds = dict[str, type[Split]]  # the kinds of test that a user has defined, by name

OWN = "own"  # the kind of every test that a user has defined
KINDS: dict[str, Any] = {
    kind.__name__.lower(): kind
    for kind in Split.__subclasses__()
    if kind.__module__.startswith("mdtree.")
}


def split_record(split: Split, schema: Schema) -> Record:
    """Return a test's kind and its saved form. Our own tests give their attributes by name."""
    kind = type(split).__name__.lower()
    if KINDS.get(kind) is not type(split):
        return {"kind": OWN, "name": type(split).__name__, "arguments": own_arguments(split)}
    record = {"kind": kind, **split.saved_form()}
    for field in fields(KINDS[kind]):
        if field.type == Position:
            record[field.name] = schema.names[record[field.name]]
        elif field.type == tuple[Term, ...]:
            record[field.name] = [[schema.names[a] for a in term] for term in record[field.name]]
    return record


def own_arguments(split: Split) -> Record:
    """Return the saved form of a user's test, once it is clear that it will load unchanged."""
    try:
        form = split.saved_form()
        if type(split)(**with_tuples(json.loads(json.dumps(form)))).saved_form() == form:
            return form
    except (TypeError, ValueError):
        pass
    cure = "make it a dataclass of numbers, text and tuples, or define saved_form()"
    raise MdtreeError(f"a {type(split).__name__} test cannot be saved; {cure}")


def with_tuples(value: Any) -> Any:
    """Return a piece of JSON with a tuple in place of each list."""
    if isinstance(value, dict):
        return {key: with_tuples(item) for key, item in value.items()}
    return tuple(map(with_tuples, value)) if isinstance(value, list) else value


def own_kinds(splits: Iterable[type[Split]]) -> Kinds:
    """Return the classes that a caller has passed, by name."""
    kinds = list(splits) if isinstance(splits, Iterable) else [splits]
    if not all(isinstance(kind, type) and issubclass(kind, Split) for kind in kinds):
        raise MdtreeError("splits must be a list of subclasses of Split, such as splits=[Circle]")
    return {kind.__name__: kind for kind in kinds}


class UnknownSplitError(Exception):
    """A file holds a user's kind of test, whose class was not passed. The file is not damaged."""


def load_split(node: Record, key: str, schema: Schema, own: Kinds) -> Split:
    """Return the test that a node has under a key, once it is clear that it suits the schema."""
    record = entry(node, key, dict)
    if choice(record, "kind", [*KINDS, OWN]) == OWN:
        return load_own_split(record, schema, own)
    kind = KINDS[record["kind"]]
    values = {f.name: load_field(record, f.name, f.type, schema) for f in fields(kind)}
    lengths = {len(values.get(name, ())) for name in ("terms", "coefficients")}
    require(len(lengths) == 1, "each term needs a coefficient")
    split: Split = kind(**values)
    comparisons = [part for parts in split.comparisons() for part in parts if not part.is_numeric]
    # These are the categories that the test names. If it names none, it is a test on numbers.
    listed = [v for c in comparisons for v in (c.value if c.sign == "in" else [c.value])]
    for attribute in split.attributes:
        name, known = schema.names[attribute], schema.attributes[attribute].values
        require(listed or known is None, f"{name!r} is not numeric")
        require(all_differ(listed) and {*listed} <= {*(known or ())}, f"{name!r} has other values")
    return split


def load_own_split(record: Record, schema: Schema, own: Kinds) -> Split:
    """Return a test of a kind that a user has defined."""
    name = entry(record, "name", str)
    if name not in own:
        raise UnknownSplitError(name)
    try:
        split = own[name](**with_tuples(entry(record, "arguments", dict)))
        require({*split.attributes} <= {*range(len(schema.names))}, "no such attribute")
    except (TypeError, ValueError, RecursionError) as error:
        raise MdtreeError(f"it does not fit the class {name}: {error}") from error
    return split


def load_field(record: Record, key: str, kind: object, schema: Schema) -> Any:
    """Return one field of a test, which must have the type that its class declares."""
    if kind == Position:
        return schema.names.index(choice(record, key, schema.names))
    if kind is float:
        return number_in(record, key)
    if kind == tuple[str, ...]:
        return entries(record, key, str)
    if kind == tuple[Term, ...]:
        terms = entries(record, key, list)
        require(all(name in schema.names for term in terms for name in term), "no such attribute")
        return tuple(tuple(map(schema.names.index, term)) for term in terms)
    if kind in (tuple[float, float], tuple[float, ...]):
        numbers = tuple(map(float, entries(record, key, int, float)))
        require(kind != tuple[float, float] or len(numbers) == 2, f"{key!r} needs two numbers")
        return numbers
    return with_tuples(entry(record, key, bool, int, float, str, list))

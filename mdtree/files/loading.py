"""Loading a saved tree. Nothing in the file is trusted, and nothing in it is run."""

import json
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError
from mdtree.files.saved import FORMAT, KINDS, VERSION, Record
from mdtree.files.source import read_bytes, source_name
from mdtree.fitting.supervisor import DEPTH_LIMIT
from mdtree.inputs.cells import Notation, attribute_with
from mdtree.maths.polynomial import Term
from mdtree.tree.judge import CRITERIA
from mdtree.tree.nodes import Decision, Leaf, Node, walk
from mdtree.tree.splits import Split


def load_tree(path: str | os.PathLike[str]) -> tuple[Schema, Node, str, str]:
    """Return the schema, the root, and the names of the algorithm and the criterion."""
    name = source_name(path)
    saved = parse(read_bytes(path), name)
    try:
        require(entry(saved, "version", int) in range(1, VERSION + 1), "there is no such version")
        schema = load_schema(saved)
        root = load_nodes(entries(saved, "nodes", dict), schema)
        criterion = choice(saved, "criterion", [*CRITERIA]) if "criterion" in saved else "entropy"
        return schema, root, entry(saved, "algorithm", str), criterion
    except MdtreeError as error:
        raise MdtreeError(f"{name} is damaged ({error}); fit and save the tree again") from error


def parse(content: bytes, name: str) -> Record:
    """Return the file's JSON, if it says that it is a tree which this release can read."""
    cure = "make one with: mdtree fit DATA -o MODEL.json"
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise MdtreeError(f"{name} is damaged or is not a saved tree ({error}); {cure}") from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise MdtreeError(f"{name} is not a saved tree; {cure}")
    if type(version := saved.get("version")) is int and version > VERSION:
        problem = f"was saved by a newer mdtree, in version {version} of the format"
        raise MdtreeError(f"{name} {problem}; upgrade mdtree to load it")
    return saved


def load_schema(saved: Record) -> Schema:
    attributes = [load_attribute(r, saved["version"]) for r in entries(saved, "attributes", dict)]
    classes = entries(saved, "classes", str, int, float, bool)
    schema = Schema(tuple(attributes), classes, entry(saved, "target", str))
    require(attributes and classes, "it has no attributes or no classes")
    require(all_differ(schema.names) and all_differ(classes), "a name is used twice")
    return schema


def load_attribute(record: Record, version: int) -> Attribute:
    name, kind = entry(record, "name", str), choice(record, "kind", ["numeric", "categorical"])
    values = entries(record, "values", str) if kind == "categorical" else None
    require(all_differ(values or ()), f"{name!r} has a value twice")
    written = entry(record, "written", dict) if "written" in record else {}
    notation = load_notation({"unrecorded": True} if version == 1 else written)
    return attribute_with(name, values, notation)


def load_notation(record: Record) -> Notation:
    fields = Notation()._asdict()
    for key in record:
        require(key in fields, f"no column is written with {key!r}")
        kind = type(fields[key])
        fields[key] = entries(record, key, str) if kind is tuple else entry(record, key, kind)
    choice(fields, "decimal", ["", ".", ","])
    return Notation(**fields)


def load_nodes(records: Sequence[Record], schema: Schema) -> Node:
    """Return the root. The nodes are built from last to first, so children come before parents."""
    waiting: dict[int, Node] = {}
    for number in reversed(range(len(records))):
        try:
            require(entry(records[number], "node", int) == number, "it is out of order")
            waiting[number] = load_node(records[number], schema, waiting)
        except MdtreeError as error:
            raise MdtreeError(f"node {number}: {error}") from error
    require(list(waiting) == [0], "the nodes do not make one tree")
    require(all(len(path) <= DEPTH_LIMIT for path, _ in walk(waiting[0])), "the tree is too deep")
    return waiting[0]


def load_node(record: Record, schema: Schema, waiting: dict[int, Node]) -> Node:
    counts = entries(record, "counts", int, float)
    require(len(counts) == len(schema.classes), "it needs a count for each class")
    require(min(counts) >= 0 and max(counts) < 1e100, "a count is out of range")
    if "test" not in record:
        return Leaf(counts, schema.classes.index(choice(record, "class", schema.classes)))
    split = load_split(entry(record, "test", dict), schema)
    rounded = load_split(entry(record, "rounded", dict), schema) if "rounded" in record else None
    fallback = "fallback" in record and entry(record, "fallback", bool)
    numbers = entries(record, "children", int)
    children = tuple(waiting.pop(number) for number in numbers if number in waiting)
    sizes = {len(children), len(numbers), split.branch_count, (rounded or split).branch_count}
    require(children and len(sizes) == 1, "it needs a child of its own for each branch")
    return Decision(counts, split, children, fallback, rounded)


def load_split(record: Record, schema: Schema) -> Split:
    """Return the test that a record describes, once it is clear that it suits the schema."""
    kind = KINDS[choice(record, "kind", [*KINDS])]
    values = {f.name: load_field(record, f.name, f.type, schema) for f in fields(kind)}
    lengths = {len(values.get(name, ())) for name in ("terms", "coefficients")}
    require(len(lengths) == 1, "each term needs a coefficient")
    split: Split = kind(**values)
    comparisons = [part for parts in split.comparisons() for part in parts if not part.is_numeric]
    listed = [v for c in comparisons for v in (c.value if c.sign == "in" else [c.value])]
    for attribute in split.attributes:
        name, known = schema.names[attribute], schema.attributes[attribute].values
        require(listed or known is None, f"{name!r} is not numeric")
        require(all_differ(listed) and {*listed} <= {*(known or ())}, f"{name!r} has other values")
    return split


def load_field(record: Record, key: str, kind: object, schema: Schema) -> Any:
    """Return one field of a test, which must have the type that its class declares."""
    if kind is int:
        return schema.names.index(choice(record, key, schema.names))
    if kind is float:
        return float(entry(record, key, int, float))
    if kind == tuple[str, ...]:
        return entries(record, key, str)
    if kind == tuple[Term, ...]:
        terms = entries(record, key, list)
        require(all(name in schema.names for term in terms for name in term), "no such attribute")
        return tuple(tuple(map(schema.names.index, term)) for term in terms)
    numbers = tuple(map(float, entries(record, key, int, float)))
    require(kind != tuple[float, float] or len(numbers) == 2, f"{key!r} needs two numbers")
    return numbers


def entry(record: Record, key: str, *kinds: type) -> Any:
    """Return a record's value for a key, which must be of one of these kinds."""
    require(is_of_kind(record.get(key), kinds), f"{key!r} is missing or of the wrong kind")
    return record[key]


def entries(record: Record, key: str, *kinds: type) -> tuple[Any, ...]:
    """Return a record's list for a key, whose items must be of these kinds."""
    items = tuple(entry(record, key, list))
    require(all(is_of_kind(item, kinds) for item in items), f"{key!r} holds the wrong kind of item")
    return items


def choice(record: Record, key: str, choices: Sequence[Any]) -> Any:
    """Return a record's value for a key, which must be one of these."""
    require(record.get(key) in choices, f"there is no {key} {record.get(key)!r}")
    return record[key]


def is_of_kind(value: Any, kinds: Sequence[type]) -> bool:
    """Return whether a value has one of these types. NaN and the infinities have none."""
    is_finite = type(value) not in (int, float) or abs(value) <= sys.float_info.max
    return type(value) in kinds and is_finite


def all_differ(items: Sequence[Any]) -> bool:
    return len(set(items)) == len(items)


def require(condition: object, problem: str) -> None:
    if not condition:
        raise MdtreeError(problem)

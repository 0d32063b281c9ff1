"""Loading a saved tree. Nothing in the file is trusted, and nothing in it is run."""

import json
import os
from collections.abc import Sequence
from typing import Any

from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError
from mdtree.files.json_checks import all_differ, entries, entry, require
from mdtree.files.saved_splits import load_split
from mdtree.files.source import read_bytes, source_name
from mdtree.fitting.limits import DEPTH_LIMIT
from mdtree.inputs.cells import Notation, WrittenAttribute
from mdtree.tree.judge import CRITERIA
from mdtree.tree.nodes import Decision, Leaf, Node, walk

FORMAT = "mdtree"
VERSION = 2


def load_tree(path: str | os.PathLike[str]) -> tuple[Schema, Node, str, str]:
    """Return the schema, the root, and the names of the algorithm and the criterion."""
    name = source_name(path)
    saved = parse(read_bytes(path), name)
    try:
        require(entry(saved, "version", int) in range(1, VERSION + 1), "there is no such version")
        schema = load_schema(saved)
        root = load_nodes(entries(saved, "nodes", dict), schema)
        criterion = entry({"criterion": "entropy"} | saved, "criterion", str)
        require(criterion in CRITERIA, f"there is no criterion {criterion!r}")
        return schema, root, entry(saved, "algorithm", str), criterion
    except MdtreeError as error:
        raise MdtreeError(f"{name} is damaged ({error}); fit and save the tree again") from error


def parse(content: bytes, name: str) -> dict[str, Any]:
    """Return the file's JSON, if it says that it is a tree which this release can read."""
    cure = "make one with: mdtree fit DATA -o MODEL.json"
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise MdtreeError(f"{name} is damaged or is not a saved tree ({error}); {cure}") from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise MdtreeError(f"{name} is not a saved tree; {cure}")
    if type(version := saved.get("version")) is int and version > VERSION:
        raise MdtreeError(
            f"{name} was saved by a newer mdtree, in version {version} of the format; "
            "upgrade mdtree to load it"
        )
    return saved


def load_schema(saved: dict[str, Any]) -> Schema:
    records = entries(saved, "attributes", dict)
    attributes = tuple(load_attribute(record, saved["version"]) for record in records)
    classes = entries(saved, "classes", str, int, float, bool)
    schema = Schema(attributes, classes, entry(saved, "target", str))
    require(attributes and classes, "it has no attributes or no classes")
    require(all_differ(schema.names) and all_differ(classes), "a name is used twice")
    return schema


def load_attribute(record: dict[str, Any], version: int) -> Attribute:
    name, kind = entry(record, "name", str), entry(record, "kind", str)
    require(kind in ("numeric", "categorical"), f"no attribute is of the kind {kind!r}")
    values = entries(record, "values", str) if kind == "categorical" else None
    require(all_differ(values or ()), f"{name!r} has a value twice")
    if version == 1:
        return WrittenAttribute(name, values, Notation(unrecorded=True))
    if "written" not in record:
        return Attribute(name, values)
    return WrittenAttribute(name, values, load_notation(entry(record, "written", dict)))


def load_notation(record: dict[str, Any]) -> Notation:
    fields = Notation()._asdict()
    for key in record:
        require(key in fields, f"no column is written with {key!r}")
        kind = type(fields[key])
        fields[key] = entries(record, key, str) if kind is tuple else entry(record, key, kind)
    require(fields["decimal"] in ("", ".", ","), "there is no such decimal mark")
    return Notation(**fields)


def load_nodes(records: Sequence[dict[str, Any]], schema: Schema) -> Node:
    """Build the nodes from last to first, so that each finds its children waiting."""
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


def load_node(record: dict[str, Any], schema: Schema, waiting: dict[int, Node]) -> Node:
    counts = entries(record, "counts", int, float)
    require(len(counts) == len(schema.classes), "it needs a count for each class")
    require(min(counts) >= 0 and max(counts) < 1e100, "a count is out of range")
    if "test" not in record:
        label = entry(record, "class", str, int, float, bool)
        require(label in schema.classes, f"there is no class {label!r}")
        return Leaf(counts, schema.classes.index(label))
    split = load_split(entry(record, "test", dict), schema)
    rounded = load_split(entry(record, "rounded", dict), schema) if "rounded" in record else None
    fallback = "fallback" in record and entry(record, "fallback", bool)
    numbers = entries(record, "children", int)
    children = tuple(waiting.pop(number) for number in numbers if number in waiting)
    sizes = {len(children), len(numbers), split.branch_count, (rounded or split).branch_count}
    require(children and len(sizes) == 1, "it needs a child of its own for each branch")
    return Decision(counts, split, children, fallback, rounded)

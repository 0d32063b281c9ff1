"""Saving a tree as JSON that a person can read, and loading it. See docs/using-a-tree.md.

The code that writes each part of the file is followed by the code that loads it. Nothing in a file
is trusted, and nothing in it is run. Every later release must load what this one saves, so a change
of format needs a new `VERSION`.
"""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError
from mdtree.extensions.regression.nodes import RegressionDecision, RegressionLeaf, RegressionNode
from mdtree.files.entries import Record, all_differ, choice, entries, entry, number_in, require
from mdtree.files.saved_splits import Kinds, UnknownSplitError, load_split, own_kinds, split_record
from mdtree.files.source import read_bytes, source_name
from mdtree.files.writing import write_atomically
from mdtree.fitting.supervisor import DEPTH_LIMIT
from mdtree.inputs.cells import Notation, TargetName, attribute_with, notation_of
from mdtree.tree.judge import CRITERIA
from mdtree.tree.nodes import Decision, Leaf, Node, walk
from mdtree.tree.splits import Split

FORMAT = "mdtree"
VERSION = 3


class Saved(NamedTuple):
    """What a file holds: one tree, or the trees of an ensemble with its kind and its settings."""

    schema: Schema
    roots: Sequence[Node]
    algorithm: str
    criterion: Any
    ensemble: Record | None = None


def save_trees(path: str | os.PathLike[str], saved: Saved) -> None:
    """Write the file, with a line for each attribute and each node."""
    schema, roots, algorithm, criterion, ensemble = saved
    heading = {"format": FORMAT, "version": VERSION, "algorithm": algorithm}
    if isinstance(criterion, str) and criterion != "entropy":
        heading["criterion"] = criterion
    heading |= {"target": schema.target, "classes": schema.classes}
    if isinstance(schema.target, TargetName):
        heading["predicts"] = attribute_record(schema.target.attribute)
    parts = {key: json_text(value) for key, value in heading.items()}
    parts["attributes"] = json_lines(map(attribute_record, schema.attributes))
    trees = [json_lines(node_records(root, schema)) for root in roots]
    if ensemble:
        parts |= {"ensemble": json_text(ensemble), "trees": f"[{', '.join(trees)}]"}
    else:
        [parts["nodes"]] = trees
    text = "{\n" + ",\n".join(f'  "{key}": {part}' for key, part in parts.items()) + "\n}\n"
    write_atomically(path, text.encode(errors="backslashreplace"))


def load_trees(path: str | os.PathLike[str], splits: Iterable[type[Split]] = ()) -> Saved:
    """Return what a file holds: one tree, or an ensemble."""
    name, own = source_name(path), own_kinds(splits)
    saved = parse_json(read_bytes(path), name)
    try:
        require(entry(saved, "version", int) in range(1, VERSION + 1), "there is no such version")
        schema = load_schema(saved)
        ensemble = load_ensemble(saved, schema) if "ensemble" in saved else None
        trees = [{"nodes": nodes} for nodes in saved["trees"]] if ensemble else [saved]
        roots = [load_nodes(entries(tree, "nodes", dict), schema, own) for tree in trees]
        criterion = choice(saved, "criterion", [*CRITERIA]) if "criterion" in saved else "entropy"
        return Saved(schema, roots, entry(saved, "algorithm", str), criterion, ensemble)
    except UnknownSplitError as kind:
        cure = f"pass --splits FILE.py or, in Python, splits=[{kind}]"
        raise MdtreeError(f"{name} has a test of your own kind {str(kind)!r}; {cure}") from None
    except MdtreeError as error:
        raise MdtreeError(f"{name} is damaged ({error}); fit and save the tree again") from error


def load_schema(saved: Record) -> Schema:
    """Return the attributes, the classes and the name of the class column."""
    attributes = [load_attribute(r, saved["version"]) for r in entries(saved, "attributes", dict)]
    classes = entries(saved, "classes", str, int, float, bool)
    target = entry(saved, "target", str)
    if "predicts" in saved and not classes:
        target = TargetName.of(load_attribute(entry(saved, "predicts", dict), saved["version"]))
    schema = Schema(tuple(attributes), classes, target)
    require(attributes, "it has no attributes")
    require(all_differ(schema.names) and all_differ(classes), "a name is used twice")
    return schema


def load_ensemble(saved: Record, schema: Schema) -> Record:
    """Return an ensemble's kind, and the settings that this kind has."""
    record, count = entry(saved, "ensemble", dict), len(entries(saved, "trees", list))
    require(count, "it has no trees")
    kind = choice(record, "kind", ["forest", "adaboost" if schema.classes else "gradient_boost"])
    if kind == "forest":
        score = None if record.get("out_of_bag") is None else entry(record, "out_of_bag", float)
        return {"kind": kind, "attributes": entry(record, "attributes", int), "out_of_bag": score}
    if kind == "adaboost":
        says = entries(record, "says", int, float)
        require(len(says) == count and min(says) > 0, "each tree needs a say above 0")
        return {"kind": kind, "says": list(says)}
    return {"kind": kind} | {key: entry(record, key, int, float) for key in ("start", "rate")}


def json_lines(records: Iterator[Record]) -> str:
    """Return a JSON list with each record on a line of its own."""
    return "[\n" + ",\n".join(f"    {json_text(record)}" for record in records) + "\n  ]"


def json_text(value: Any) -> str:
    """Return a value as JSON, with no minus sign on any zero."""
    try:
        text = json.dumps(value, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise MdtreeError(f"JSON cannot hold this tree ({error}); pickle it to keep it") from error
    return json.dumps(json.loads(text, parse_float=lambda x: float(x) + 0.0), ensure_ascii=False)


def parse_json(content: bytes, name: str) -> Record:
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


def attribute_record(attribute: Attribute) -> Record:
    """Return an attribute's saved form. `written` holds the parts of its notation that are set."""
    record: Record = {"name": attribute.name, "kind": "numeric"}
    if not attribute.is_numeric:
        record |= {"kind": "categorical", "values": attribute.values}
    written = {key: value for key, value in notation_of(attribute)._asdict().items() if value}
    return record | {"written": written} if written else record


def load_attribute(record: Record, version: int) -> Attribute:
    """Return an attribute. Each part of `written` must have the type that it has in `Notation`."""
    name, kind = entry(record, "name", str), choice(record, "kind", ["numeric", "categorical"])
    values = entries(record, "values", str) if kind == "categorical" else None
    require(all_differ(values or ()), f"{name!r} has a value twice")
    written = entry(record, "written", dict) if "written" in record else {}
    fields = Notation(unrecorded=version == 1)._asdict()
    for key in written:
        require(key in fields, f"no column is written with {key!r}")
        form = type(fields[key])
        fields[key] = entries(written, key, str) if form is tuple else entry(written, key, form)
    choice(fields, "decimal", ["", ".", ","])
    return attribute_with(name, values, Notation(**fields))


def node_records(root: Node, schema: Schema) -> Iterator[Record]:
    """Yield the nodes in reading order. Nested, a deep tree would overflow the reader's stack."""
    nodes = dict(walk(root))
    numbers = {path: number for number, path in enumerate(nodes)}
    for path, node in nodes.items():
        record: Record = {"node": numbers[path]}
        if isinstance(node, RegressionNode):
            record |= {"mean": node.mean, "squared_error": node.squared_error}
        elif isinstance(node, Leaf):
            record["class"] = schema.classes[node.label]
        if isinstance(node, Leaf):
            yield record | {"counts": node.counts}
            continue
        record["test"] = split_record(node.split, schema)
        record["children"] = [numbers[(*path, i)] for i in range(len(node.children))]
        record["counts"] = node.counts
        if node.fallback:
            record["fallback"] = True
        if node.rounded:
            record["rounded"] = split_record(node.rounded, schema)
        yield record


def load_nodes(records: Sequence[Record], schema: Schema, own: Kinds) -> Node:
    """Return the root. The nodes are built from last to first, so children come before parents."""
    waiting: dict[int, Node] = {}
    for number in reversed(range(len(records))):
        try:
            require(entry(records[number], "node", int) == number, "it is out of order")
            waiting[number] = load_node(records[number], schema, own, waiting)
        except MdtreeError as error:
            raise MdtreeError(f"node {number}: {error}") from error
    require(list(waiting) == [0], "the nodes do not make one tree")
    require(all(len(path) <= DEPTH_LIMIT for path, _ in walk(waiting[0])), "the tree is too deep")
    return waiting[0]


def load_node(record: Record, schema: Schema, own: Kinds, waiting: dict[int, Node]) -> Node:
    """Return one node. Its children are taken out of `waiting`, so no other node can have them."""
    counts = entries(record, "counts", int, float)
    require(len(counts) == max(1, len(schema.classes)), "it needs a count for each class")
    require(min(counts) >= 0 and max(counts) < 1e100, "a count is out of range")
    regression = {}  # what only a regression tree's nodes have
    if not schema.classes:
        require(counts[0] > 0, "it has no rows")
        regression = {key: number_in(record, key) for key in ("mean", "squared_error")}
    if "test" not in record:
        if regression:
            return RegressionLeaf(counts, 0, **regression)
        return Leaf(counts, schema.classes.index(choice(record, "class", schema.classes)))
    split = load_split(record, "test", schema, own)
    rounded = load_split(record, "rounded", schema, own) if "rounded" in record else None
    fallback = "fallback" in record and entry(record, "fallback", bool)
    numbers = entries(record, "children", int)
    children = tuple(waiting.pop(number) for number in numbers if number in waiting)
    sizes = {len(children), len(numbers), split.branch_count, (rounded or split).branch_count}
    require(children and len(sizes) == 1, "it needs a child of its own for each branch")
    kind = RegressionDecision if regression else Decision
    return kind(counts, split, children, fallback, rounded, **regression)

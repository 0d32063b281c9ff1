"""Saving a tree as JSON that a person can read. docs/using-a-tree.md describes the format.

Every later release must load what this one saves: a change of format needs a new `VERSION`.
"""

import json
import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError
from mdtree.extensions.regression.nodes import RegressionNode
from mdtree.files.entries import Record
from mdtree.files.saved_splits import split_record
from mdtree.files.writing import write_atomically
from mdtree.inputs.cells import notation_of
from mdtree.tree.nodes import Leaf, Node, walk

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
    parts = {key: json_text(value) for key, value in heading.items()}
    parts["attributes"] = json_lines(map(attribute_record, schema.attributes))
    trees = [json_lines(node_records(root, schema)) for root in roots]
    if ensemble:
        parts |= {"ensemble": json_text(ensemble), "trees": f"[{', '.join(trees)}]"}
    else:
        [parts["nodes"]] = trees
    text = "{\n" + ",\n".join(f'  "{key}": {part}' for key, part in parts.items()) + "\n}\n"
    write_atomically(path, text.encode(errors="backslashreplace"))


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


def attribute_record(attribute: Attribute) -> Record:
    record: Record = {"name": attribute.name, "kind": "numeric"}
    if not attribute.is_numeric:
        record |= {"kind": "categorical", "values": attribute.values}
    written = {key: value for key, value in notation_of(attribute)._asdict().items() if value}
    return record | {"written": written} if written else record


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

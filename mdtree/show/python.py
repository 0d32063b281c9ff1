"""A tree as a Python program that needs nothing but the standard library.

The tests are written as a flat table, since Python refuses to nest `if` as deep as a tree can grow,
and since a row with an unknown value must go down several branches. The code that reads a row and
walks the table is copied from mdtree's own source, so the two cannot disagree.
"""

import re
from collections.abc import Iterator, Sequence
from math import isfinite
from typing import Any

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import notation_of
from mdtree.inputs.one_row import read_row
from mdtree.show.lift import find, import_lines, with_needs
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision, Leaf, Node, Path, walk
from mdtree.tree.splits import Category, Line, Polynomial, Quadrant, Split, Threshold

PROGRAM = '''\
"""A decision tree. Call predict(row), where row maps each attribute's name to its value."""

{imports}

CLASSES = {classes}
ATTRIBUTES = {{  # each one's categories, or None if it is numeric
{attributes}
}}


def tree():
    """The tests, starting from number 1. Each branch ends in a leaf, or in another test's number.

    The counts are of the training rows in each class.
    """
    return {{
{nodes}
    }}


def predict(row):
    """The class of a row. None is an unknown value, and so is a category that is not listed."""
    return CLASSES[classify(NODES[1], read_row(row, ATTRIBUTES, NOTATIONS))]


# The rest is the same for every tree. It reads a row and sends it down the branches.


class Leaf:
    def __init__(self, name, counts):
        self.label, self.counts = CLASSES.index(name), counts


class Decision:
    def __init__(self, reads, counts, branches):
        self.split, self.reads, self.counts, self.branches = self, reads, counts, branches

    def branch(self, row):
        """The first branch whose condition holds, or None if the test reads an unknown value."""
        if any(row[name] is None for name in self.reads):
            return None
        return next((i for i, (holds, _) in enumerate(self.branches) if holds(row)), None)

    @property
    def children(self):
        return [NODES.get(end, end) for _, end in self.branches]

    @property
    def sizes(self):
        return [sum(child.counts) for child in self.children]


Node = Leaf | Decision


def otherwise(row):
    return True


{definitions}


NOTATIONS = {notations}
NODES = tree()
'''


def python_text(root: Node, schema: Schema) -> str:
    """The program.

    >>> import mdtree
    >>> program = {}
    >>> exec(mdtree.fit(mdtree.read("table-3.1"), "lac2").to_python(), program)
    >>> program["predict"]({"X": 3, "Y": 3})
    '1'
    """
    wanted = [find(thing.__module__, thing.__name__) for thing in (classify, read_row)]
    lifted = with_needs(wanted, given=["Leaf", "Decision", "Node"])
    return PROGRAM.format(
        imports=import_lines(lifted),
        classes=f"[{', '.join(map(literal, schema.classes))}]",
        attributes="\n".join(f"    {each.name!r}: {each.values!r}," for each in schema.attributes),
        notations={a.name: notation_of(a) for a in schema.attributes if any(notation_of(a))},
        nodes="\n".join(" " * 8 + line for line in node_lines(root, schema)),
        definitions="\n\n\n".join(without_teaching(d.text()) for d in lifted if not d.is_import),
    )


def without_teaching(source: str) -> str:
    """A definition with only the first line of each docstring."""
    source = re.sub(r'"""(.*?)(\n.*?)?"""', r'"""\1"""', source, flags=re.DOTALL)
    return re.sub(r':[^:\n]*[^\0-~].*"""', '."""', source)  # a formula that is not ASCII


def node_lines(root: Node, schema: Schema) -> Iterator[str]:
    if isinstance(root, Leaf):
        yield f"1: {leaf_code(root, schema)},"
    tests = {path: node for path, node in walk(root) if isinstance(node, Decision)}
    numbers: dict[Path, int] = {path: number for number, path in enumerate(tests, 1)}
    cells = [f"row[{name!r}]" for name in schema.names]
    for path, node in tests.items():
        reads = [schema.names[attribute] for attribute in node.split.attributes]
        yield f"{numbers[path]}: Decision(reads={reads}, counts={counts_code(node)}, branches=["
        for i, (code, child) in enumerate(zip(branch_code(node.split, cells), node.children)):
            end = leaf_code(child, schema) if isinstance(child, Leaf) else numbers[(*path, i)]
            yield f"    ({f'lambda row: {code}' if code else 'otherwise'}, {end}),"
        yield "]),"


def leaf_code(node: Leaf, schema: Schema) -> str:
    return f"Leaf({literal(schema.classes[node.label])}, counts={counts_code(node)})"


def counts_code(node: Node) -> str:
    return f"[{', '.join(literal(count).removesuffix('.0') for count in node.counts)}]"


def branch_code(split: Split, cells: Sequence[str]) -> Sequence[str | None]:
    """An expression for each branch's condition, or None for a branch that takes all other rows.

    >>> branch_code(Line(0, 1, a=-0.5, b=1, c=2), ["x", "y"])
    ['y - 0.5 * x <= 2.0', None]
    """
    if type(split) is Line:
        split = split.as_polynomial()
    if type(split) is Polynomial:
        return [f"{sum_code(split, cells)} <= {literal(split.bound + split.slack)}", None]
    if type(split) is Category:
        return [f"{cells[split.attribute]} == {value!r}" for value in split.values]
    if type(split) is Threshold or type(split) is Quadrant:
        return split.conditions(cells)  # these are Python as they stand
    raise MdtreeError(
        f"cannot write a {type(split).__name__} test as Python; pickle the tree to keep it"
    )


def sum_code(split: Polynomial, cells: Sequence[str]) -> str:
    """The polynomial, with its products and sums in the order in which mdtree rounds them."""
    products = [
        " * ".join([literal(float(coefficient)), *(cells[i] for i in term)]).removeprefix("1.0 * ")
        for coefficient, term in zip(split.coefficients, split.terms)
    ]
    first, *others = products or ["0"]
    return first + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in others)


def literal(value: Any) -> str:
    """Python for exactly this label or number."""
    if isinstance(value, float):
        return repr(float(value) + 0.0) if isfinite(value) else f"float('{value}')"
    return repr(value)

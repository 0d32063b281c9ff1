"""A tree as a Python program of nested `if` statements, which needs nothing but Python."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.inputs.cells import notation_of
from mdtree.show.conditions import comparisons_of, shown_branches
from mdtree.tree.conditions import Comparison
from mdtree.tree.nodes import Decision, Leaf, Node, Path, decisions, walk

MOST_LEVELS = 15  # Python cannot nest much deeper, so a deeper subtree gets a function of its own
MOST_ELIFS = 10  # each `elif` counts as a level too, so a test with more branches uses plain `if`s
UNITS = {
    "%": "a percentage, such as 12 for 12%",
    "date": "milliseconds since 1970 began",
    "duration": "seconds",
}

PROGRAM = '''\
"""A decision tree. Call predict(row), where row maps each attribute's name to its value."""{units}


{functions}


def predict(row):
    """Return the class of a row. None, NaN, "" and "?" are unknown, and so is a new category."""
    if missing := [name for name in ATTRIBUTES if name not in row]:
        raise ValueError(f"the row has no column {{missing[0]!r}}")
    known = {{name: x for name in ATTRIBUTES if (x := read(row[name], name)) is not None}}
    try:
        return follow_branches(known)
    except KeyError:  # a test needs a value that is unknown
        shares = class_shares(known, **TESTS["test 1"])
        return next(c for c, share in zip(CLASSES, shares) if share >= max(shares) - 1e-10)


def read(cell, name):
    """Return a cell as a number or a category, or None if it is unknown."""
    if ATTRIBUTES[name] is None:
        return None if simplified(cell) in ("none", "nan", "<na>", "na", "?", "") else float(cell)
    same = [v for v in ATTRIBUTES[name] if cell is not None and simplified(v) == simplified(cell)]
    return cell if cell in same else same[0] if len(same) == 1{unless_as_typed} else None


def simplified(cell):  # spellings such as " TRUE", "true" and 1 all give the same text
    text = "".join(str(cell).removesuffix(".0").casefold().split())
    return {{"true": "1", "false": "0"}}.get(text, text)


def class_shares(row, counts, reads=(), conditions=None, branches=()):
    """Return each class's probability. If a value is unknown, every branch has its share."""
    children = [TESTS[end] if isinstance(end, str) else {{"counts": end}} for end in branches]
    if children and set(reads) <= set(row) and True in conditions(row):
        children = [children[conditions(row).index(True)]]
    parts = [(sum(c["counts"]), class_shares(row, **c)) for c in children if any(c["counts"])]
    totals = [sum(n * p[i] for n, p in parts) for i in range(len(CLASSES))] if parts else counts
    return [total / sum(totals) for total in totals]


CLASSES = {classes}
ATTRIBUTES = {attributes}  # the categories of each, or None if it is numeric
TESTS = {{  # used only for unknown values; a branch ends in a test, or in a leaf's class counts
{tests}
}}
'''


def python_text(root: Node, schema: Schema) -> str:
    """Return the program. `follow_branches` is the tree; the rest deals with unknown values.

    >>> import mdtree
    >>> program = {}
    >>> exec(mdtree.fit(mdtree.read("table-3.1"), "lac2").to_python(), program)
    >>> program["predict"]({"X": 3, "Y": 3})
    '1'
    """
    for node in decisions(root):
        if comparisons_of(node.split) is None:
            kind = type(node.split).__name__
            raise MdtreeError(f"cannot write a {kind} test as Python; pickle the tree to keep it")
    writer = Writer(root, schema)
    as_typed = [a.name for a in schema.attributes if notation_of(a).as_typed]
    units = [(a.name, UNITS.get(notation_of(a).unit)) for a in schema.attributes]
    return PROGRAM.format(
        units="".join(f"\n# Give {name!r} as {unit}." for name, unit in units if unit),
        unless_as_typed=f" and name not in {as_typed}" if as_typed else "",
        functions="\n\n\n".join(writer.functions()),
        classes=f"[{', '.join(map(literal, schema.classes))}]",
        attributes={attribute.name: attribute.values for attribute in schema.attributes},
        tests="\n".join(f"    {line}" for line in writer.table()),
    )


class Writer:
    """Writes the parts of the program that depend on the tree."""

    def __init__(self, root: Node, schema: Schema) -> None:
        self.root, self.schema = root, schema
        self.tests = {path: node for path, node in walk(root) if isinstance(node, Decision)}
        self.numbers = {path: number for number, path in enumerate(self.tests, 1)}
        self.cells = [f"row[{name!r}]" for name in schema.names]

    def functions(self) -> Iterator[str]:
        """Yield `follow_branches`, and a function for each subtree that is too deep for it."""
        heading = "def follow_branches(row):  # the tree itself, for a row that predict has checked"
        yield "\n".join([heading, *self.statements(self.root, (), 1)])
        for path, node in self.tests.items():
            if path and len(path) % MOST_LEVELS == 0:
                heading = f"def subtree_{self.numbers[path]}(row):"
                yield "\n".join([heading, *self.statements(node, path, 1)])

    def statements(self, node: Node, path: Path, level: int) -> Iterator[str]:
        """Yield the lines that return the class which a subtree gives."""
        indent = "    " * level
        if isinstance(node, Leaf):
            yield f"{indent}return {literal(self.schema.classes[node.label])}"
        elif level > MOST_LEVELS:
            yield f"{indent}return subtree_{self.numbers[path]}(row)"
        else:
            branches = self.branches(node)
            for place, (branch, condition) in enumerate(branches):
                keyword = "elif" if place and len(branches) <= MOST_ELIFS else "if"
                is_last = place == len(branches) - 1 and keyword == "elif" and self.is_whole(node)
                yield f"{indent}else:" if is_last else f"{indent}{keyword} {condition}:"
                yield from self.statements(node.children[branch], (*path, branch), level + 1)
            if keyword == "if" or not self.is_whole(node):
                yield f'{indent}raise KeyError("no training row here had this value")'

    def branches(self, node: Decision) -> list[tuple[int, str]]:
        """Return each branch's number, and its condition as a Python expression."""
        shown = shown_branches(node, node.split)
        branches = [(i, " and ".join(map(self.expression, parts))) for i, parts in shown]
        if len(shown) < len(node.children):  # the last stands for all the values that are left
            branches[-1] = branches[-1][0], f"{self.cells[node.split.attributes[0]]} is not None"
        return branches

    def is_whole(self, node: Decision) -> bool:
        """Does every row whose values are known take one of the test's branches?"""
        values = (
            self.schema.attributes[node.split.attributes[0]].values
            if node.split.attributes
            else None
        )
        rows = ((value,) * len(self.cells) for value in values or ())
        return None not in map(node.split.branch, rows)

    def expression(self, comparison: Comparison) -> str:
        """Return a comparison in Python, with its arithmetic in the order that mdtree uses."""
        products = [
            " * ".join([literal(float(factor)), *(self.cells[i] for i in term)]).removeprefix(
                "1.0 * "
            )
            for term, factor in comparison.formula.items()
        ]
        left, *others = products or ["0"]
        left += "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in others)
        if comparison.is_numeric:
            return f"{left} {comparison.sign} {literal(comparison.value + comparison.slack)}"
        return f"{left} {'==' if comparison.sign == '=' else 'in'} {comparison.value!r}"

    def table(self) -> Iterator[str]:
        """Yield an entry of `TESTS` for each decision node."""
        for path, node in self.tests.items():
            branches = self.branches(node)
            reads = [self.schema.names[attribute] for attribute in node.split.attributes]
            conditions = [condition for _, condition in branches]
            if len(branches) == 2 and self.is_whole(node):
                conditions[1] = "True"
            ends = [self.name((*path, i)) or counts_of(node.children[i]) for i, _ in branches]
            test = f"reads={reads}, conditions=lambda row: [{', '.join(conditions)}]"
            yield f"{self.name(path)!r}: dict(counts={counts_of(node)}, {test}, branches={ends}),"

    def name(self, path: Path) -> str | None:
        """Return the key in `TESTS` of the node at a path, or None if it is a leaf."""
        return f"test {self.numbers[path]}" if path in self.numbers else None


def counts_of(node: Node) -> list[float]:
    """Return a node's class counts, with the whole numbers as integers."""
    return [int(count) if count == int(count) else count for count in node.counts]


def literal(value: Any) -> str:
    """Return Python for exactly this label or number."""
    if isinstance(value, float):
        return repr(float(value) + 0.0) if isfinite(value) else f"float('{value}')"
    return repr(value)

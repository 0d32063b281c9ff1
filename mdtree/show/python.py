"""A tree as a Python program of nested `if` statements, which needs nothing but Python."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

from mdtree.data.schema import Attribute, Schema
from mdtree.errors import MdtreeError
from mdtree.extensions.regression.nodes import RegressionLeaf
from mdtree.inputs.cells import notation_of
from mdtree.inputs.numerals import number_with
from mdtree.maths.information import fractional_weights
from mdtree.show.conditions import comparisons_of, printable_branches, shown_branches
from mdtree.tree.conditions import Comparison
from mdtree.tree.nodes import Decision, Leaf, Node, Path, walk

MOST_LEVELS = 15  # Python cannot nest much deeper, so a deeper subtree gets a function of its own
MOST_ELIFS = 10  # each `elif` counts as a level too, so a test with more branches uses plain `if`s

PROGRAM = '''\
"""A decision tree. Call predict(row), where row maps each attribute's name to its value."""
import math, numbers, re
from datetime import date, datetime, timedelta, timezone

{functions}


def predict(row):
    """Return the answer for a row. None and NaN are unknown."""
    if missing := [name for name in COLUMNS if name not in row]:
        raise ValueError(f"the row has no column {{missing[0]!r}}")
    values = {{name: checked(name, row[name], *column) for name, column in COLUMNS.items()}}
    known = {{name: value for name, value in values.items() if value is not None}}
    try:
        return follow_branches(known)
    except KeyError:  # a test needs a value that is unknown
        averages = average_of_leaves(known, "test 1")
        return {answer}


def checked(name, value, kind, names=(), unknown=()):  # the value as the tests compare it
    if value is None or isinstance(value, numbers.Real) and (value != value or value in unknown):
        return None
{checks}
    raise ValueError(f"{{name}} must be {{kind}} {{names or 'or None'}}, not {{value!r}}")


def average_of_leaves(row, end):  # of those that the row may reach, each by its training rows
    if not isinstance(end, str):
        return end
    reads, conditions, shares, ends = TESTS[end]
    if set(reads) <= set(row) and True in conditions(row):
        return average_of_leaves(row, ends[conditions(row).index(True)])
    columns = zip(*(average_of_leaves(row, each) for each in ends))
    return [sum(share * x for share, x in zip(shares, column)) for column in columns]


CLASSES = [{classes}]
COLUMNS = {{{columns}}}
# For unknown values: what each test reads, and the conditions, shares and ends of its branches.
TESTS = {{  # a branch ends in another test, or in a leaf's class shares or its mean
{tests}
}}
'''
LIKELIEST = "next(c for c, share in zip(CLASSES, averages) if share >= max(averages) - 1e-10)"

# For each kind of column: how the program recognises a clean value, and what it then compares.
CHECKS = [
    ("a number", "isinstance(value, numbers.Real) and math.isfinite(value)", "float(value)"),
    ("one of", "str(value) in names", "str(value)"),
    ("one of the levels", "str(value) in names", "names.index(str(value))"),
    ("text such as 12.5%", "re.fullmatch(r'-?[0-9.]+%', str(value))", "float(value[:-1])"),
    ("a timedelta", "isinstance(value, timedelta)", "value.total_seconds()"),
    ("a date", "type(value) is date", "(value - date(1970, 1, 1)).total_seconds() * 1000"),
    (
        "a date",
        "isinstance(value, datetime)",
        "value.replace(tzinfo=value.tzinfo or timezone.utc).timestamp() * 1000",
    ),
]
KIND_OF_UNIT = {"%": "text such as 12.5%", "date": "a date", "duration": "a timedelta"}


def python_text(root: Node, schema: Schema) -> str:
    """Return the program. Its function `follow_branches` is the tree itself.

    >>> import mdtree
    >>> program = {}
    >>> exec(mdtree.fit(mdtree.read("table-3.1"), "lac2").to_python(), program)
    >>> program["predict"]({"X": 3, "Y": 3})
    '1'
    """
    writer = ProgramWriter(root, schema)
    columns = {attribute.name: column_entry(attribute) for attribute in schema.attributes}
    kinds = {entry[0] for entry in columns.values()}
    return PROGRAM.format(
        functions="\n\n\n".join(writer.functions()),
        checks="\n".join(
            f"    if kind == {kind!r} and {is_clean}:\n        return {value}"
            for kind, is_clean, value in CHECKS
            if kind in kinds
        ),
        answer=LIKELIEST if schema.classes else "averages[0]",
        classes=", ".join(map(literal, schema.classes)),
        columns=", ".join(f"{name!r}: {entry!r}" for name, entry in columns.items()),
        tests="\n".join(writer.tests_table()),
    )


def column_entry(attribute: Attribute) -> tuple[Any, ...]:
    """Return a column's kind, and then its categories or the numbers that mean unknown in it."""
    notation = notation_of(attribute)
    if attribute.values is not None:
        return "one of", attribute.values
    if notation.levels:
        return "one of the levels", notation.levels
    kind = KIND_OF_UNIT.get(notation.unit, "a number")
    codes = [number_with(text, notation.decimal or ".") for text in notation.unknown]
    return (kind, (), [code for code in codes if code is not None and isfinite(code)])


class ProgramWriter:
    """Writes the parts of the program that depend on the tree's tests."""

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
        if isinstance(node, RegressionLeaf):
            yield f"{indent}return {literal(node.mean)}"
        elif isinstance(node, Leaf):
            yield f"{indent}return {literal(self.schema.classes[node.label])}"
        elif level > MOST_LEVELS:
            yield f"{indent}return subtree_{self.numbers[path]}(row)"
        else:
            conditions = self.conditions(node)
            is_chain = 1 < len(conditions) <= MOST_ELIFS
            has_else = is_chain and self.takes_every_value(node)
            for place, (branch, condition) in enumerate(conditions.items(), 1):
                start = f"{'elif' if is_chain and place > 1 else 'if'} {condition}"
                start = "else" if has_else and place == len(conditions) else start
                yield f"{indent}{start}:{self.comment(node, branch)}"
                yield from self.statements(node.children[branch], (*path, branch), level + 1)
            if not has_else:
                yield f'{indent}raise KeyError("no training row here had this value")'

    def conditions(self, node: Decision) -> dict[int, str]:
        """Return the condition of each branch that is shown, as a Python expression."""
        if comparisons_of(node.split) is None:
            kind = type(node.split).__name__
            raise MdtreeError(f"to write a {kind} test as Python, define its comparisons()")
        shown = shown_branches(node.split, node.sizes)
        conditions = {i: " and ".join(map(self.expression, parts)) for i, parts in shown.items()}
        if len(shown) < len(node.children):  # the last stands for all the values that are left
            conditions[list(shown)[-1]] = f"{self.cells[node.split.attributes[0]]} is not None"
        return conditions

    def comment(self, node: Decision, branch: int) -> str:
        """Return a branch's condition as a comment, if its numbers stand for dates or names."""
        if not any(notation_of(self.schema.attributes[a]).scale for a in node.split.attributes):
            return ""
        parts = printable_branches(node.printed, self.schema)[branch]
        return "  # " + repr(" and ".join(part.text(self.schema.names) for part in parts))[1:-1]

    def takes_every_value(self, node: Decision) -> bool:
        """Return whether a test has a branch for every category of the attribute that it reads."""
        columns = [self.schema.attributes[attribute] for attribute in node.split.attributes]
        rows = ((value,) * len(self.cells) for column in columns for value in column.values or ())
        return None not in map(node.split.branch, rows)

    def expression(self, comparison: Comparison) -> str:
        """Return a comparison in Python, with its arithmetic in the order that mdtree uses."""
        formula, sign, value, slack = comparison
        left = ""
        for term, coefficient in formula.items():
            factors = " * ".join([literal(float(abs(coefficient))), *(self.cells[i] for i in term)])
            plus, minus = (" + ", " - ") if left else ("", "-")
            left += (minus if coefficient < 0 else plus) + factors.removeprefix("1.0 * ")
        if not comparison.is_numeric:
            return f"{left} {'==' if sign == '=' else 'in'} {value!r}"
        return f"{left or 0} {sign} {literal(value + slack)}"

    def tests_table(self) -> Iterator[str]:
        """Yield an entry of `TESTS` for each decision node."""
        names = {path: f"test {number}" for path, number in self.numbers.items()}
        for path, node in self.tests.items():
            conditions, pieces = self.conditions(node), fractional_weights(1, node.sizes)
            reads = [self.schema.names[attribute] for attribute in node.split.attributes]
            shares = [pieces[i] for i in conditions]
            ends = [names.get((*path, i)) or leaf_entry(node.children[i], node) for i in conditions]
            if len(conditions) == 2 and self.takes_every_value(node):
                conditions[list(conditions)[1]] = "True"
            test = f"lambda row: [{', '.join(conditions.values())}]"
            yield f"    {names[path]!r}: ({reads}, {test}, {shares}, {ends}),"


def leaf_entry(leaf: Node, parent: Node) -> list[float]:
    """Return a leaf's mean, or its class shares. A leaf with no rows takes its parent's shares."""
    if isinstance(leaf, RegressionLeaf):
        return [leaf.mean]
    return fractional_weights(1, leaf.counts if any(leaf.counts) else parent.counts)


def literal(value: Any) -> str:
    """Return Python for exactly this label or number."""
    if isinstance(value, float):
        return repr(float(value) + 0.0) if isfinite(value) else f"float('{value}')"
    return repr(value)

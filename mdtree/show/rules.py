"""A tree as if-then rules: one for each leaf, made of the conditions on the way to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdtree.data.schema import Schema
from mdtree.data.values import number_text
from mdtree.show.text import leaf_text, one_line
from mdtree.tree.nodes import Leaf, Node
from mdtree.tree.notation import polynomial_text
from mdtree.tree.splits import Line, Polynomial, Quadrant, Split, Threshold


class Condition(NamedTuple):
    """A bound on a quantity, such as x <= 0. Any other condition is all subject and has no sign."""

    subject: str
    sign: str = ""
    value: float = 0.0

    def __str__(self) -> str:
        bound = f" {self.sign} {number_text(self.value)}" if self.sign else ""
        return self.subject + bound


def rules_text(root: Node, schema: Schema) -> str:
    """The rules, one to a line, with all the bounds on a quantity merged into one range.

    >>> import mdtree
    >>> print(mdtree.fit(mdtree.Dataset([[-3], [-1], [1]], ["N", "Y", "N"], ["x"])).rules())
    if x <= -2 then class = N (1 row)
    if -2 < x <= 0 then class = Y (1 row)
    if x > 0 then class = N (1 row)
    """
    return "\n".join(map(one_line, rules(root, schema, [])))


def rules(node: Node, schema: Schema, so_far: list[Condition]) -> Iterator[str]:
    if isinstance(node, Leaf):
        premise = f"if {' and '.join(merged(so_far))} then" if so_far else "always"
        yield f"{premise} {schema.target} = {leaf_text(node, schema)}"
    else:
        for more, child in zip(branch_conditions(node.printed, schema.names), node.children):
            yield from rules(child, schema, so_far + more)


def branch_conditions(split: Split, names: Sequence[str]) -> list[list[Condition]]:
    """What holds in each branch. A kind of test that we do not know speaks for itself."""
    if type(split) is Line:
        split = split.as_polynomial()
    if type(split) is Threshold:
        return [[Condition(names[split.attribute], sign, split.value)] for sign in ("<=", ">")]
    if type(split) is Polynomial:
        subject = polynomial_text(split.coefficients, split.terms, names)
        return [[Condition(subject, sign, split.bound)] for sign in ("<=", ">")]
    if type(split) is Quadrant:
        across, up = (
            [Condition(names[attribute], sign, value) for sign in ("<", ">=")]
            for attribute, value in zip(split.attributes, split.corner)
        )
        return [[first, second] for first in across for second in up]
    return [[Condition(text)] for text in split.conditions(names)]


def merged(conditions: list[Condition]) -> list[str]:
    """One condition for each subject, in the order in which the tree first tests them."""
    by_subject: dict[str, list[Condition]] = {}
    for condition in conditions:
        by_subject.setdefault(condition.subject, []).append(condition)
    return [range_text(bounds) for bounds in by_subject.values()]


def range_text(bounds: list[Condition]) -> str:
    """The tightest bound from below and from above. At the same value, the strict one is tighter.

    >>> range_text([Condition("x", "<=", 9), Condition("x", ">=", 2), Condition("x", "<", 9)])
    '2 <= x < 9'
    """
    lower = [bound for bound in bounds if ">" in bound.sign]
    upper = [bound for bound in bounds if "<" in bound.sign]
    low = max(lower, key=lambda bound: (bound.value, bound.sign == ">"), default=None)
    high = min(upper, key=lambda bound: (bound.value, bound.sign == "<="), default=None)
    if low and high:
        return f"{number_text(low.value)} {low.sign.replace('>', '<')} {high}"
    return str(low or high or bounds[0])

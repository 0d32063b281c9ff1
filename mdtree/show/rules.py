"""A tree as if-then rules: one for each leaf, made of the conditions on the way to it."""

from collections.abc import Iterator, Sequence

from mdtree.data.schema import Schema
from mdtree.inputs.numerals import quantity
from mdtree.show.conditions import shown_branches
from mdtree.show.text import leaf_text, one_line
from mdtree.show.times import with_times
from mdtree.tree.conditions import Comparison, formula_text
from mdtree.tree.nodes import Leaf, Node

Condition = Comparison | str  # a user's own kind of test gives only words


def rules_text(root: Node, schema: Schema) -> str:
    """Return the rules, one to a line, with all the bounds on a quantity merged into one range.

    >>> import mdtree
    >>> print(mdtree.fit(mdtree.Dataset([[-3], [-1], [1]], ["N", "Y", "N"], ["x"])).rules())
    if x <= -2 then class = N (1 row)
    if -2 < x <= 0 then class = Y (1 row)
    if x > 0 then class = N (1 row)
    """
    return "\n".join(map(one_line, rules(root, schema, [])))


def rules(node: Node, schema: Schema, so_far: Sequence[Condition]) -> Iterator[str]:
    """Yield the rule of each leaf of a subtree, given the conditions on the way to the subtree."""
    if isinstance(node, Leaf):
        premise = f"if {' and '.join(merged(so_far, schema.names))} then" if so_far else "always"
        yield f"{premise} {schema.target} = {leaf_text(node, schema)}"
        return
    for branch, comparisons in shown_branches(node, with_times(node.printed, schema)):
        more: list[Condition] = [*comparisons] or [node.printed.conditions(schema.names)[branch]]
        yield from rules(node.children[branch], schema, [*so_far, *more])


def merged(conditions: Sequence[Condition], names: Sequence[str]) -> Iterator[str]:
    """Yield one condition for each quantity, in the order in which the tree first tests them."""
    by_quantity: dict[str, list[Comparison]] = {}
    for condition in conditions:
        if isinstance(condition, str):
            by_quantity[condition] = []
        else:
            by_quantity.setdefault(formula_text(condition.formula, names), []).append(condition)
    for words, comparisons in by_quantity.items():
        yield range_text(comparisons, names) if comparisons else words


def range_text(comparisons: list[Comparison], names: Sequence[str]) -> str:
    """Return the tightest bound from below and from above, or the last set of categories.

    >>> bounds = [Comparison.of(0, "<=", 9), Comparison.of(0, ">=", 2), Comparison.of(0, "<", 9)]
    >>> range_text(bounds, ["x"])
    '2 <= x < 9'
    """
    lower = [bound for bound in comparisons if ">" in bound.sign]
    upper = [bound for bound in comparisons if "<" in bound.sign]
    low = max(lower, key=lambda bound: (size(bound), bound.sign == ">"), default=None)
    high = min(upper, key=lambda bound: (size(bound), bound.sign == "<="), default=None)
    if low and high:
        return f"{low.value_text()} {low.sign.replace('>', '<')} {high.text(names)}"
    return (low or high or comparisons[-1]).text(names)


def size(bound: Comparison) -> float | None:
    """Return a bound's number, even if it is written as a date or a duration."""
    return quantity(bound.value, ".")[0] if isinstance(bound.value, str) else bound.value

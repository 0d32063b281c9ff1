"""A tree as if-then rules: one for each leaf, made of the conditions on the way to it."""

from collections.abc import Iterator

from mdtree.data.schema import Schema
from mdtree.show.conditions import key_lines, printable, shown_branches
from mdtree.show.text import leaf_text, one_line
from mdtree.tree.conditions import Comparison, formula_text
from mdtree.tree.nodes import Leaf, Node

# The comparisons on the way to a node, by the quantity that they compare. A user's own kind of test
# gives only words, so those words are the key and have no comparisons.
Conditions = dict[str, list[Comparison]]


def rules_text(root: Node, schema: Schema) -> str:
    """Return the rules, one to a line, with all the bounds on a quantity merged into one range.

    >>> import mdtree
    >>> print(mdtree.fit(mdtree.Dataset([[-3], [-1], [1]], ["N", "Y", "N"], ["x"])).rules())
    if x <= -2 then class = N (1 row)
    if -2 < x <= 0 then class = Y (1 row)
    if x > 0 then class = N (1 row)
    """
    return "\n".join(map(one_line, [*rules(root, schema, {}), *key_lines(root, schema)]))


def rules(node: Node, schema: Schema, so_far: Conditions) -> Iterator[str]:
    """Yield the rule of each leaf of a subtree, given the conditions on the way to the subtree."""
    names = schema.names
    if isinstance(node, Leaf):
        parts = [range_text(same, schema) if same else words for words, same in so_far.items()]
        premise = f"if {' and '.join(parts)} then" if parts else "always"
        yield f"{premise} {schema.target} = {leaf_text(node, schema)}"
        return
    for branch, comparisons in shown_branches(node.printed, node.sizes).items():
        added: Conditions = {} if comparisons else {node.printed.conditions(names)[branch]: []}
        for comparison in comparisons:
            left = formula_text(comparison.formula, names)
            added[left] = [*(so_far | added).get(left, []), comparison]
        yield from rules(node.children[branch], schema, so_far | added)


def range_text(comparisons: list[Comparison], schema: Schema) -> str:
    """Return the tightest bound from below and from above, or the last set of categories.

    >>> bounds = [Comparison.of(0, "<=", 9), Comparison.of(0, ">=", 2), Comparison.of(0, "<", 9)]
    >>> from mdtree.data.schema import Attribute
    >>> range_text(bounds, Schema((Attribute("x"),), ()))
    '2 <= x < 9'
    """
    lower = [bound for bound in comparisons if ">" in bound.sign]
    upper = [bound for bound in comparisons if "<" in bound.sign]
    low = max(lower, key=lambda bound: (bound.value, bound.sign == ">"), default=None)
    high = min(upper, key=lambda bound: (bound.value, bound.sign == "<="), default=None)
    last = printable(high or low or comparisons[-1], schema).text(schema.names)
    if low and high:
        return f"{printable(low, schema).value_text()} {low.sign.replace('>', '<')} {last}"
    return last

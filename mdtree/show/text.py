"""A tree as indented text: a line for each branch."""

from collections.abc import Iterator

from mdtree.data.sample import ClassCounts
from mdtree.data.schema import Schema
from mdtree.data.values import number_text
from mdtree.show.conditions import MOST_LISTED, printable_branches
from mdtree.tree.nodes import Decision, Leaf, Node, decisions

CONTROLS = {code: repr(chr(code))[1:-1] for code in [*range(32), *range(127, 160), 0x2028, 0x2029]}


def tree_text(root: Node, schema: Schema) -> str:
    """Return the tree as text. After each leaf's class come the training rows that reached it.

    >>> import mdtree
    >>> print(mdtree.fit(mdtree.read("table-3.1")))
    Y <= 2.6
    |   X <= 2.25: 0 (6 rows)
    |   X > 2.25: 1 (1 row)
    Y > 2.6: 1 (5 rows)
    """
    lines = [leaf_text(root, schema)] if isinstance(root, Leaf) else branch_lines(root, schema)
    return "\n".join(map(one_line, lines))


def branch_lines(node: Decision, schema: Schema, depth: int = 0) -> Iterator[str]:
    """Yield a line for each branch of a subtree.

    With hundreds of categories and some unknown values, most branches get only a tiny piece of a
    row. We count those branches and do not list them.
    """
    mark = " [fallback]" if node.fallback else ""
    sizes = node.sizes
    branches = printable_branches(node.printed, schema, sizes)
    whole = [i for i in branches if sizes[i] >= 1 or node.children[i].children]
    is_cut_short = len(branches) - len(whole) > MOST_LISTED
    for branch in whole if is_cut_short else branches:
        parts = [comparison.text(schema.names) for comparison in branches[branch]]
        condition = " and ".join(parts) or node.printed.conditions(schema.names)[branch]
        line, child = "|   " * depth + condition + mark, node.children[branch]
        if isinstance(child, Leaf):
            yield f"{line}: {leaf_text(child, schema)}"
        else:
            yield line
            yield from branch_lines(child, schema, depth + 1)
    if is_cut_short:
        others = f"{len(node.children) - len(whole):,} more branches"
        yield "|   " * depth + f"... and {others}, each with less than one row; see the rules"


def leaf_text(node: Leaf, schema: Schema) -> str:
    """Return a leaf's class or its mean, and how many training rows reached it."""
    answer = mean_text(node.mean) if hasattr(node, "mean") else schema.classes[node.label]
    return f"{answer} ({rows_text(node.counts, node.label)})"


def mean_text(number: float) -> str:
    """Return a number in the units of a regression's target, with about six digits.

    >>> mean_text(500.0), mean_text(2 / 3), mean_text(1234567.891)
    ('500', '0.666667', '1234567.89')
    """
    return number_text(round(number, 2) if abs(number) >= 1000 else float(f"{number:.6g}"))


def rows_text(counts: ClassCounts, label: int) -> str:
    """Return how many rows there are, and how many are not of this class.

    >>> rows_text((2, 0.5), 0), rows_text((0, 1), 1), rows_text((0, 0), 0)
    ('2.5 rows, 0.5 wrong', '1 row', 'no rows')
    """
    wrong = sum(count for i, count in enumerate(counts) if i != label)
    rows = counted(sum(counts), "row") if any(counts) else "no rows"
    return f"{rows}, {weight_text(wrong)} wrong" if wrong else rows


def summary_text(root: Node) -> str:
    """Return the tree's size, in a few words."""
    tests = decisions(root)
    fallbacks = sum(node.fallback for node in tests)
    aside = f" ({counted(fallbacks, 'fallback')} to ID3's test)" if fallbacks else ""
    ends = counted(1 + sum(len(node.children) - 1 for node in tests), "leaf", "leaves")
    return f"{counted(len(tests), 'decision node')}{aside}, {ends}"


def weight_text(weight: float) -> str:
    """Return a number of rows, which may not be whole if some values were unknown.

    >>> weight_text(3.0), weight_text(2.4286), weight_text(0.0004)
    ('3', '2.43', '0.0004')
    """
    return f"{weight:.1g}" if weight < 0.005 else f"{weight:.2f}".rstrip("0").rstrip(".")


def counted(number: float, one: str, many: str | None = None) -> str:
    """Return a number with its noun.

    >>> counted(1, "row"), counted(2.5, "row"), counted(3, "leaf", "leaves")
    ('1 row', '2.5 rows', '3 leaves')
    """
    text = weight_text(number)
    return f"{text} {one if text == '1' else many or one + 's'}"


def one_line(text: str) -> str:
    r"""Return a user's text with its control characters spelt out, so that a terminal shows them.

    >>> print(one_line("two\nlines"))
    two\nlines
    """
    return text.translate(CONTROLS)

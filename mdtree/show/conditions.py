"""Reading a test's description of itself. Everything that prints or draws a test starts here."""

from collections.abc import Iterable, Sequence
from math import ceil

from mdtree.data.schema import Schema
from mdtree.inputs.cells import notation_of
from mdtree.tree.conditions import Comparison
from mdtree.tree.nodes import Node, decisions
from mdtree.tree.splits import Category, Split

MOST_EMPTY = 3  # any more branches that no training row took are shown together, as one
MOST_LISTED = 12  # any more values of such a branch are not named
OTHER_VALUES = "(any other value)"


def comparisons_of(split: Split) -> list[list[Comparison]] | None:
    """Return the comparisons of each branch, or None if the test has only words for them.

    A user's subclass of one of our tests may send rows elsewhere, so we do not trust comparisons
    that a class has only inherited.
    """
    return split.comparisons() if "comparisons" in vars(type(split)) else None


def lone_attribute(comparison: Comparison) -> int | None:
    """Return the attribute that a comparison reads, if its formula is that attribute alone."""
    match list(comparison.formula.items()):
        case [((attribute,), 1)]:
            return attribute
    return None


def printable(comparison: Comparison, schema: Schema) -> Comparison:
    """Return a comparison to print. A bound on a date, say, becomes the text of that date."""
    position = lone_attribute(comparison)
    if position is None or not comparison.is_numeric:
        return comparison
    attribute = schema.attributes[position]
    notation, bound = notation_of(attribute), comparison.value
    if notation.levels:  # name the category that keeps the comparison true: < 1.5 is < 2
        bound = ceil(bound) if comparison.sign in ("<", ">=") else bound + comparison.slack
    return comparison._replace(value=attribute.text(bound)) if notation.scale else comparison


def units_note(schema: Schema, attributes: Iterable[int]) -> str:
    """Return a sentence that says how a formula counts values such as dates, if there are any."""
    scales = {schema.names[a]: notation_of(schema.attributes[a]).scale for a in attributes}
    notes = [f"{name} is in {scale}" for name, scale in scales.items() if scale]
    return f" In the arithmetic, {'; '.join(notes)}." if notes else ""


def key_lines(root: Node, schema: Schema) -> list[str]:
    """Return the key to a tree's lines and curves, if they count dates or ordered categories."""
    if not any(notation_of(attribute).scale for attribute in schema.attributes):
        return []
    bounds = [printable(b, schema) for node in decisions(root) if (b := bound_of(node.printed))]
    terms = [term for bound in bounds if not isinstance(bound.value, str) for term in bound.formula]
    note = units_note(schema, sorted({attribute for term in terms for attribute in term}))
    return [note.strip()] if note else []


def bound_of(split: Split) -> Comparison | None:
    """Return "formula <= number" if that is the test: a threshold, a line or a curve."""
    branches = comparisons_of(split) if split.branch_count == 2 else None
    return branches[0][0] if branches and [part.sign for part in branches[0]] == ["<="] else None


def is_on_each_value(split: Split) -> bool:
    """Return whether a test has one branch for each value of a categorical attribute."""
    branches = comparisons_of(split)
    return bool(branches and all([part.sign for part in parts] == ["="] for parts in branches))


def shown_branches(split: Split, sizes: Sequence[float] = ()) -> dict[int, list[Comparison]]:
    """Return the comparisons of each branch that is shown, by the number of the branch.

    If the `sizes` of the branches say that many categories have no rows, those come last as one
    branch, which has the number of the first. A test that has only words gets no comparisons.

    >>> shown = shown_branches(Category(0, tuple("abcde")), sizes=[0, 3, 0, 0, 0])
    >>> {branch: comparison.text(["x"]) for branch, [comparison] in shown.items()}
    {1: 'x = b', 0: 'x in {a, c, d, e}'}
    """
    empty = [i for i, size in enumerate(sizes) if not size]
    if len(empty) <= MOST_EMPTY or type(split) is not Category:
        return dict(enumerate(comparisons_of(split) or [[]] * split.branch_count))
    taken = [i for i, size in enumerate(sizes) if size]
    shown = {i: [Comparison.of(split.attribute, "=", split.values[i])] for i in taken}
    values = tuple(split.values[i] for i in empty)
    sign, value = ("in", values) if len(values) <= MOST_LISTED else ("=", OTHER_VALUES)
    return shown | {empty[0]: [Comparison.of(split.attribute, sign, value)]}


def printable_branches(
    split: Split, schema: Schema, sizes: Sequence[float] = ()
) -> dict[int, list[Comparison]]:
    """Return the comparisons of each branch that is shown, ready to print."""
    branches = shown_branches(split, sizes)
    return {i: [printable(part, schema) for part in parts] for i, parts in branches.items()}

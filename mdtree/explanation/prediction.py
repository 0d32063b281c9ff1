"""How one row goes down a tree, step by step. (Section 2.4.4)"""

from collections.abc import Iterator
from typing import NamedTuple

from mdtree.data.schema import Row, Schema
from mdtree.data.values import number_text
from mdtree.explanation.blocks import (
    Block,
    Formula,
    Heading,
    Inline,
    Items,
    Paragraph,
    Strong,
    Table,
)
from mdtree.explanation.context import Detail, Limit, branch_names, name_of
from mdtree.explanation.pictures import tree_picture
from mdtree.explanation.wording import (
    MOST_CLASSES,
    cell_text,
    fixed,
    listed,
    mix_text,
    prose,
    share,
    sum_lines,
    with_total,
)
from mdtree.fitting.digits import rounded, roundings
from mdtree.maths.polynomial import polynomial
from mdtree.maths.ranking import highest
from mdtree.show.boxes import follow
from mdtree.show.conditions import bound_of, is_on_each_value
from mdtree.show.text import counted, weight_text
from mdtree.show.typeset import condition_parts, wording
from mdtree.tree.classify import classify, probabilities
from mdtree.tree.nodes import Decision, Node, Path
from mdtree.tree.splits import Split


class Step(NamedTuple):
    """The arrival of the row, or of a piece of it, at a node."""

    node: Node
    weight: float
    way: str  # the branch that it came down, if it has just been divided


def prediction_working(root: Node, schema: Schema, row: Row, detail: Detail) -> Iterator[Block]:
    """Yield the row, the tree, each step of the row's way down, and the answer."""
    route, limit = list(steps(root, schema, row)), Limit("nodes", detail.nodes.asked, 40, 20)
    yield Heading("The row")
    yield Table(["Attribute", "Value"], list(zip(schema.names, map(cell_text, row))), "ll")
    if None in row:
        yield Paragraph("A question mark is an unknown value, or a category not seen in training.")
    yield Heading("The tree")
    yield from tree_picture(root, schema, detail, row)
    yield Heading("The way down")
    yield Items([step_text(step, schema, row) for step in limit.first(route)], numbered=True)
    yield from limit.note(len(route), "steps")
    yield Heading("The answer")
    yield from answer(root, schema, row, [step for step in route if is_end(step.node, row)])


def steps(root: Node, schema: Schema, row: Row) -> Iterator[Step]:
    """Yield a step for each node that the row reaches, unless no training row reached it."""
    nodes: dict[Path, Node] = {}
    for path, weight in follow(root, row):
        parent, way = nodes.get(path[:-1]), ""
        nodes[path] = parent.children[path[-1]] if parent else root
        if path and isinstance(parent, Decision) and parent.split.branch(row) is None:
            way = " ".join(condition_parts(parent.printed, schema.names)[path[-1]])
        if any(nodes[path].counts):
            yield Step(nodes[path], weight, way)


def is_end(node: Node, row: Row) -> bool:
    """Does this node give the answer? A leaf does, and so does the parent of an empty leaf."""
    if not isinstance(node, Decision):
        return True
    branch = node.split.branch(row)
    return branch is not None and not any(node.children[branch].counts)


def step_text(step: Step, schema: Schema, row: Row) -> Inline:
    """Return the sentences that say what happens to the row at one node."""
    node, mix = step.node, mix_text(step.node.counts, schema)
    start = f"With weight {fixed(step.weight)}, suppose {step.way}. " if step.way else ""
    if not isinstance(node, Decision):
        return f"{start}This is a leaf, whose training rows are {mix}."
    opening = "The test is on " if is_on_each_value(node.split) else "The test is "
    printed = printed_for_row(node, row)
    test: Inline = [start + opening, Strong(name_of(printed, schema)), ". "]
    branch = node.split.branch(row)
    if branch is None:
        return [test, unknown_value_text(node, schema, row)]
    way = branch_names(printed, schema)[branch]
    empty = f" No training row went that way, so this node's rows answer: {mix}."
    way = f"{way} branch" if way in ("yes", "no") else f"branch {way}"
    taken = f"{values_text(printed, schema, row)}, so it takes the {way}."
    return [test, taken, empty if is_end(node, row) else ""]


def values_text(split: Split, schema: Schema, row: Row) -> str:
    """Return a sentence with the values that a test reads, put into its formula if it has one."""
    values = listed(f"{schema.names[a]} = {cell_text(row[a])}" for a in split.attributes)
    bound = bound_of(split)
    if bound is None or is_single_attribute(split, schema):
        return f"The row has {values}"
    substituted = " ".join(wording(split, list(map(cell_text, row))).question)
    value = polynomial(list(bound.formula.values()), list(bound.formula), row)
    forms = [*(rounded(value, digits) for digits in range(4, 18)), value]
    shown = next(form for form in forms if (form <= bound.value) == (value <= bound.value))
    return f"The row has {values}, which gives {substituted} = {number_text(shown)}"


def printed_for_row(node: Decision, row: Row) -> Split:
    """Return a node's test as it is printed or, for a row very near the boundary, more exactly."""
    forms = [node.printed, *roundings(node.split), node.split]
    return next(form for form in forms if form.branch(row) == node.split.branch(row))


def is_single_attribute(split: Split, schema: Schema) -> bool:
    """Does a test compare one attribute as it is, with no sum to work out?"""
    return wording(split, schema.names).question == [schema.names[a] for a in split.attributes]


def unknown_value_text(node: Decision, schema: Schema, row: Row) -> Inline:
    """Return the sentence that says how a row with an unknown value is shared out."""
    unknown = listed(schema.names[a] for a in node.split.attributes if row[a] is None)
    sizes = listed(weight_text(size) for size in node.sizes if size)
    words = f"we try them all, sharing the row's weight as the training rows were shared: {sizes}"
    rule = prose(f" we cannot tell the branch, so {words} (equation 2.17).")
    return [f"Without {unknown or 'an outcome'}", rule.text]


def answer(root: Node, schema: Schema, row: Row, ends: list[Step]) -> Iterator[Block]:
    """Yield the probability of each likely class, and the class that the tree gives."""
    chances, label = probabilities(root, row), classify(root, row)
    likely = sorted((c for c, p in enumerate(chances) if p), key=lambda c: -chances[c])
    if ends[1:]:
        yield Paragraph(
            f"Each of the {counted(len(ends), 'piece')} shares its weight among the classes, as "
            "the training rows are shared where it ended."
        )
    for c in likely[:MOST_CLASSES]:
        yield Paragraph(f"The probability of class {schema.classes[c]} is")
        yield probability(ends, c, chances[c])
    tie = ", the first of the classes that tie" if len(highest(chances, float)) > 1 else ""
    yield Paragraph(["The tree answers ", Strong(str(schema.classes[label])), f"{tie}."])


def probability(ends: list[Step], label: int, value: float) -> Formula:
    """Return the sum that gives the probability of one class."""
    terms = [
        (f"{fixed(weight)} · " if ends[1:] else "") + share(node.counts[label], sum(node.counts))
        for node, weight, _ in ends
        if node.counts[label]
    ]
    return Formula(with_total(sum_lines("P = ", terms), fixed(value)))

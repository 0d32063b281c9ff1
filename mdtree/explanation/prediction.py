"""How one row goes down a tree, step by step. (Section 2.4.4)"""

from collections.abc import Iterator
from typing import NamedTuple

from mdtree.data.schema import Row, Schema
from mdtree.data.values import number_text, rounded
from mdtree.explanation import wording
from mdtree.explanation.blocks import Blocks, Formula, Heading, Items, Paragraph, Strong, Table
from mdtree.explanation.context import Detail, Limit, branch_names, conditions_of, name_of
from mdtree.explanation.pictures import tree_picture
from mdtree.fitting.digits import roundings
from mdtree.maths.polynomial import polynomial
from mdtree.maths.ranking import highest
from mdtree.show.boxes import nodes_reached
from mdtree.show.conditions import bound_of, is_on_each_value
from mdtree.show.text import counted, weight_text
from mdtree.show.typeset import formula_parts
from mdtree.tree.classify import classify, probabilities
from mdtree.tree.nodes import Decision, Node, Path
from mdtree.tree.splits import Split, Threshold


class Arrival(NamedTuple):
    """The arrival of the row, or of a piece of it, at a node."""

    node: Node
    weight: float
    parent: Node | None
    path: Path


def prediction_working(root: Node, schema: Schema, row: Row, detail: Detail) -> Blocks:
    """Yield the row, the tree, each step of the row's way down, and the answer."""
    route, limit = list(arrivals(root, row)), Limit("nodes", detail.nodes.asked, short=40, few=20)
    yield Heading("The row")
    values = wording.cells_of(row, schema)
    yield Table(["Attribute", "Value"], list(zip(schema.names, values)), "ll")
    if None in row:
        yield Paragraph("A question mark is an unknown value, or a category not seen in training.")
    yield Heading("The tree")
    yield from tree_picture(root, schema, detail, row)
    yield Heading("The way down")
    yield Items([step_text(step, schema, row).text for step in limit.first(route)], numbered=True)
    yield from limit.note(len(route), "steps")
    yield Heading("The answer")
    ends = [step for step in route if gives_answer(step.node, row)]
    yield from answer_working(root, schema, row, ends)


def arrivals(root: Node, row: Row) -> Iterator[Arrival]:
    """Yield a step for each node that the row reaches, unless no training row reached it."""
    nodes: dict[Path, Node] = {}
    for path, weight in nodes_reached(root, row):
        parent = nodes.get(path[:-1])
        nodes[path] = parent.children[path[-1]] if parent else root
        if any(nodes[path].counts):
            yield Arrival(nodes[path], weight, parent, path)


def gives_answer(node: Node, row: Row) -> bool:
    """Return whether a node gives the answer. A leaf does, and so does an empty leaf's parent."""
    if not isinstance(node, Decision):
        return True
    branch = node.split.branch(row)
    return branch is not None and not any(node.children[branch].counts)


def step_text(step: Arrival, schema: Schema, row: Row) -> Paragraph:
    """Return the sentences that say what happens to the row at one node."""
    node, weight, parent, path = step
    start, mix = "", wording.mix_text(node.counts, schema)
    if isinstance(parent, Decision) and parent.split.branch(row) is None:
        condition = conditions_of(parent.printed, schema)[path[-1]]
        start = f"With weight {wording.fixed(weight)}, suppose {condition}. "
    if not isinstance(node, Decision):
        return Paragraph(f"{start}This is a leaf, whose training rows are {mix}.")
    start += "The test is on " if is_on_each_value(node.split) else "The test is "
    # For a row that is very near to the boundary, the printed test may need more digits.
    branch, forms = node.split.branch(row), [node.printed, *roundings(node.split), node.split]
    printed = next(form for form in forms if form.branch(row) == branch)
    test = Strong(name_of(printed, schema))
    if branch is None:
        unknown = [schema.names[a] for a in node.split.attributes if row[a] is None]
        without = f". Without {wording.list_text(unknown) or 'an outcome'}"
        return Paragraph([start, test, without, sharing_text(node).text])
    way = branch_names(printed, schema)[branch]
    way = f"{way} branch" if way in ("yes", "no") else f"branch {way}"
    taken = f". {values_text(printed, schema, row)} So it takes the {way}."
    empty = f" No training row went that way, so this node's rows answer: {mix}."
    return Paragraph([start, test, taken, empty if gives_answer(node, row) else ""])


def sharing_text(node: Decision) -> Paragraph:
    """Return the end of the sentence that says how a row with an unknown value is shared out."""
    sizes = wording.list_text(weight_text(size) for size in node.sizes if size)
    return wording.prose(
        " we cannot tell the branch, so we try them all, sharing the row's weight as the training "
        f"rows were shared: {sizes} (equation 2.17)."
    )


def values_text(split: Split, schema: Schema, row: Row) -> str:
    """Return a sentence with the values that a test reads, put into its formula if it has one."""
    cells = wording.cells_of(row, schema)
    values = wording.list_text(f"{schema.names[a]} = {cells[a]}" for a in split.attributes)
    bound, units = bound_of(split), wording.units_note(schema, split.attributes)
    if bound is None or type(split) is Threshold:
        return f"The row has {values}."
    if bound.formula == {split.attributes[:1]: 1}:  # an upright line has no sum to work out
        number = number_text(row[split.attributes[0]])
        return f"The row has {values}{f', which is {number}' if units else ''}.{units}"
    numbers = [number_text(v) if a in split.attributes else "" for a, v in enumerate(row)]
    substituted = " ".join(formula_parts(bound.formula, numbers))
    value = polynomial(list(bound.formula.values()), list(bound.formula), row)
    forms = [*(rounded(value, digits) for digits in range(4, 18)), value]
    shown = next(form for form in forms if (form <= bound.value) == (value <= bound.value))
    return f"The row has {values}, which gives {substituted} = {number_text(shown)}.{units}"


def answer_working(root: Node, schema: Schema, row: Row, ends: list[Arrival]) -> Blocks:
    """Yield the probability of each likely class, and the class that the tree gives."""
    chances, label = probabilities(root, row), classify(root, row)
    likely = sorted((c for c, p in enumerate(chances) if p), key=lambda c: -chances[c])
    if ends[1:]:
        yield Paragraph(
            f"Each of the {counted(len(ends), 'piece')} shares its weight among the classes, as "
            "the training rows are shared where it ended."
        )
    for c in likely[: wording.MOST_CLASSES]:
        terms = []
        for node, weight, *_ in (end for end in ends if end.node.counts[c]):
            share = wording.share(node.counts[c], sum(node.counts))
            terms.append(f"{wording.fixed(weight)} · {share}" if ends[1:] else share)
        yield Paragraph(f"The probability of class {schema.classes[c]} is")
        yield Formula(wording.sum_lines("P", terms, chances[c]))
    tie = ", the first of the classes that tie" if len(highest(chances, float)) > 1 else ""
    yield Paragraph(["The tree answers ", Strong(str(schema.classes[label])), f"{tie}."])

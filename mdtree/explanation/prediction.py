"""How one row goes down a tree, step by step. (Section 2.4.4)"""

from mdtree.data.schema import Row, Schema
from mdtree.data.values import number_text
from mdtree.explanation import wording
from mdtree.explanation.blocks import Blocks, Formula, Heading, Items, Paragraph, Strong, Table
from mdtree.explanation.context import Detail, Limit, branch_names, conditions_of, name_of
from mdtree.explanation.pictures import tree_picture
from mdtree.extensions.regression.nodes import RegressionLeaf, RegressionNode, estimate
from mdtree.fitting.digits import roundings
from mdtree.maths.polynomial import polynomial
from mdtree.maths.ranking import highest
from mdtree.show.boxes import nodes_reached
from mdtree.show.conditions import bound_of, is_on_each_value
from mdtree.show.text import counted
from mdtree.show.typeset import formula_parts
from mdtree.tree.classify import classify, probabilities
from mdtree.tree.nodes import Decision, Node, walk
from mdtree.tree.splits import Split

Ends = list[tuple[Node, float]]  # each node that answers, and how much of the row reaches it


def prediction_working(root: Node, schema: Schema, row: Row, detail: Detail) -> Blocks:
    """Yield the row, the tree, each step of the row's way down, and the answer."""
    nodes, limit = dict(walk(root)), Limit("nodes", detail.nodes.asked, short=40, few=20)
    route = [(path, weight) for path, weight in nodes_reached(root, row) if any(nodes[path].counts)]
    yield Heading("The row")
    values = wording.cells_of(row, schema)
    yield Table(["Attribute", "Value"], list(zip(schema.names, values)), "ll")
    if None in row:
        yield Paragraph("A question mark is an unknown value, or a category not seen in training.")
    yield Heading("The tree")
    yield from tree_picture(root, schema, detail, row)
    yield Heading("The way down")
    steps = []
    for path, weight in limit.first(route):
        parent, guess = nodes[path[:-1]], ""
        if path and isinstance(parent, Decision) and parent.split.branch(row) is None:
            condition = conditions_of(parent.printed, schema)[path[-1]]
            guess = f"With weight {wording.fixed(weight)}, suppose {condition}. "
        steps.append([guess, step_paragraph(nodes[path], schema, row).text])
    yield Items(steps, numbered=True)
    yield from limit.note(len(route), "steps")
    yield Heading("The answer")
    ends = [(nodes[path], weight) for path, weight in route if gives_answer(nodes[path], row)]
    working = estimate_working if isinstance(root, RegressionNode) else class_working
    yield from working(root, schema, row, ends)


def gives_answer(node: Node, row: Row) -> bool:
    """Return whether a node gives the answer. A leaf does, and so does an empty leaf's parent."""
    if not isinstance(node, Decision):
        return True
    branch = node.split.branch(row)
    return branch is not None and not any(node.children[branch].counts)


def step_paragraph(node: Node, schema: Schema, row: Row) -> Paragraph:
    """Return the sentences that say what happens to the row at one node."""
    if isinstance(node, RegressionLeaf):
        return Paragraph(f"This is a leaf, whose mean is {wording.brief(node.mean)}.")
    mix = wording.mix_text(node.counts, schema)
    if not isinstance(node, Decision):
        return Paragraph(f"This is a leaf, whose training rows are {mix}.")
    # For a row that is very near to the boundary, the printed test may need more digits.
    branch, forms = node.split.branch(row), [node.printed, *roundings(node.split), node.split]
    printed = next(form for form in forms if form.branch(row) == branch)
    start = "The test is on " if is_on_each_value(node.split) else "The test is "
    test = Strong(name_of(printed, schema))
    if branch is None:
        unknown = [schema.names[a] for a in node.split.attributes if row[a] is None]
        cause = f"Without {wording.list_text(unknown)}" if unknown else "For this row's value,"
        sizes = wording.list_text(wording.brief(size) for size in node.sizes if size)
        sharing = wording.prose(
            "we cannot tell the branch, so we try them all, sharing the row's weight as the "
            f"training rows were shared: {sizes} (equation 2.17)."
        )
        return Paragraph([start, test, f". {cause} ", sharing.text])
    way = branch_names(printed, schema)[branch]
    way = f"{way} branch" if way in ("yes", "no") else f"branch {way}"
    taken = f". {values_text(printed, schema, row)} So it takes the {way}."
    empty = f" No training row went that way, so this node's rows answer: {mix}."
    return Paragraph([start, test, taken, empty if gives_answer(node, row) else ""])


def values_text(split: Split, schema: Schema, row: Row) -> str:
    """Return a sentence with the values that a test reads, put into its formula if it has one."""
    cells = wording.cells_of(row, schema)
    values = wording.list_text(f"{schema.names[a]} = {cells[a]}" for a in split.attributes)
    bound, units = bound_of(split), wording.units_note(schema, split.attributes)
    if bound is None or bound.formula == {split.attributes[:1]: 1}:  # there is no sum to work out
        return f"The row has {values}."
    numbers = [number_text(v) if a in split.attributes else "" for a, v in enumerate(row)]
    substituted = " ".join(formula_parts(bound.formula, numbers))
    value = polynomial(list(bound.formula.values()), list(bound.formula), row)
    shown = wording.shortest(value, lambda near: (near <= bound.value) == (value <= bound.value))
    return f"The row has {values}, which gives {substituted} = {shown}.{units}"


def class_working(root: Node, schema: Schema, row: Row, ends: Ends) -> Blocks:
    """Yield the probability of each likely class, and the class that the tree gives."""
    chances, label = probabilities(root, row), classify(root, row)
    likely = sorted((c for c, p in enumerate(chances) if p), key=lambda c: -chances[c])
    if len(ends) > 1:
        yield Paragraph(
            f"Each of the {counted(len(ends), 'piece')} shares its weight among the classes, as "
            "the training rows are shared where it ended."
        )
    for c in likely[: wording.MOST_CLASSES]:
        shares = [(w, wording.share(n.counts[c], sum(n.counts))) for n, w in ends if n.counts[c]]
        terms = [f"{wording.fixed(w)} · {share}" if len(ends) > 1 else share for w, share in shares]
        yield Paragraph(f"The probability of class {schema.classes[c]} is")
        yield Formula(wording.sum_lines("P", terms, chances[c]))
    tie = ", the first of the classes that tie" if len(highest(chances, float)) > 1 else ""
    yield Paragraph(["The tree answers ", Strong(str(schema.classes[label])), f"{tie}."])


def estimate_working(root: Node, schema: Schema, row: Row, ends: Ends) -> Blocks:
    """Yield the number that a regression tree predicts."""
    answer, source = estimate(root, row), "the mean of the leaf that the row reaches"
    if len(ends) > 1:
        pieces = [(wording.brief(weight), estimate(leaf, row)) for leaf, weight in ends]
        terms = [f"{weight} · {wording.operand(mean)}" for weight, mean in pieces]
        yield Formula([*wording.sum_lines("y", terms), f"= {wording.brief(answer)}"])
        source = "from the means of the leaves that the row reaches, each times its weight"
    yield Paragraph(f"The tree predicts {schema.target} = {wording.brief(answer)}, {source}.")

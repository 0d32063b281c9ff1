"""What a diagram says: a box for each node, a condition for each branch, and a caption.

Nothing is drawn here. dot.py gives these values to Graphviz, and plots/tree_figure.py gives
them to matplotlib.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import isclose
from typing import NamedTuple

from mdtree.data.sample import ClassCounts, Sample
from mdtree.data.schema import Row, Schema
from mdtree.errors import MdtreeError, require_number
from mdtree.extensions.regression.nodes import RegressionNode, estimate
from mdtree.maths.information import gain_with_unknowns
from mdtree.show.conditions import key_lines, shown_branches
from mdtree.show.palette import GREY, PAPER, class_colours, colour, tint
from mdtree.show.subtrees import depth_of
from mdtree.show.text import counted, mean_text, rows_text, weight_text
from mdtree.show.typeset import (
    class_name,
    fixed,
    name_list,
    target_title,
    with_short_names,
    wording,
    wrapped,
)
from mdtree.tree.classify import classify
from mdtree.tree.grow import visit
from mdtree.tree.judge import Judge
from mdtree.tree.nodes import Decision, Node, Path, decisions, leaves
from mdtree.tree.splits import Split

MOST_ENDS = 40  # unless a depth is given, a diagram's branches end in at most this many boxes
MOST_PLOTTED_ENDS = 16  # the same limit, for a diagram with plots
MOST_CLASSES = 5  # in one box's bar chart

Lines = tuple[str, ...]


class Bar(NamedTuple):
    """One line of a bar chart: a class with its count, and its share of the node's rows."""

    text: Lines
    share: float
    colour: str


@dataclass(frozen=True)
class Box:
    """One node of a diagram, with the branch that leads to it."""

    condition: Lines = ()
    rows: Sample | None = field(default=None, compare=False)  # only for plots and scores
    share: float = 0  # how much of the highlighted row gets here; if any does, the box is bold
    is_shared: bool = False  # only a piece of the highlighted row takes the branch
    heading: Lines = ()
    fill: str = PAPER  # the colour behind the heading
    plot: Split | None = None  # the test to plot under the heading, if any
    notes: Lines = ()
    bars: tuple[Bar, ...] = ()
    is_cut: bool = False  # the box stands for a subtree that is not drawn
    is_changed: bool = False  # pruning has just changed this node, or a hidden one under it


class Diagram(NamedTuple):
    """The boxes of a tree in reading order, and the sentences of its caption."""

    boxes: dict[Path, Box]
    caption: list[str]


@dataclass(frozen=True)
class DiagramOptions:
    """What to show of a tree."""

    schema: Schema
    depth: int | None = None  # if None, a tree is cut where it would become too big to read
    highlight: Row | None = None
    horizontal: bool = False
    training: Sample | None = None
    judge: Judge | None = None  # if given, each box shows its scores under this judge's criterion
    plots: bool = False
    colours: Sequence[str] = ()  # of the classes, if they are not the usual ones

    def depth_for(self, root: Node) -> int:
        """Return the number of levels of tests to show."""
        if self.depth is None:
            return readable_depth(root, MOST_PLOTTED_ENDS if self.plots else MOST_ENDS)
        require_number("depth", self.depth, 0, whole=True)
        return self.depth

    def schema_for(self, split: Split) -> Schema:
        """Return the schema to write a test in. Under a plot, it has the names of the axes."""
        return with_short_names(self.schema, split) if self.plots else self.schema


def diagram_of(root: Node, options: DiagramOptions) -> Diagram:
    """Return the diagram of a tree.

    Unless a depth is given, we cut a tree that is too deep or too wide to read. But we never cut a
    branch that the whole of the highlighted row takes.
    """
    depth, is_automatic = options.depth_for(root), options.depth is None
    top = Box(rows=root_rows(root, options), share=0 if options.highlight is None else 1)
    waiting: list[tuple[Path, Node, Box]] = [((), root, top)]
    boxes, branches_left_out = {}, 0
    while waiting:
        path, node, box = waiting.pop()
        is_open = len(path) < depth or (is_automatic and box.share == 1)
        boxes[path] = with_contents(box, node, is_open, options)
        if isinstance(node, Decision) and is_open:
            below = boxes_below(node, box, options)
            first = list(below)[:MOST_ENDS] if is_automatic else below
            shown = [i for i in below if i in first or below[i].share == 1]
            branches_left_out += len(below) - len(shown)
            waiting += [((*path, i), node.children[i], below[i]) for i in reversed(shown)]
    return Diagram(boxes, list(caption(root, boxes, branches_left_out, options)))


def root_rows(root: Node, options: DiagramOptions) -> Sample | None:
    """Return the training rows, if the diagram needs them.

    The counts in a tree are enough for its scores, unless rows were divided into pieces.
    """
    if options.training and (options.plots or options.judge):
        is_same = all(map(isclose, options.training.counts, root.counts))
        if options.judge and not is_same and any(None in row for row in options.training.rows):
            raise MdtreeError("scores need the same rows and weights that the tree was grown on")
        return options.training
    if isinstance(root, RegressionNode):
        return None
    counts = (count for end in leaves(root) for count in end.counts)
    if options.plots or (options.judge and any(count % 1 for count in counts)):
        raise MdtreeError("this needs the training rows, which a saved tree lacks; give its table")
    return None


def nodes_reached(root: Node, row: Row) -> list[tuple[Path, float]]:
    """Return the path of each node that a row reaches, with the share of the row that gets there.

    If a test needs a value that is unknown, a piece of the row takes every branch (2.17).
    """
    return [(path, piece.weights[0]) for path, _, piece in visit(root, one_row(row, 1)) if piece]


def one_row(row: Row, share: float) -> Sample:
    """Return a sample that holds only a share of one row, so that a test can divide it."""
    return Sample(Schema((), ()), [row], labels=[0], weights=[share], numbers=[1])


def shown_children(node: Node) -> list[Node]:
    """Return a node's children, with one leaf in place of many empty ones."""
    branches = shown_branches(node.split, node.sizes) if isinstance(node, Decision) else {}
    return [node.children[i] for i in branches]


def readable_depth(root: Node, most_ends: int) -> int:
    """Return the greatest depth at which a cut leaves the tree with at most this many ends."""
    ends, depth = [root], 0
    while any(node.children for node in ends):
        ends = [end for node in ends for end in shown_children(node) or [node]]
        if len(ends) > most_ends:
            return max(depth, 1)
        depth += 1
    return depth


def boxes_below(node: Decision, box: Box, options: DiagramOptions) -> dict[int, Box]:
    """Return a box for each branch that is shown. So far it says only how its node is reached."""
    answers = wording(node.printed, options.schema_for(node.split), node.sizes).answers
    subsets = box.rows.divide(node.split, node.sizes) if box.rows else []
    shares = dict.fromkeys(answers, 0.0)
    if options.highlight is not None and box.share:
        pieces = one_row(options.highlight, box.share).divide(node.split, node.sizes)
        for i, piece in enumerate(pieces):  # the last box stands for any branch that is not shown
            shares[i if i in answers else next(reversed(answers))] += sum(piece.weights)
    below = {}
    for i, parts in answers.items():
        condition = [line for part in parts for line in wrapped([part], 32 if parts[1:] else 24)]
        is_shared = 0 < shares[i] < box.share
        if is_shared:
            condition.append(f"({shares[i]:.0%})")
        below[i] = Box(tuple(condition), subsets[i] if subsets else None, shares[i], is_shared)
    return below


def with_contents(box: Box, node: Node, is_open: bool, options: DiagramOptions) -> Box:
    """Return a box with what it says about its node: an answer, a hidden subtree, or a test."""
    schema, colours = options.schema, options.colours or class_colours(options.schema)
    if isinstance(node, RegressionNode):
        answer, fill = mean_text(node.mean), tint(colour(0))
        notes = [f"mean {answer}", counted(sum(node.counts), "row")] if node.children else []
        if options.judge:
            notes.append(f"squared error {mean_text(node.squared_error)}")
    else:
        answer, fill = class_name(schema, node.label), colours[node.label]
        notes = list(score_notes(node, is_open, box.rows, options.judge))
        box = replace(box, bars=bar_chart(node.counts, schema, colours))
    if not isinstance(node, Decision):
        heading, rows = wrapped([answer], 20), rows_text(node.counts, node.label)
        bars = box.bars if len(box.bars) > 1 and not options.plots else ()
        return replace(box, heading=heading, fill=fill, notes=(rows, *notes), bars=bars)
    if not is_open:
        hidden = f"… {counted(len(decisions(node)), 'more test')}"
        return replace(box, notes=(hidden, *notes), is_cut=True)
    if node.fallback:
        notes.insert(0, "fallback to ID3's test")
    return with_test(replace(box, notes=tuple(notes)), node, options)


def with_test(box: Box, node: Decision, options: DiagramOptions) -> Box:
    """Return a box with a test as its heading, or else with a plot and the formula under that."""
    schema, names = options.schema_for(node.split), options.schema.names
    question = wording(node.printed, schema).question
    if not options.plots:
        return replace(box, heading=wrapped(question, 48))
    attributes = name_list(node.split.attributes, schema.names)
    heading = wrapped(attributes, 26)
    formula = wrapped(question, 36) if question != attributes else ()
    if schema.names != names:  # the heading says what x and y stand for
        x, y = (wrapped([f"{schema.names[a]}: {names[a]}"], 26) for a in node.split.plane)
        heading = x + y
    return replace(box, heading=heading, plot=node.split, notes=formula + box.notes, bars=())


def score_notes(
    node: Node, is_open: bool, rows: Sample | None, judge: Judge | None
) -> Iterator[str]:
    """Yield a node's impurity and the gain of its test, if the scores were asked for."""
    if judge is None or not any(node.counts):
        return
    name = judge.criterion if isinstance(judge.criterion, str) else "impurity"
    yield f"{'entropy' if name == 'gain-ratio' else name} {fixed(judge.impurity(node.counts))}"
    if isinstance(node, Decision) and is_open:
        branches, unknown = rows.count_branches(node.split) if rows else ((), 0.0)
        if not unknown:  # then the children hold no pieces of rows that the test could not read
            branches = tuple(child.counts for child in node.children)
        yield f"gain {fixed(gain_with_unknowns(branches, unknown, judge.impurity))}"
        if name == "gain-ratio":
            yield f"gain ratio {fixed(judge.score(branches, unknown))}"


def bar_chart(counts: ClassCounts, schema: Schema, colours: Sequence[str]) -> tuple[Bar, ...]:
    """Return a bar for each class at a node. Of many classes, the rarer ones share one bar."""
    present = [c for c, count in enumerate(counts) if count]
    room = MOST_CLASSES if len(present) <= MOST_CLASSES else MOST_CLASSES - 1
    commonest = sorted(present, key=lambda label: -counts[label])
    bars = [(class_name(schema, c), counts[c], colours[c]) for c in sorted(commonest[:room])]
    if others := commonest[room:]:
        bars.append((f"{len(others)} others", sum(counts[c] for c in others), GREY))
    return tuple(
        Bar(wrapped([f"{name}:", weight_text(count)], 28), count / sum(counts), colour)
        for name, count, colour in bars
    )


def caption(
    root: Node, boxes: dict[Path, Box], branches_left_out: int, options: DiagramOptions
) -> Iterator[str]:
    """Yield the sentences under a diagram: the class column, what is cut, and the row's answer."""
    schema = options.schema
    opening = "Each leaf: the mean" if isinstance(root, RegressionNode) else "Class column:"
    yield f"{opening} {target_title(schema)}."
    tests, shown = len(decisions(root)), len({path[:-1] for path in boxes if path})
    if tests > shown:
        yield f"Cut short: {shown:,} of {counted(tests, 'test')} shown."
    if branches_left_out:
        yield f"Left out: {counted(branches_left_out, 'more branch', 'more branches')}."
    if (tests > shown or branches_left_out) and options.depth is None:
        yield f"For all, set depth (--depth) to {depth_of(root)}."
    yield from key_lines(root, schema)
    if (row := options.highlight) is not None:
        answer = f"class {schema.classes[classify(root, row)]}" if schema.classes else None
        yield f"The row on the bold path is given {answer or mean_text(estimate(root, row))}."
    if any(box.is_shared for box in boxes.values()):
        yield "Dashed: a value is unknown, so the row is shared out."

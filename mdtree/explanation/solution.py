"""The worked solution, from the data to the finished tree.

Nothing here searches for a test. The grower hands over each of its steps, and we write out the
candidates and the reasons that the step holds.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.pairs import PairAlgorithm
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.explanation.blocks import Blocks, Heading, Paragraph
from mdtree.explanation.context import Amount, Context, Detail, named_branches
from mdtree.explanation.document import Document
from mdtree.explanation.node import branches_working, leaf_working, node_working, sharing_working
from mdtree.explanation.opening import data_working, method_working
from mdtree.explanation.pictures import size_text, tree_picture
from mdtree.explanation.prediction import prediction_working
from mdtree.explanation.pruning import pruning_working
from mdtree.explanation.recorder import Recorder
from mdtree.explanation.regression import estimate_working, regression_working
from mdtree.explanation.sections.omni import plain_tree_working
from mdtree.extensions.c45.pruning import training_errors
from mdtree.fitting.digits import with_printed_forms
from mdtree.fitting.job import prepare
from mdtree.inputs.dataset import Dataset, read_table
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title
from mdtree.tree.nodes import Decision, Leaf, Node, Path
from mdtree.tree.pruning import KEEP, History


def explain(
    data: Dataset,
    algorithm: str | Algorithm | None = None,
    *,
    title: str | None = None,
    nodes: Amount = None,
    top: Amount = None,
    rows: Amount = None,
    predict: Any = None,
    pair: Sequence[str] | None = None,
    equation_numbers: bool = True,
    **options: Any,
) -> Document:
    """Return how `fit` grows its tree with these options, or how the tree classifies `predict`.

    `nodes`, `top` and `rows` say how many nodes to work through, and how many candidates and rows
    to list: a number, or "all". By default a small problem is shown whole. `pair` names two
    attributes to work through, even where others do better.
    """
    detail = Detail.of(nodes, top, rows)
    if predict is not None and (top, rows, pair) != (None, None, None):
        raise MdtreeError("the options top, rows and pair do not apply to a prediction")
    recorder = Recorder(detail.nodes.most) if predict is None else None
    job = prepare(data, algorithm, watch=recorder, **options)
    asked = () if pair is None else pair_positions(pair, data.schema, job.algorithm)
    history, name = job.run(), algorithm_title(type(job.algorithm).__name__)
    if recorder is None:
        [row] = read_table(data.schema, [predict])
        working = estimate_working if data.regression else prediction_working
        blocks = working(history.root, data.schema, row, detail)
        usual = (
            "Predicting a number" if data.regression else f"Classifying a row with {name}'s tree"
        )
    elif data.regression:
        blocks = regression_working(data.schema, job.algorithm, history, recorder, detail)
        usual = "Growing a regression tree"
    else:
        context = Context(history.sample, job.algorithm, detail, pair=asked)
        blocks = sections(context, job.training, history, recorder)
        usual = f"Growing a decision tree with {name}"
    document = Document(title or usual, list(blocks))
    return document if equation_numbers else document.without_citations()


def pair_positions(pair: Sequence[str], schema: Schema, algorithm: Algorithm) -> tuple[int, ...]:
    """Return the positions of the attributes that the reader asked for, after checking them."""
    if not isinstance(algorithm, PairAlgorithm) or getattr(algorithm, "width", 2) != 2:
        raise MdtreeError("pair is for the algorithms that try pairs: je, lac1, lac2 and nlac")
    if not isinstance(pair, list | tuple) or len(pair) != 2 or pair[0] == pair[1]:
        raise MdtreeError("pair must name two different attributes, such as X and Y")
    for name in pair:
        require_name("numeric attribute", name, [schema.names[a] for a in schema.numeric])
    return tuple(sorted(map(schema.names.index, pair)))


def sections(context: Context, training: Sample, history: History, recorder: Recorder) -> Blocks:
    """Yield the whole working: the data, the method, the growth of the tree, and its pruning."""
    is_pruned = bool(history.steps)
    grown = with_printed_forms(history.grown, history.sample) if is_pruned else history.root
    yield from data_working(context, training)
    if rates := getattr(history.evidence, "against_plain_tree", None):
        yield from plain_tree_working(rates, context)
        context = replace(context, algorithm=rates.plain) if rates.plain_wins else context
    yield from method_working(context)
    yield from growth_working(context, grown, recorder)
    yield from tree_section("The tree as grown" if is_pruned else "The tree", grown, context)
    if is_pruned:
        yield from pruning_working(context, history._replace(grown=grown), recorder.numbers())
        if all(step.action == KEEP for step in history.steps):
            yield Paragraph("Nothing is pruned, so the tree as grown is the final tree.")
        else:
            yield from tree_section("The final tree", history.root, context)


def growth_working(root_context: Context, root: Node, recorder: Recorder) -> Blocks:
    """Yield a section for each of the first nodes. A parent always comes before its children."""
    numbers = recorder.numbers()
    waiting: dict[Path, tuple[Node, str]] = {(): (root, "the root")}
    for path in root_context.detail.nodes.first(list(numbers)):
        (node, place), (_, rows, choice) = waiting.pop(path), recorder.steps[path]
        context = replace(root_context, rows=rows, is_root=not path)
        yield Heading(f"Node {numbers[path]}: {place}")
        yield from node_working(context, choice)
        if isinstance(node, Leaf):
            yield from leaf_working(context, node, choice)
            continue
        assert choice.winner
        yield from sharing_working(context, choice.winner)
        yield from branches_working(context, node, path, numbers)
        for i, place in child_headings(node, numbers[path], context.schema).items():
            waiting[(*path, i)] = node.children[i], place
    if not numbers:
        why = "max_depth is 0" if root_context.rows.classes[1:] else "the rows are all of one class"
        yield Paragraph(f"There is nothing to work out here: {why}, so the root is a leaf.")
    yield from root_context.detail.nodes.note(len(numbers), "nodes", "the top")


def child_headings(node: Decision, number: int, schema: Schema) -> dict[int, str]:
    """Return the words that say where each child of a node is, by the number of its branch."""
    names = named_branches(node.printed, schema, tuple(child.counts for child in node.children))
    if names == {0: "yes", 1: "no"}:
        return {i: f"the {name} branch of node {number}" for i, name in names.items()}
    return {i: name if number == 1 else f"from node {number}, {name}" for i, name in names.items()}


def tree_section(heading: str, root: Node, context: Context) -> Blocks:
    """Yield a section that shows a tree, with its size and its errors on the training rows."""
    wrong = training_errors(root)
    record = f"has {counted(wrong, 'training row')} in a leaf of another class"
    record = record if wrong else "fits every training row"
    yield Heading(heading)
    yield Paragraph(f"With {size_text(root)}, the tree {record}.")
    yield from tree_picture(root, context.schema, context.detail)

"""The worked solution, from the data to the finished tree.

The grower hands over each of its steps, and we write out the candidates and the reasons that the
step holds. So the tree's tests are never chosen again. A table may need numbers that the search did
not keep, such as the scores of ID3's other thresholds. We get those by calling the algorithm's own
functions again, for only the nodes that are shown.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.pairs import PairAlgorithm
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError, require_name
from mdtree.explanation import regression
from mdtree.explanation.blocks import Blocks, Heading, Paragraph
from mdtree.explanation.context import Amount, Context, Detail
from mdtree.explanation.document import Document
from mdtree.explanation.growth import growth_working
from mdtree.explanation.node import node_working
from mdtree.explanation.opening import data_working, method_working
from mdtree.explanation.pictures import size_text, tree_picture
from mdtree.explanation.prediction import prediction_working
from mdtree.explanation.pruning import pruning_working
from mdtree.explanation.recorder import Recorder
from mdtree.explanation.sections.omni import plain_tree_working
from mdtree.explanation.wording import brief
from mdtree.extensions.cost_complexity import leaf_errors
from mdtree.extensions.regression.nodes import NO_CLASS, RegressionNode
from mdtree.fitting.digits import with_printed_forms
from mdtree.fitting.job import prepare
from mdtree.inputs.dataset import Dataset, read_table
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title
from mdtree.tree.nodes import Node, leaves
from mdtree.tree.pruning import KEEP, History

# The parts of the working that differ between the two kinds of tree.
CLASSIFICATION = method_working, node_working, pruning_working
REGRESSION = regression.method_working, regression.node_working, regression.pruning_working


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
        blocks = prediction_working(history.root, data.schema, row, detail)
        task = "Predicting a number" if data.regression else f"Classifying a row with {name}'s tree"
    else:
        context = Context(history.sample, job.algorithm, detail, pair=asked)
        blocks = sections(context, job.training, history, recorder)
        kind = "regression tree" if data.regression else f"decision tree with {name}"
        task = f"Growing a {kind}"
    document = Document(title or task, list(blocks))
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
    method, node, pruning = REGRESSION if context.schema.classes == NO_CLASS else CLASSIFICATION
    yield from data_working(training, context.detail)
    if held_out := len(training) - len(context.rows):
        yield Paragraph(
            f"For pruning, we hold out {counted(held_out, 'row')}, drawn at random with seed "
            f"{context.algorithm.seed}. The tree is grown on the other {len(context.rows)}."
        )
    if rates := getattr(history.evidence, "against_plain_tree", None):
        yield from plain_tree_working(rates, context)
        context = replace(context, algorithm=rates.plain) if rates.plain_wins else context
    yield from method(context)
    grown = with_printed_forms(history.grown, history.sample) if history.steps else history.root
    yield from growth_working(context, grown, recorder, node)
    yield from tree_section("The tree as grown" if history.steps else "The tree", grown, context)
    if history.steps:
        yield from pruning(context, history._replace(grown=grown), recorder.numbers())
        if all(step.action == KEEP for step in history.steps):
            yield Paragraph("Nothing is pruned, so the tree as grown is the final tree.")
        else:
            yield from tree_section("The final tree", history.root, context)


def tree_section(heading: str, root: Node, context: Context) -> Blocks:
    """Yield a section that shows a tree, with its size and its errors on the training rows."""
    errors, record = sum(map(leaf_errors, leaves(root))), "fits every training row"
    if isinstance(root, RegressionNode):
        record = f"has a squared error of {brief(errors)}. Each leaf shows its mean"
    elif errors:
        record = f"has {counted(errors, 'training row')} in a leaf of another class"
    yield Heading(heading)
    yield Paragraph(f"With {size_text(root)}, the tree {record}.")
    yield from tree_picture(root, context.schema, context.detail)

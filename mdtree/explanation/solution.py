"""The worked solution, from the data to the finished tree.

Nothing in the working searches for a test. It asks for the algorithm's choice at each node that
it shows, and writes out the candidates and the reasons that come back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from mdtree.algorithms import Algorithm, configure
from mdtree.data.sample import Sample
from mdtree.data.schema import Schema
from mdtree.errors import MdtreeError
from mdtree.explanation.blocks import Block, Heading, Paragraph
from mdtree.explanation.document import Document
from mdtree.explanation.node import (
    Numbers,
    branches_working,
    leaf_working,
    node_working,
    sharing_working,
)
from mdtree.explanation.opening import data_working, method_working, name_of_algorithm
from mdtree.explanation.pictures import size_text, tree_picture
from mdtree.explanation.prediction import prediction_working
from mdtree.explanation.pruning import pruning_working
from mdtree.explanation.recall import learn_and_recall
from mdtree.explanation.scene import Amount, Detail, Scene, branch_names
from mdtree.inputs.dataset import Dataset, read_table
from mdtree.inputs.pruning_rows import with_matched_pruning_rows
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, Choice, Chooser
from mdtree.tree.digits import settle_digits
from mdtree.tree.grow import divide
from mdtree.tree.nodes import Decision, Leaf, Node, Path, training_errors, walk
from mdtree.tree.prune.history import KEEP, History


def explain(
    data: Dataset,
    algorithm: str | Algorithm = "id3",
    *,
    title: str | None = None,
    nodes: Amount = None,
    top: Amount = None,
    rows: Amount = None,
    predict: Any = None,
    **options: Any,
) -> Document:
    """How `fit` grows its tree with these options or, given a row to `predict`, how it answers.

    `nodes`, `top` and `rows` say how many nodes to work through, and how many candidates and rows
    to list: a number, or "all". By default a small problem is shown whole.
    """
    learner = with_matched_pruning_rows(configure(algorithm, **options), data.schema)
    detail = Detail.of(nodes, top, rows)
    training, name = Sample.of(data), name_of_algorithm(learner)
    if predict is None:
        blocks = solution(learner, training, detail)
        return Document(title or f"Growing a decision tree with {name}", list(blocks))
    if top is not None or rows is not None:
        raise MdtreeError("the options top and rows do not apply to a prediction")
    [row] = read_table(data.schema, [predict])
    blocks = prediction_working(learner.learn(training).root, data.schema, row, detail)
    return Document(title or f"Classifying a row with {name}'s tree", list(blocks))


def solution(algorithm: Algorithm, training: Sample, detail: Detail) -> Iterator[Block]:
    history, choose = learn_and_recall(algorithm, training)
    scene = Scene(history.sample, algorithm, detail)
    is_pruned = bool(history.verdicts)
    grown = settle_digits(history.grown, history.sample) if is_pruned else history.root
    numbers = number_nodes(grown, algorithm)
    yield from data_working(scene, training)
    yield from method_working(scene)
    yield from growth(scene, grown, numbers, choose)
    yield from tree_section("The tree as grown" if is_pruned else "The tree", grown, scene)
    if is_pruned:
        yield from pruning_working(scene, history._replace(grown=grown), numbers)
        yield from result(history, scene)


def number_nodes(root: Node, algorithm: Algorithm) -> dict[Path, int]:
    """Number the nodes at which a test was searched for, level by level."""
    searched = [
        path
        for path, node in walk(root)
        if isinstance(node, Decision)
        or (sum(map(bool, node.counts)) > 1 and len(path) != algorithm.max_depth)
    ]
    return {path: number for number, path in enumerate(sorted(searched, key=len), 1)}


def growth(root_scene: Scene, root: Node, numbers: Numbers, choose: Chooser) -> Iterator[Block]:
    """A section for each of the first nodes. A parent always comes before its children."""
    waiting: dict[Path, tuple[Node, Sample, str]] = {(): (root, root_scene.rows, "the root")}
    for path in root_scene.detail.nodes.first(list(numbers)):
        node, rows, place = waiting.pop(path)
        scene, choice = replace(root_scene, rows=rows, is_root=not path), choose(rows)
        yield Heading(f"Node {numbers[path]}: {place}")
        yield from node_working(scene, choice)
        if isinstance(node, Leaf):
            yield from leaf_working(scene, node, choice)
            continue
        yield from sharing_working(scene, same_winner(choice, node, rows))
        yield from branches_working(scene, node, path, numbers)
        names = places(node, numbers[path], scene.schema)
        children = zip(node.children, divide(rows, node.split), names)
        waiting |= {(*path, i): child for i, child in enumerate(children)}
    if not numbers:
        why = "max_depth is 0" if root_scene.rows.classes[1:] else "the rows are all of one class"
        yield Paragraph(f"There is nothing to work out here: {why}, so the root is a leaf.")
    yield from root_scene.detail.nodes.note(len(numbers), "nodes", "the top")


def same_winner(choice: Choice, node: Decision, rows: Sample) -> Candidate:
    """An algorithm that rolls dice would be shown choosing a test that is not in its tree."""
    names = rows.schema.names
    if not choice.winner or choice.winner.split.conditions(names) != node.split.conditions(names):
        raise MdtreeError("the algorithm must choose the same test whenever it sees the same rows")
    return choice.winner


def places(node: Decision, number: int, schema: Schema) -> Sequence[str]:
    """How to say where each of a node's children is."""
    names = branch_names(node.printed, schema)
    if names == ["yes", "no"]:
        return [f"the {name} branch of node {number}" for name in names]
    return [name if number == 1 else f"from node {number}, {name}" for name in names]


def tree_section(heading: str, root: Node, scene: Scene) -> Iterator[Block]:
    wrong = training_errors(root)
    record = f"has {counted(wrong, 'training row')} in a leaf of another class"
    record = record if wrong else "fits every training row"
    yield Heading(heading)
    yield Paragraph(f"With {size_text(root)}, the tree {record}.")
    yield from tree_picture(root, scene.schema, scene.detail)


def result(history: History, scene: Scene) -> Iterator[Block]:
    if all(verdict.action == KEEP for verdict in history.verdicts):
        yield Paragraph("Nothing is pruned, so the tree as grown is the final tree.")
    else:
        yield from tree_section("The final tree", history.root, scene)

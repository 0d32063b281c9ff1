"""Growing the tree that the page asks for, and describing it as JSON."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from sys import maxsize
from time import monotonic

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.explanation.recorder import Recorder
from mdtree.fitting.digits import with_printed_forms
from mdtree.fitting.job import prepare
from mdtree.fitting.options import configure, options_of
from mdtree.playground.outlines import View
from mdtree.playground.tables import Json, dataset_of
from mdtree.show.conditions import shown_branches
from mdtree.show.text import summary_text, tree_text
from mdtree.tree.classify import classify
from mdtree.tree.conditions import Comparison
from mdtree.tree.nodes import Decision, Node, Path

MOST_SECONDS = 20  # for one tree; the page cannot answer anything else in that time


class Run:
    """One tree, grown on a table's training rows. It keeps its steps only if it is `watched`."""

    def __init__(self, table: Json, names: list[str], name: str, options: Json, watched: bool):
        rows = table["rows"]
        self.table, self.options = table, options
        self.places = [i for i, row in enumerate(rows) if not row["held"]]
        self.data = dataset_of(table, [rows[i] for i in self.places], names)
        self.recorder, self.deadline = Recorder(maxsize), monotonic() + MOST_SECONDS
        recorder = self.recorder if watched else None
        self.algorithm, self.training, pruner, watch = prepare(
            self.data, name, progress=self.require_time, watch=recorder, **options
        )
        history = self.algorithm.learn(self.training, pruner, watch)
        self.history = history._replace(root=with_printed_forms(history.root, self.training))
        # Pictures know of every class, so that none changes colour when another has no rows.
        classes = tuple(dict.fromkeys([*self.data.schema.classes, *table["classes"]]))
        self.schema = replace(self.data.schema, classes=classes)
        self.whole = Sample.of(dataset_of(table, rows, names))  # with the held-out rows

    def require_time(self, nodes: int) -> None:
        """Stop growing a tree that has taken too long."""
        if monotonic() > self.deadline:
            raise MdtreeError(
                f"the tree is not finished after {MOST_SECONDS} seconds; "
                "set a greatest depth, or grow it with mdtree fit"
            )

    def rows_of(self, sample: Sample) -> list[int]:
        """Return the position in the table of each of a sample's training rows."""
        return [self.places[number - 1] for number in sample.numbers]


def run_of(table: Json, settings: Json, name: str) -> Run:
    """Return the run of one algorithm, with those of the page's options that apply to it."""
    own = options_of(configure(name))
    options = {option: value for option, value in settings["options"].items() if option in own}
    names = [settings["x"], settings["y"]] if settings["planeOnly"] and settings["box"] else []
    return remembered_run(json.dumps([table, names, name, options, settings["mode"] != "play"]))


@lru_cache(maxsize=4)
def remembered_run(arguments: str) -> Run:
    """Return a run. The page asks about the same one many times, as the learner steps through."""
    return Run(*json.loads(arguments))


def tree_json(run: Run, root: Node, view: View | None) -> Json:
    """Return a tree's nodes in the order of its text, its size, and its wrong and pruning rows."""
    nodes = list(nodes_json(run, root, run.whole, view))
    lines = tree_text(root, run.schema).split("\n")
    for node, line in zip(nodes, ["", *lines] if root.children else lines):
        node["line"] = line
    answers = [run.schema.classes[classify(root, row)] for row in run.whole.rows]
    actual = [run.whole.schema.classes[label] for label in run.whole.labels]
    wrong = [i for i, answer in enumerate(answers) if answer != actual[i]]
    pruning = run.rows_of(run.history.held_out) if run.history.held_out else []
    return {"nodes": nodes, "size": summary_text(root), "wrong": wrong, "pruning": pruning}


def nodes_json(
    run: Run,
    node: Node,
    sample: Sample,
    view: View | None,
    path: Path = (),
    outlines: tuple[str, ...] = (),
) -> Iterator[Json]:
    """Yield each node with its rows, the outlines of its branch, and its class if it is a leaf."""
    label = None if node.children else run.table["classes"].index(run.schema.classes[node.label])
    rows = [number - 1 for number in sample.numbers]
    yield {"path": path_text(path), "rows": rows, "outlines": outlines, "label": label}
    if isinstance(node, Decision):
        parts = sample.divide(node.split, node.sizes)
        for branch, comparisons in shown_branches(node, node.split):
            outlines = outlines_of(comparisons, sample, view)
            child = node.children[branch]
            yield from nodes_json(run, child, parts[branch], view, (*path, branch), outlines)


def outlines_of(conditions: list[Comparison], sample: Sample, view: View | None) -> tuple[str, ...]:
    """Return the outline of each condition, or nothing if the table has no plane."""
    return tuple(view.outline(condition, sample.rows) for condition in conditions) if view else ()


def path_text(path: Path) -> str:
    """Return a path as text that starts with its parent's text.

    >>> path_text(()), path_text((1, 0))
    ('/', '/1/0/')
    """
    return "/" + "".join(f"{branch}/" for branch in path)

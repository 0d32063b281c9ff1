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
from mdtree.fitting.options import options_of
from mdtree.playground.source import algorithm_named
from mdtree.playground.tables import Json, dataset_of
from mdtree.playground.view import View
from mdtree.show.conditions import shown_branches
from mdtree.show.text import summary_text, tree_text
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision, Node, Path

MOST_SECONDS = 20  # for one tree; the page cannot answer anything else in that time


class Run:
    """One tree, grown on a table's training rows. It keeps its steps only if it is `watched`."""

    def __init__(self, table: Json, names: list[str], name: str, options: Json, watched: bool):
        rows = table["rows"]
        self.table, self.name, self.options = table, name, options
        self.places = [i for i, row in enumerate(rows) if not row["held"]]
        self.data = dataset_of(table, [rows[i] for i in self.places], names)
        self.recorder, self.deadline = Recorder(maxsize), monotonic() + MOST_SECONDS
        watch = self.recorder if watched else None
        algorithm = algorithm_named(name)
        job = prepare(self.data, algorithm, progress=self.require_time, watch=watch, **options)
        self.algorithm, self.training = job.algorithm, job.training
        history = job.algorithm.learn(job.training, job.pruner, job.watch)
        self.history = history._replace(root=with_printed_forms(history.root, self.training))
        rates = getattr(history.evidence, "against_plain_tree", None)  # omni may keep CART's tree
        self.grower = rates.plain if rates and rates.plain_wins else job.algorithm
        # This schema has every class, so that none changes colour when another has no rows.
        classes = tuple(dict.fromkeys([*self.data.schema.classes, *table["classes"]]))
        self.schema = replace(self.data.schema, classes=classes)
        self.labels = [table["classes"].index(name) for name in classes]  # the page's labels
        self.whole = Sample.of(dataset_of(table, rows, names))  # with the held-out rows

    def require_time(self, nodes: int) -> None:
        """Stop growing a tree that has taken too long."""
        if monotonic() > self.deadline:
            advice = "set a greatest depth, or grow it with mdtree fit"
            raise MdtreeError(f"the tree is not finished after {MOST_SECONDS} seconds; {advice}")

    def rows_of(self, sample: Sample) -> list[int]:
        """Return the position in the table of each of a sample's training rows."""
        return [self.places[number - 1] for number in sample.numbers]


def runs_of(table: Json, settings: Json) -> list[Run]:
    """Return the run of each algorithm on the page, with the options that apply to it."""
    if all(row["held"] for row in table["rows"]):
        return []
    is_lesson, runs = settings["mode"] != "play", []
    columns = [settings["x"], settings["y"]] if settings["planeOnly"] and settings["box"] else []
    for name in filter(None, [settings["algorithm"], "" if is_lesson else settings["second"]]):
        own = options_of(algorithm_named(name))
        options = {option: value for option, value in settings["options"].items() if option in own}
        runs.append(remembered_run(json.dumps([table, columns, name, options, is_lesson])))
    return runs


@lru_cache(maxsize=4)
def remembered_run(arguments: str) -> Run:
    """Return a run. The page asks about the same one many times, as the learner steps through."""
    return Run(*json.loads(arguments))


def tree_json(run: Run, root: Node, numbers: dict[Path, int], view: View) -> Json:
    """Return a tree's nodes in the order of its text, its size, and its wrong and pruning rows."""

    def described(node: Node, sample: Sample, path: Path, outlines: list[str]) -> Iterator[Json]:
        """Yield each node with its rows, the outlines of its branch, and a leaf's class."""
        label = None if node.children else run.labels[node.label]
        rows = [number - 1 for number in sample.numbers]
        place = {"path": path_text(path), "number": numbers.get(path)}
        yield place | {"rows": rows, "outlines": outlines, "label": label}
        if isinstance(node, Decision):
            parts = sample.divide(node.split, node.sizes)
            for i, comparisons in shown_branches(node, node.split):
                outlines = [view.outline(c, sample.rows) for c in comparisons] if view.box else []
                if view.box and not comparisons:  # this is a learner's own kind of test
                    outlines = [view.region(node.split, i)]
                yield from described(node.children[i], parts[i], (*path, i), outlines)

    nodes, text = list(described(root, run.whole, (), [])), tree_text(root, run.schema)
    lines = ["", *text.split("\n")]  # the root has no line of its own
    # The text of a lone leaf, or a text that leaves branches out, all belongs to the root.
    for node, line in zip(nodes, lines if len(lines) == len(nodes) else [text]):
        node["line"] = line
    answers = [run.labels[classify(root, row)] for row in run.whole.rows]
    wrong = [i for i, row in enumerate(run.table["rows"]) if row["label"] != answers[i]]
    pruning = run.rows_of(run.history.held_out) if run.history.held_out else []
    return {"nodes": nodes, "size": summary_text(root), "wrong": wrong, "pruning": pruning}


def path_text(path: Path) -> str:
    """Return a path as text that starts with its parent's text.

    >>> path_text(()), path_text((1, 0))
    ('/', '/1/0/')
    """
    return "/" + "".join(f"{branch}/" for branch in path)

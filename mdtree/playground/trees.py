"""Growing the tree that the page asks for, and describing it as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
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


class Setup:
    """A table's rows, with the algorithm and the options that are to learn from them."""

    training: Sample

    def __init__(self, table: Json, columns: list[str], name: str, options: Json) -> None:
        rows = table["rows"]
        self.table, self.name, self.options = table, name, options
        self.training_positions = [i for i, row in enumerate(rows) if not row["held"]]
        self.data = dataset_of(table, [rows[i] for i in self.training_positions], columns)
        # This schema has every class, even one that has no training rows.
        classes = tuple(dict.fromkeys([*self.data.schema.classes, *table["classes"]]))
        self.schema = replace(self.data.schema, classes=classes)
        self.labels = [table["classes"].index(name) for name in classes]  # the page's labels
        self.all_rows = Sample.of(dataset_of(table, rows, columns))  # with the held-out rows
        self.deadline = monotonic() + MOST_SECONDS

    def require_time(self, progress: int) -> None:
        """Stop growing a tree that has taken too long."""
        if monotonic() > self.deadline:
            advice = "set a greatest depth, or grow it with mdtree fit"
            raise MdtreeError(f"the tree is not finished after {MOST_SECONDS} seconds; {advice}")

    def rows_of(self, sample: Sample) -> list[int]:
        """Return the position in the table of each of a sample's training rows."""
        return [self.training_positions[number - 1] for number in sample.numbers]

    def wrong_rows(self, answers: Sequence[int]) -> list[int]:
        """Return the positions of the rows that are classified wrongly, given each one's answer."""
        pairs = enumerate(zip(self.table["rows"], answers))
        return [i for i, (row, answer) in pairs if row["label"] != self.labels[answer]]

    def pruning_rows(self) -> list[int]:
        """Return the positions of the training rows that the pruner kept for itself."""
        return []


class Run(Setup):
    """One tree, grown on a table's training rows. It keeps its steps only if it is `watched`."""

    def __init__(self, setup: Json, watched: bool) -> None:
        super().__init__(**setup)
        self.recorder, algorithm = Recorder(maxsize), algorithm_named(self.name)
        watch = self.recorder if watched else None
        job = prepare(self.data, algorithm, progress=self.require_time, watch=watch, **self.options)
        self.algorithm, self.training = job.algorithm, job.training
        history = job.algorithm.learn(job.training, job.pruner, job.watch)
        self.history = history._replace(root=with_printed_forms(history.root, self.training))
        rates = getattr(history.evidence, "against_plain_tree", None)  # omni may keep CART's tree
        self.grower = rates.plain if rates and rates.plain_wins else job.algorithm

    def pruning_rows(self) -> list[int]:
        return self.rows_of(self.history.held_out) if self.history.held_out else []


def setups_of(table: Json, settings: Json) -> Iterator[Json]:
    """Yield the arguments of a Setup for each algorithm on the page, with its own options."""
    if all(row["held"] for row in table["rows"]):
        return
    columns = [settings["x"], settings["y"]] if settings["planeOnly"] and settings["box"] else []
    second = settings["second"] if settings["mode"] == "play" else ""
    for name in filter(None, [settings["algorithm"], second]):
        own = options_of(algorithm_named(name))
        options = {option: value for option, value in settings["options"].items() if option in own}
        yield {"table": table, "columns": columns, "name": name, "options": options}


def tree_json(run: Setup, root: Node, numbers: dict[Path, int], view: View) -> Json:
    """Return a tree's nodes in the order of its text, its size, and its wrong and pruning rows."""

    def nodes_under(node: Node, sample: Sample, path: Path, outlines: list[str]) -> Iterator[Json]:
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
                yield from nodes_under(node.children[i], parts[i], (*path, i), outlines)

    nodes, text = list(nodes_under(root, run.all_rows, (), [])), tree_text(root, run.schema)
    lines = ["", *text.split("\n")]  # the root has no line of its own
    # The text of a lone leaf, or a text that leaves branches out, all belongs to the root.
    for node, line in zip(nodes, lines if len(lines) == len(nodes) else [text]):
        node["line"] = line
    wrong = run.wrong_rows([classify(root, row) for row in run.all_rows.rows])
    pruning = run.pruning_rows()
    return {"nodes": nodes, "size": summary_text(root), "wrong": wrong, "pruning": pruning}


def path_text(path: Path) -> str:
    """Return a path as text that starts with its parent's text.

    >>> path_text(()), path_text((1, 0))
    ('/', '/1/0/')
    """
    return "/" + "".join(f"{branch}/" for branch in path)

"""What every tab of the page shows: a tree, with the rows and the region of each of its nodes."""

from collections.abc import Iterator
from dataclasses import replace

from mdtree.data.sample import Sample
from mdtree.data.schema import Row
from mdtree.playground.growing import Setup
from mdtree.playground.tables import Json
from mdtree.playground.view import View
from mdtree.show.conditions import shown_branches
from mdtree.show.palette import colour
from mdtree.show.text import summary_text, tree_text
from mdtree.tree.classify import classify
from mdtree.tree.nodes import Decision, Node, Path


class Tab:
    """What one tab shows of one algorithm. page/types.d.ts describes `settings` and `lesson`."""

    root: Node  # each kind of tab sets this to the tree that it shows

    def __init__(self, setup: Setup, settings: Json, lesson: Json) -> None:
        self.setup, self.lesson = setup, lesson
        self.view = View(Sample.of(setup.data), settings)
        self.numbers: dict[Path, int] = {}  # to write on the nodes
        self.pruning_rows: Sample | None = None  # the training rows that the pruner kept for itself

    def classify(self, row: Row) -> int:
        """Return the class that the tab's tree or trees give to a row."""
        return classify(self.root, row)

    def lesson_json(self) -> Json:
        """Return the step or the stop in the code, if the tab has one."""
        return {}

    def tree_json(self) -> Json:
        """Return the tree's nodes in the order of its text, its size, and the rows to mark."""
        setup = self.setup
        nodes = list(self.nodes_under(self.root, setup.all_rows, (), []))
        text = tree_text(self.root, setup.data.schema)
        lines = ["", *text.split("\n")]  # the root has no line of its own
        # The text of a lone leaf, or a text that leaves branches out, all belongs to the root.
        for node, line in zip(nodes, lines if len(lines) == len(nodes) else [text]):
            node["line"] = line
        answers = [setup.labels[self.classify(row)] for row in setup.all_rows.rows]
        wrong = [i for i, row in enumerate(setup.table["rows"]) if row["label"] != answers[i]]
        pruning = setup.rows_of(self.pruning_rows) if self.pruning_rows else []
        return {"nodes": nodes, "size": summary_text(self.root), "wrong": wrong, "pruning": pruning}

    def nodes_under(
        self, node: Node, sample: Sample, path: Path, outlines: list[str]
    ) -> Iterator[Json]:
        """Yield each node with its rows, the outlines of its branch, and a leaf's class."""
        label = None if node.children else self.setup.labels[node.label]
        rows = [number - 1 for number in sample.numbers]
        place = {"path": path_text(path), "number": self.numbers.get(path)}
        yield place | {"rows": rows, "outlines": outlines, "label": label}
        if isinstance(node, Decision):
            parts = sample.divide(node.split, node.sizes)
            for i, comparisons in shown_branches(node.split, node.sizes).items():
                outlines = self.view.branch_outlines(node.split, i, comparisons, sample.rows)
                yield from self.nodes_under(node.children[i], parts[i], (*path, i), outlines)

    def diagram_json(self) -> Json:
        """Return the tree in DOT, with the path of each box. The server or the worker draws it."""
        from mdtree.show.boxes import DiagramOptions, diagram_of  # the regions do not wait for it
        from mdtree.show.dot import dot_of

        colours = [colour(self.setup.table["styles"][label]) for label in self.setup.labels]
        diagram = diagram_of(self.root, DiagramOptions(self.setup.data.schema, colours=colours))
        for path, number in self.numbers.items():
            if box := diagram.boxes.get(path):
                diagram.boxes[path] = replace(box, notes=(f"node {number}", *box.notes))
        caption = [line for line in diagram.caption if line.startswith(("Cut short", "Left out"))]
        dot = dot_of(diagram._replace(caption=caption), horizontal=False)
        return {"dot": dot, "paths": list(map(path_text, diagram.boxes))}


class Play(Tab):
    """The tab that shows the finished tree."""

    def __init__(self, setup: Setup, settings: Json, lesson: Json) -> None:
        super().__init__(setup, settings, lesson)
        self.root, self.pruning_rows = setup.history.root, setup.history.held_out


def path_text(path: Path) -> str:
    """Return a path as text that starts with its parent's text.

    >>> path_text(()), path_text((1, 0))
    ('/', '/1/0/')
    """
    return "/" + "".join(f"{branch}/" for branch in path)

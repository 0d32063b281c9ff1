"""One step in the making of a tree: the search at a node, or a decision of the pruner.

The steps come from the grower and the pruner, and their working comes from `explain`.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from sys import maxsize

from mdtree.algorithms.algorithm import Algorithm
from mdtree.explanation.blocks import Block, Figure, Paragraph
from mdtree.explanation.context import Context, Detail
from mdtree.explanation.formats.html import html_fragment
from mdtree.explanation.node import node_working
from mdtree.explanation.pruning import decision_working, decisions_of
from mdtree.explanation.pruning_methods import METHODS, OTHER_METHOD
from mdtree.explanation.recorder import Recorder
from mdtree.explanation.wording import mix_text
from mdtree.fitting.digits import with_printed_forms
from mdtree.playground.candidates import candidates_json
from mdtree.playground.growing import Setup
from mdtree.playground.tables import Json
from mdtree.playground.tabs import Tab, path_text
from mdtree.show.subtrees import with_subtree
from mdtree.tree.candidates import Choice
from mdtree.tree.nodes import Node, Path, leaf
from mdtree.tree.pruning import History

MEASURES = {"entropy": "information gain", "gain-ratio": "gain ratio"}
PLAIN_TREE_KEPT = "Omni kept a plain CART tree, which did better in cross-validation."


@lru_cache(maxsize=4)
def recorded_growth(setup: Setup) -> tuple[Algorithm, History, Recorder]:
    """Grow a setup's tree, and return the algorithm, the tree's history, and every search."""
    recorder = Recorder(maxsize)
    job = setup.job(watch=recorder)
    return job.algorithm, job.run(), recorder


class Steps(Tab):
    """The Step tab. The page shows the step at this `index`.

    There is a step for each search, then for each decision of the pruner, and then one for the
    finished tree.
    """

    def __init__(self, setup: Setup, settings: Json, lesson: Json) -> None:
        super().__init__(setup, settings, lesson)
        self.algorithm, self.history, self.recorder = recorded_growth(setup)
        rates = getattr(self.history.evidence, "against_plain_tree", None)
        self.grower = rates.plain if rates and rates.plain_wins else self.algorithm
        self.paths, self.pruning_rows = self.recorder.paths, self.history.held_out
        self.decisions = list(decisions_of(self.history))
        self.index = min(int(settings["step"]), self.count() - 1)
        self.root = self.tree()
        if self.index < len(self.paths):  # after that, pruning can move the nodes
            self.numbers = self.recorder.numbers()

    def count(self) -> int:
        """Return the number of steps."""
        return len(self.paths) + len(self.decisions) + 1

    def searches_shown(self) -> int:
        """Return how many nodes have their test in the tree at this step."""
        return self.index + 1

    def tree(self) -> Node:
        """Return the tree at this step. A node that has not been searched yet is a leaf."""
        root, decided = self.history.grown, self.index - len(self.paths)
        if decided == len(self.decisions):
            return self.history.root
        for path in reversed(self.paths[self.searches_shown() :]):
            root = with_subtree(root, path, leaf(self.recorder.steps[path].sample.counts))
        for decision in self.decisions[: max(0, decided)]:
            root = with_subtree(root, decision.path, decision.after)
        return with_printed_forms(root, self.history.sample)

    def lesson_json(self) -> Json:
        paths = list(map(path_text, self.paths))
        step = {"index": self.index, "count": self.count(), "paths": paths}
        if self.index < len(self.paths):
            return {"step": step | self.node_json(self.paths[self.index])}
        if self.index < self.count() - 1:
            return {"step": step | self.pruning_json(self.index - len(self.paths))}
        return {"step": step | {"title": "The finished tree"}}

    def node_json(self, path: Path) -> Json:
        """Return a node, with its rows and its search."""
        _, sample, choice = self.recorder.steps[path]
        context = Context(sample, self.grower, Detail.of(), is_root=not path)
        title = f"Node {self.numbers[path]}: {mix_text(sample.counts, sample.schema)}"
        node: Json = {"path": path_text(path), "title": title, "rows": self.setup.rows_of(sample)}
        criterion = str(self.algorithm.criterion)
        node["measure"] = MEASURES.get(criterion, f"gain ({criterion})")
        if self.grower is not self.algorithm:
            node["aside"] = PLAIN_TREE_KEPT
        return node | self.search_json(context, choice)

    def search_json(self, context: Context, choice: Choice) -> Json:
        """Return the search at a node: its candidates and its working."""
        blocks = node_working(context, choice)
        return candidates_json(context, choice, self.view) | {"notes": html_of(blocks)}

    def pruning_json(self, index: int) -> Json:
        """Return one decision of the pruner, with its working."""
        history, decision = self.history, self.decisions[index]
        context = Context(history.sample, self.grower, Detail.of())
        method = METHODS.get(decision.method, OTHER_METHOD)
        blocks = list(decision_working(context, history, decision))
        if index == 0 or self.decisions[index - 1].method != decision.method:
            blocks = [*method.introduction(context, history), *blocks]
        return {"path": path_text(decision.path), "title": method.heading, "notes": html_of(blocks)}


def html_of(blocks: Iterable[Block]) -> str:
    """Return the working as HTML, without its pictures or its advice about the command's flags."""
    kept = [block for block in blocks if not isinstance(block, Figure)]
    for i, block in enumerate(kept):
        if isinstance(block, Paragraph) and block.aside:
            kept[i] = replace(block, text=str(block.text).partition(" For more")[0])
    return html_fragment("The working", kept)

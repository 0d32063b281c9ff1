"""One step in the making of a tree: the search at a node, or a decision of the pruner.

The steps come from the grower and the pruner, and their working comes from `explain`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from math import ceil, isqrt

from mdtree.algorithms.lac2 import PivotLine
from mdtree.algorithms.pairs import attribute_pairs
from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Block, Figure, Paragraph
from mdtree.explanation.candidate_table import ranked
from mdtree.explanation.context import Context, Detail, branch_names
from mdtree.explanation.costs import METHODS
from mdtree.explanation.formats.html import html_fragment
from mdtree.explanation.node import leaf_working, node_working, sharing_working
from mdtree.explanation.pruning import as_printed, decision_working, without_repeats
from mdtree.explanation.sections.one_attribute import is_id3_search, tests_tried, with_refused_tests
from mdtree.explanation.wording import brief, mix_text
from mdtree.fitting.digits import with_printed_forms
from mdtree.playground.tables import Json
from mdtree.playground.trees import Run, path_text
from mdtree.playground.trial import KINDS, SINGLE, charged_for, learners_split, refusal, verdict
from mdtree.playground.view import View
from mdtree.shortcuts.sample import FastSample
from mdtree.show.subtrees import with_subtree
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.nodes import Node, Path, leaf
from mdtree.tree.splits import Quadrant, Split

MOST_CANDIDATES = 4000  # to send to the page
MOST_WORK = 400_000  # JE's corners times the rows, to score for the picture of its grid
MEASURES = {"entropy": "information gain", "gain-ratio": "gain ratio"}
PLAIN_TREE_KEPT = "Omni kept a plain CART tree, which did better in cross-validation."


class Steps:
    """The steps of a run, and the `index` of the one that the page shows.

    There is a step for each search, then for each decision of the pruner, and then one for the
    finished tree. "Try it first" has only the searches.
    """

    def __init__(self, run: Run, settings: Json, lesson: Json) -> None:
        self.run, self.lesson, self.is_trial = run, lesson, settings["mode"] == "try"
        self.paths = run.recorder.paths
        self.decisions = list(as_printed(without_repeats(run.history.steps), run.history))
        later_steps = 0 if self.is_trial else len(self.decisions) + 1
        self.count = max(1, len(self.paths) + later_steps)
        self.index = min(int(settings["step"]), self.count - 1)

    def tree(self) -> Node:
        """Return the tree at this step. A node that has not been searched yet is a leaf."""
        run, root, decided = self.run, self.run.history.grown, self.index - len(self.paths)
        if decided == len(self.decisions):
            return run.history.root
        is_hidden = self.is_trial and not self.lesson.get("revealed")
        for path in reversed(self.paths[self.index + (not is_hidden) :]):
            root = with_subtree(root, path, leaf(run.recorder.steps[path].sample.counts))
        for decision in self.decisions[: max(0, decided)]:
            root = with_subtree(root, decision.path, decision.after)
        return with_printed_forms(root, run.history.sample)

    def json(self, view: View) -> Json:
        """Return this step, with its place among the others."""
        step = {"index": self.index, "count": self.count, "paths": list(map(path_text, self.paths))}
        if self.index < len(self.paths):
            return step | self.node_json(self.paths[self.index], view)
        if self.index < self.count - 1:
            return step | self.pruning_json(self.index - len(self.paths))
        return step | {"title": "The finished tree"}

    def node_json(self, path: Path, view: View) -> Json:
        """Return a node, with its search or else with the learner's test and the algorithm's."""
        run, (_, sample, choice) = self.run, self.run.recorder.steps[path]
        context = Context(sample, run.grower, Detail.of(), is_root=not path)
        title = f"Node {run.recorder.numbers()[path]}: {mix_text(sample.counts, sample.schema)}"
        node: Json = {"path": path_text(path), "title": title, "rows": run.rows_of(sample)}
        criterion = str(run.algorithm.criterion)
        node["measure"] = MEASURES.get(criterion, f"gain ({criterion})")
        if run.grower is not run.algorithm:
            node["aside"] = PLAIN_TREE_KEPT
        if self.is_trial:
            return node | self.trial_json(context, choice, view)
        return node | search_json(context, choice, view)

    def trial_json(self, context: Context, choice: Choice, view: View) -> Json:
        """Return the learner's test and the algorithm's, both scored by the criterion alone."""
        sample, judge, name = context.rows, context.algorithm.judge, context.algorithm.name
        reply: Json = {"kinds": KINDS.get(name, SINGLE), "verdict": "Choose a test."}
        theirs = judge.try_split(choice.winner.split, sample) if choice.winner else None
        if theirs:
            reply["theirs"] = card_json(self.run, context, theirs, view)
        if trial := self.lesson.get("trial"):
            mine = judge.try_split(learners_split(sample, trial), sample)
            reply["mine"] = card_json(self.run, context, mine, view)
            reply["verdict"] = (
                verdict(mine, theirs, choice, name)
                if mine.allowed
                else refusal(mine, judge.min_rows)
            )
        return reply

    def node_numbers(self) -> dict[Path, int]:
        """Return the nodes' numbers while the tree grows. After that, pruning can move them."""
        return self.run.recorder.numbers() if self.index < len(self.paths) else {}

    def pruning_json(self, index: int) -> Json:
        """Return one decision of the pruner, with its working."""
        history, decision = self.run.history, self.decisions[index]
        context = Context(history.sample, self.run.grower, Detail.of())
        method = METHODS[decision.method]
        blocks = list(decision_working(context, history, method, decision))
        if index == 0 or self.decisions[index - 1].method != decision.method:
            blocks = [*method.introduction(context, history), *blocks]
        return {"path": path_text(decision.path), "title": method.heading, "notes": html_of(blocks)}


def search_json(context: Context, choice: Choice, view: View) -> Json:
    """Return the search at a node: its candidates, the best one's construction, and the working."""
    blocks = list(node_working(context, choice))
    if choice.winner:
        blocks += sharing_working(context, choice.winner)
    else:
        blocks += leaf_working(context, leaf(context.rows.counts), choice)
    search = choice.chi_square.choice if choice.chi_square else choice
    by_split = {candidate.split: candidate for candidate in every_candidate(context, search, view)}
    tried = ranked(list(by_split.values()), search.winner)
    marks = (view.marks(candidate.construction, candidate.split.plane) for candidate in tried)
    return {
        "candidates": [candidate_json(context, each, view) for each in tried[:MOST_CANDIDATES]],
        "chosen": choice.winner is not None,
        "chargedFor": charged_for(context.algorithm.name, context.rows),
        "marks": next(filter(None, marks), []),
        "thinned": skips_corners(context) and leaves_corners_out(context.rows, by_split),
        "notes": html_of(blocks),
    }


def every_candidate(context: Context, search: Choice, view: View) -> Iterator[Candidate]:
    """Yield the candidates of a search, with the thresholds and corners that it did not keep."""
    sample, judge = context.rows, context.algorithm.judge
    kept = [*(search.failed.candidates if search.failed else ()), *search.candidates]
    context = replace(context, choice=search)
    if is_id3_search(context):  # ID3 keeps only the best test of each attribute
        for split, *_ in with_refused_tests(context).choice.candidates:
            yield from tests_tried(context, split.attributes[0])
    if skips_corners(context):
        for x, y in {(view.x, view.y), (view.y, view.x)}.intersection(attribute_pairs(sample)):
            for corner in product(grid_values(sample, x), grid_values(sample, y)):
                yield judge.try_split(Quadrant(x, y, corner), sample)
    yield from [*kept, search.winner] if search.winner else kept


def skips_corners(context: Context) -> bool:
    """Return whether JE's short cut ran. Any other search, such as a learner's, keeps its tests."""
    return context.algorithm.name == "je" and isinstance(context.rows, FastSample)


def grid_values(sample: Sample, attribute: int) -> list[float]:
    """Return JE's thresholds on an attribute or, if they are too many, some at even steps."""
    values = sample.values(attribute)
    return values[:: ceil(len(values) / isqrt(min(MOST_CANDIDATES, MOST_WORK // len(sample))))]


def leaves_corners_out(sample: Sample, splits: Iterable[Split]) -> bool:
    """Return whether these tests include some of JE's corners, but not all."""
    corners = sum(isinstance(split, Quadrant) for split in splits)
    pairs = attribute_pairs(sample)
    return 0 < corners < sum(len(sample.values(x)) * len(sample.values(y)) for x, y in pairs)


def candidate_json(context: Context, candidate: Candidate, view: View) -> Json:
    """Return a candidate's name and score, and how to draw it."""
    drawn = candidate.construction
    angle = f"{drawn.angle:.1f}°: " if isinstance(drawn, PivotLine) else ""
    test = {"text": angle + context.test(candidate), **view.boundary(candidate.split)}
    return test | {"score": candidate.score, "allowed": candidate.allowed}


def html_of(blocks: Iterable[Block]) -> str:
    """Return the working as HTML, without its pictures or its advice about the command's flags."""
    kept = [block for block in blocks if not isinstance(block, Figure)]
    for i, block in enumerate(kept):
        if isinstance(block, Paragraph) and block.aside:
            kept[i] = replace(block, text=str(block.text).partition(" For more")[0])
    return html_fragment("The working", kept)


def card_json(run: Run, context: Context, candidate: Candidate, view: View) -> Json:
    """Return a test with its score, and the rows of each class that go down each branch."""
    names = branch_names(context.printed(candidate), context.schema)
    branches = [
        {"name": name, "counts": sorted((c, brief(n)) for c, n in zip(run.labels, counts) if n)}
        for name, counts in zip(names, candidate.branches)
    ]
    unknown = brief(candidate.unknown) if candidate.unknown else ""
    return candidate_json(context, candidate, view) | {"branches": branches, "unknown": unknown}

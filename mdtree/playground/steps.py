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
from mdtree.explanation.context import Context, Detail, branch_names
from mdtree.explanation.costs import METHODS, OTHER_METHOD
from mdtree.explanation.formats.html import html_fragment
from mdtree.explanation.node import leaf_working, node_working, sharing_working
from mdtree.explanation.pruning import as_printed, decision_working
from mdtree.explanation.refitting import without_repeats
from mdtree.explanation.wording import brief, mix_text
from mdtree.extensions.sweep import every_threshold
from mdtree.fitting.digits import with_printed_forms
from mdtree.playground.marks import construction_marks, split_marks
from mdtree.playground.outlines import View
from mdtree.playground.tables import Json
from mdtree.playground.trees import Run, path_text
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.nodes import Decision, Node, Path, leaf
from mdtree.tree.pruning import PruningStep
from mdtree.tree.splits import Category, Line, Quadrant, Split, Threshold

MOST_CANDIDATES = 4000  # to send to the page
MOST_WORK = 400_000  # JE's corners times the rows, to score for the picture of its grid
MEASURES = {"entropy": "information gain", "gain-ratio": "gain ratio"}
CHARGES = {
    "c45": ", after a charge for choosing a threshold",
    "omni": ", after a charge for the numbers in each test",
}


def pruning_steps(run: Run) -> list[PruningStep]:
    """Return the pruner's decisions, as `explain` lists them."""
    return list(as_printed(without_repeats(run.history.steps), run.history))


def tree_after(run: Run, count: int) -> Node:
    """Return the tree as it stands after so many steps. A node that is still waiting is a leaf."""
    paths, decisions, root = run.recorder.paths, pruning_steps(run), run.history.grown
    if count > len(paths) + len(decisions):
        return run.history.root
    for path in reversed(paths[count:]):
        root = with_subtree(root, path, leaf(run.recorder.steps[path].sample.counts))
    root = with_printed_forms(root, run.history.sample)
    for decision in decisions[: max(0, count - len(paths))]:
        root = with_subtree(root, decision.path, decision.after)
    return with_printed_forms(root, run.history.sample)


def with_subtree(root: Node, path: Path, subtree: Node) -> Node:
    """Return a tree with the node at a path replaced."""
    if not path or not isinstance(root, Decision):
        return subtree
    children = list(root.children)
    children[path[0]] = with_subtree(children[path[0]], path[1:], subtree)
    return replace(root, children=tuple(children))


def growing_json(run: Run, path: Path, view: View | None) -> Json:
    """Return the search at a node: its candidates, the winner's construction, and the working."""
    context, choice = context_at(run, path), run.recorder.steps[path].choice
    blocks = list(node_working(context, choice))
    if choice.winner:
        blocks += sharing_working(context, choice.winner)
    else:
        blocks += leaf_working(context, leaf(context.rows.counts), choice)
    search = choice.chi_square.choice if choice.chi_square else choice
    tried = {c.split: c for c in every_candidate(context, search, view)}
    ranked = sorted(tried.values(), key=lambda c: (c is not search.winner, not c.allowed, -c.score))
    shown = [candidate_json(context, c, view) for c in ranked[:MOST_CANDIDATES]]
    marks = []
    if view and (drawn := [c for c in ranked if len(c.split.plane) == 2 and c.construction]):
        in_view = next((c for c in drawn if split_marks(c.split, view)), drawn[0])
        marks = construction_marks(in_view.construction, in_view.split.plane, view)
    return {
        **node_json(run, path),
        "candidates": shown,
        "chosen": choice.winner is not None,
        "scoredBy": score_name(run),
        "marks": marks,
        "thinned": is_thinned(context.rows, tried),
        "notes": notes_html(blocks),
    }


def score_name(run: Run) -> str:
    """Return the name of the measure that ranks the candidates, with any charge that it has."""
    criterion = str(run.algorithm.criterion)
    return MEASURES.get(criterion, f"gain ({criterion})") + CHARGES.get(run.algorithm.name, "")


def node_json(run: Run, path: Path) -> Json:
    """Return a node's place, its title and its rows."""
    sample = run.recorder.steps[path].sample
    title = f"Node {run.recorder.numbers()[path]}: {mix_text(sample.counts, sample.schema)}"
    return {"path": path_text(path), "title": title, "rows": run.rows_of(sample)}


def context_at(run: Run, path: Path) -> Context:
    """Return what `explain` needs to know about a node."""
    return Context(run.recorder.steps[path].sample, run.algorithm, Detail.of(), is_root=not path)


def every_candidate(context: Context, search: Choice, view: View | None) -> Iterator[Candidate]:
    """Yield the candidates of a search, with the thresholds and corners that it did not keep."""
    sample, judge = context.rows, context.algorithm.judge
    kept = [*(search.failed.candidates if search.failed else ()), *search.candidates]
    for split, *_, tried in kept:
        if isinstance(tried, list):  # ID3 keeps only the best test of each attribute
            is_numeric = isinstance(split, Threshold)
            yield from every_threshold(sample, split.attributes[0], judge) if is_numeric else tried
    if view and any(isinstance(candidate.split, Quadrant) for candidate in kept):
        for x, y in {(view.x, view.y), (view.y, view.x)}.intersection(attribute_pairs(sample)):
            for corner in product(grid_values(sample, x), grid_values(sample, y)):
                yield judge.try_split(Quadrant(x, y, corner), sample)
    yield from kept
    yield from [search.winner] if search.winner else []


def grid_values(sample: Sample, attribute: int) -> list[float]:
    """Return JE's thresholds on an attribute or, if they are too many, some at even steps."""
    values = sample.values(attribute)
    return values[:: ceil(len(values) / isqrt(min(MOST_CANDIDATES, MOST_WORK // len(sample))))]


def is_thinned(sample: Sample, splits: Iterable[Split]) -> bool:
    """Return whether the list of candidates leaves out some of JE's corners."""
    corners = sum(isinstance(split, Quadrant) for split in splits)
    pairs = attribute_pairs(sample)
    return 0 < corners < sum(len(sample.values(x)) * len(sample.values(y)) for x, y in pairs)


def candidate_json(context: Context, candidate: Candidate, view: View | None) -> Json:
    """Return a candidate's name and score, and how to draw it."""
    drawn = candidate.construction
    angle = f"{drawn.angle:.1f}°: " if isinstance(drawn, PivotLine) else ""
    return {
        "text": angle + context.test(candidate),
        "score": candidate.score,
        "allowed": candidate.allowed,
        **split_marks(candidate.split, view),
    }


def pruning_json(run: Run, index: int) -> Json:
    """Return one decision of the pruner, with its working."""
    decisions, context = pruning_steps(run), context_at(run, ())
    decision = decisions[index]
    method = METHODS.get(decision.method, OTHER_METHOD)
    blocks = list(decision_working(context, run.history, method, decision))
    if index == 0 or decisions[index - 1].method != decision.method:
        blocks = [*method.introduction(context, run.history), *blocks]
    return {"path": path_text(decision.path), "title": method.heading, "notes": notes_html(blocks)}


def notes_html(blocks: Iterable[Block]) -> str:
    """Return the working as HTML, without its pictures or its advice about the command's flags."""
    kept = [
        replace(block, text=str(block.text).partition(" For more")[0])
        if isinstance(block, Paragraph) and block.aside
        else block
        for block in blocks
        if not isinstance(block, Figure)
    ]
    return html_fragment("The working", kept)


def trial_json(run: Run, path: Path, trial: Json, view: View | None) -> Json:
    """Return the learner's test at a node and the algorithm's, scored by the same judge."""
    context, winner = context_at(run, path), run.recorder.steps[path].choice.winner
    splits = {"mine": own_split(context.rows, trial), "theirs": winner and winner.split}
    cards = {who: split and card(run, context, split, view) for who, split in splits.items()}
    measure = "gain ratio" if run.algorithm.criterion == "gain-ratio" else "gain"
    return {**node_json(run, path), **cards, "measure": measure}


def own_split(sample: Sample, trial: Json) -> Split | None:
    """Return the test that the learner has drawn: on one attribute, on two, or a line."""
    if not trial or not {*trial["names"]} <= {*sample.schema.names}:
        return None
    x, y = (sample.schema.names.index(trial["names"][end]) for end in (0, -1))
    if trial["kind"] == "line":
        x1, y1, x2, y2 = trial["values"]
        slope = (y2 - y1) / (x2 - x1) if x1 != x2 else None
        return Line(x, y, 1, 0, x1) if slope is None else Line(x, y, -slope, 1, y1 - slope * x1)
    if trial["kind"] == "corner":
        return Quadrant(x, y, tuple(trial["values"]))
    values = sample.schema.attributes[x].values
    return (
        Threshold(x, trial["values"][0])
        if values is None
        else Category(x, values)
        if values
        else None
    )


def card(run: Run, context: Context, split: Split, view: View | None) -> Json:
    """Return a test with its score, and the rows of each class that go down each branch."""
    candidate = run.algorithm.judge.try_split(split, context.rows)
    names = branch_names(context.printed(candidate), context.schema)
    classes = [run.table["classes"].index(name) for name in context.schema.classes]
    branches = [
        {"name": name, "counts": sorted((c, brief(n)) for c, n in zip(classes, counts) if n)}
        for name, counts in zip(names, candidate.branches)
    ]
    return {**candidate_json(context, candidate, view), "branches": branches}

"""Each decision that pruning made, in the order that it made them. (Section 2.4.5)"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from mdtree.explanation.blocks import Block, Heading, Paragraph, Strong
from mdtree.explanation.costs import METHODS, OPTIONS, OTHER_METHOD, Method, distinct_costs
from mdtree.explanation.node import Numbers
from mdtree.explanation.refitting import without_repeats
from mdtree.explanation.scene import LONG, Scene, name_of
from mdtree.explanation.wording import listed, mix_text
from mdtree.maths.ranking import highest
from mdtree.show.text import counted
from mdtree.tree.nodes import Decision, Path, decisions, leaves, walk
from mdtree.tree.prune.history import CUT, KEEP, RAISE, History, Verdict
from mdtree.tree.prune.refit import REFIT


class Step(NamedTuple):
    """A verdict, with the number that its node has in the tree as grown."""

    number: int | None
    verdict: Verdict


def pruning_working(scene: Scene, history: History, numbers: Numbers) -> Iterator[Block]:
    verdicts = as_printed(without_repeats(history.verdicts), history)
    for name, group in groupby(numbered(verdicts, numbers), lambda step: step.verdict.method):
        method, steps = METHODS.get(name, OTHER_METHOD), list(group)
        yield Heading(method.heading)
        yield from method.introduction(scene, history)
        seen: set[int | None] = set()
        for step in most_telling(scene, steps):
            yield Heading(heading(scene, step, step.number in seen), 2)
            seen.add(step.number)
            yield from verdict_working(scene, history, method, step.verdict)
        yield from remainder(scene, steps)


def heading(scene: Scene, step: Step, is_again: bool) -> str:
    split = step.verdict.before.printed
    test = name_of(split, scene.schema)
    test = test if len(test) <= LONG else scene.names(split.attributes, 3)
    return f"Node {step.number}{' again' * is_again}, which tests {test}" if step.number else test


def as_printed(verdicts: Iterable[Verdict], history: History) -> Iterator[Verdict]:
    """Give each test the digits that it has in the tree as grown, or in the final tree."""
    nodes = [*decisions(history.root), *decisions(history.grown)]
    printed = {id(node.split): node.printed for node in nodes}

    def rounded(node: Decision) -> Decision:
        split = node.split
        return replace(node, rounded=printed.get(id(split)) or next(split.roundings(), split))

    for verdict in verdicts:
        after = rounded(verdict.after) if isinstance(verdict.after, Decision) else verdict.after
        yield verdict._replace(before=rounded(verdict.before), after=after)


def verdict_working(
    scene: Scene, history: History, method: Method, verdict: Verdict
) -> Iterator[Block]:
    arithmetic = method.arithmetic(scene, history, verdict)
    if verdict.method == REFIT:  # it weighs two tests, not a subtree against a leaf
        yield from arithmetic
    else:
        yield from [Paragraph(situation(scene, verdict)), *arithmetic, decision(scene, verdict)]


def numbered(verdicts: Iterable[Verdict], numbers: Numbers) -> Iterator[Step]:
    """A node keeps its number when a branch is raised, though its path gets shorter."""
    for verdict in verdicts:
        yield Step(numbers.get(verdict.path), verdict)
        if verdict.action == RAISE:
            numbers = {**numbers, **raised(verdict, numbers)}


def raised(verdict: Verdict, numbers: Numbers) -> dict[Path, int]:
    after, path = verdict.after, verdict.path
    return {
        (*path, *below): numbers[(*path, i, *below)]
        for i, child in enumerate(verdict.before.children)
        if isinstance(child, Decision) and isinstance(after, Decision)
        if child.split is after.split
        for below, node in walk(after)
        if isinstance(node, Decision)
    }


def most_telling(scene: Scene, steps: list[Step]) -> list[Step]:
    """Of many steps, the changes nearest to the root, still in the order that they were made."""
    order = sorted((v.action == KEEP, len(v.path), i) for i, (_, v) in enumerate(steps))
    return [steps[i] for i in sorted(i for *_, i in scene.detail.nodes.first(order))]


def situation(scene: Scene, verdict: Verdict) -> str:
    node = verdict.before
    return (
        f"The subtree here has {counted(len(leaves(node)), 'leaf', 'leaves')}. Its training rows "
        f"are {mix_text(node.counts, scene.schema)}, so a leaf in its place would answer "
        f"{scene.schema.classes[node.label]}."
    )


def decision(scene: Scene, verdict: Verdict) -> Paragraph:
    outcomes = {
        KEEP: "the subtree stays",
        CUT: f"the subtree becomes a leaf {scene.schema.classes[verdict.after.label]}",
        RAISE: "the largest branch takes its place",
    }
    outcome = Strong(outcomes.get(verdict.action, verdict.action))
    return Paragraph([f"{grounds(verdict)}, so ", outcome, "."])


def grounds(verdict: Verdict) -> str:
    costs, name = distinct_costs(verdict), OPTIONS.get(verdict.action, verdict.action)
    cheapest = highest(list(costs), lambda action: -costs[action])
    if verdict.action not in cheapest:
        return f"The {name} is simpler, and costs barely more"
    if cheapest[1:]:
        return "It is a tie"
    return "Keeping it costs least" if verdict.action == KEEP else f"The {name} costs least"


def remainder(scene: Scene, steps: list[Step]) -> Iterator[Block]:
    limit = scene.detail.nodes
    if limit.count(len(steps)) < len(steps):
        actions = Counter(step.verdict.action for step in steps)
        words = {KEEP: "kept", CUT: "cut to a leaf", RAISE: "replaced by a branch"}
        tally = listed(
            f"{number} {words.get(action, 'changed')}" for action, number in actions.items()
        )
        yield from limit.note(len(steps), f"decisions ({tally})", "the most telling")

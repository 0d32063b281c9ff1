"""Each decision that pruning made, in the order that it made them. (Section 2.4.5)"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from mdtree.explanation.blocks import Block, Heading, Paragraph, Strong
from mdtree.explanation.context import LONG, Context, name_of
from mdtree.explanation.costs import METHODS, OPTIONS, OTHER_METHOD, Method, distinct_costs
from mdtree.explanation.node import Numbers
from mdtree.explanation.refitting import without_repeats
from mdtree.explanation.wording import listed, mix_text
from mdtree.extensions.c45.pruning import RAISE
from mdtree.extensions.omni.refit import REFIT
from mdtree.fitting.digits import roundings
from mdtree.maths.ranking import highest
from mdtree.show.text import counted
from mdtree.tree.nodes import Decision, Path, leaves, walk
from mdtree.tree.pruning import CUT, KEEP, History, PruningStep


class NumberedStep(NamedTuple):
    """A pruning decision, with the number that its node has in the tree as grown."""

    number: int | None
    decision: PruningStep


def pruning_working(context: Context, history: History, numbers: Numbers) -> Iterator[Block]:
    """Yield a section for each way of pruning that was used, with its decisions."""
    decisions = as_printed(without_repeats(history.steps), history)
    for name, group in groupby(numbered(decisions, numbers), lambda step: step.decision.method):
        method, steps = METHODS.get(name, OTHER_METHOD), list(group)
        yield Heading(method.heading)
        yield from method.introduction(context, history)
        seen: set[int | None] = set()
        for step in steps_to_show(context, steps):
            yield Heading(heading(context, step, step.number in seen), 2)
            seen.add(step.number)
            yield from decision_working(context, history, method, step.decision)
        yield from left_out_note(context, steps)


def heading(context: Context, step: NumberedStep, is_again: bool) -> str:
    """Return the heading of one decision, which names the node and its test."""
    split = step.decision.before.printed
    test = name_of(split, context.schema)
    test = test if len(test) <= LONG else context.names(split.attributes, 3)
    return f"Node {step.number}{' again' * is_again}, which tests {test}" if step.number else test


def as_printed(decisions: Iterable[PruningStep], history: History) -> Iterator[PruningStep]:
    """Yield the decisions, with each test rounded as it is in the grown tree or the final tree."""
    nodes = [n for root in (history.root, history.grown) for _, n in walk(root)]
    printed = {id(node.split): node.printed for node in nodes if isinstance(node, Decision)}

    def rounded(node: Decision) -> Decision:
        split = node.split
        return replace(node, rounded=printed.get(id(split)) or next(roundings(split), split))

    for decision in decisions:
        after = rounded(decision.after) if isinstance(decision.after, Decision) else decision.after
        yield decision._replace(before=rounded(decision.before), after=after)


def decision_working(
    context: Context, history: History, method: Method, decision: PruningStep
) -> Iterator[Block]:
    """Yield one decision: the subtree, what each action would cost, and what was done."""
    arithmetic = method.arithmetic(context, history, decision)
    if decision.method == REFIT:  # it weighs two tests, not a subtree against a leaf
        yield from arithmetic
    else:
        yield Paragraph(subtree_text(context, decision))
        yield from arithmetic
        yield conclusion(context, decision)


def numbered(decisions: Iterable[PruningStep], numbers: Numbers) -> Iterator[NumberedStep]:
    """Yield each decision with its node's number, which stays the same when a branch is raised."""
    for decision in decisions:
        yield NumberedStep(numbers.get(decision.path), decision)
        if decision.action == RAISE:
            numbers = {**numbers, **raised_numbers(decision, numbers)}


def raised_numbers(decision: PruningStep, numbers: Numbers) -> dict[Path, int]:
    """Return the numbers of the nodes in a raised branch, by their new paths."""
    after, path = decision.after, decision.path
    return {
        (*path, *below): numbers[(*path, i, *below)]
        for i, child in enumerate(decision.before.children)
        if isinstance(child, Decision) and isinstance(after, Decision)
        if child.split is after.split
        for below, node in walk(after)
        if isinstance(node, Decision)
    }


def steps_to_show(context: Context, steps: list[NumberedStep]) -> list[NumberedStep]:
    """Return the steps to show: all of a few, or else the changes that are nearest to the root."""
    order = sorted((v.action == KEEP, len(v.path), i) for i, (_, v) in enumerate(steps))
    return [steps[i] for i in sorted(i for *_, i in context.detail.nodes.first(order))]


def subtree_text(context: Context, decision: PruningStep) -> str:
    """Return a sentence about a subtree, and about the leaf that could replace it."""
    node = decision.before
    return (
        f"The subtree here now has {counted(len(leaves(node)), 'leaf', 'leaves')}. Its training "
        f"rows are {mix_text(node.counts, context.schema)}, so a leaf in its place would "
        f"answer {context.schema.classes[node.label]}."
    )


def conclusion(context: Context, decision: PruningStep) -> Paragraph:
    """Return a paragraph that says what was done to a subtree, and why."""
    outcomes = {
        KEEP: "the subtree stays",
        CUT: f"the subtree becomes a leaf {context.schema.classes[decision.after.label]}",
        RAISE: "the largest branch takes its place",
    }
    outcome = Strong(outcomes.get(decision.action, decision.action))
    return Paragraph([f"{reason_text(decision)}, so ", outcome, "."])


def reason_text(decision: PruningStep) -> str:
    """Return the reason for a decision, as the start of a sentence."""
    costs, name = distinct_costs(decision), OPTIONS.get(decision.action, decision.action)
    cheapest = highest(list(costs), lambda action: -costs[action])
    if decision.action not in cheapest:
        return f"The {name} is simpler, and costs barely more"
    if cheapest[1:]:
        return "It is a tie"
    return "Keeping it costs least" if decision.action == KEEP else f"The {name} costs least"


def left_out_note(context: Context, steps: list[NumberedStep]) -> Iterator[Block]:
    """Yield a remark that counts all the decisions, if some of them were left out."""
    limit = context.detail.nodes
    if limit.count(len(steps)) < len(steps):
        actions = Counter(step.decision.action for step in steps)
        words = {KEEP: "kept", CUT: "cut to a leaf", RAISE: "replaced by a branch"}
        tally = listed(
            f"{number} {words.get(action, 'changed')}" for action, number in actions.items()
        )
        yield from limit.note(len(steps), f"decisions ({tally})", "the main")

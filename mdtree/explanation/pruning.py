"""Each decision that pruning made, in the order that it made them. (Section 2.4.5)"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from mdtree.explanation.blocks import Blocks, Heading, Paragraph, Strong
from mdtree.explanation.context import TOO_LONG, Context, name_of
from mdtree.explanation.costs import ACTIONS, METHODS, OTHER_METHOD, Method, distinct_costs
from mdtree.explanation.node import Numbers
from mdtree.extensions.c45.pruning import RAISE
from mdtree.extensions.omni.refit import REFIT
from mdtree.fitting.digits import roundings
from mdtree.maths.ranking import highest
from mdtree.show.text import counted
from mdtree.tree.nodes import Decision, Path, leaves, walk
from mdtree.tree.pruning import CUT, KEEP, History, PruningStep


def pruning_working(context: Context, history: History, numbers: Numbers) -> Blocks:
    """Yield a section for each way of pruning that was used, with its decisions."""
    decisions = list(as_printed(without_repeats(history.steps), history))
    node_numbers = list(node_numbers_of(decisions, numbers))
    for name, group in groupby(range(len(decisions)), lambda i: decisions[i].method):
        method, seen = METHODS.get(name, OTHER_METHOD), set()
        yield Heading(method.heading)
        yield from method.introduction(context, history)
        # If they are too many to show, we prefer the changes, and those nearest to the root.
        order = sorted(group, key=lambda i: (decisions[i].action == KEEP, len(decisions[i].path)))
        for i in sorted(context.detail.nodes.first(order)):
            yield decision_heading(context, decisions[i], node_numbers[i], node_numbers[i] in seen)
            seen.add(node_numbers[i])
            yield from decision_working(context, history, method, decisions[i])
        yield from context.detail.nodes.note(len(order), "decisions", "the main")


def decision_heading(
    context: Context, decision: PruningStep, number: int, is_again: bool
) -> Heading:
    """Return the heading of one decision, which names the node and its test."""
    test = name_of(decision.before.printed, context.schema)
    test = test if len(test) <= TOO_LONG else context.names(decision.before.printed.attributes, 3)
    return Heading(f"Node {number}{' again' * is_again}, which tests {test}" if number else test, 2)


def without_repeats(decisions: Iterable[PruningStep]) -> Iterator[PruningStep]:
    """Yield the decisions, except any refit that gives the same test as the pass before did."""
    tests: dict[Path, object] = {}
    for decision in decisions:
        if decision.method == REFIT and isinstance(decision.after, Decision):
            if tests.get(decision.path) == decision.after.split:
                continue
            tests[decision.path] = decision.after.split
        yield decision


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


def node_numbers_of(decisions: Iterable[PruningStep], numbers: Numbers) -> Iterator[int]:
    """Yield the number that each decision's node has in the tree as grown, or 0 if it has none.

    When a branch is raised, its nodes get new paths, but they keep their numbers.
    """
    for _, path, before, _, action, after in decisions:
        yield numbers.get(path, 0)
        if action == RAISE and isinstance(after, Decision):
            largest = highest(range(len(before.children)), before.sizes.__getitem__)[-1]
            moved = {(*path, *p): numbers.get((*path, largest, *p), 0) for p, _ in walk(after)}
            numbers = {**numbers, **moved}


def decision_working(
    context: Context, history: History, method: Method, decision: PruningStep
) -> Blocks:
    """Yield one decision: the subtree, what each action would cost, and what was done."""
    node, arithmetic = decision.before, method.arithmetic(context, history, decision)
    if decision.method == REFIT:  # it compares two tests, and not a subtree with a leaf
        yield from arithmetic
        return
    yield Paragraph(
        f"The subtree here now has {counted(len(leaves(node)), 'leaf', 'leaves')}. Its training "
        f"rows are {context.mix(node.counts)}, so a leaf in its place would answer "
        f"{context.class_name(node.label)}."
    )
    yield from arithmetic
    outcomes = {
        KEEP: "the subtree stays",
        CUT: f"the subtree becomes a leaf {context.class_name(decision.after.label)}",
        RAISE: "the largest branch takes its place",
    }
    outcome = Strong(outcomes.get(decision.action, decision.action))
    yield Paragraph([f"{reason_text(decision)}, so ", outcome, "."])


def reason_text(decision: PruningStep) -> str:
    """Return the reason for a decision, as the start of a sentence."""
    costs, name = distinct_costs(decision), ACTIONS.get(decision.action, decision.action)
    cheapest = highest(list(costs), lambda action: -costs[action])
    if decision.action not in cheapest:
        return f"The {name} is simpler, and costs barely more"
    if cheapest[1:]:
        return "It is a tie"
    return "Keeping it costs least" if decision.action == KEEP else f"The {name} costs least"

"""Each decision that pruning made, in the order that it made them. (Section 2.4.5)"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from mdtree.explanation.blocks import Blocks, Heading, Paragraph, Strong
from mdtree.explanation.context import TOO_LONG, Context, name_of
from mdtree.explanation.growth import Numbers
from mdtree.explanation.pruning_methods import ACTIONS, METHODS, OTHER_METHOD, distinct_costs
from mdtree.extensions.c45.pruning import RAISE
from mdtree.extensions.omni.refit import REFIT
from mdtree.fitting.digits import roundings
from mdtree.maths.ranking import highest
from mdtree.show.text import counted
from mdtree.tree.nodes import Decision, Path, decisions, leaves, walk
from mdtree.tree.pruning import CUT, KEEP, History, PruningStep
from mdtree.tree.splits import Split


def pruning_working(context: Context, history: History, numbers: Numbers) -> Blocks:
    """Yield a section for each way of pruning that was used, with its decisions."""
    all_pairs = numbered(decisions_of(history), numbers)
    for name, group in groupby(all_pairs, lambda pair: pair[1].method):
        method, pairs, seen = METHODS.get(name, OTHER_METHOD), list(group), set()
        yield Heading(method.heading)
        yield from method.introduction(context, history)
        # If they are too many to show, we prefer the changes, and those nearest to the root.
        ranks = [(decision.action == KEEP, len(decision.path)) for _, decision in pairs]
        for i in context.detail.nodes.preferred(ranks):
            number, decision = pairs[i]
            yield decision_heading(context, decision.before.printed, number, number in seen)
            seen.add(number)
            yield from decision_working(context, history, decision)
        yield from context.detail.nodes.note(len(pairs), "decisions", "the main")


def decision_heading(context: Context, test: Split, number: int, is_again: bool) -> Heading:
    """Return the heading of one decision, which names the node and its test."""
    name, again = name_of(test, context.schema), " again" if is_again else ""
    name = name if len(name) <= TOO_LONG else context.names(test.attributes, 3)
    return Heading(f"Node {number}{again}, which tests {name}" if number else name, 2)


def decisions_of(history: History) -> Iterator[PruningStep]:
    """Yield the decisions to show, each with its tests rounded as the printed trees have them.

    We leave out a refit that gives the same test as the pass before it did.
    """
    printed = {id(n.split): n.printed for n in decisions(history.root) + decisions(history.grown)}
    refitted: dict[Path, object] = {}

    def rounded(node: Decision) -> Decision:
        split = node.split
        return replace(node, rounded=printed.get(id(split)) or next(roundings(split), split))

    for step in history.steps:
        if step.method == REFIT and isinstance(step.after, Decision):
            if refitted.get(step.path) == step.after.split:
                continue
            refitted[step.path] = step.after.split
        after = rounded(step.after) if isinstance(step.after, Decision) else step.after
        yield step._replace(before=rounded(step.before), after=after)


def numbered(steps: Iterable[PruningStep], numbers: Numbers) -> Iterator[tuple[int, PruningStep]]:
    """Yield each decision after its node's number in the tree as grown, or 0 if it has none.

    When a branch is raised, its nodes get new paths, but they keep their numbers.
    """
    for step in steps:
        yield numbers.get(step.path, 0), step
        _, path, before, _, action, after = step
        if action == RAISE:
            largest = highest(range(len(before.children)), before.sizes.__getitem__)[-1]
            moved = {(*path, *p): numbers.get((*path, largest, *p), 0) for p, _ in walk(after)}
            numbers = {**numbers, **moved}


def decision_working(context: Context, history: History, decision: PruningStep) -> Blocks:
    """Yield one decision: the subtree, what each action would cost, and what was done."""
    node, method = decision.before, METHODS.get(decision.method, OTHER_METHOD)
    arithmetic = method.arithmetic(context, history, decision)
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
    if len(cheapest) > 1:
        return "It is a tie"
    return "Keeping it costs least" if decision.action == KEEP else f"The {name} costs least"

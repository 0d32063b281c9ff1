"""The working for each pruning method: its rule, and the costs that it compares at a node."""

from collections.abc import Callable, Iterator
from math import ceil
from statistics import NormalDist
from typing import NamedTuple

from mdtree.explanation.blocks import Block, Formula, Math, Paragraph, Table
from mdtree.explanation.context import Context
from mdtree.explanation.opening import rows_table
from mdtree.explanation.refitting import refit_working, refitting
from mdtree.explanation.wording import (
    brief,
    fixed,
    fraction,
    mix_text,
    prose,
    row_in_bold,
    share,
    standard_error,
    sum_lines,
    with_total,
)
from mdtree.extensions.c45.confidence import extra_errors
from mdtree.extensions.c45.pruning import RAISE, ErrorBased
from mdtree.extensions.cost_complexity import CostComplexity, Tuning
from mdtree.extensions.omni.refit import REFIT
from mdtree.fitting.options import pruner_of
from mdtree.show.text import weight_text
from mdtree.tree.nodes import Decision, Leaf, Node, errors, leaf, leaves, training_errors
from mdtree.tree.pruning import CUT, KEEP, History, PruningStep
from mdtree.tree.reduced_error import ReducedError

OPTIONS = {KEEP: "subtree", CUT: "leaf", RAISE: "raised branch"}


class Method(NamedTuple):
    """The heading of a pruning method, its introduction, and the arithmetic of one decision."""

    heading: str
    introduction: Callable[[Context, History], Iterator[Block]]
    arithmetic: Callable[[Context, History, PruningStep], Iterator[Block]]


def kept_and_cut(decision: PruningStep) -> dict[str, Node]:
    """Return the subtree at a node, and the leaf that could replace it, each by its action."""
    return {KEEP: decision.before, CUT: leaf(decision.before.counts)}


def distinct_costs(decision: PruningStep) -> dict[str, float]:
    """Return the cost of each action. Raising a branch that is a leaf is the same as cutting."""
    is_same = decision.costs.get(RAISE) == decision.costs.get(CUT)
    return {a: cost for a, cost in decision.costs.items() if not (is_same and a == RAISE)}


def cost_of(action: str, what: str = "cost") -> str:
    """Return the left-hand side of a formula for an action's cost, such as cost(leaf)."""
    return rf"{what}(\text{{{OPTIONS[action]}}})"


def counted_errors(context: Context, history: History, decision: PruningStep) -> Iterator[Block]:
    """Yield the number of errors that each action would leave."""
    yield Formula([f"{cost_of(a, 'errors')} = {weight_text(n)}" for a, n in decision.costs.items()])


def pruning_errors(context: Context, history: History, decision: PruningStep) -> Iterator[Block]:
    """Yield the pruning rows that reach a node, and the errors that each action makes on them."""
    node, rows = history.grown, history.held_out
    assert rows is not None
    for branch in decision.path:
        assert isinstance(node, Decision)
        rows = rows.divide(node.split, node.sizes)[branch]
        node = node.children[branch]
    mix = mix_text(rows.counts, context.schema) or "none"
    yield Paragraph(f"Pruning rows that reach it: {mix}.")
    yield from counted_errors(context, history, decision)


def collapsing(context: Context, history: History) -> Iterator[Block]:
    """Yield the introduction to C4.5's collapsing of subtrees."""
    yield Paragraph(
        "From the root down, C4.5 removes each subtree that makes no fewer errors on the training "
        "rows than a single leaf would."
    )


def reduced_error(context: Context, history: History) -> Iterator[Block]:
    """Yield the pruning rows, and the rule of reduced-error pruning."""
    pruner = pruner_of(context.algorithm)
    is_strict = isinstance(pruner, ReducedError) and pruner.strict
    yield Paragraph("These pruning rows played no part in growing the tree:")
    assert history.held_out is not None
    yield from rows_table(history.held_out, context.detail)
    yield prose(
        "From the leaves up, we count the errors that each subtree makes on the pruning rows that "
        "reach it, and the errors that a leaf would make. The leaf is chosen if it makes "
        + ("fewer; on a tie the subtree stays (Section 2.4.5)." if is_strict else "no more.")
    )


def cost_complexity(context: Context, history: History) -> Iterator[Block]:
    """Yield the formula of cost-complexity pruning, and the penalty that is used."""
    tuning: Tuning = history.evidence
    yield prose(
        "A subtree costs its errors, as a share of all $N$ training rows, and a penalty $α$ for "
        "each leaf. From the leaves up, a subtree is replaced by a leaf if that costs no more."
    )
    yield Formula([r"cost = \frac{errors}{N} + α · leaves"])
    pruner = pruner_of(context.algorithm)
    if tuning.acceptable is not None and isinstance(pruner, CostComplexity):
        yield from penalty_choice(context, pruner, tuning, tuning.acceptable)
    yield prose(f"We prune with $α = {brief(tuning.penalty)}$.")


def penalty_choice(
    context: Context, pruner: CostComplexity, tuning: Tuning, limit: float
) -> Iterator[Block]:
    """Yield how cross-validation chose the penalty. `limit` is the highest error rate allowed."""
    lowest = min(trial.error_rate for trial in tuning.trials)
    folds = min(pruner.folds, ceil(context.rows.weight))
    yield Paragraph(
        f"The penalty is chosen by {folds}-fold cross-validation, "
        "trying one penalty for each size that the tree can be pruned to. We take the largest "
        "whose error rate is within this limit, which is the lowest rate plus a margin for chance:"
    )
    allowance = f"{pruner.standard_errors:g} · {standard_error(lowest, context.rows.weight)}"
    yield Formula([f"limit = {fixed(lowest)} + {allowance} = {fixed(limit)}"])
    yield from trial_table(context, tuning)


def trial_table(context: Context, tuning: Tuning) -> Iterator[Block]:
    """Yield a table of the error rates of the penalties that are nearest to the chosen one."""
    place = [trial.penalty for trial in tuning.trials].index(tuning.penalty)
    nearest = sorted(range(len(tuning.trials)), key=lambda i: abs(i - place))
    cells = [[brief(penalty), fixed(rate)] for penalty, rate in tuning.trials]
    rows = [
        row_in_bold(cells[i], "← chosen") if i == place else [*cells[i], ""]
        for i in sorted(context.detail.top.first(nearest))
    ]
    yield Table([Math("α"), "Error rate", ""], rows, "rrl")
    yield from context.detail.top.note(len(cells), "penalties", "the nearest")


def penalised_errors(context: Context, history: History, decision: PruningStep) -> Iterator[Block]:
    """Yield the cost of each action: its error rate, plus a penalty for each leaf."""
    lines = []
    for action, node in kept_and_cut(decision).items():
        rate = share(training_errors(node), history.sample.weight)
        penalties = f"{brief(history.evidence.penalty)} · {len(leaves(node))}"
        lines.append(f"{cost_of(action)} = {rate} + {penalties} = {brief(decision.costs[action])}")
    yield Formula(lines)


def error_based_pruner(context: Context) -> ErrorBased:
    """Return the error-based pruner that was used, for its settings."""
    pruner = pruner_of(context.algorithm)
    return pruner if isinstance(pruner, ErrorBased) else ErrorBased()


def error_based(context: Context, history: History) -> Iterator[Block]:
    """Yield the formula for estimated errors, and the rule of error-based pruning."""
    pruner = error_based_pruner(context)
    z = brief(NormalDist().inv_cdf(1 - pruner.confidence))
    yield prose(
        "A leaf with $n$ training rows and $e$ errors will probably do worse on new rows. So we "
        "estimate $U(n, e)$ errors, from the upper end of a confidence interval for its error "
        f"rate. With confidence $CF = {pruner.confidence:g}$, its normal deviate $z = {z}$, "
        "and $f = (e + 0.5)/n$,"
    )
    top = r"f + z^2/(2 n) + z \sqrt{f (1 - f)/n + z^2/(4 n^2)}"
    yield Formula(["U(n, 0) = n (1 - CF^{1/n})", f"U(n, e) = n · {fraction(top, '1 + z^2/n')}"])
    raising = "the largest branch raised to take all the rows, then " * pruner.raising
    yield prose(
        "Below one error, $U$ is interpolated between $U(n, 0)$ and $U(n, 1)$. If $f ≥ 1$, it is "
        "$n$. A subtree costs the sum over its leaves. From the leaves up, the simplest option "
        f"within 0.1 of the lowest cost wins: a leaf, then {raising}the subtree as it is."
    )


def estimated_errors(context: Context, history: History, decision: PruningStep) -> Iterator[Block]:
    """Yield the estimated errors of each action, as a sum over its leaves."""
    lines, confidence = [], error_based_pruner(context).confidence
    for action, node in kept_and_cut(decision).items():
        records = [rows_and_errors(end) for end in leaves(node) if any(end.counts)]
        terms = [f"U({weight_text(n)}, {weight_text(e)})" for n, e in records]
        values = [fixed(e + extra_errors(n, e, confidence)) for n, e in records]
        steps = sum_lines(f"{cost_of(action)} = ", terms)
        steps += sum_lines("= ", values) if records[1:] else []
        lines += with_total(steps, fixed(decision.costs[action]))
    if RAISE in distinct_costs(decision):
        lines.append(f"{cost_of(RAISE)} = {fixed(decision.costs[RAISE])}")
    yield Formula(lines)


def rows_and_errors(end: Leaf) -> tuple[float, float]:
    """Return the number of a leaf's training rows, and the number that it gets wrong."""
    return sum(end.counts), errors(end.counts, end.label)


def given_costs(context: Context, history: History, decision: PruningStep) -> Iterator[Block]:
    """Yield a table of the costs, for a user's own pruner."""
    costs = [[OPTIONS.get(action, action), brief(cost)] for action, cost in decision.costs.items()]
    yield Table(["Option", "Cost"], costs)


METHODS = {
    "collapse": Method("Collapsing", collapsing, counted_errors),
    "reduced-error": Method("Reduced-error pruning", reduced_error, pruning_errors),
    "cost-complexity": Method("Cost-complexity pruning", cost_complexity, penalised_errors),
    "error-based": Method("Error-based pruning", error_based, estimated_errors),
    REFIT: Method("Refitting", refitting, refit_working),
}
OTHER_METHOD = Method("Pruning", lambda context, history: iter([]), given_costs)

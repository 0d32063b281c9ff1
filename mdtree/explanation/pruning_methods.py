"""The working for each pruning method: its rule, and the costs that it compares at a node."""

from collections.abc import Callable
from statistics import NormalDist
from typing import NamedTuple

from mdtree.explanation.blocks import Blocks, Formula, Paragraph, Strong, Table
from mdtree.explanation.context import Context, name_of
from mdtree.explanation.tables import data_table, penalties_table
from mdtree.explanation.wording import brief, fixed, prose, share, standard_error, sum_lines
from mdtree.extensions.c45.pruning import RAISE, ErrorBased, training_errors
from mdtree.extensions.cost_complexity import CostComplexity, Tuning
from mdtree.extensions.omni.refit import REFIT
from mdtree.fitting.options import pruner_of
from mdtree.tree.nodes import Decision, Node, leaf, leaves
from mdtree.tree.pruning import CUT, KEEP, History, PruningStep
from mdtree.tree.reduced_error import ReducedError

ACTIONS = {KEEP: "subtree", CUT: "leaf", RAISE: "raised branch"}


class Method(NamedTuple):
    """The heading of a pruning method, its introduction, and the arithmetic of one decision."""

    heading: str
    introduction: Callable[[Context, History], Blocks]
    arithmetic: Callable[[Context, History, PruningStep], Blocks]


def kept_and_cut(decision: PruningStep) -> dict[str, Node]:
    """Return the subtree at a node, and the leaf that could replace it, each by its action."""
    return {KEEP: decision.before, CUT: leaf(decision.before.counts)}


def distinct_costs(decision: PruningStep) -> dict[str, float]:
    """Return the cost of each action. Raising a branch that is a leaf is the same as cutting."""
    is_same = decision.costs.get(RAISE) == decision.costs.get(CUT)
    return {a: cost for a, cost in decision.costs.items() if not (is_same and a == RAISE)}


def cost_of(action: str, what: str = "cost") -> str:
    """Return the left-hand side of a formula for an action's cost, such as cost(leaf)."""
    return rf"{what}(\text{{{ACTIONS[action]}}})"


def counted_errors(context: Context, history: History, decision: PruningStep) -> Blocks:
    """Yield the number of errors that each action would leave."""
    yield Formula([f"{cost_of(a, 'errors')} = {brief(n)}" for a, n in decision.costs.items()])


def pruning_errors(context: Context, history: History, decision: PruningStep) -> Blocks:
    """Yield the pruning rows that reach a node, and the errors that each action makes on them."""
    node, rows = history.grown, history.held_out
    assert rows is not None
    for branch in decision.path:
        assert isinstance(node, Decision)
        rows = rows.divide(node.split, node.sizes)[branch]
        node = node.children[branch]
    yield Paragraph(f"Pruning rows that reach it: {context.mix(rows.counts) or 'none'}.")
    yield from counted_errors(context, history, decision)


def introduce_collapsing(context: Context, history: History) -> Blocks:
    """Yield the introduction to C4.5's collapsing of subtrees."""
    yield Paragraph(
        "From the root down, C4.5 removes each subtree that makes no fewer errors on the training "
        "rows than a single leaf would."
    )


def introduce_reduced_error(context: Context, history: History) -> Blocks:
    """Yield the pruning rows, and the rule of reduced-error pruning."""
    pruner = pruner_of(context.algorithm)
    is_strict = isinstance(pruner, ReducedError) and pruner.strict
    yield Paragraph("These pruning rows played no part in growing the tree:")
    assert history.held_out is not None
    yield from data_table(history.held_out, context.detail)
    yield prose(
        "From the leaves up, we count the errors that each subtree makes on the pruning rows that "
        "reach it, and the errors that a leaf would make. The leaf is chosen if it makes "
        + ("fewer; on a tie the subtree stays (Section 2.4.5)." if is_strict else "no more.")
    )


def introduce_penalty(context: Context, history: History) -> Blocks:
    """Yield the formula of cost-complexity pruning, and the penalty that is used."""
    tuning: Tuning = history.evidence
    yield prose(
        "A subtree costs its errors, as a share of all $N$ training rows, and a penalty $α$ for "
        "each leaf. From the leaves up, a subtree is replaced by a leaf if that costs no more."
    )
    yield Formula([r"cost = \frac{errors}{N} + α · leaves"])
    pruner = pruner_of(context.algorithm)
    if tuning.acceptable is not None and isinstance(pruner, CostComplexity):
        yield from penalty_choice(context, pruner, tuning)
    yield prose(f"We prune with $α = {brief(tuning.penalty)}$.")


def penalty_choice(context: Context, pruner: CostComplexity, tuning: Tuning) -> Blocks:
    """Yield how cross-validation chose the penalty, with a table of the penalties near to it."""
    lowest = min(trial.error_rate for trial in tuning.trials)
    folds = min(pruner.folds, len(context.rows))
    yield Paragraph(
        f"The penalty is chosen by {folds}-fold cross-validation, "
        "trying one penalty for each size that the tree can be pruned to. We take the largest "
        "whose error rate is within this limit, which is the lowest rate plus a margin for chance:"
    )
    allowance = f"{pruner.standard_errors:g} · {standard_error(lowest, context.rows)}"
    yield Formula([f"limit = {fixed(lowest)} + {allowance} = {fixed(tuning.acceptable or 0)}"])
    yield from penalties_table(tuning, context.detail, "Error rate")


def penalised_errors(context: Context, history: History, decision: PruningStep) -> Blocks:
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


def introduce_error_based(context: Context, history: History) -> Blocks:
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
    yield Formula(["U(n, 0) = n (1 - CF^{1/n})", rf"U(n, e) = n · \frac{{{top}}}{{1 + z^2/n}}"])
    raising = "the largest branch raised to take all the rows, then " if pruner.raising else ""
    yield prose(
        "Below one error, $U$ is interpolated between $U(n, 0)$ and $U(n, 1)$. If $f ≥ 1$, it is "
        "$n$. A subtree costs the sum over its leaves. From the leaves up, the simplest option "
        f"within 0.1 of the lowest cost wins: a leaf, then {raising}the subtree as it is."
    )


def estimated_errors(context: Context, history: History, decision: PruningStep) -> Blocks:
    """Yield the estimated errors of each action, as a sum over its leaves."""
    lines, pruner = [], error_based_pruner(context)
    for action, node in kept_and_cut(decision).items():
        ends = [end for end in leaves(node) if any(end.counts)]
        records = [(sum(end.counts), training_errors(end)) for end in ends]
        terms = [f"U({brief(n)}, {brief(e)})" for n, e in records]
        values = [fixed(pruner.estimate(end)) for end in ends]
        if len(ends) > 1:
            lines += sum_lines(cost_of(action), terms)
            lines += sum_lines("", values, decision.costs[action])
        else:
            lines += sum_lines(cost_of(action), terms, decision.costs[action])
    if RAISE in distinct_costs(decision):
        lines.append(f"{cost_of(RAISE)} = {fixed(decision.costs[RAISE])}")
    yield Formula(lines)


def introduce_refitting(context: Context, history: History) -> Blocks:
    """Yield the introduction to omni's last step, which fits each test again."""
    yield Paragraph(
        "This step is beyond the thesis. A test's subtrees are now settled, so if only one of them "
        "classifies a row correctly, we know which way that row should go. From the root down, we "
        "refit each test to such rows by logistic regression. The old test was chosen on these "
        "same rows, so it looks better on them than it really is. So the new one is taken unless "
        "it sends clearly more of them the wrong way, or leaves a test with too few rows. A second "
        "pass does it all again, and is shown only where it gives a different test."
    )


def refit_errors(context: Context, history: History, decision: PruningStep) -> Blocks:
    """Yield the errors of a test before and after refitting, and which form is kept."""
    assert isinstance(decision.after, Decision)
    old, new = decision.costs[KEEP], decision.costs[REFIT]
    if decision.action == REFIT:
        reason = "That is no worse" if new <= old else "That is not clearly worse"
        outcome = f"the test becomes {name_of(decision.after.printed, context.schema)}"
    else:
        doubt = "" if new <= old else "is clearly worse, or "
        reason, outcome = f"The new test {doubt}leaves a test with too few rows", "the test stays"
    tally = f"Rows sent the wrong way: {brief(old)} now, and {brief(new)} if refitted."
    yield Paragraph([f"{tally} {reason}, so ", Strong(outcome), "."])


def given_costs(context: Context, history: History, decision: PruningStep) -> Blocks:
    """Yield a table of the costs, for a user's own pruner."""
    costs = [[ACTIONS.get(action, action), brief(cost)] for action, cost in decision.costs.items()]
    yield Table(["Option", "Cost"], costs)


METHODS = {
    "collapse": Method("Collapsing", introduce_collapsing, counted_errors),
    "reduced-error": Method("Reduced-error pruning", introduce_reduced_error, pruning_errors),
    "cost-complexity": Method("Cost-complexity pruning", introduce_penalty, penalised_errors),
    "error-based": Method("Error-based pruning", introduce_error_based, estimated_errors),
    REFIT: Method("Refitting", introduce_refitting, refit_errors),
}
OTHER_METHOD = Method("Pruning", lambda context, history: iter([]), given_costs)

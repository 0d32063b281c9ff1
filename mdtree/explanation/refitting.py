"""The working for omni's last step, which fits each test again (extensions/omni/refit.py)."""

from collections.abc import Iterable, Iterator

from mdtree.explanation.blocks import Block, Paragraph, Strong
from mdtree.explanation.context import Context, name_of
from mdtree.extensions.omni.refit import REFIT
from mdtree.show.text import weight_text
from mdtree.tree.nodes import Decision, Path
from mdtree.tree.pruning import KEEP, History, PruningStep
from mdtree.tree.splits import Split


def refitting(context: Context, history: History) -> Iterator[Block]:
    """Yield the introduction to refitting."""
    yield Paragraph(
        "This step is beyond the thesis. A test's subtrees are now settled, so if only one of them "
        "classifies a row correctly, we know which way that row should go. From the root down, we "
        "refit each test to such rows by logistic regression. The old test was chosen on these "
        "same rows, so it looks better on them than it really is. So the new one is taken unless "
        "it sends clearly more of them the wrong way, or leaves a test with too few rows. A second "
        "pass does it all again, and is shown only where it gives a different test."
    )


def without_repeats(decisions: Iterable[PruningStep]) -> Iterator[PruningStep]:
    """Yield the decisions, except any refit that gives the same test as the pass before did."""
    tests: dict[Path, Split] = {}
    for decision in decisions:
        if decision.method == REFIT and isinstance(decision.after, Decision):
            if tests.get(decision.path) == decision.after.split:
                continue
            tests[decision.path] = decision.after.split
        yield decision


def refit_working(context: Context, history: History, decision: PruningStep) -> Iterator[Block]:
    """Yield the errors of a test before and after refitting, and which form is kept."""
    assert isinstance(decision.after, Decision)
    old, new = decision.costs[KEEP], decision.costs[REFIT]
    if decision.action == REFIT:
        reason = "That is no worse" if new <= old else "That is not clearly worse"
        outcome = f"the test becomes {name_of(decision.after.printed, context.schema)}"
    else:
        doubt = "" if new <= old else "is clearly worse, or "
        reason = f"The new test {doubt}leaves a test with too few rows"
        outcome = "the test stays"
    tally = f"Rows sent the wrong way: {weight_text(old)} now, and {weight_text(new)} if refitted."
    yield Paragraph([f"{tally} {reason}, so ", Strong(outcome), "."])

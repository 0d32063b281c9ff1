"""Omni's last pass, which moves each test of the pruned tree. See tree/prune/refit.py."""

from collections.abc import Iterable, Iterator

from mdtree.explanation.blocks import Block, Paragraph, Strong
from mdtree.explanation.scene import Scene, name_of
from mdtree.show.text import weight_text
from mdtree.tree.nodes import Decision, Path
from mdtree.tree.prune.history import KEEP, History, Verdict
from mdtree.tree.prune.refit import REFIT
from mdtree.tree.splits import Split


def refitting(scene: Scene, history: History) -> Iterator[Block]:
    yield Paragraph(
        "This step is beyond the thesis. A test's subtrees are now settled, so if only one of them "
        "classifies a row correctly, we know which way that row should go. From the root down, we "
        "refit each test to such rows by logistic regression. The old test was picked for doing "
        "well on these very rows, which flatters it. So the new one is taken unless it sends "
        "clearly more of them the wrong way, or leaves a test with too few rows. A second pass "
        "does it all again, and is shown only where it comes to something new."
    )


def without_repeats(verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
    """Leave out each refit that ends with the same test as it did in the pass before."""
    tests: dict[Path, Split] = {}
    for verdict in verdicts:
        if verdict.method == REFIT and isinstance(verdict.after, Decision):
            if tests.get(verdict.path) == verdict.after.split:
                continue
            tests[verdict.path] = verdict.after.split
        yield verdict


def refit_working(scene: Scene, history: History, verdict: Verdict) -> Iterator[Block]:
    assert isinstance(verdict.after, Decision)
    old, new = verdict.costs[KEEP], verdict.costs[REFIT]
    if verdict.action == REFIT:
        grounds = "That is no worse" if new <= old else "That is not clearly worse"
        outcome = f"the test becomes {name_of(verdict.after.printed, scene.schema)}"
    else:
        doubt = "" if new <= old else "is clearly worse, or "
        grounds = f"The new test {doubt}leaves a test with too few rows"
        outcome = "the test stays"
    tally = f"Rows sent the wrong way: {weight_text(old)} now, and {weight_text(new)} if refitted."
    yield Paragraph([f"{tally} {grounds}, so ", Strong(outcome), "."])

"""Omni's last pass, which moves each test of the pruned tree. See tree/prune/refit.py."""

from collections.abc import Iterator

from mdtree.show.text import weight_text
from mdtree.tree.nodes import Decision
from mdtree.tree.prune.history import KEEP, History, Verdict
from mdtree.tree.prune.refit import REFIT
from mdtree.working.blocks import Block, Paragraph, Strong
from mdtree.working.scene import Scene, name_of


def refitting(scene: Scene, history: History) -> Iterator[Block]:
    yield Paragraph(
        "This pass is beyond the thesis. Now that a test's subtrees are settled, a row that just "
        "one of them gets right has a side that it needs. From the root down, and then once more, "
        "each test is refitted to those rows by logistic regression. The old test was picked for "
        "doing well on these very rows, which flatters it. So the new one is taken unless it sends "
        "clearly more of them the wrong way, or leaves a test with too few rows."
    )


def refit_working(scene: Scene, history: History, verdict: Verdict) -> Iterator[Block]:
    old, new = (weight_text(verdict.costs[action]) for action in (KEEP, REFIT))
    outcome = "the test stays"
    if verdict.action == REFIT and isinstance(verdict.after, Decision):
        split = verdict.after.split
        outcome = f"the test becomes {name_of(next(split.roundings(), split), scene.schema)}"
    grounds = "The new test is clearly worse, or leaves too few rows"
    if verdict.action == REFIT:
        grounds = "The new test is good enough"
    yield Paragraph(f"Rows sent the wrong way: {old} by this test, and {new} by the new one.")
    yield Paragraph([f"{grounds}, so ", Strong(outcome), "."])

"""What Gradescope's `run_autograder` runs."""

from pathlib import Path

from .process import Runner
from .reports import results_json
from .stored import read_assignment
from .submissions import mark_submission


def main(root: Path) -> None:
    """Mark what is in submission/ by the assignment in source/, and write results/results.json."""
    assignment = read_assignment(root / "source", with_solutions=True)
    report = mark_submission(assignment, root / "submission", Runner())
    draft = root / "results" / "draft.json"
    draft.write_text(results_json(report), encoding="utf-8")
    draft.replace(root / "results" / "results.json")

"""What Gradescope's `run_autograder` runs."""

from pathlib import Path

from .files import files_in
from .process import Runner
from .reports import results_json
from .stored import read_assignment
from .work import mark_files


def main(root: Path) -> None:
    """Mark what is in submission/ by the assignment in source/, and write results/results.json."""
    assignment = read_assignment(root / "source", with_solutions=True)
    report = mark_files(assignment, files_in(root / "submission"), Runner())
    draft = root / "results" / "draft.json"
    draft.write_text(results_json(report), encoding="utf-8")
    draft.replace(root / "results" / "results.json")

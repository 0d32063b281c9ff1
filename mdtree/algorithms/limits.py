"""Refusing at once a job that would take hours, or more memory than a laptop has."""

from typing import NamedTuple

from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError

MOST_CLASSES = 1_000
MOST_HELD = 1_000_000  # tests kept side by side at one node, each of about 600 bytes
MOST_STEPS = 2e9  # at the root; a step is about 0.1 microseconds, and a tree 20 times its root


class Workload(NamedTuple):
    """A rough count of the work at the root, and what a user can do to lessen it."""

    held: float
    steps: float
    cure: str = "use fewer attributes (--ignore) or fewer rows"


def require_feasible(name: str, workload: Workload, training: Sample) -> None:
    if len(training.classes) > MOST_CLASSES:
        raise MdtreeError(
            f"{training.schema.target!r} has {len(training.classes):,} classes, and the limit is "
            f"{MOST_CLASSES:,}; if it is a measurement or an id, name the class with --target"
        )
    if workload.held > MOST_HELD or workload.steps > MOST_STEPS:
        raise MdtreeError(
            f"{name} would take hours or run out of memory on {len(training):,} rows of "
            f"{len(training.schema.attributes):,} attributes; {workload.cure}"
        )

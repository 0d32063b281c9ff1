"""Keeping the steps of a tree's growth, so that the working never has to search again."""

from mdtree.tree.grow import Step
from mdtree.tree.nodes import Path


class Recorder:
    """A watcher that numbers the nodes that were searched, and keeps the steps of the first few.

    A step holds every candidate that was tried, so keeping them all could take much memory.
    """

    def __init__(self, most: int) -> None:
        self.most = most
        self.paths: list[Path] = []
        self.steps: dict[Path, Step] = {}

    def __call__(self, step: Step) -> None:
        if not step.path:  # this is the root of a new tree, which replaces any earlier one
            self.paths, self.steps = [], {}
        self.paths.append(step.path)
        self.steps[step.path] = step
        if len(self.steps) > self.most:
            del self.steps[max(self.steps, key=lambda path: (len(path), path))]

    def numbers(self) -> dict[Path, int]:
        """Return the number of each node that was searched, counting level by level from 1."""
        return {path: number for number, path in enumerate(sorted(self.paths, key=len), 1)}

"""A judge that remembers its recent results."""

from functools import lru_cache

from mdtree.maths.impurity import Impurity
from mdtree.tree.judge import Judge

MEMORY = 2048  # the number of recent results that each cache keeps


class FastJudge(Judge):
    """A `Judge` that gives the same answers.

    The same class counts come up again and again: every test at a node needs the impurity of the
    node itself, and small nodes can be divided in only a few ways. So we keep recent results.
    """

    def __init__(self, criterion: str | Impurity, min_rows: float) -> None:
        super().__init__(criterion, min_rows)
        for name in ("impurity", "score", "allows"):
            vars(self)[name] = lru_cache(MEMORY)(getattr(self, name))

"""The worked solution that `explain` writes: the arithmetic behind a tree, step by step."""

from mdtree.explanation.solution import explain

__all__ = ["explain"]

"""`explain`: writing out the arithmetic behind a tree, for a terminal, a page or a printer."""

from mdtree.explanation.solution import explain

__all__ = ["explain"]

"""The worked solution as a document, and its text, Markdown, LaTeX and HTML forms."""

from mdtree.working.solution import explain

__all__ = ["explain"]

"""One file for each form that a document can take, beside the fixed text that the form needs."""

from importlib.resources import files


def template(name: str) -> str:
    """Return the text of a file in this folder."""
    return (files(__name__) / name).read_text(encoding="utf-8").strip()

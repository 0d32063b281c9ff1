r"""A document: written once as blocks, and read as text, Markdown, LaTeX or HTML.

>>> from mdtree.explanation.blocks import Formula, Math, Paragraph
>>> blocks = [Paragraph(["Let ", Math("p_1"), " be a half."]), Formula([r"p_1 = \frac{1}{2}"])]
>>> print(Document("Halves", blocks))
Halves
======
<BLANKLINE>
Let p₁ be a half.
<BLANKLINE>
    p₁ = 1/2
"""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from mdtree.errors import require_ending, require_name
from mdtree.explanation.blocks import Block, Citation, Formula, Heading, with_pictures, with_spans
from mdtree.explanation.formats.html import html_form, notebook_fragment
from mdtree.explanation.formats.latex import latex_form
from mdtree.explanation.formats.markdown import markdown_form
from mdtree.explanation.formats.text import text_form
from mdtree.files.writing import write_atomically

FORMS = {"html": html_form, "md": markdown_form, "tex": latex_form, "txt": text_form}
FIGURE_FORMATS = {"md": "svg", "tex": "pdf"}  # these forms keep their pictures in separate files


@dataclass(frozen=True, repr=False)
class Document:
    """A title and some blocks. `str` gives the text, `save` writes a file, a notebook shows it."""

    title: str
    blocks: Sequence[Block]

    def render(self, form: str) -> str:
        """Return a whole file in one of the `FORMS`. Only HTML holds its drawn figures itself."""
        return FORMS[form](self.title, self.blocks) + "\n"

    def text(self, encoding: str = "utf-8") -> str:
        """Return the text form, using only the characters that an encoding has."""
        return text_form(self.title, self.blocks, encoding)

    def section(self, heading: str) -> "Document":
        """Return one top-level section, such as "The tree", as a document of its own."""
        tops = [b.text if isinstance(b, Heading) and b.level == 1 else None for b in self.blocks]
        require_name("section", heading, [top for top in tops if isinstance(top, str)])
        start = tops.index(heading) + 1
        end = next((i for i in range(start, len(tops)) if tops[i] is not None), len(tops))
        return Document(heading, self.blocks[start:end])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .txt, .md, .tex or .html file. The figures of notes.tex go in notes-figures/."""
        form, (home, name) = form_of(path), os.path.split(path)
        folder = re.sub(r"\W", "-", os.path.splitext(name)[0]) + "-figures"
        numbers = count(1)

        def store(picture: bytes) -> str:
            address = f"{folder}/figure-{next(numbers)}.{FIGURE_FORMATS[form]}"
            with suppress(OSError):  # it exists already, or writing will say what is wrong
                os.mkdir(os.path.join(home, folder))
            write_atomically(os.path.join(home, address), picture)
            return address

        blocks = self.blocks
        if form in FIGURE_FORMATS:
            blocks = list(with_pictures(blocks, FIGURE_FORMATS[form], store))
        write_atomically(path, Document(self.title, blocks).render(form))

    def without_citations(self) -> "Document":
        """Return the document without the thesis's numbers for equations and sections."""
        blocks = [with_spans(block, Citation, lambda span: "") for block in self.blocks]
        blocks = [replace(b, number="") if isinstance(b, Formula) else b for b in blocks]
        return Document(self.title, blocks)

    def __str__(self) -> str:
        """Return the text in the characters that `print` can write."""
        return self.text(getattr(sys.stdout, "encoding", None) or "utf-8")

    def __repr__(self) -> str:
        return f"<Document: {self.title}>"

    def _repr_html_(self) -> str:
        return notebook_fragment(self.title, self.blocks)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def form_of(path: str | os.PathLike[str]) -> str:
    """Return the form that a file's name asks for.

    >>> form_of("notes.HTML")
    'html'
    """
    return require_ending(path, list(FORMS))

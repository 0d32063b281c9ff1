"""The teacher's key: the sheet filled in, what each usual mistake gives, and the whole working."""

from collections.abc import Iterator

from mdtree.classroom.worksheets.grid import boundaries, fits_grid, grid
from mdtree.classroom.worksheets.paper import Blank, Paper, value_text
from mdtree.classroom.worksheets.sheet import name_line, question_blocks
from mdtree.classroom.worksheets.variants import Variant
from mdtree.explanation.blocks import Block, Figure, Heading, Preformatted, Strong, Table
from mdtree.explanation.document import Document
from mdtree.inputs.dataset import Dataset
from mdtree.model import explain, fit


def key_document(variant: Variant, key: Paper, owner: str) -> Document:
    blocks = [
        name_line(variant, owner),
        *question_blocks(key, lambda blank: Strong(right_text(blank))),
        Heading("Usual mistakes", 2),
        mistakes_table(key),
        *tree_and_working(variant),
    ]
    return Document(f"Key: {variant.title}", blocks)


def right_text(blank: Blank) -> str:
    """Return a blank's right answer, or a dash if it should be left empty."""
    return value_text(blank, blank.right[0]) if blank.right else "-"


def mistakes_table(key: Paper) -> Table:
    """Return a row for each usual mistake, at the first blank where it changes the answer."""
    rows: dict[str, list[str]] = {}
    for blank in (blank for question in key.questions for blank in question.blanks):
        for name, value in blank.mistakes.items():
            if not any(blank.agrees(value, right) for right in blank.right):
                rows.setdefault(
                    name, [name, blank.key, value_text(blank, value), right_text(blank)]
                )
    return Table(["Mistake", "First shows at", "As", "In place of"], list(rows.values()), "ll")


def tree_and_working(variant: Variant) -> Iterator[Block]:
    """Yield the tree and its working, without pictures that would need an extra."""
    kind, rows = variant.kind, variant.rows
    data = Dataset.from_schema(kind.schema, rows.rows, [row[-1] for row in variant.table])
    depth = None if kind.work.lower_nodes else 1
    algorithm = kind.algorithm_class(criterion=kind.criterion.name, max_depth=depth)
    tree = fit(data, algorithm)
    yield Heading("The tree", 2)
    yield Preformatted(str(tree))
    if fits_grid(rows):
        winner = max(kind.tests(rows), key=lambda test: test.score)
        strokes = [*kind.construction(winner), *boundaries(tree.root)]
        yield grid(rows, "The tree's tests are in bold.", strokes)
    working = explain(data, algorithm, top="all", rows="all")
    yield from (block for block in working.blocks if not isinstance(block, Figure))

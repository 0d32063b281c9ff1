"""The teacher's key: the sheet filled in, what each usual mistake gives, and the whole working."""

from mdtree.classroom.worksheets.paper import Blank, Paper, value_text
from mdtree.classroom.worksheets.sheet import name_line, question_blocks
from mdtree.classroom.worksheets.variants import Variant
from mdtree.explanation.blocks import Block, Figure, Heading, Strong, Table
from mdtree.explanation.document import Document
from mdtree.inputs.dataset import Dataset
from mdtree.model import explain


def key_document(variant: Variant, key: Paper, owner: str, has_pictures: bool) -> Document:
    blocks = [
        name_line(variant, owner),
        *question_blocks(key, lambda blank: Strong(right_text(blank))),
        Heading("Usual mistakes", 2),
        mistakes_table(key),
        *working(variant, has_pictures),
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
                row = [name, blank.key, value_text(blank, value), right_text(blank)]
                rows.setdefault(name, row)
    return Table(["Mistake", "First shows at", "As", "In place of"], list(rows.values()), "ll")


def working(variant: Variant, has_pictures: bool) -> list[Block]:
    """Return the worked solution. Its pictures take too long to draw for a whole class."""
    kind = variant.kind
    data = Dataset.from_schema(kind.schema, variant.rows.rows, [row[-1] for row in variant.table])
    depth = None if kind.work.lower_nodes else 1
    algorithm = kind.algorithm_class(criterion=kind.criterion.name, max_depth=depth)
    blocks = explain(data, algorithm, top="all", rows="all").blocks
    return [block for block in blocks if has_pictures or not isinstance(block, Figure)]

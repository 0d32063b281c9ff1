"""A student's sheet and the teacher's key, as documents."""

from collections.abc import Callable, Iterator
from math import ceil, log2

from mdtree.classroom.worksheets import template
from mdtree.classroom.worksheets.grid import fits_grid, grid
from mdtree.classroom.worksheets.paper import Blank, Paper
from mdtree.classroom.worksheets.questions import Variant
from mdtree.data.sample import Sample
from mdtree.explanation.blocks import (
    Block,
    Figure,
    Heading,
    Inline,
    Items,
    Math,
    Paragraph,
    Space,
    Strong,
    Table,
)
from mdtree.explanation.document import Document
from mdtree.explanation.wording import cells_of, prose
from mdtree.inputs.dataset import Dataset
from mdtree.model import explain

DRAW_IT = " · Draw your tree here, or on other paper."
LINE_LENGTH = 42  # underscores that fit across a table

ShowBlank = Callable[[Blank], Inline]


def sheet(variant: Variant, owner: str, show: ShowBlank | None = None) -> Document:
    """Return a student's sheet. It takes only the layout from the key, and none of the answers."""
    blocks: list[Block] = [
        Paragraph(name_line(variant, owner)),
        *tables(variant),
        *conventions(variant),
        *question_blocks(variant.key, show),
    ]
    if variant.kind.work.lower_nodes:
        blocks += [Paragraph([name_line(variant, owner), DRAW_IT]), Space(4)]
    return Document(variant.title, blocks)


def key_document(variant: Variant, has_pictures: bool) -> Document:
    """Return the sheet filled in, what each usual mistake gives, and the whole working."""
    blocks = [
        Paragraph(name_line(variant, str(variant.entry.student))),
        *question_blocks(variant.key, lambda blank: Strong(blank.answer)),
        Heading("Usual mistakes", 2),
        mistakes_table(variant.key),
        *working(variant, has_pictures),
    ]
    return Document(f"Key: {variant.title}", blocks)


def name_line(variant: Variant, owner: str) -> Inline:
    """Return the line that says whose sheet this is, if there is an owner, and which variant."""
    return [[Strong(owner), " · "] if owner else "", f"Variant {variant.entry.code}"]


def tables(variant: Variant) -> Iterator[Block]:
    """Yield the training rows, a grid if they fit on one, and any rows for the extra questions."""
    yield Paragraph(f"Grow a tree that predicts {variant.kind.schema.target} from these rows.")
    yield table(variant.rows)
    if fits_grid(variant.rows):
        yield grid(variant.rows)
    if "classify" in variant.extras:
        yield Paragraph("These are the new rows.")
        yield table(variant.new_rows, has_class=False)
    if "pruning" in variant.extras:
        yield Paragraph("These are the pruning rows.")
        yield table(variant.pruning_rows)


def table(rows: Sample, has_class: bool = True) -> Table:
    """Return some rows as a table. A few points go across the page, and other rows go down it."""
    schema = rows.schema
    lines = [["Row", *schema.names, schema.target]] + [
        [str(number), *cells_of(row, schema), str(schema.classes[label]) if has_class else "?"]
        for number, row, label in zip(rows.numbers, rows.rows, rows.labels)
    ]
    if fits_grid(rows):
        header, *body = zip(*lines)
        return Table(header, body)
    return Table(lines[0], lines[1:], "r" + "l" * (len(lines[0]) - 1))


def conventions(variant: Variant) -> Iterator[Block]:
    """Yield the rules that the student must follow, and any logarithms that they need."""
    kind, schema = variant.kind, variant.kind.schema
    rules = []
    for heading in kind.criterion.name, "every sheet", kind.name:
        section = template("conventions.md").split(f"## {heading}\n")[1].partition("##")[0]
        rules += [prose(" ".join(rule.split())).text for rule in section.split("\n- ")[1:]]
    order = ", then ".join(map(str, schema.classes))
    example = ", ".join(map(str, range(3, 3 + len(schema.classes))))
    rules.append(f"Write counts in this order of classes: {order}. For example: {example}.")
    has_axes = fits_grid(variant.rows) or kind.algorithm.name != "id3"
    if has_axes and schema.names != ("X", "Y"):
        rules.append("X stands for {}, and Y for {}.".format(*schema.names))
    yield Heading("Conventions", 2)
    yield Items(rules)
    if kind.criterion.name == "entropy":
        yield logarithms(len(variant.rows))


def logarithms(most: int) -> Table:
    """Return a table of logarithms up to the number of rows, in three parts side by side."""
    rows: list[list[Inline]] = [[] for _ in range(ceil(most / 3))]
    for n, row in enumerate(rows * 3, 1):  # go down the same rows three times
        row += [Strong(str(n)), f"{log2(n):.4f}", f"{n * log2(n):.4f}"] if n <= most else [""] * 3
    return Table([Math("n"), Math("log_2 n"), Math("n log_2 n")] * 3, rows, "r")


def question_blocks(key: Paper, show: ShowBlank | None) -> Iterator[Block]:
    """Yield each question with its table of blanks."""
    yield Heading(f"Questions ({sum(question.points for question in key.questions):g} marks)", 2)
    for number, question in enumerate(key.questions, 1):
        marks = f" ({question.points:g} mark{'s' * (question.points != 1)})"
        yield Paragraph([Strong(f"{number}."), " ", question.text, marks])
        yield blanks_table(question.rows, show)


def blanks_table(blanks: dict[str, dict[str, Blank]], show: ShowBlank | None) -> Table:
    """Return a question's table. Without `show`, each blank is a line to write on."""
    headings = max(map(list, blanks.values()), key=len)
    line = "_" * min(9, LINE_LENGTH // len(headings))

    def cell(blank: Blank | None) -> Inline:
        if blank is None:  # this test has fewer branches than another
            return ""
        return [f"{blank.label} " if blank.label else "", show(blank) if show else line]

    rows = [[label, *map(cell, map(row.get, headings))] for label, row in blanks.items()]
    start = 1 if "" in blanks else 0  # a question with one row has no column of labels
    return Table(["", *headings][start:], [row[start:] for row in rows])


def mistakes_table(key: Paper) -> Table:
    """Return a row for each usual mistake, at the first blank where it changes the answer."""
    rows: dict[str, list[str]] = {}
    for blank in key.blanks:
        for name, value in blank.mistakes.items():
            if not any(blank.agrees(value, right) for right in blank.right):
                rows.setdefault(name, [name, blank.key, blank.text(value), blank.answer])
    return Table(["Mistake", "First shows at", "As", "In place of"], list(rows.values()), "ll")


def working(variant: Variant, has_pictures: bool) -> list[Block]:
    """Return the worked solution. Its pictures take too long to draw for a whole class."""
    kind, labels = variant.kind, [row[-1] for row in variant.entry.table]
    data = Dataset.from_schema(kind.schema, variant.rows.rows, labels)
    blocks = explain(data, kind.algorithm, top="all", rows="all").blocks
    return [block for block in blocks if has_pictures or not isinstance(block, Figure)]

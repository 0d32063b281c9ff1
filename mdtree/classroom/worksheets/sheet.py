"""A sheet as a document. The caller says what each blank shows: a line, an input or the answer."""

from collections.abc import Callable, Iterator
from math import ceil, log2

from mdtree.classroom.worksheets.grid import fits_grid, grid
from mdtree.classroom.worksheets.kinds.kind import Kind
from mdtree.classroom.worksheets.paper import Blank, Paper, Question
from mdtree.classroom.worksheets.variants import Variant
from mdtree.data.sample import Sample
from mdtree.explanation.blocks import (
    Block,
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
from mdtree.explanation.wording import cell_text, prose

CONVENTIONS = [
    r"A test with branches $S_j$ has $Σ \frac{|S_j|}{|S|} H(S_j)$ left, and its gain is $H(S)$ "
    "minus that. Keep four decimals as you work, and give impurities and gains to three.",
    "The highest gain wins. A branch is a leaf if its rows have one class, or no test divides "
    "them. A leaf gives its rows' commonest class, or its parent's if it has no rows. In a tie, "
    "the first test or class wins.",
]
LINE = 42  # underscores that fit across a table

ShowBlank = Callable[[Blank], Inline]


def sheet(variant: Variant, key: Paper, owner: str, show: ShowBlank | None = None) -> Document:
    """Return a student's sheet. It takes only the layout from the key, and none of the answers."""
    blocks = [
        name_line(variant, owner),
        *tables(variant),
        *conventions(variant),
        *question_blocks(key, show),
        Paragraph([name_line(variant, owner).text, " · Draw your tree here, or on other paper."]),
        Space(4),
    ]
    return Document(variant.title, blocks)


def name_line(variant: Variant, owner: str) -> Paragraph:
    return Paragraph([[Strong(owner), " · "] if owner else "", f"Variant {variant.code}"])


def tables(variant: Variant) -> Iterator[Block]:
    """Yield the training rows, a grid if they fit on one, and any rows for the extra questions."""
    schema = variant.kind.schema
    yield Paragraph(f"Grow a tree that predicts {schema.target} from these rows.")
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
        [str(number), *map(cell_text, row), str(schema.classes[label]) if has_class else "?"]
        for number, row, label in zip(rows.numbers, rows.rows, rows.labels)
    ]
    if fits_grid(rows):
        header, *body = zip(*lines)
        return Table(header, body)
    return Table(lines[0], lines[1:], "r" + "l" * (len(lines[0]) - 1))


def conventions(variant: Variant) -> Iterator[Block]:
    kind, schema = variant.kind, variant.kind.schema
    rules = [prose(rule).text for rule in [kind.criterion.formula, *CONVENTIONS, *kind.conventions]]
    order = ", then ".join(map(str, schema.classes))
    example = ", ".join(map(str, range(3, 3 + len(schema.classes))))
    rules.append(f"Write counts in this order of classes: {order}. For example: {example}.")
    if kind.needs == Kind.needs and schema.names != ("X", "Y"):
        rules.append("X stands for {}, and Y for {}.".format(*schema.names))
    yield Heading("Conventions", 2)
    yield Items(rules)
    if kind.criterion.name == "entropy":
        yield logarithms(len(variant.table))


def logarithms(most: int) -> Table:
    """Return a table of logarithms up to the number of rows, in three parts side by side."""
    cells: list[list[Inline]] = [
        [Strong(str(n)), f"{log2(n):.4f}", f"{n * log2(n):.4f}"] for n in range(1, most + 1)
    ]
    height = ceil(most / 3)
    rows = [[cell for part in cells[i::height] for cell in part] for i in range(height)]
    rows = [row + [""] * (9 - len(row)) for row in rows]
    return Table([Math("n"), Math("log_2 n"), Math("n log_2 n")] * 3, rows, "r")


def question_blocks(paper: Paper, show: ShowBlank | None) -> Iterator[Block]:
    total = sum(question.points for question in paper.questions)
    yield Heading(f"Questions ({total:g} marks)", 2)
    for number, question in enumerate(paper.questions, 1):
        marks = f" ({question.points:g} mark{'s' * (question.points != 1)})"
        yield Paragraph([Strong(f"{number}."), " ", question.text, marks])
        yield blanks_table(question, show)


def blanks_table(question: Question, show: ShowBlank | None) -> Table:
    """Return a question's table. Without `show`, each blank is a line to write on."""
    headings = max((list(row) for row in question.rows.values()), key=len)
    line = "_" * min(9, LINE // len(headings))

    def cell(blank: Blank | None) -> Inline:
        label = f"{blank.label} " if blank and blank.label else ""
        return [label, show(blank) if show else line] if blank else ""

    rows = [[label, *map(cell, map(row.get, headings))] for label, row in question.rows.items()]
    start = 1 if "" in question.rows else 0
    return Table(["", *headings][start:], [row[start:] for row in rows])

"""The sheet that a student gets. It is written from the rows alone, so it can hold no answer."""

from collections.abc import Iterator
from math import ceil, log2

from mdtree.classroom.worksheets.grid import grid
from mdtree.classroom.worksheets.kinds.kind import Kind, Question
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
    r"Entropy is $H(S) = -Σ p_i log_2 p_i$, with $0 log_2 0 = 0$. A test with branches $S_j$ "
    r"leaves $H_T(S) = Σ \frac{|S_j|}{|S|} H(S_j)$, and gains $H(S) - H_T(S)$.",
    "A short cut: if $n$ rows are $a$ of one class and $b$ of the other, then "
    "$n H = n log_2 n - a log_2 a - b log_2 b$.",
    "Keep four decimals as you work, and give entropies and gains to three.",
    "The highest gain wins. No two tests tie for it, so if yours do, check your counts. A branch "
    "whose rows are all of one class is a leaf.",
]


def sheet(variant: Variant, owner: str) -> Document:
    kind, label = variant.kind, name_line(variant, owner)
    blocks = [label, *table(Sample.of(variant.data)), *rules(kind), *questions(kind), label]
    return Document(kind.title, blocks)


def name_line(variant: Variant, owner: str) -> Paragraph:
    return Paragraph([Strong(owner), f" · {variant.name}"])


def table(rows: Sample) -> Iterator[Block]:
    """Categories go down the page. Points go across it, and are plotted."""
    schema = rows.schema
    lines = [["Row", *schema.names, schema.target]] + [
        [str(number), *map(cell_text, row), str(schema.classes[label])]
        for number, row, label in zip(rows.numbers, rows.rows, rows.labels)
    ]
    yield Paragraph(f"Grow a tree that predicts {schema.target} from these made-up rows.")
    if schema.numeric:
        header, *body = zip(*lines)
        yield Table(header, body)
        yield grid(rows, "Draw on this grid.")
    else:
        yield Table(lines[0], lines[1:], "r" + "l" * (len(lines[0]) - 1))


def rules(kind: Kind) -> Iterator[Block]:
    yield Heading("Conventions", 2)
    yield Items([prose(rule).text for rule in [*CONVENTIONS, *kind.conventions()]])
    yield logarithms(kind.work.rows)


def logarithms(most: int) -> Table:
    """As far as the number of rows, in three runs side by side."""
    cells: list[list[Inline]] = [
        [Strong(str(n)), f"{log2(n):.4f}", f"{n * log2(n):.4f}"] for n in range(1, most + 1)
    ]
    height = ceil(most / 3)
    rows = [[cell for run in cells[i::height] for cell in run] for i in range(height)]
    rows = [row + [""] * (9 - len(row)) for row in rows]
    return Table([Math("n"), Math("log_2 n"), Math("n log_2 n")] * 3, rows, "r")


def questions(kind: Kind) -> Iterator[Block]:
    first = Question("Find the entropy $H(S)$ of the whole table.", Space(1))
    yield Heading("Questions", 2)
    for number, (text, room) in enumerate([first, *kind.questions(), *last_questions(kind)], 1):
        yield Paragraph([Strong(f"{number}."), " ", prose(text).text])
        if room:
            yield room


def last_questions(kind: Kind) -> list[Question]:
    if not kind.work.lower_nodes:
        text = "Draw the best line on the grid. Write it as $Y + a X ≤ c$, and draw the tree."
        return [Question(text, Space(2))]
    lower = (
        "Which test goes at the root? In each branch that still holds both classes, choose a test "
        "in the same way, on those rows alone, and show the gains."
    )
    if kind.schema.numeric:
        last = "Draw the whole tree, and draw its tests on the grid."
        return [Question(lower, Space(6)), Question(last, Space(4))]
    return [Question(lower, Space(14)), Question("Draw the whole tree.", Space(8))]

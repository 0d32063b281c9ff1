"""What comes before the first node: the data, and the method."""

from collections.abc import Iterator
from typing import NamedTuple

from mdtree.algorithms.algorithm import Algorithm
from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Block, Citation, Heading, Items, Paragraph, Table
from mdtree.explanation.context import Context, Detail
from mdtree.explanation.scoring import definitions, measure_of, score_name, uses_ratio
from mdtree.explanation.sections import IDEAS
from mdtree.explanation.wording import brief, cell_text, mix_text
from mdtree.files import read
from mdtree.files.source import TABLES
from mdtree.fitting.options import ALGORITHMS
from mdtree.show.text import counted
from mdtree.show.typeset import algorithm_title

PAGE = 86  # characters across a table of rows
MOST_PAGES = 3
RECONSTRUCTED = (
    "This table is partly reconstructed. Only rows 1 to 5 can be read in our copy of the thesis's "
    "Table 3.1. Rows 6 to 12 were chosen to agree with every result that the thesis gives for it."
)
WEIGHTED = (
    " These counts, and all that follow, are sums of weights: a row of weight 2 counts as 2 rows. "
    "Rows of weight 0 are left out, and weights that are not all whole are scaled to a mean of 1."
)


class Column(NamedTuple):
    """One column of a table of rows. `side` is its alignment, l or r."""

    heading: str
    cells: list[str]
    side: str

    @property
    def width(self) -> int:
        return max(map(len, [self.heading, *self.cells])) + 2


def name_of_algorithm(algorithm: Algorithm) -> str:
    return algorithm_title(type(algorithm).__name__)


def data_working(context: Context, everything: Sample) -> Iterator[Block]:
    """Yield the first section, which describes the table and lists its rows."""
    schema, held_out = context.schema, len(everything) - len(context.rows)
    kinds = {"numeric": schema.numeric, "categorical": schema.categorical}
    attributes = " and ".join(
        f"{counted(len(found), f'{kind} attribute')} ({context.names(found)})"
        for kind, found in kinds.items()
        if found
    )
    has_gaps = any(None in row for row in everything.rows)
    yield Heading("The data")
    yield Paragraph(
        f"The table has {counted(len(everything), 'row')}, with {attributes}. The column to "
        f"predict is {schema.target}: {mix_text(everything.counts, schema)}."
        + " A question mark is an unknown value." * has_gaps
        + WEIGHTED * is_weighted(everything)
    )
    yield from rows_table(everything, context.detail)
    if schema.names == ("X", "Y") and everything.rows == read(f"{TABLES}/table-3.1.csv").rows:
        yield Paragraph(RECONSTRUCTED)
    if held_out:
        yield Paragraph(
            f"For pruning, we hold out {counted(held_out, 'row')}, drawn at random with seed "
            f"{context.algorithm.seed}. The tree is grown on the other {len(context.rows)}."
        )


def is_weighted(sample: Sample) -> bool:
    return any(weight != 1 for weight in sample.weights)


def rows_table(sample: Sample, detail: Detail) -> Iterator[Block]:
    """Yield a table of rows. Columns that do not fit across the page go in further tables."""
    schema, shown = sample.schema, detail.excerpt(sample)
    columns = [
        Column(attribute.name, list(map(cell_text, cells)), "r" if attribute.is_numeric else "l")
        for attribute, cells in zip(schema.attributes, shown.columns)
    ]
    first = [Column("Row", list(map(str, shown.numbers)), "r")]
    if is_weighted(sample):
        first.append(Column("Weight", list(map(brief, shown.weights)), "r"))
    classes = Column(schema.target, [str(schema.classes[label]) for label in shown.labels], "l")
    pages = pages_of(columns, PAGE - sum(column.width for column in [*first, classes]))
    kept = pages if detail.rows.asked == "all" else pages[:MOST_PAGES]
    for page in kept:
        header, cells, sides = zip(*first, *page, classes)
        yield Table(header, list(zip(*cells)), "".join(sides))
    yield from detail.rows.note(len(sample), "rows")
    if len(kept) < len(pages):
        part = f"{sum(map(len, kept))} of {len(columns)} attributes"
        yield Paragraph(f"Shown: {part}. For all, use --rows all.", aside=True)


def pages_of(columns: list[Column], room: int) -> list[list[Column]]:
    """Return the columns in groups, each of which is at most `room` characters wide."""
    pages: list[list[Column]] = [[]]
    for column in columns:
        if pages[-1] and sum(other.width for other in pages[-1]) + column.width > room:
            pages.append([])
        pages[-1].append(column)
    return pages


def method_working(context: Context) -> Iterator[Block]:
    """Yield the second section: the algorithm's idea, the criterion, and the options."""
    algorithm = context.algorithm
    yield Heading("The method")
    yield Paragraph(
        "A tree is grown from the root down. At each node we choose a test, divide the rows by it, "
        "and do the same on each branch, until a branch holds a single class. "
        + IDEAS.get(algorithm.name, f"The tests are chosen by {name_of_algorithm(algorithm)}.")
    )
    yield from definitions(context)
    cites_yildiz = "Yildiz" in measure_of(context).mean_number
    also = ", or Yildiz's Multivariate Decision Trees for Machine Learning (2000)" * cites_yildiz
    if rules := list(option_sentences(context)):
        yield Items(rules)
    source = Citation(
        "Equations and sections are numbered as in Arunachalam's Multivariate Linear and Nonlinear "
        f"Decision Trees (2004){also}. "
    )
    reading = (
        "Values are rounded only to be shown, so a last digit may differ from yours. A list of "
        "counts has a bracket for each branch, with the classes in order."
    )
    yield Paragraph([source, reading])


def option_sentences(context: Context) -> Iterator[str]:
    """Yield a sentence for each option that limits which tests may be chosen."""
    algorithm = context.algorithm
    if uses_ratio(context) and algorithm.name in ALGORITHMS.keys() - {"c45"}:
        yield f"The highest {score_name(context)} wins. C4.5's rule of average gain is off."
    if algorithm.max_depth is not None:
        yield f"No leaf may lie more than {counted(algorithm.max_depth, 'test')} from the root."
    if algorithm.min_rows > 1:
        yield f"Two branches of a test must each get at least {algorithm.min_rows:g} rows."
    if algorithm.significance is not None:
        yield f"A winner must pass a chi-square test at the {algorithm.significance:g} level."

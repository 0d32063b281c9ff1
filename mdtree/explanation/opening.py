"""What comes before the first node: the data, and the method."""

from collections.abc import Iterator

from mdtree.data.sample import Sample
from mdtree.data.values import number_text
from mdtree.explanation.blocks import Blocks, Citation, Heading, Items, Paragraph, Table
from mdtree.explanation.context import Context, Detail
from mdtree.explanation.scoring import definitions, measure_of, score_name, uses_ratio
from mdtree.explanation.wording import brief, cells_of, narrow_tables
from mdtree.extensions.regression.nodes import NO_CLASS
from mdtree.files import read
from mdtree.files.source import TABLES
from mdtree.show.text import counted

MOST_TABLES = 3  # for the columns of a wide table
IDEAS = {
    "id3": "ID3 tests one attribute at a time. A categorical attribute has a branch for each of "
    "its values, and a numeric one is cut in two at its best threshold.",
    "c45": "C4.5 tests one attribute at a time, as ID3 does, but with safeguards. A threshold is "
    "charged for having been picked from many, and only tests of at least average gain may win.",
    "cart": "CART tests one attribute at a time, and every test has two branches. A numeric "
    "attribute is cut at its best threshold, and the values of a categorical one are divided into "
    "two subsets.",
    "je": "JE tests two numeric attributes at once, with a threshold on each, so a test has four "
    "branches. The thresholds are the attributes' own values.",
    "lac1": "LAC1 tests which side of a line a row is on, in the plane of two numeric attributes. "
    "Its lines run from axis to axis, between the projections of each class's bounding rectangle.",
    "lac2": "LAC2 tests which side of a line a row is on, in the plane of two numeric attributes. "
    "It finds a pivot between the classes, and tries lines through the pivot at several angles.",
    "nlac": "NLAC tests which side of a curve a row is on. It codes the class as 0 or 1, fits a "
    "polynomial in the numeric attributes to that code by least squares, and cuts where the fit is "
    "one half.",
    "omni": "Omni is mdtree's own algorithm, and goes beyond the thesis. At each node, thresholds, "
    "lines and curves compete, and each pays for the numbers in it out of what it gains.",
}
RECONSTRUCTED = (
    "This table is partly reconstructed. Only rows 1 to 5 can be read in our copy of the thesis's "
    "Table 3.1. Rows 6 to 12 were chosen to agree with every result that the thesis gives for it."
)
WEIGHTED = (
    " These counts, and all that follow, are sums of weights: a row of weight 2 counts as 2 rows. "
    "Rows of weight 0 are left out, and weights whose mean was below 1 are scaled up to that mean."
)


def data_working(context: Context, everything: Sample) -> Blocks:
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
        f"predict is {schema.target}: {context.mix(everything.counts)}."
        + " A question mark is an unknown value." * has_gaps
        + WEIGHTED * (set(everything.weights) != {1})
    )
    yield from rows_table(everything, context.detail)
    if schema.names == ("X", "Y") and everything.rows == read(f"{TABLES}/table-3.1.csv").rows:
        yield Paragraph(RECONSTRUCTED)
    if held_out:
        yield Paragraph(
            f"For pruning, we hold out {counted(held_out, 'row')}, drawn at random with seed "
            f"{context.algorithm.seed}. The tree is grown on the other {len(context.rows)}."
        )


def rows_table(sample: Sample, detail: Detail) -> Blocks:
    """Yield a table of rows. Columns that do not fit across the page go in further tables."""
    schema, shown = sample.schema, detail.excerpt(sample)
    first = ["Row"] if set(sample.weights) == {1} else ["Row", "Weight"]
    header, rows = [*first, *schema.names, schema.target], []
    for i, (number, weight, row) in enumerate(zip(shown.numbers, shown.weights, shown.rows)):
        start = [str(number), brief(weight)][: len(first)]
        rows.append([*start, *cells_of(row, schema), target_text(shown, i)])
    sides = "".join("r" if attribute.is_numeric else "l" for attribute in schema.attributes)
    repeated = [*range(len(first)), len(header) - 1]
    tables = list(narrow_tables(Table(header, rows, "r" * len(first) + sides + "l"), repeated))
    kept = tables if detail.rows.asked == "all" else tables[:MOST_TABLES]
    yield from kept
    yield from detail.rows.note(len(sample), "rows")
    if len(kept) < len(tables):
        part = f"{sum(len(table.header) - len(repeated) for table in kept)} of {len(schema.names)}"
        yield Paragraph(f"Shown: {part} attributes. For all, use --rows all.", aside=True)


def target_text(sample: Sample, position: int) -> str:
    """Return the class of one row or, for regression, its number."""
    if sample.schema.classes == NO_CLASS:
        return number_text(sample.rows[position][-1])
    return str(sample.schema.classes[sample.labels[position]])


def method_working(context: Context) -> Blocks:
    """Yield the second section: the algorithm's idea, the criterion, and the options."""
    name = type(context.algorithm).__name__
    yield Heading("The method")
    yield Paragraph(
        "A tree is grown from the root down. At each node we choose a test, divide the rows by it, "
        "and do the same on each branch, until a branch holds a single class. "
        + IDEAS.get(context.algorithm.name, f"The tests are chosen by {name}.")
    )
    yield from definitions(context)
    if rules := list(option_sentences(context)):
        yield Items(rules)
    cites_yildiz = "Yildiz" in measure_of(context).mean_number
    also = ", or Yildiz's Multivariate Decision Trees for Machine Learning (2000)" * cites_yildiz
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
    if uses_ratio(context) and algorithm.name in IDEAS.keys() - {"c45"}:
        yield f"The highest {score_name(context)} wins. C4.5's rule of average gain is off."
    if algorithm.max_depth is not None:
        yield f"No leaf may lie more than {counted(algorithm.max_depth, 'test')} from the root."
    if algorithm.min_rows > 1:
        yield f"Two branches of a test must each get at least {algorithm.min_rows:g} rows."
    if algorithm.significance is not None:
        yield f"A winner must pass a chi-square test at the {algorithm.significance:g} level."

"""What comes before the first node: the data, and the method."""

from collections.abc import Iterator

from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Blocks, Citation, Heading, Items, Paragraph
from mdtree.explanation.context import Context, Detail
from mdtree.explanation.scoring import definitions, measure_of, score_name, uses_ratio
from mdtree.explanation.tables import data_table
from mdtree.explanation.wording import list_text, mix_text
from mdtree.extensions.regression.nodes import NO_CLASS
from mdtree.files import read
from mdtree.files.source import TABLES
from mdtree.show.text import counted
from mdtree.show.typeset import target_title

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
UNKNOWN = " A question mark is an unknown value."
WEIGHTED = (
    "From here on, counts of rows are sums of weights: a row of weight 2 counts as 2 rows. Rows of "
    "weight 0 are left out, and weights whose mean was below 1 are scaled up to that mean. "
)


def data_working(training: Sample, detail: Detail) -> Blocks:
    """Yield the first section, which describes the table and lists its rows."""
    schema = training.schema
    attributes = " and ".join(
        f"{counted(len(found), f'{kind} attribute')} ({list_text(schema.names[a] for a in found)})"
        for kind, found in [("numeric", schema.numeric), ("categorical", schema.categorical)]
        if found
    )
    mix = "" if schema.classes == NO_CLASS else f": {mix_text(training.counts, schema)}"
    yield Heading("The data")
    yield Paragraph(
        f"The table has {counted(len(training), 'row')}, with {attributes}. "
        + (WEIGHTED if set(training.weights) != {1} else "")
        + f"The column to predict is {target_title(schema)}{mix}."
        + (UNKNOWN if any(None in row for row in training.rows) else "")
    )
    yield from data_table(training, detail)
    if schema.names == ("X", "Y") and training.rows == read(f"{TABLES}/table-3.1.csv").rows:
        yield Paragraph(RECONSTRUCTED)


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
    also = ", or Yildiz's Multivariate Decision Trees for Machine Learning (2000)"
    source = Citation(
        "Equations and sections are numbered as in Arunachalam's Multivariate Linear and Nonlinear "
        f"Decision Trees (2004){also if 'Yildiz' in measure_of(context).mean_number else ''}. "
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

"""CART's working: the subsets of each categorical attribute, and then ID3's thresholds."""

from collections.abc import Iterator

from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Block, Heading, Paragraph
from mdtree.explanation.candidate_table import candidate_table, ranked
from mdtree.explanation.context import Context
from mdtree.explanation.sections import id3
from mdtree.explanation.wording import brief, listed
from mdtree.extensions.cart import MOST_VALUES
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.splits import Category

IDEA = (
    "CART tests one attribute at a time, and every test has two branches. A numeric attribute is "
    "cut at its best threshold, and the values of a categorical one are divided into two subsets."
)


def section(context: Context, choice: Choice, lead: Candidate) -> Iterator[Block]:
    """Yield a table of subsets for each of the best categorical attributes, and then the scores."""
    numeric = context.schema.numeric
    categorical = [test for test in choice.candidates if test.split.attributes[0] not in numeric]
    shown = context.detail.top.first(ranked(categorical, choice.winner))
    for best in categorical:
        if best in shown and best.construction[1:]:
            yield Heading(f"The subsets of {context.names(best.split.attributes)}", 2)
            yield Paragraph(which_subsets(context, best))
            kept = next(test for test in best.construction if test.split == best.split)
            yield from candidate_table(context, best.construction, kept)
    yield from id3.section(context, choice, lead)


def values_by_share(rows: Sample, attribute: int) -> str:
    """Return an attribute's values with the second class's share of each, from the lowest up."""
    values = rows.schema.attributes[attribute].values or ()
    branches = zip(values, rows.count_branches(Category(attribute, values))[0])
    shares = {v: counts[rows.classes[1]] / sum(counts) for v, counts in branches if any(counts)}
    return listed((f"{v} ({brief(shares[v])})" for v in sorted(shares, key=shares.__getitem__)), 16)


def which_subsets(context: Context, best: Candidate) -> str:
    """Return a sentence that says which subsets of an attribute were tried, and why."""
    values, classes = len(context.rows.values(*best.split.attributes)), context.rows.classes
    tests = counted(len(best.construction), "test")
    if len(classes) == 2:
        return (
            f"Sort the {values} values by their share of class {context.schema.classes[classes[1]]}"
            f": {values_by_share(context.rows, *best.split.attributes)}. With two classes, the "
            f"best subset is a cut in that order, so we try only {tests}."
        )
    if values <= MOST_VALUES:
        return f"We try every way to divide the {values} values in two, which gives {tests}."
    return (
        f"There are too many subsets of {values} values to try them all. We sort the values by "
        f"their share of each class in turn, and cut each order at every place. That gives {tests}."
    )

"""The working at one node: its rows, the search for a test, and the choice."""

from dataclasses import replace
from itertools import chain

from mdtree.explanation.blocks import Blocks, Formula, Heading, Paragraph, Strong, Table
from mdtree.explanation.candidate_table import winner_paragraph
from mdtree.explanation.context import Context, named_branches
from mdtree.explanation.pictures import node_picture
from mdtree.explanation.scoring import impurity_working, measure_of
from mdtree.explanation.sections import search_working, with_asked_pair
from mdtree.explanation.tables import class_columns
from mdtree.explanation.wording import brief, fixed, fraction, list_text, prose, share, sum_lines
from mdtree.maths.chi_square import expected_counts
from mdtree.maths.information import fractional_weights, pooled
from mdtree.maths.ranking import highest, majority
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.significance import ChiSquareTest


def node_working(context: Context, choice: Choice) -> Blocks:
    """Yield the working at a node, from its rows to its test, or to the reason that it has none."""
    yield Paragraph(f"{rows_text(context)} The {measure_of(context).name} here is")
    yield impurity_working(context, context.rows.counts)
    search = choice.chi_square.choice if choice.chi_square else choice
    yield from search_working(with_asked_pair(context, search.failed or search))
    context = replace(context, choice=search)
    if search.failed:
        yield Heading("The fallback", 2)
        yield Paragraph(
            "No allowed test on a pair of attributes gains anything here. The thesis does not say "
            "what to do then, so we fall back on ID3, and mark its test as a fallback in the tree."
        )
        yield from search_working(context)
    if search.winner:
        yield Heading("The choice", 2)
        yield winner_paragraph(context, search.winner)
        yield node_picture(context, search.winner, "The winning test, on the rows at this node.")
        if choice.chi_square:
            yield from chi_square_working(context, choice.chi_square, search.winner)
    if choice.winner:
        yield from sharing_working(context, choice.winner)
    else:
        yield leaf_paragraph(context, choice.reason)


def rows_text(context: Context) -> str:
    """Return a sentence that says which rows are at a node, and their classes."""
    rows = context.rows
    size, mix = counted(rows.weight, "row"), context.mix(rows.counts)
    if context.is_root:
        return f"The root holds all {size}: {mix}."
    if not context.detail.rows.shows_all(len(rows)):
        return f"This node holds {size}: {mix}."
    pieces = [
        f"{brief(weight)} {'of' if weight < 1 else 'times'} row {n}" if weight != 1 else n
        for n, weight in sorted(zip(rows.numbers, rows.weights), key=lambda row: row[1] != 1)
    ]
    word = "numbers " if rows.weights.count(1) > 1 else ""
    return f"This node holds {size} ({word}{list_text(pieces, len(pieces))}): {mix}."


def chi_square_working(context: Context, test: ChiSquareTest, winner: Candidate) -> Blocks:
    """Yield the chi-square test of the winner, and whether the winner passes it (Section 2.4.3)."""
    observed, expected = winner.branches, expected_counts(winner.branches)
    yield prose(
        "Could these branches differ so much by chance? The chi-square test (Section 2.4.3) sets "
        "each count $O$ against the count $E$ to expect if every branch were mixed like the node."
    )
    if columns := class_columns(context):
        rows = [
            [name, *(f"{brief(observed[i][c])} ({brief(expected[i][c])})" for c in columns)]
            for i, name in named_branches(context.printed(winner), context.schema, observed).items()
        ]
        yield Table(["Count (expected)", *columns.values()], context.detail.rows.first(rows))
        yield from context.detail.rows.note(len(rows), "branches")
    cells = zip(chain(*observed), chain(*expected))
    terms = [fraction(f"({brief(o)} - {brief(e)})^2", brief(e)) for o, e in cells if e > 0]
    yield Formula([r"χ^2 = Σ \frac{(O - E)^2}{E}", *sum_lines("", terms, test.statistic)])
    branches, classes = sum(map(any, observed)), sum(map(bool, pooled(observed)))
    level = context.algorithm.significance or 0
    side, verdict = ("at most", "stands") if test.p <= level else ("above", "is not made")
    yield prose(
        f"The degrees of freedom are $({branches} - 1)({classes} - 1) = {test.degrees}$, which "
        f"gives $p = {brief(test.p)}$. That is {side} the significance level of {level:g}, so "
        f"the test {verdict}."
    )


def leaf_paragraph(context: Context, reason: str) -> Paragraph:
    """Return why a node that was searched is a leaf, and which class it gives."""
    counts = context.rows.counts
    answer, is_tied = Strong(context.class_name(majority(counts))), len(highest(counts, float)) > 1
    why = "the first of the classes that tie for commonest" if is_tied else "its commonest class"
    return Paragraph([f"This node is a leaf, as {reason}. It answers ", answer, f", {why}."])


def sharing_working(context: Context, winner: Candidate) -> Blocks:
    """Yield how the rows with an unknown value are shared among the branches of a test."""
    rows, sizes = context.rows, list(map(sum, winner.branches))
    unread = [n for n, row in zip(rows.numbers, rows.rows) if winner.split.branch(row) is None]
    if not unread:
        return
    yield Paragraph(
        f"The test cannot read row{'s' if len(unread) > 1 else ''} {list_text(unread)}. A piece of "
        "such a row goes down every branch: its weight, times that branch's share of the rows read."
    )
    lines = [
        f"w_{{{j}}} = w · {share(size, sum(sizes))} = {fixed(piece)} w"
        for j, (size, piece) in enumerate(zip(sizes, fractional_weights(1, sizes)), 1)
        if size
    ]
    yield Formula(context.detail.rows.first(lines), "2.17")

"""The working at one node: its rows, the search for a test, the choice, and the branches."""

from collections.abc import Iterator, Mapping

from mdtree.data.sample import Sample
from mdtree.explanation.blocks import Block, Formula, Heading, Paragraph, Strong
from mdtree.explanation.candidate_table import outcome
from mdtree.explanation.chi_square import chi_square_working
from mdtree.explanation.context import Context
from mdtree.explanation.pictures import node_picture
from mdtree.explanation.scoring import impurity_working, measure_of
from mdtree.explanation.sections import search_working
from mdtree.explanation.sections.pairs import with_asked_pair
from mdtree.explanation.wording import fixed, listed, mix_text, share
from mdtree.maths.information import fractional_weights
from mdtree.maths.ranking import highest
from mdtree.show.text import counted, weight_text
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.nodes import Decision, Leaf, Node, Path

Numbers = Mapping[Path, int]  # of the nodes at which a test was searched for


def node_working(context: Context, choice: Choice) -> Iterator[Block]:
    """Yield the working at a node, from its rows to its test, or to the reason that it has none."""
    yield Paragraph(f"{rows_text(context)} The {measure_of(context).name} here is")
    yield impurity_working(context, context.rows.counts)
    search = choice.chi_square.choice if choice.chi_square else choice
    if search.failed:
        yield from search_working(context, with_asked_pair(context, search.failed))
        yield Heading("The fallback", 2)
        yield Paragraph(
            "No allowed test on a pair of attributes gains anything here. The thesis does not say "
            "what to do then, so we fall back on ID3, and mark its test as a fallback in the tree."
        )
    yield from search_working(
        context, search if search.failed else with_asked_pair(context, search)
    )
    if search.winner:
        yield Heading("The choice", 2)
        yield outcome(context, search, search.winner)
        yield node_picture(context, search.winner, "The winning test, on the rows at this node.")
        if choice.chi_square:
            yield from chi_square_working(context, choice.chi_square, search.winner)


def rows_text(context: Context) -> str:
    """Return a sentence that says which rows are at a node, and their classes."""
    rows = context.rows
    size, mix = counted(rows.weight, "row"), mix_text(rows.counts, context.schema)
    if context.is_root:
        return f"The root holds all {size}: {mix}."
    if context.detail.rows.count(len(rows)) < len(rows):
        return f"This node holds {size}: {mix}."
    return f"This node holds {size} ({row_list(rows)}): {mix}."


def row_list(rows: Sample) -> str:
    """Return the rows' numbers, with the weight of any row whose weight is not 1."""
    pieces = [
        f"{weight_text(weight)} {'of' if weight < 1 else 'times'} row {n}" if weight != 1 else n
        for n, weight in sorted(zip(rows.numbers, rows.weights), key=lambda row: row[1] != 1)
    ]
    return ("numbers " if rows.weights.count(1) > 1 else "") + listed(pieces, len(pieces))


def leaf_working(context: Context, node: Leaf, choice: Choice) -> Iterator[Block]:
    """Yield why a node that was searched is a leaf, and which class it gives."""
    answer = Strong(str(context.schema.classes[node.label]))
    is_tied = len(highest(node.counts, float)) > 1
    why = "the first of the classes that tie for commonest" if is_tied else "its commonest class"
    yield Paragraph([f"This node is a leaf, as {choice.reason}. It answers ", answer, f", {why}."])


def branches_working(
    context: Context, node: Decision, path: Path, numbers: Numbers
) -> Iterator[Block]:
    """Yield a table of the rows in each branch, and of where the branch leads."""
    counts = [child.counts for child in node.children]

    def cells(i: int) -> list[str]:
        return [
            *context.count_cells(counts[i]),
            destination(context, node.children[i], (*path, i), numbers),
        ]

    header = ["Branch", *context.count_headings(), "Leads to"]
    yield Paragraph("The rows go down the branches:")
    yield from context.branch_table(
        node.printed, counts, header, cells, "l" + "r" * (len(header) - 2) + "l"
    )


def destination(context: Context, child: Node, path: Path, numbers: Numbers) -> str:
    """Return what a branch leads to: a node that was searched, or a leaf with the reason for it."""
    if path in numbers:
        return f"node {numbers[path]}"
    stop = (
        "max_depth" if len(path) == context.algorithm.max_depth else "under one row of the others"
    )
    why = {0: "no rows: as its parent", 1: "pure"}.get(sum(map(bool, child.counts)), stop)
    return f"leaf, class {context.schema.classes[child.label]} ({why})"


def sharing_working(context: Context, winner: Candidate) -> Iterator[Block]:
    """Yield how the rows with an unknown value are shared among the branches of a test."""
    rows, sizes = context.rows, list(map(sum, winner.branches))
    unread = [n for n, row in zip(rows.numbers, rows.rows) if winner.split.branch(row) is None]
    if not unread:
        return
    yield Paragraph(
        f"The test cannot read {'rows' if unread[1:] else 'row'} {listed(unread)}. A piece of such "
        "a row goes down every branch: its weight, times that branch's share of the rows read."
    )
    lines = [
        f"w_{{{j}}} = w · {share(size, sum(sizes))} = {fixed(piece)} w"
        for j, (size, piece) in enumerate(zip(sizes, fractional_weights(1, sizes)), 1)
        if size
    ]
    yield Formula(context.detail.rows.first(lines), "2.17")

"""ID3's working: the thresholds of a numeric attribute. (Section 2.4.2)"""

from collections.abc import Iterator

from mdtree.explanation.blocks import Block, Heading, Paragraph
from mdtree.explanation.candidate_table import candidate_table, ranked, scores_working
from mdtree.explanation.context import Context
from mdtree.explanation.wording import cell_text, listed, prose
from mdtree.extensions.sweep import every_threshold
from mdtree.shortcuts.sample import FastSample
from mdtree.show.conditions import bound_of
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, Choice

IDEA = (
    "ID3 tests one attribute at a time. A categorical attribute has a branch for each of its "
    "values, and a numeric one is cut in two at its best threshold."
)


def section(context: Context, choice: Choice, lead: Candidate) -> Iterator[Block]:
    """Yield the tables of thresholds, and then the scores. A large node gets only one table."""
    numeric = [
        c for c in choice.candidates if isinstance(c.construction, list) and bound_of(c.split)
    ]
    is_few = context.detail.top.count(len(context.rows)) == len(context.rows) and len(numeric) <= 3
    shows_all = is_few or context.detail.top.asked == "all"
    shown = numeric if shows_all else ranked(numeric, choice.winner)[:1]
    for candidate in shown:
        yield from thresholds(context, candidate)
    if len(shown) < len(numeric):
        yield Paragraph("Every other numeric attribute finds its best threshold in the same way.")
    yield Heading("The scores", 2)
    yield from scores_working(context, choice, choice.candidates)


def thresholds(context: Context, best: Candidate) -> Iterator[Block]:
    """Yield a table of the thresholds that were tried on one attribute."""
    [attribute] = best.split.attributes
    name, values = context.names([attribute]), context.rows.values(attribute)
    tried = best.construction
    if isinstance(context.rows, FastSample):  # a short cut skipped the thresholds that lose
        tried = every_threshold(context.rows, attribute, context.algorithm.judge)
    yield Heading(f"The thresholds for {name}", 2)
    rule = prose(
        f"With a threshold midway between each two neighbours, there {'are' if tried[1:] else 'is'}"
        f" {counted(len(tried), 'test')} to try (Section 2.4.2). In a tie, the lowest is kept."
    )
    in_order = listed(map(cell_text, values), 16)
    yield Paragraph([f"In order, {name} takes the values {in_order}. ", rule.text])
    kept = next((candidate for candidate in tried if candidate.split == best.split), None)
    yield from candidate_table(context, tried, kept)

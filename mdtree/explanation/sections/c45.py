"""C4.5's working: the penalty on a threshold's gain, and the rule of average gain."""

from collections.abc import Iterator

from mdtree.explanation.blocks import Block, Formula, Heading, Paragraph
from mdtree.explanation.candidate_table import Column, candidate_table, candidates_to_work
from mdtree.explanation.context import Context
from mdtree.explanation.scoring import gain_working, ratio_working, sizes_of
from mdtree.explanation.wording import brief, fixed, fraction, listed
from mdtree.extensions.c45.algorithm import Gain, Shortlist
from mdtree.maths.information import split_information
from mdtree.show.text import counted, weight_text
from mdtree.tree.candidates import Candidate, Choice

IDEA = (
    "C4.5 tests one attribute at a time, as ID3 does, but with safeguards. A threshold is charged "
    "for having been picked from many, and only tests of at least average gain may win."
)


def section(context: Context, choice: Choice, lead: Candidate) -> Iterator[Block]:
    """Yield C4.5's scores at a node, and the effect of its rule of average gain."""
    yield Heading("The scores", 2)
    for candidate in candidates_to_work(context, choice, choice.candidates):
        yield from gain_working(context, candidate)
        if candidate.construction.cuts:
            yield from charge_working(context, candidate.construction)
        yield from ratio_working(candidate, candidate.construction.net)
    yield Paragraph("The candidates for this node, each scored in that way:")
    yield from candidate_table(context, choice.candidates, choice.winner, scores=[*columns(choice)])
    tried = {candidate.split.attributes[0] for candidate in choice.candidates}
    if missing := [attribute for attribute in context.rows.varying if attribute not in tried]:
        yield Paragraph(
            f"No threshold on {context.names(missing)} both gains something and leaves enough rows "
            "on each side."
        )
    if choice.evidence:
        yield from average_gain_rule(context, choice, choice.evidence)


def charge_working(context: Context, gain: Gain) -> Iterator[Block]:
    """Yield the penalty that is subtracted from a threshold's gain, for being the best of many."""
    yield Paragraph(
        f"This was the best of {counted(gain.cuts, 'cut')} with enough rows on each side. It lay "
        f"at {brief(gain.midpoint or 0)}, and is written as the largest training value that is no "
        "greater. The bits needed to name the cut are shared among the rows, and charged to it:"
    )
    bits = fraction(f"log_2 {gain.cuts}", weight_text(context.rows.weight))
    net = f"{fixed(gain.raw)} - {fixed(gain.charge)} = {fixed(gain.net)}"
    yield Formula([f"Charge = {bits} = {fixed(gain.charge)}", rf"\text{{Net gain}} = {net}"])


def columns(choice: Choice) -> Iterator[Column]:
    """Yield the columns of C4.5's table of candidates."""
    yield "Gain", lambda c: fixed(c.construction.raw)
    if any(c.construction.cuts for c in choice.candidates):
        yield "Charge", lambda c: fixed(c.construction.charge)
        yield "Net gain", lambda c: fixed(c.construction.net)
    yield "Split info", lambda c: fixed(split_information(sizes_of(c)))
    yield "Gain ratio", lambda c: fixed(c.score)


def average_gain_rule(context: Context, choice: Choice, rule: Shortlist) -> Iterator[Block]:
    """Yield which tests reach the average gain, and which are ruled out by it."""
    allowed = [candidate for candidate in choice.candidates if candidate.allowed]
    left_out = [c.split.attributes[0] for c in allowed if c.split.attributes[0] in rule.many_valued]
    words = f"C4.5's rule of average gain: the allowed tests gain {fixed(rule.average)} on average"
    if left_out:
        words += f", not counting {context.names(left_out)}, with too many values for so few rows"
    words += f". That is reached by {listed(map(context.test, rule.eligible)) or 'no test'}."
    passed_over = [c for c in allowed if choice.winner and c.score > choice.winner.score]
    if passed_over := [c for c in passed_over if c not in rule.eligible]:
        names = listed(map(context.test, passed_over))
        words += f" It rules out {names}: the gain ratio is higher, but the gain is below average."
    yield Paragraph(words)

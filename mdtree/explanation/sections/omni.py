"""Omni's working: how it fits a line, the penalty on each test, and the choice of threshold."""

from collections.abc import Iterator

from mdtree.explanation.blocks import Block, Formula, Heading, Paragraph, Table
from mdtree.explanation.candidate_table import Column, as_scored, candidate_table, ranked
from mdtree.explanation.context import Context
from mdtree.explanation.scoring import score_name, score_working
from mdtree.explanation.wording import brief, fixed, fraction, prose, standard_error
from mdtree.extensions.omni.algorithm import HALVING, Charge
from mdtree.extensions.omni.directions import RIDGE, Correlations, Direction
from mdtree.extensions.omni.formulas import attributes_of
from mdtree.extensions.omni.plain_tree import ErrorRates
from mdtree.show.text import weight_text
from mdtree.tree.candidates import Candidate, Choice

IDEA = (
    "Omni is mdtree's own algorithm, and goes beyond the thesis. At each node, thresholds, lines "
    "and curves compete, and each pays for the numbers in it out of what it gains."
)
LINES = (
    "To find a line, give one class the code 1 and the others 0. Standardise the code and each "
    "attribute: subtract its mean, and divide by its spread (the standard deviation). Fit the code "
    f"by least squares, with {RIDGE} added to each attribute's variance in case some are collinear."
)
WEIGHTS = (
    "A weight is a coefficient over its spread: the same fit, in the data's own units. Sort the "
    "rows by their weighted sums, and find the best cut as ID3 does along an attribute. The test "
    "is written with the weights rescaled, which does not move the line."
)
CURVES = (
    "A curve is found in the same way, with the powers and products of two attributes as further "
    "terms (equation 5.1)."
)
MOST_NAMES = 2  # a line's other attributes are counted, not named


def section(context: Context, choice: Choice, lead: Candidate) -> Iterator[Block]:
    """Yield the fit of omni's best line, each test's penalty and score, and the final threshold."""
    chosen = as_scored(choice)
    ranking = ranked(choice.candidates, chosen)
    directions = [c.construction.direction for c in ranking if c.allowed]
    if line := next((d for d in directions if d and kind(d) == "line"), None):
        yield from best_line(context, line)
        if context.is_root and any(d and kind(d) == "curve" for d in directions):
            yield prose(CURVES)
    yield Heading("The scores", 2)
    yield from score_working(context, ranking[0])
    yield from charge_working(context, ranking[0])
    if ranking[1:]:
        yield Paragraph("The candidates for this node, each scored in that way:")
        labels: list[Column] = [("Test", lambda c: label(context, c))]
        yield from candidate_table(context, choice.candidates, chosen, labels, columns(context))
    if chosen and choice.winner and context.test(chosen) != context.test(choice.winner):
        yield vote_text(context, choice.winner)


def kind(direction: Direction) -> str:
    """Return whether a direction gives a threshold, a line or a curve."""
    if any(len(term) > 1 for term in direction.formula):
        return "curve"
    return "line" if len(attributes_of(direction.formula)) > 1 else "threshold"


def label(context: Context, candidate: Candidate) -> str:
    """Return a test's name for a table. A line or a curve is named by its attributes."""
    direction = candidate.construction.direction
    if direction is None or direction.class_1 is None:
        return context.test(candidate)
    aim = f", for {context.schema.classes[direction.class_1]}" if context.rows.classes[2:] else ""
    return f"{kind(direction)} in {context.names(candidate.split.attributes, MOST_NAMES)}{aim}"


def best_line(context: Context, line: Direction) -> Iterator[Block]:
    """Yield the least-squares fit that gives the best line. The root also gets the method."""
    assert line.class_1 is not None
    attributes, chosen = attributes_of(line.formula), context.schema.classes[line.class_1]
    has_gaps = len(context.rows.known(attributes)) < len(context.rows)
    gaps = ", and an unknown value taken as the mean" if has_gaps else ""
    yield Heading(f"The line in {context.names(attributes, MOST_NAMES)}", 2)
    if context.is_root:
        yield Paragraph(LINES)
    yield Paragraph(f"The best line here comes from this fit, with class {chosen} as 1{gaps}:")
    yield from regression_table(context, attributes, line.class_1)
    if context.is_root:
        yield Paragraph(WEIGHTS)


def regression_table(context: Context, attributes: list[int], class_1: int) -> Iterator[Block]:
    """Yield a table of each attribute's mean, spread, correlation and coefficient in the fit."""
    matrix = Correlations(context.rows, attributes)
    correlations = matrix.correlations_with(class_1)
    coefficients = matrix.regress(range(len(attributes)), correlations)
    rows = []
    for attribute, r, c in zip(attributes, correlations, coefficients):
        mean, spread = matrix.units.scales[attribute]
        fit = [fixed(r), fixed(c), brief(c / spread)]
        rows.append([context.names([attribute]), brief(mean), brief(spread), *fit])
    header = ["Attribute", "Mean", "Spread", "Correlation", "Coefficient", "Weight"]
    yield Table(header, context.detail.rows.first(rows))
    yield from context.detail.rows.note(len(rows), "attributes")


def charge_working(context: Context, candidate: Candidate) -> Iterator[Block]:
    """Yield a test's penalty in bits, and its score after the penalty is subtracted."""
    charged: Charge = candidate.construction
    size = weight_text(context.rows.weight)
    rule, terms = rule_of_charge(charged, size)
    worth, unit = "", ""
    if charged.unit != 1:
        worth = f" One bit is worth {brief(charged.unit)}, the impurity of a coin toss."
        unit = f"{brief(charged.unit)} · "
    yield prose(f"The test pays {rule}.{worth} The {size} rows share the cost:")
    cost = unit + fraction(brief(charged.bits), size)
    score = f"Score = {fixed(charged.gain)} - {cost} = {fixed(candidate.score)}"
    yield Formula([f"Bits = {terms} = {brief(charged.bits)}", score])


def rule_of_charge(charged: Charge, size: str) -> tuple[str, str]:
    """Return how a test's penalty is counted: first in words, and then as a sum."""
    if charged.direction is None:
        rule = "a bit, and one for each degree of freedom in its counts (at least one)"
        return rule, f"1 + {brief(charged.bits - 1)}"
    formula = charged.direction.formula
    rule = "a bit for its cut, and one for each attribute"
    terms = f"1 + {len(attributes_of(formula))}"
    if curved := sum(len(term) > 1 for term in formula):
        rule += f". Each power or product costs $log_2 {size}$ more"
        terms += f" + {curved} log_2 {size}"
    return rule, terms


def columns(context: Context) -> list[Column]:
    """Return the columns of omni's table of candidates."""
    return [
        (score_name(context).capitalize(), lambda c: fixed(c.construction.gain)),
        ("Bits", lambda c: weight_text(c.construction.bits)),
        ("Score", lambda c: fixed(c.score)),
    ]


def vote_text(context: Context, moved: Candidate) -> Paragraph:
    """Return a paragraph that says how a vote moved the winner's threshold."""
    return Paragraph(
        "A little noise can change which cut is best, so all the cuts of the best test's formula "
        f"vote. Multiply each cut's {score_name(context)} by the number of rows: its vote is "
        f"halved for every {HALVING} bits by which that falls short of the best. The median "
        f"of the votes moves the test to {context.test(moved)}."
    )


def plain_tree_working(rates: ErrorRates, context: Context) -> Iterator[Block]:
    """Yield the comparison of omni's own tree with a plain one, and say which was kept."""
    own, error = fixed(rates.own_rate), standard_error(rates.own_rate, context.rows.weight)
    yield Heading("Omni's tree, or a plain one?")
    yield Paragraph(
        "Omni grows its own tree and a CART tree, whose tests each read one attribute. It prunes "
        "both in the same way. It keeps the CART tree only if the cross-validated error rate of "
        f"that tree is more than one standard error below its own rate of {own}:"
    )
    limit = fixed(rates.own_rate - rates.standard_error)
    yield Formula([f"limit = {own} - {error} = {limit}"])
    kept = "the CART tree" if rates.plain_wins else "omni's own tree"
    yield Paragraph(
        f"The CART tree's rate is {fixed(rates.plain_rate)}, so what follows is {kept}."
    )

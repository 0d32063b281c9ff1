"""Omni's working: how it fits a line, the penalty on each test, and the choice of threshold."""

from dataclasses import replace

from mdtree.explanation.blocks import Blocks, Formula, Heading, Paragraph, Table
from mdtree.explanation.candidate_table import Column, ranked, scores_working
from mdtree.explanation.context import Context
from mdtree.explanation.scoring import score_name, score_working
from mdtree.explanation.wording import brief, fixed, fraction, prose, standard_error, units_note
from mdtree.extensions.omni.algorithm import HALVING, Charge
from mdtree.extensions.omni.directions import RIDGE, Correlations, Direction
from mdtree.extensions.omni.formulas import attributes_of
from mdtree.extensions.omni.plain_tree import ErrorRates
from mdtree.tree.candidates import Candidate

MOST_NAMES = 2  # a line's other attributes are counted, not named


def section(context: Context, best: Candidate) -> Blocks:
    """Yield the fit of omni's best line, each test's penalty and score, and the final threshold."""
    candidates, moved = context.choice.candidates, context.choice.winner
    winner = context.choice.evidence or moved  # as it was scored, before its cut was moved
    context = replace(context, choice=context.choice._replace(winner=winner))
    directions = [c.construction.direction for c in ranked(candidates, winner) if c.allowed]
    if line := next((d for d in directions if d and shape_of(d) == "line"), None):
        yield from best_line_working(context, line)
        if context.is_root and any(d and shape_of(d) == "curve" for d in directions):
            yield prose(
                "A curve is found in the same way, with the powers and products of two attributes "
                "as further terms (equation 5.1)."
            )
    labels: list[Column] = [("Test", lambda c: table_name(context, c))]
    scores: list[Column] = [
        (score_name(context).capitalize(), lambda c: fixed(c.construction.gain)),
        ("Bits", lambda c: brief(c.construction.bits)),
        ("Score", lambda c: fixed(c.score)),
    ]
    yield from scores_working(context, candidates, labels, scores, charged_score_working)
    if moved and winner and context.test(moved) != context.test(winner):
        yield Paragraph(
            "A little noise can change which cut is best, so all the cuts of the best test's "
            f"formula vote. Multiply each cut's {score_name(context)} by the number of rows: its "
            f"vote is halved for every {HALVING} bits by which that falls short of the best. The "
            f"median of the votes moves the test to {context.test(moved)}."
        )


def shape_of(direction: Direction) -> str:
    """Return whether a direction gives a threshold, a line or a curve."""
    if any(len(term) > 1 for term in direction.formula):
        return "curve"
    return "line" if len(attributes_of(direction.formula)) > 1 else "threshold"


def table_name(context: Context, candidate: Candidate) -> str:
    """Return a test's name for a table. A line or a curve is named by its attributes."""
    direction = candidate.construction.direction
    if direction is None or direction.class_1 is None:
        return context.test(candidate)
    aim = f", for {context.class_name(direction.class_1)}" if len(context.rows.classes) > 2 else ""
    return f"{shape_of(direction)} in {context.names(candidate.split.attributes, MOST_NAMES)}{aim}"


def best_line_working(context: Context, line: Direction) -> Blocks:
    """Yield the least-squares fit that gives the best line. The root also gets the method."""
    assert line.class_1 is not None
    attributes, chosen = attributes_of(line.formula), context.schema.classes[line.class_1]
    has_gaps = len(context.rows.known(attributes)) < len(context.rows)
    gaps = ", and an unknown value taken as the mean" if has_gaps else ""
    yield Heading(f"The line in {context.names(attributes, MOST_NAMES)}", 2)
    if context.is_root:
        yield Paragraph(
            "To find a line, give one class the code 1 and the others 0. Standardise the code and "
            "each attribute: subtract its mean, and divide by its spread (the standard deviation). "
            f"Fit the code by least squares, with {RIDGE} added to each attribute's variance in "
            "case some are collinear."
        )
    fit = f"The best line here comes from this fit, with class {chosen} as 1{gaps}."
    yield Paragraph(fit + units_note(context.schema, attributes))
    yield from regression_table(context, attributes, line.class_1)
    if context.is_root:
        yield Paragraph(
            "A weight is a coefficient over its spread: the same fit, in the data's own units. "
            "Sort the rows by their weighted sums, and find the best cut as ID3 does along an "
            "attribute. The printed test has rescaled weights, but it is the same line."
        )


def regression_table(context: Context, attributes: list[int], class_1: int) -> Blocks:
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


def charged_score_working(context: Context, candidate: Candidate) -> Blocks:
    """Yield a test's gain, its penalty in bits, and its score after the penalty is subtracted."""
    yield from score_working(context, candidate)
    charged: Charge = candidate.construction
    size = brief(context.rows.weight)
    rule, terms = rule_of_charge(charged, size)
    cost, worth = fraction(brief(charged.bits), size), ""
    if charged.unit != 1:
        worth = f" One bit is worth {brief(charged.unit)}, the impurity of a coin toss."
        cost = f"{brief(charged.unit)} · {cost}"
    yield prose(f"The test pays {rule}.{worth} The {size} rows share the cost:")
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


def plain_tree_working(rates: ErrorRates, context: Context) -> Blocks:
    """Yield the comparison of omni's own tree with a plain one, and say which was kept."""
    own, error = fixed(rates.own_rate), standard_error(rates.own_rate, context.rows)
    yield Heading("Omni's tree, or a plain one?")
    yield Paragraph(
        "Omni grows its own tree and a CART tree, whose tests each read one attribute. It prunes "
        "both in the same way. It keeps the CART tree only if the cross-validated error rate of "
        f"that tree is more than one standard error below its own rate of {own}:"
    )
    limit, plain = fixed(rates.own_rate - rates.standard_error), fixed(rates.plain_rate)
    yield Formula([f"limit = {own} - {error} = {limit}"])
    kept = "the CART tree" if rates.plain_wins else "omni's own tree"
    yield Paragraph(f"The CART tree's rate is {plain}, so what follows is {kept}.")

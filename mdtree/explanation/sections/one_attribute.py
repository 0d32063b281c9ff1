"""The working for tests on one attribute: ID3's thresholds, CART's subsets and C4.5's charge."""

from collections.abc import Iterator
from dataclasses import replace

from mdtree.algorithms.id3 import ID3
from mdtree.algorithms.pairs import PairAlgorithm
from mdtree.data.values import rounded
from mdtree.explanation.blocks import Blocks, Formula, Heading, Paragraph
from mdtree.explanation.candidate_table import Column, candidate_table, ranked, scores_working
from mdtree.explanation.context import Context
from mdtree.explanation.scoring import gain_working, ratio_working, split_info_text
from mdtree.explanation.wording import brief, fixed, fraction, list_text, prose
from mdtree.extensions.c45.algorithm import Gain, Shortlist
from mdtree.extensions.cart import MOST_VALUES, Subset
from mdtree.extensions.sweep import every_threshold
from mdtree.inputs.cells import notation_of
from mdtree.shortcuts.sample import FastSample
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, best
from mdtree.tree.splits import Category, Threshold


def id3_of(context: Context) -> ID3 | None:
    """Return the ID3 or CART that made this search, perhaps as another algorithm's fallback."""
    algorithm = context.algorithm
    if isinstance(algorithm, PairAlgorithm):
        fell_back = context.choice.failed or len(context.schema.numeric) < 2
        return algorithm.id3 if fell_back else None
    return algorithm if isinstance(algorithm, ID3) else None


def is_id3_search(context: Context) -> bool:
    """Return whether ID3 or CART made a search, with plain tests on one attribute each."""
    if any(c.construction or len(c.split.attributes) != 1 for c in context.choice.candidates):
        return False
    return id3_of(context) is not None


def tests_tried(context: Context, attribute: int) -> list[Candidate]:
    """Return all of ID3's tests on an attribute. Its search keeps only the best of them."""
    id3, rows = id3_of(context), context.rows
    assert id3 is not None
    tests = id3.tests_of(attribute, rows)
    if isinstance(rows, FastSample) and attribute in rows.schema.numeric:
        in_one_pass = every_threshold(rows, attribute, id3.judge)
        if [candidate.split for candidate in in_one_pass] == tests:
            return in_one_pass
    return [id3.judge.try_split(test, rows) for test in tests]


def rivals_of(context: Context, candidate: Candidate) -> list[Candidate]:
    """Return all of ID3's tests on a candidate's attribute, if it is the one that ID3 would keep.

    If it is not, a student's subclass found it in some other way, and we return no tests.
    """
    tried = tests_tried(context, candidate.split.attributes[0])
    kept = best(tried).winner
    return tried if kept is None or kept.split == candidate.split else []


def with_refused_tests(context: Context) -> Context:
    """Return ID3's search, with the first test of each attribute that has no allowed test."""
    candidates = list(context.choice.candidates)
    for attribute in {*context.rows.varying} - {c.split.attributes[0] for c in candidates}:
        tried = tests_tried(context, attribute)
        if not any(candidate.allowed for candidate in tried):
            candidates += tried[:1]
    candidates.sort(key=lambda candidate: candidate.split.attributes)
    return replace(context, choice=context.choice._replace(candidates=candidates))


def id3_section(context: Context) -> Blocks:
    """Yield the tables of subsets and of thresholds, and then the scores (Section 2.4.2).

    This is CART's section too. A large node gets only one table of thresholds.
    """
    context = with_refused_tests(context)
    candidates, top, winner = context.choice.candidates, context.detail.top, context.choice.winner
    on_subsets = [c for c in candidates if isinstance(c.split, Subset)]
    for candidate in top.first(ranked(on_subsets, winner)):
        yield from subsets_working(context, rivals_of(context, candidate))
    numeric = [c for c in candidates if isinstance(c.split, Threshold)]
    is_small = top.shows_all(len(context.rows)) and len(numeric) <= 3
    shown = numeric if is_small or top.asked == "all" else ranked(numeric, winner)[:1]
    for tried in filter(None, (rivals_of(context, candidate) for candidate in shown)):
        yield from thresholds_working(context, tried)
        if len(shown) < len(numeric):
            yield Paragraph("Every other numeric attribute finds its threshold in the same way.")
    if candidates:
        yield from scores_working(context, candidates)


def thresholds_working(context: Context, tried: list[Candidate]) -> Blocks:
    """Yield a table of the thresholds that were tried on one attribute."""
    [attribute] = tried[0].split.attributes
    name = context.names([attribute])
    values = list_text((context.value(attribute, v) for v in context.rows.values(attribute)), 16)
    yield Heading(f"The thresholds for {name}", 2)
    rule = prose(
        f"A threshold midway between each two neighbours gives {counted(len(tried), 'test')} to "
        "try (Section 2.4.2). In a tie, the lowest is kept."
    )
    yield Paragraph([f"In order, {name} takes the values {values}. ", rule.text])
    yield from candidate_table(context, tried, best(tried).winner)


def subsets_working(context: Context, tried: list[Candidate]) -> Blocks:
    """Yield which subsets of a categorical attribute CART tried and why, and a table of them."""
    if len(tried) < 2:
        return
    [attribute], classes = tried[0].split.attributes, context.rows.classes
    values, tests = len(context.rows.values(attribute)), counted(len(tried), "test")
    yield Heading(f"The subsets of {context.names([attribute])}", 2)
    if len(classes) == 2:
        yield Paragraph(
            f"Sort the {values} values by their share of class {context.class_name(classes[1])}: "
            f"{values_by_share(context, attribute, classes[1])}. With two classes, the best "
            f"subset is a cut in that order, so we try only {tests}."
        )
    elif values <= MOST_VALUES:
        yield Paragraph(f"We try every way to divide the {values} values in two: {tests}.")
    else:
        yield Paragraph(
            f"There are too many subsets of {values} values to try them all. We sort the values by "
            f"their share of each class in turn, and cut each order at every place: {tests}."
        )
    yield from candidate_table(context, tried, best(tried).winner)


def values_by_share(context: Context, attribute: int, label: int) -> str:
    """Return an attribute's values with one class's share of each, from the lowest share up."""
    values = context.schema.attributes[attribute].values or ()
    branches = zip(values, context.rows.count_branches(Category(attribute, values))[0])
    shares = {value: counts[label] / sum(counts) for value, counts in branches if any(counts)}
    in_order = sorted(shares, key=shares.__getitem__)
    return list_text((f"{value} ({brief(shares[value])})" for value in in_order), 16)


def c45_section(context: Context, leader: Candidate) -> Blocks:
    """Yield C4.5's scores at a node, and the effect of its rule of average gain."""
    candidates = context.choice.candidates
    yield from scores_working(context, candidates, (), list(c45_columns(context)), c45_arithmetic)
    tried = {candidate.split.attributes[0] for candidate in candidates}
    if missing := [attribute for attribute in context.rows.varying if attribute not in tried]:
        yield Paragraph(
            f"No threshold on {context.names(missing)} both gains something and leaves enough rows "
            "on each side."
        )
    if context.choice.evidence:
        yield average_gain_rule(context, context.choice.evidence, leader)


def c45_arithmetic(context: Context, candidate: Candidate) -> Blocks:
    """Yield a test's gain, the charge on a threshold for being the best of many, and its ratio."""
    gain: Gain = candidate.construction
    yield from gain_working(context, candidate)
    if gain.cuts:
        column = context.schema.attributes[candidate.split.attributes[0]]
        place = "after" if notation_of(column).levels else "at"
        yield Paragraph(
            f"This was the best of {counted(gain.cuts, 'cut')} with enough rows on each side. It "
            f"lay {place} {column.text(rounded(gain.midpoint or 0, 4))}, and is written as the "
            "largest training value that is no greater. The bits needed to name the cut are shared "
            "among the rows, and charged to it:"
        )
        bits = fraction(f"log_2 {gain.cuts}", brief(context.rows.weight))
        net = f"{fixed(gain.raw)} - {fixed(gain.charge)} = {fixed(gain.net)}"
        yield Formula([f"Charge = {bits} = {fixed(gain.charge)}", rf"\text{{Net gain}} = {net}"])
    yield from ratio_working(candidate, gain.net)


def c45_columns(context: Context) -> Iterator[Column]:
    """Yield the columns of numbers in C4.5's table of candidates."""
    yield "Gain", lambda c: fixed(c.construction.raw)
    if any(c.construction.cuts for c in context.choice.candidates):
        yield "Charge", lambda c: fixed(c.construction.charge)
        yield "Net gain", lambda c: fixed(c.construction.net)
    yield "Split info", split_info_text
    yield "Gain ratio", lambda c: fixed(c.score)


def average_gain_rule(context: Context, rule: Shortlist, leader: Candidate) -> Paragraph:
    """Return which tests reach the average gain, and which are ruled out by it."""
    allowed = [candidate for candidate in context.choice.candidates if candidate.allowed]
    left_out = [c.split.attributes[0] for c in allowed if c.split.attributes[0] in rule.many_valued]
    words = f"C4.5's rule of average gain: the allowed tests gain {fixed(rule.average)} on average"
    if left_out:
        words += f", not counting {context.names(left_out)}, with too many values for so few rows"
    words += f". That is reached by {list_text(map(context.test, rule.eligible)) or 'no test'}."
    if ruled_out := [c for c in allowed if c.score > leader.score and c not in rule.eligible]:
        names = list_text(map(context.test, ruled_out))
        words += f" It rules out {names}: the gain ratio is higher, but the gain is below average."
    return Paragraph(words)

"""The table of candidates, and why one of them won."""

from collections.abc import Callable, Iterator, Sequence

from mdtree.algorithms.algorithm import Algorithm
from mdtree.explanation.blocks import Block, Inline, Math, Paragraph, Strong, Table
from mdtree.explanation.context import LONG, Context, name_of
from mdtree.explanation.scoring import (
    gain_of,
    impurity_of,
    measure_of,
    score_name,
    score_working,
    sizes_of,
    uses_ratio,
)
from mdtree.explanation.wording import fixed, row_in_bold
from mdtree.extensions.c45.algorithm import C45
from mdtree.fitting.digits import roundings
from mdtree.maths.information import expected_information, split_information
from mdtree.maths.ranking import TOLERANCE, highest
from mdtree.show.conditions import bound_of, is_on_each_value
from mdtree.show.text import counted, weight_text
from mdtree.tree.candidates import FIRST, HIGHEST_SCORE, Candidate, Choice

Column = tuple[Inline, Callable[[Candidate], str]]  # a heading, and each candidate's cell


def ranked(candidates: Sequence[Candidate], winner: Candidate | None) -> list[Candidate]:
    """Return the candidates in order: the winner, then the others from the highest score down."""
    return sorted(candidates, key=lambda c: (c != winner, not c.allowed, -round(c.score, 10)))


def scores_working(
    context: Context, choice: Choice, candidates: Sequence[Candidate], labels: Sequence[Column] = ()
) -> Iterator[Block]:
    """Yield the arithmetic for the best candidate, and then a table of all the scores."""
    for candidate in candidates_to_work(context, choice, candidates):
        yield from score_working(context, candidate)
    if len(candidates) > 1:
        yield Paragraph("The candidates for this node, each scored in that way:")
        yield from candidate_table(context, candidates, choice.winner, labels)


def candidates_to_work(
    context: Context, choice: Choice, candidates: Sequence[Candidate]
) -> list[Candidate]:
    """Return the candidates to work in full: the best, or all of a few simple tests at the root."""
    readable = [c for c in candidates if any(map(any, c.branches))]
    is_simple = all(is_on_each_value(candidate.split) for candidate in candidates)
    if context.is_root and is_simple and len(candidates) <= 4:
        return readable
    in_order = ranked(readable, choice.winner)
    asked = [candidate for candidate in in_order if context.is_asked_for(candidate)][:1]
    return asked + [candidate for candidate in in_order[:1] if candidate not in asked]


def candidate_table(
    context: Context,
    candidates: Sequence[Candidate],
    winner: Candidate | None,
    labels: Sequence[Column] = (),
    scores: Sequence[Column] = (),
) -> Iterator[Block]:
    """Yield a table of the candidates in the order they were tried, or of the best few of many."""
    shown: Sequence[Candidate] = candidates
    if context.detail.top.count(len(candidates)) < len(candidates):
        shown = context.detail.top.first(ranked(candidates, winner))
    labels = labels or [("Test", lambda c: table_name(context, c, len(shown)))]
    columns = [*labels, *(scores or score_columns(context, shown))]
    rows = [marked([cell(c) for _, cell in columns], c, winner) for c in shown]
    sides = "l" * len(labels) + "r" * (len(columns) - len(labels)) + "l"
    yield Table([*(heading for heading, _ in columns), ""], rows, sides)
    yield from context.detail.top.note(len(candidates), "candidates", "the best")
    if not all(candidate.allowed for candidate in shown):
        yield Paragraph(rule_of_allowed_tests(context.algorithm))


def rule_of_allowed_tests(algorithm: Algorithm) -> str:
    """Return a sentence that says why some tests are not allowed."""
    least = algorithm.min_rows
    enough = f"at least {counted(least, 'row')}" if least else "some rows"
    return (
        f"A test is not allowed unless it sends {enough} down each of two branches, and the "
        "rows that it can read differ in class."
        + (" A threshold must also gain more than its charge." * isinstance(algorithm, C45))
    )


def table_name(context: Context, candidate: Candidate, among: int) -> str:
    """Return the name of a test in a table that has `among` rows."""
    if among > 100:  # to round a test safely takes a pass over the rows
        return name_of(candidate.split, context.schema)
    return short_name(context, candidate) if is_curve(candidate) else context.test(candidate)


def is_curve(candidate: Candidate) -> bool:
    """Is a test a polynomial of more than two terms?"""
    bound = bound_of(candidate.split)
    return bound is not None and len(bound.formula) > 2


def marked(cells: list[Inline], candidate: Candidate, winner: Candidate | None) -> list[Inline]:
    """Return a candidate's cells, with a mark if it is the winner or is not allowed."""
    if candidate == winner:
        return row_in_bold(cells)
    return [*cells, "" if candidate.allowed else "not allowed"]


def score_columns(context: Context, shown: Sequence[Candidate]) -> Iterator[Column]:
    """Yield the columns of numbers that the criterion and these candidates need."""
    if any(c.unknown for c in shown):
        yield "Unknown", lambda c: weight_text(c.unknown)
    if counts_fit(context, shown):
        order = ", ".join(str(context.schema.classes[label]) for label in context.rows.classes)
        yield (
            f"Counts ({order})" if len(order) < 16 else "Counts",
            lambda c: counts_text(context, c),
        )
    left = Math(f"{measure_of(context).symbol}_T(S)")
    yield left, lambda c: fixed(expected_information(c.branches, impurity_of(context)))
    yield "Gain", lambda c: fixed(gain_of(context, c))
    if uses_ratio(context):
        yield "Split info", lambda c: fixed(split_information(sizes_of(c)))
    if has_own_scores(context, shown):
        yield "Score", lambda c: fixed(c.score)
    elif uses_ratio(context):
        yield "Gain ratio", lambda c: fixed(c.score)


def counts_fit(context: Context, shown: Sequence[Candidate]) -> bool:
    """Are the class counts of every candidate short enough for a column?"""
    return all(len(counts_text(context, candidate)) <= 32 for candidate in shown)


def counts_text(context: Context, candidate: Candidate) -> str:
    """Return the class counts in each branch, such as "(3, 2) (0, 4)"."""
    branches = [[counts[c] for c in context.rows.classes] for counts in candidate.branches]
    return " ".join(f"({', '.join(map(weight_text, counts))})" for counts in branches)


def has_own_scores(context: Context, candidates: Sequence[Candidate]) -> bool:
    """Does the algorithm rank its candidates by something other than the criterion?"""
    judge = context.algorithm.judge
    differences = (c.score - judge.score(c.branches, c.unknown) for c in candidates)
    return any(abs(difference) > TOLERANCE for difference in differences)


def outcome(context: Context, choice: Choice, winner: Candidate) -> Paragraph:
    """Return a paragraph that says which test won, and why."""
    test, scored = context.test(winner), as_scored(choice) or winner
    is_own = has_own_scores(context, [scored]) and not uses_ratio(context)
    words = f" wins, with a {'score' if is_own else score_name(context)} of {fixed(scored.score)}"
    words += " before its cut was moved" if context.test(scored) != test else ""
    words += reason_text(context, choice, scored)
    if gain_of(context, winner) <= TOLERANCE:
        words += " It gains nothing, but is made all the same: the next test may pay off."
    return Paragraph([Strong(test), words])


def as_scored(choice: Choice) -> Candidate | None:
    """Return the winner as it was when it was scored. Omni moves its threshold after that."""
    return choice.evidence if isinstance(choice.evidence, Candidate) else choice.winner


def reason_text(context: Context, choice: Choice, winner: Candidate) -> str:
    """Return the end of the sentence about the winner: its reason, and any tie."""
    allowed = [candidate for candidate in choice.candidates if candidate.allowed]
    leaders = highest(allowed, lambda candidate: candidate.score)
    reason = choice.reason
    if reason == FIRST and winner != leaders[0]:
        reason = "of those that the tie-breaks leave, it comes first"
    if winner in leaders and (others := tied_tests(context, leaders, winner)):
        return f". It ties with {others}. {reason[:1].upper()}{reason[1:]}."
    if reason in (HIGHEST_SCORE, FIRST):
        reason = "no other test scores as high" if allowed[1:] else "it is the only candidate"
    return f": {reason}."


def tied_tests(context: Context, leaders: Sequence[Candidate], winner: Candidate) -> str:
    """Return the names or the number of the other tests that tie with the winner."""
    own = name_in_few_digits(context, winner)
    others = [
        c for c in leaders if name_in_few_digits(context, c) != own or c.branches != winner.branches
    ]
    names = [short_name(context, candidate) for candidate in others[:3]]
    if len(others) > 3 or len(set(names)) < len(names):
        return counted(len(others), "other test")
    return ", and with ".join(names)


def name_in_few_digits(context: Context, candidate: Candidate) -> str:
    """Return a test's name with the fewest digits, to tell if the same test was found twice."""
    return name_of(next(roundings(candidate.split), candidate.split), context.schema)


def short_name(context: Context, candidate: Candidate) -> str:
    """Return a test's condition or, if that is long, the attributes that it reads."""
    name = context.test(candidate)
    kind = "polynomial in" if is_curve(candidate) else "test on"
    return name if len(name) <= LONG else f"a {kind} {context.names(candidate.split.attributes)}"

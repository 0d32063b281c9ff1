"""The table of candidates, and why one of them won."""

from collections.abc import Callable, Iterator, Sequence

from mdtree.explanation import scoring
from mdtree.explanation.blocks import Blocks, Heading, Inline, Math, Paragraph, Strong, Table
from mdtree.explanation.context import TOO_LONG, Context, name_of
from mdtree.explanation.wording import brief, fixed
from mdtree.extensions.c45.algorithm import C45
from mdtree.fitting.digits import roundings
from mdtree.maths.information import expected_information
from mdtree.maths.ranking import TOLERANCE, highest
from mdtree.show.conditions import is_on_each_value
from mdtree.show.text import counted
from mdtree.tree.candidates import FIRST, HIGHEST_SCORE, Candidate

Column = tuple[Inline, Callable[[Candidate], str]]  # a heading, and each candidate's cell


def ranked(candidates: Sequence[Candidate], winner: Candidate | None) -> list[Candidate]:
    """Return the candidates in order: the winner, then the others from the highest score down."""
    return sorted(candidates, key=lambda c: (c != winner, not c.allowed, -round(c.score, 10)))


def scores_working(
    context: Context,
    candidates: Sequence[Candidate],
    labels: Sequence[Column] = (),
    scores: Sequence[Column] = (),
    arithmetic: Callable[[Context, Candidate], Blocks] = scoring.score_working,
) -> Blocks:
    """Yield "The scores": the arithmetic for the best candidate, and a table of them all."""
    yield Heading("The scores", 2)
    for candidate in candidates_to_work(context, candidates):
        yield from arithmetic(context, candidate)
    # A lone candidate needs a table only to say that it is not allowed. If it is a line, the table
    # of lines has said so already.
    if len(candidates) > 1 or any(not c.allowed and len(c.split.plane) == 1 for c in candidates):
        yield Paragraph("The candidates for this node, each scored in that way:")
        yield from candidate_table(context, candidates, context.choice.winner, labels, scores)


def candidates_to_work(context: Context, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return the candidates to work in full: the best, or all of a few simple tests at the root."""
    readable = [c for c in candidates if any(map(any, c.branches))]  # they can read some row
    is_simple = all(is_on_each_value(candidate.split) for candidate in candidates)
    if context.is_root and is_simple and len(candidates) <= 4:
        return readable
    in_order = ranked(readable, context.choice.winner)
    asked = [candidate for candidate in in_order if context.is_asked_for(candidate)][:1]
    return asked + [candidate for candidate in in_order[:1] if candidate not in asked]


def candidate_table(
    context: Context,
    candidates: Sequence[Candidate],
    winner: Candidate | None,
    labels: Sequence[Column] = (),
    scores: Sequence[Column] = (),
) -> Blocks:
    """Yield a table of the candidates in the order they were tried, or of the best few of many.

    `labels` are the columns that name a test, and `scores` are the columns of numbers.
    """
    top, least = context.detail.top, context.algorithm.min_rows
    shown = candidates if top.shows_all(len(candidates)) else top.first(ranked(candidates, winner))
    if not labels:  # to round a test safely takes a pass over the rows, so a long table does not
        name = context.test if len(shown) <= 100 else lambda c: name_of(c.split, context.schema)
        labels = [("Test", name)]
    scores = scores or list(score_columns(context, shown))
    headings, cells = zip(*labels, *scores)
    rows = [with_verdict([cell(c) for cell in cells], c, winner) for c in shown]
    yield Table([*headings, ""], rows, "l" * len(labels) + "r" * len(scores) + "l")
    yield from top.note(len(candidates), "candidates", "the best")
    if not all(candidate.allowed for candidate in shown):
        enough = f"at least {counted(least, 'row')}" if least else "some rows"
        charge = " A threshold must also gain more than its charge."
        yield Paragraph(
            f"A test is not allowed unless it sends {enough} down each of two branches, and the "
            "rows that it can read differ in class."
            + (charge if isinstance(context.algorithm, C45) else "")
        )


def with_verdict(cells: list[str], candidate: Candidate, winner: Candidate | None) -> list[Inline]:
    """Return a candidate's cells, with a mark if it is the winner or is not allowed."""
    if candidate == winner:
        return [*map(Strong, cells), "← best"]
    return [*cells, "" if candidate.allowed else "not allowed"]


def score_columns(context: Context, shown: Sequence[Candidate]) -> Iterator[Column]:
    """Yield the columns of numbers that the criterion and these candidates need."""
    if any(c.unknown for c in shown):
        yield "Unknown", lambda c: brief(c.unknown)
    if all(len(counts_text(context, c)) <= 32 for c in shown):
        order = ", ".join(map(context.class_name, context.rows.classes))
        heading = f"Counts ({order})" if len(order) < 16 else "Counts"
        yield heading, lambda c: counts_text(context, c)
    left = Math(f"{scoring.measure_of(context).symbol}_T(S)")
    yield left, lambda c: fixed(expected_information(c.branches, context.algorithm.judge.impurity))
    yield "Gain", lambda c: fixed(scoring.gain_of(context, c))
    if scoring.uses_ratio(context):
        yield "Split info", scoring.split_info_text
    if any(has_own_score(context, c) for c in shown):
        yield "Score", lambda c: fixed(c.score)
    elif scoring.uses_ratio(context):
        yield "Gain ratio", lambda c: fixed(c.score)


def counts_text(context: Context, candidate: Candidate) -> str:
    """Return the class counts in each branch, such as "(3, 2) (0, 4)"."""
    branches = [[counts[c] for c in context.rows.classes] for counts in candidate.branches]
    return " ".join(f"({', '.join(map(brief, counts))})" for counts in branches)


def has_own_score(context: Context, candidate: Candidate) -> bool:
    """Return whether the algorithm scored a candidate by something other than the criterion."""
    usual = context.algorithm.judge.score(candidate.branches, candidate.unknown)
    return abs(candidate.score - usual) > TOLERANCE


def winner_paragraph(context: Context, winner: Candidate) -> Paragraph:
    """Return a paragraph that says which test won, and why."""
    test, evidence = context.test(winner), context.choice.evidence
    scored = evidence if isinstance(evidence, Candidate) else winner  # omni moves the winner's cut
    is_own = any(has_own_score(context, c) for c in [scored, *context.choice.candidates])
    is_own = is_own and context.algorithm.name != "c45"  # its gain ratio only includes a charge
    name = "score" if is_own else scoring.score_name(context)
    words = f" wins, with a {name} of {fixed(scored.score)}"
    words += " before its cut was moved" if context.test(scored) != test else ""
    words += reason_text(context, scored)
    if scoring.gain_of(context, winner) <= TOLERANCE and not is_own:
        words += " It gains nothing, but it is still made, because a later test may gain from it."
    return Paragraph([Strong(test), words])


def reason_text(context: Context, winner: Candidate) -> str:
    """Return the end of the sentence about the winner: its reason, and any tie."""
    allowed = [candidate for candidate in context.choice.candidates if candidate.allowed]
    leaders, reason = highest(allowed, lambda candidate: candidate.score), context.choice.reason
    if reason == FIRST and winner != leaders[0]:
        reason = "of those that the tie-breaks leave, it comes first"
    if winner in leaders and (others := tied_tests(context, leaders, winner)):
        return f". It ties with {others}. {reason[:1].upper()}{reason[1:]}."
    if reason in (HIGHEST_SCORE, FIRST):
        reason = "no other test scores as high" if len(allowed) > 1 else "it is the only candidate"
    return f": {reason}."


def tied_tests(context: Context, leaders: Sequence[Candidate], winner: Candidate) -> str:
    """Return the names or the number of the other tests that tie with the winner."""

    def identity(c: Candidate) -> object:
        """Return a value that is equal for a test that was found twice, despite rounding error."""
        return c.branches, name_of(next(roundings(c.split), c.split), context.schema)

    others = [candidate for candidate in leaders if identity(candidate) != identity(winner)]
    names = [short_name(context, candidate) for candidate in others[:3]]
    if len(others) > 3 or len(set(names)) < len(names):
        return counted(len(others), "other test")
    return ", and with ".join(names)


def short_name(context: Context, candidate: Candidate) -> str:
    """Return a test's condition or, if that is long, the attributes that it reads."""
    name, attributes = context.test(candidate), context.names(candidate.split.attributes)
    return name if len(name) <= TOO_LONG else f"a test on {attributes}"

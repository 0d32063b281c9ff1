"""The table of candidates, and why one of them won."""

from collections.abc import Callable, Iterator, Sequence

from mdtree.algorithms import C45
from mdtree.maths.information import expected_information, split_information
from mdtree.maths.ranking import TOLERANCE, highest
from mdtree.show.text import counted, weight_text
from mdtree.tree.candidates import HIGHEST_SCORE, Candidate, Choice
from mdtree.tree.judge import score
from mdtree.tree.splits import Category, Polynomial
from mdtree.working.blocks import Block, Inline, Math, Paragraph, Strong, Table
from mdtree.working.scene import LONG, Scene, name_of
from mdtree.working.scoring import (
    gain_of,
    impurity_of,
    measure_of,
    score_name,
    score_working,
    sizes_of,
    uses_ratio,
)
from mdtree.working.wording import fixed, picked_out

Column = tuple[Inline, Callable[[Candidate], str]]  # a heading, and each candidate's cell


def ranked(candidates: Sequence[Candidate], winner: Candidate | None) -> list[Candidate]:
    """The winner, then the others from the highest score down."""
    return sorted(candidates, key=lambda c: (c != winner, not c.allowed, -round(c.score, 10)))


def contest(
    scene: Scene, choice: Choice, candidates: Sequence[Candidate], labels: Sequence[Column] = ()
) -> Iterator[Block]:
    """The arithmetic for the best candidate, then the scores of them all."""
    for candidate in worth_working(scene, choice, candidates):
        yield from score_working(scene, candidate)
    if len(candidates) > 1:
        yield Paragraph("The candidates for this node, each scored in that way:")
        yield from candidate_table(scene, candidates, choice.winner, labels)


def worth_working(scene: Scene, choice: Choice, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best candidate. At the root, a few simple tests are all worked, as an example."""
    readable = [c for c in candidates if any(map(any, c.branches))]
    is_simple = all(isinstance(candidate.split, Category) for candidate in candidates)
    if scene.is_root and is_simple and len(candidates) <= 4:
        return readable
    return ranked(readable, choice.winner)[:1]


def candidate_table(
    scene: Scene,
    candidates: Sequence[Candidate],
    winner: Candidate | None,
    labels: Sequence[Column] = (),
    scores: Sequence[Column] = (),
) -> Iterator[Block]:
    """All the candidates in the order that they were tried or, of a great many, the best few."""
    shown: Sequence[Candidate] = candidates
    if scene.detail.top.count(len(candidates)) < len(candidates):
        shown = scene.detail.top.first(ranked(candidates, winner))
    labels = labels or [("Test", lambda c: table_name(scene, c, len(shown)))]
    columns = [*labels, *(scores or score_columns(scene, shown))]
    rows = [marked([cell(c) for _, cell in columns], c, winner) for c in shown]
    sides = "l" * len(labels) + "r" * (len(columns) - len(labels)) + "l"
    yield Table([*(heading for heading, _ in columns), ""], rows, sides)
    yield from scene.detail.top.note(len(candidates), "candidates", "the best")
    if not all(candidate.allowed for candidate in shown):
        is_c45 = isinstance(scene.algorithm, C45)
        yield Paragraph(
            "A test is barred unless the rows that it can read differ in class, and two of its "
            f"branches each get at least {counted(scene.algorithm.min_rows, 'row')}."
            + (" A threshold must also gain more than its charge." if is_c45 else "")
        )


def table_name(scene: Scene, candidate: Candidate, among: int) -> str:
    if among > 100:  # to round a test safely takes a pass over the rows
        return name_of(candidate.split, scene.schema)
    is_curve = isinstance(candidate.split, Polynomial)
    return short_name(scene, candidate) if is_curve else scene.test(candidate)


def marked(cells: list[Inline], candidate: Candidate, winner: Candidate | None) -> list[Inline]:
    if candidate == winner:
        return picked_out(cells)
    return [*cells, "" if candidate.allowed else "barred"]


def score_columns(scene: Scene, shown: Sequence[Candidate]) -> Iterator[Column]:
    if any(c.unknown for c in shown):
        yield "Unread", lambda c: weight_text(c.unknown)
    if few_counts(scene, shown):
        order = ", ".join(str(scene.schema.classes[label]) for label in scene.rows.classes)
        yield f"Counts ({order})" if len(order) < 16 else "Counts", lambda c: counts_text(scene, c)
    left = Math(f"{measure_of(scene).symbol}_T(S)")
    yield left, lambda c: fixed(expected_information(c.branches, impurity_of(scene)))
    yield "Gain", lambda c: fixed(gain_of(scene, c))
    if uses_ratio(scene):
        yield "Split info", lambda c: fixed(split_information(sizes_of(c)))
    if has_own_scores(scene, shown):
        yield "Score", lambda c: fixed(c.score)
    elif uses_ratio(scene):
        yield "Gain ratio", lambda c: fixed(c.score)


def few_counts(scene: Scene, shown: Sequence[Candidate]) -> bool:
    return all(len(counts_text(scene, candidate)) <= 32 for candidate in shown)


def counts_text(scene: Scene, candidate: Candidate) -> str:
    """The class counts in each branch."""
    branches = [[counts[c] for c in scene.rows.classes] for counts in candidate.branches]
    return " ".join(f"({', '.join(map(weight_text, counts))})" for counts in branches)


def has_own_scores(scene: Scene, candidates: Sequence[Candidate]) -> bool:
    """Does the algorithm rank its candidates by something other than the criterion?"""
    criterion = scene.algorithm.criterion
    differences = (c.score - score(criterion, c.branches, c.unknown) for c in candidates)
    return any(abs(difference) > TOLERANCE for difference in differences)


def outcome(scene: Scene, choice: Choice, winner: Candidate) -> Paragraph:
    """Which test won, and why."""
    merit = (
        "score" if has_own_scores(scene, [winner]) and not uses_ratio(scene) else score_name(scene)
    )
    allowed = [candidate for candidate in choice.candidates if candidate.allowed]
    reason = choice.reason
    if reason == HIGHEST_SCORE:
        reason = "no other scores as high" if allowed[1:] else "it is the only candidate"
    words = f" wins, with a {merit} of {fixed(winner.score)}"
    tied = ties(scene, allowed, winner)
    words += f". It ties with {tied}, but {reason}." if tied else f": {reason}."
    if gain_of(scene, winner) <= TOLERANCE:
        words += " It gains nothing, but is made all the same: the next test may pay off."
    return Paragraph([Strong(scene.test(winner)), words])


def ties(scene: Scene, allowed: Sequence[Candidate], winner: Candidate) -> str:
    """The other tests with the winner's score: a few by name, and how many more."""
    leaders = highest(allowed, lambda candidate: candidate.score)
    others = [c for c in leaders if c.split != winner.split] if winner in leaders else []
    names = [short_name(scene, candidate) for candidate in others[:3]]
    if len(others) > 3 or len(set(names)) < len(names):
        return counted(len(others), "other test")
    return ", and with ".join(names)


def short_name(scene: Scene, candidate: Candidate) -> str:
    name = scene.test(candidate)
    kind = "polynomial in" if isinstance(candidate.split, Polynomial) else "test on"
    return name if len(name) <= LONG else f"a {kind} {scene.names(candidate.split.attributes)}"

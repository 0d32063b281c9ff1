"""JE's working: the grid of thresholds for a pair of attributes. (Section 3.2)"""

from collections.abc import Iterator, Sequence

from mdtree.algorithms.pairs import attribute_pairs
from mdtree.explanation.blocks import Block, Formula, Heading, Inline, Paragraph, Strong, Table
from mdtree.explanation.candidate_table import ranked, scores_working
from mdtree.explanation.context import Context, Limit
from mdtree.explanation.scoring import score_name
from mdtree.explanation.wording import cell_text, fixed
from mdtree.maths.geometry import Point
from mdtree.maths.information import expected_information
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.splits import Quadrant

IDEA = (
    "JE tests two numeric attributes at once, with a threshold on each, so a test has four "
    "branches. The thresholds are the attributes' own values."
)
PAGE = 84  # characters across; a wider grid goes on underneath


def section(context: Context, choice: Choice, lead: Candidate) -> Iterator[Block]:
    """Yield the grid of the best pair of attributes, and then the scores of its best tests."""
    rows, pairs = context.rows, attribute_pairs(context.rows)
    x, y = (context.schema.names[attribute] for attribute in lead.split.attributes)
    across, up = (len(rows.values(attribute)) for attribute in lead.split.attributes)
    yield Heading(f"The grid for {x} and {y}", 2)
    yield Paragraph(
        f"{x} takes {across} values and {y} takes {up}, so there are {across * up:,} tests."
    )
    yield from grid_table(context, choice, lead)
    if pairs[1:]:
        tests = sum(len(rows.values(a)) * len(rows.values(b)) for a, b in pairs)
        yield Paragraph(
            f"Each of the {counted(len(pairs), 'pair')} of attributes has such a grid, {tests:,} "
            f"tests in all{'' if context.is_asked_for(lead) else ', and none holds a better one'}."
        )
    yield Paragraph(
        "Below, this grid's best test is compared with the best of the others. If tests tie, the "
        "first is on the earlier pair of attributes, then has rows on both sides of each "
        "threshold, then has the lower thresholds."
    )
    yield Heading("The scores", 2)
    categories = [c for c in choice.candidates if len(c.split.attributes) == 1]
    quadrants = [c for c in choice.candidates if len(c.split.attributes) == 2]
    others = [test for test in ranked(quadrants, choice.winner) if test != lead]
    yield from scores_working(context, choice, [*categories, lead, *others[:1]])


def grid_table(context: Context, choice: Choice, lead: Candidate) -> Iterator[Block]:
    """Yield the whole grid, or the part of it around the best test."""
    best = lead.split
    best_x, best_y = (comparison.value for comparison in best.comparisons()[0])
    tried = {candidate.split: candidate for candidate in choice.candidates}
    xs, ys = map(context.rows.values, best.attributes)
    columns = [xs[i] for i in around(xs.index(best_x), len(xs), context.detail.top)]
    lines = [ys[j] for j in around(ys.index(best_y), len(ys), context.detail.top)]

    def cell(corner: Point) -> Inline:
        split = Quadrant(best.plane[0], best.plane[1], corner)  # a short cut may have skipped it
        test = tried.get(split) or context.algorithm.judge.try_split(split, context.rows)
        is_entropy = context.algorithm.criterion == "entropy"
        text = fixed(expected_information(test.branches) if is_entropy else test.score)
        return Strong(f"[{text}]") if split == best else text

    yield from grid_introduction(context, *(context.schema.names[a] for a in best.attributes))
    longest = max(len(cell_text(value)) for value in columns + lines)
    room = PAGE // (max(longest, len("0.0000")) + 3) - 1
    for start in range(0, len(columns), room):
        part = columns[start : start + room]
        rows = [[cell_text(y), *(cell((x, y)) for x in part)] for y in reversed(lines)]
        yield Table(["", *map(cell_text, part)], rows, "r")
    if (len(columns), len(lines)) != (len(xs), len(ys)):
        yield context.detail.top.remark(f"the {len(columns)} by {len(lines)} tests around the best")


def around(centre: int, total: int, limit: Limit) -> Sequence[int]:
    """Return the positions to show on one axis of the grid, with `centre` in the middle."""
    size = limit.count(total)
    start = max(0, min(centre - size // 2, total - size))
    return range(start, start + size)


def grid_introduction(context: Context, x: str, y: str) -> Iterator[Block]:
    """Yield what the numbers in the grid are, and how to read it."""
    layout = f"with {x}'s threshold across and {y}'s up. The best is in brackets."
    if context.algorithm.criterion == "entropy":
        yield Paragraph(
            "The entropy that a test leaves in its four quadrants is its joint entropy:"
        )
        yield Formula([r"H_T(S) = Σ \frac{|S_{ij}|}{|S|} H(S_{ij})"], "3.1")
        yield Paragraph(f"The lower it is, the higher the gain. Here it is for each test, {layout}")
    else:
        yield Paragraph(f"Here is the {score_name(context)} of each, {layout}")

"""JE's working: the grid of thresholds for a pair of attributes. (Section 3.2)"""

from mdtree.algorithms.je import JE
from mdtree.algorithms.pairs import attribute_pairs
from mdtree.explanation.blocks import Blocks, Formula, Heading, Inline, Paragraph, Strong, Table
from mdtree.explanation.candidate_table import ranked, scores_working
from mdtree.explanation.context import Context
from mdtree.explanation.scoring import score_name
from mdtree.explanation.tables import narrow_tables
from mdtree.explanation.wording import fixed
from mdtree.fitting.limits import je_test_count
from mdtree.maths.information import expected_information
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate
from mdtree.tree.splits import Quadrant, Split


def is_on_grid(context: Context, split: Split) -> bool:
    """Return whether JE found a test on its grid, whose thresholds are the attributes' own values.

    A student's subclass of JE may try only a part of the grid, so it does not count.
    """
    if not (isinstance(context.algorithm, JE) and context.algorithm.name == "je"):
        return False
    grid = map(context.rows.values, split.attributes)
    return isinstance(split, Quadrant) and all(t in values for t, values in zip(split.corner, grid))


def section(context: Context, best: Candidate) -> Blocks:
    """Yield the grid of the best pair of attributes, and then the scores of its best tests."""
    pairs = attribute_pairs(context.rows)
    yield from grid_working(context, best)
    if len(pairs) > 1:
        tests = je_test_count(context.rows)
        yield Paragraph(
            f"Each of the {counted(len(pairs), 'pair')} of attributes has such a grid, {tests:,} "
            f"tests in all{'' if context.is_asked_for(best) else ', and none holds a better one'}."
        )
    yield Paragraph(
        "Below, this grid's best test is compared with the best of the others. If tests tie, the "
        "first is on the earlier pair of attributes, then has rows on both sides of each "
        "threshold, then has the lower thresholds."
    )
    categories = [c for c in context.choice.candidates if len(c.split.attributes) == 1]
    quadrants = [c for c in context.choice.candidates if len(c.split.attributes) == 2]
    others = [test for test in ranked(quadrants, context.choice.winner) if test != best]
    yield from scores_working(context, [*categories, best, *others[:1]])


def grid_working(context: Context, best: Candidate) -> Blocks:
    """Yield how to read the grid, and then the whole of it or the part around the best test."""
    x, y = (context.schema.names[attribute] for attribute in best.split.attributes)
    across, up = map(context.rows.values, best.split.attributes)
    yield Heading(f"The grid for {x} and {y}", 2)
    sizes = f"{x} takes {len(across)} values and {y} takes {len(up)}"
    yield Paragraph(f"{sizes}, so there are {len(across) * len(up):,} tests.")
    layout = f"with {x}'s threshold across and {y}'s up. The best is in brackets."
    if context.algorithm.criterion == "entropy":
        yield Paragraph("The entropy that a test leaves in its quadrants is its joint entropy:")
        yield Formula([r"H_T(S) = Σ \frac{|S_{ij}|}{|S|} H(S_{ij})"], "3.1")
        yield Paragraph(f"The lower it is, the higher the gain. Here it is for each test, {layout}")
    else:
        yield Paragraph(f"Here is the {score_name(context)} of each, {layout}")
    corner = [comparison.value for comparison in best.split.comparisons()[0]]
    xs, ys = map(context.detail.top.around, [across, up], corner)
    yield from narrow_tables(grid_table(context, best, xs, ys), repeated=[0])
    if (xs, ys) != (across, up):
        yield context.detail.top.remark(f"the {len(xs)} by {len(ys)} tests around the best")


def grid_table(context: Context, best: Candidate, xs: list[float], ys: list[float]) -> Table:
    """Return a table with the joint entropy, or the score, of each pair of these thresholds."""
    across, up = best.split.attributes
    tried = {candidate.split: candidate for candidate in context.choice.candidates}

    def cell(x: float, y: float) -> Inline:
        split = Quadrant(across, up, (x, y))  # a short cut may have skipped it
        test = tried.get(split) or context.algorithm.judge.try_split(split, context.rows)
        is_entropy = context.algorithm.criterion == "entropy"
        text = fixed(expected_information(test.branches) if is_entropy else test.score)
        return Strong(f"[{text}]") if split == best.split else text

    rows = [[context.value(up, y), *(cell(x, y) for x in xs)] for y in reversed(ys)]
    return Table(["", *(context.value(across, x) for x in xs)], rows, "r")

"""JE's working: the grid of thresholds for a pair of attributes. (Section 3.2)"""

from collections.abc import Iterator, Sequence

from mdtree.algorithms.je import Grid, grids
from mdtree.explanation.blocks import Block, Formula, Heading, Inline, Paragraph, Strong, Table
from mdtree.explanation.contest import contest
from mdtree.explanation.scene import Limit, Scene
from mdtree.explanation.scoring import score_name
from mdtree.explanation.wording import cell_text, fixed
from mdtree.maths.information import expected_information
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.splits import Quadrant

IDEA = (
    "JE tests two numeric attributes at once, with a threshold on each, so a test has four "
    "branches. The thresholds are the attributes' own values."
)
PAGE = 84  # characters across; a wider grid goes on underneath


def section(scene: Scene, choice: Choice, lead: Candidate) -> Iterator[Block]:
    assert isinstance(lead.split, Quadrant)
    pairs = grids(scene.rows, scene.algorithm.judge)
    grid = next(g for g in pairs if (g.x.attribute, g.y.attribute) == lead.split.attributes)
    x, y = (scene.schema.names[attribute] for attribute in lead.split.attributes)
    across, up = len(grid.x.thresholds), len(grid.y.thresholds)
    yield Heading(f"The grid for {x} and {y}", 2)
    yield Paragraph(
        f"{x} takes {across} values and {y} takes {up}, so there are {across * up:,} tests."
    )
    yield from grid_table(scene, grid, lead.split)
    if pairs[1:]:
        tests = sum(len(pair.x.thresholds) * len(pair.y.thresholds) for pair in pairs)
        yield Paragraph(
            f"Each of the {counted(len(pairs), 'pair')} of attributes has such a grid, {tests:,} "
            "tests in all, and none holds a better one."
        )
    yield Paragraph(
        "The best two go forward. Of equals, the first is on the earlier pair of attributes, then "
        "has rows on both sides of each threshold, then has the lower thresholds."
    )
    yield Heading("The scores", 2)
    yield from contest(scene, choice, choice.candidates)


def grid_table(scene: Scene, grid: Grid, best: Quadrant) -> Iterator[Block]:
    """The whole grid, or the part of it around the best test."""
    xs, ys = grid.x.thresholds, grid.y.thresholds
    at = xs.index(best.corner[0]), ys.index(best.corner[1])
    columns = around(at[0], len(xs), scene.detail.top)
    lines = around(at[1], len(ys), scene.detail.top)
    x, y = (scene.schema.names[attribute] for attribute in best.attributes)
    yield from legend(scene, x, y)
    longest = max(len(cell_text(v)) for v in [*(xs[i] for i in columns), *(ys[j] for j in lines)])
    room = PAGE // (max(longest, len("0.0000")) + 3) - 1
    for start in range(0, len(columns), room):
        part = columns[start : start + room]
        rows = [[cell_text(ys[j]), *(cell(scene, grid, i, j, at) for i in part)] for j in lines]
        yield Table(["", *(cell_text(xs[i]) for i in part)], rows[::-1], "r")
    if (len(columns), len(lines)) != (len(xs), len(ys)):
        yield scene.detail.top.remark(f"the {len(columns)} by {len(lines)} tests around the best")


def around(centre: int, total: int, limit: Limit) -> Sequence[int]:
    size = limit.count(total)
    start = max(0, min(centre - size // 2, total - size))
    return range(start, start + size)


def legend(scene: Scene, x: str, y: str) -> Iterator[Block]:
    layout = f"with {x}'s threshold across and {y}'s up. The best is in brackets."
    if scene.algorithm.criterion == "entropy":
        yield Paragraph(
            "The entropy that a test leaves in its four quadrants is its joint entropy:"
        )
        yield Formula([r"H_T(S) = Σ \frac{|S_{ij}|}{|S|} H(S_{ij})"], "3.1")
        yield Paragraph(f"The lower it is, the higher the gain. Here it is for each test, {layout}")
    else:
        yield Paragraph(f"Here is the {score_name(scene)} of each, {layout}")


def cell(scene: Scene, grid: Grid, i: int, j: int, best: tuple[int, int]) -> Inline:
    test = grid.candidate(i, j)
    is_entropy = scene.algorithm.criterion == "entropy"
    text = fixed(expected_information(test.branches) if is_entropy else test.score)
    return Strong(f"[{text}]") if (i, j) == best else text

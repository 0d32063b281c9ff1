"""LAC1's working: the rectangles, their intercepts, and the lines between those. (Table 3.2)"""

from collections.abc import Iterator

from mdtree.algorithms.lac1 import Intercepts
from mdtree.explanation.blocks import Block, Formula, Heading, Math, Paragraph, Table
from mdtree.explanation.candidate_table import Column, candidate_table
from mdtree.explanation.context import Context
from mdtree.explanation.pictures import node_picture
from mdtree.explanation.sections.pairs import (
    axes,
    best_of_each_pair,
    corners_text,
    line_column,
    setting,
    two_sides,
)
from mdtree.explanation.wording import brief, fraction, listed, prose
from mdtree.show.plots.constructions import LINES, POINTS
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate, Choice

IDEA = (
    "LAC1 tests which side of a line a row is on, in the plane of two numeric attributes. Its "
    "lines run from axis to axis, between the projections of each class's bounding rectangle."
)


def section(context: Context, choice: Choice, lead: Candidate) -> Iterator[Block]:
    """Yield LAC1's construction for one pair of attributes, then the scores of all the pairs."""
    drawn: Intercepts = lead.construction
    pair = lead.split.plane
    yield Heading(f"The rectangles for {context.names(pair)}", 2)
    yield from setting(context, pair, drawn.class_1)
    steps = prose(
        "Put the smallest upright rectangle around each class (equation 4.5), and project its "
        "corners onto the axes:"
    )
    yield Paragraph([axes(context, pair), steps.text])
    yield rectangles(context, pair, drawn)
    yield node_picture(context, lead, "The rectangles, and their intercepts.", POINTS)
    yield from lines(context, [c for c in choice.candidates if c.split.plane == pair], lead)
    yield from best_of_each_pair(context, choice)


def rectangles(context: Context, pair: tuple[int, ...], drawn: Intercepts) -> Table:
    """Return a table of each class's rectangle and its intercepts."""
    names = two_sides(context.rows.known(pair), drawn.class_1)
    rows = [
        [name, corners_text(box), *(listed(map(brief, ends)) for ends in zip(*box))]
        for name, box in zip(names, drawn.rectangles)
    ]
    headings = [prose(f"On the ${axis}$ axis").text for axis in "xy"]
    return Table(["Class", "Rectangle", *headings], rows, "llll")


def lines(context: Context, tried: list[Candidate], lead: Candidate) -> Iterator[Block]:
    """Yield the equation of the best line, and a table of all the lines in its plane."""
    x, y = lead.construction.point
    yield Heading("The lines", 2)
    yield prose(
        "Joining each intercept $(x_0, 0)$ to each intercept $(0, y_0)$ gives "
        f"{counted(len(tried), 'line')}. The best has $x_0 = {brief(x)}$ and $y_0 = {brief(y)}$"
        + (":" if x else ", so it is the $y$ axis itself.")
    )
    if x:
        slope = fraction(brief(y), brief(x))
        yield Formula([r"y + \frac{y_0}{x_0} · x = y_0", f"y + {slope} · x = {brief(y)}"])
    labels: list[Column] = [
        (Math("x_0"), lambda c: brief(c.construction.point[0])),
        (Math("y_0"), lambda c: brief(c.construction.point[1])),
        line_column(context),
    ]
    yield from candidate_table(context, tried, lead, labels)
    if context.is_root:
        yield node_picture(context, lead, "The lines between the intercepts.", LINES)

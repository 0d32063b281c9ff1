"""LAC1's working: the rectangles, their intercepts, and the lines between those. (Table 3.2)"""

from mdtree.algorithms.lac1 import Intercepts
from mdtree.explanation.blocks import Blocks, Formula, Heading, Math, Table
from mdtree.explanation.candidate_table import Column
from mdtree.explanation.context import Context
from mdtree.explanation.pictures import node_picture
from mdtree.explanation.sections import pairs
from mdtree.explanation.wording import brief, fraction, list_text, prose
from mdtree.show.plots.constructions import LINES, POINTS
from mdtree.show.text import counted
from mdtree.tree.candidates import Candidate


def section(context: Context, best: Candidate) -> Blocks:
    """Yield LAC1's construction for one pair of attributes, then the scores of all the pairs."""
    found: Intercepts = best.construction
    pair = best.split.plane
    yield from pairs.introduction(context, "The rectangles for", pair, found.class_1)
    step = "Put the smallest upright rectangle around each class (equation 4.5), and project its"
    yield pairs.axes_paragraph(context, pair, f"{step} corners onto the axes:")
    rows = [
        [name, pairs.corners_text(box), *(list_text(map(brief, ends)) for ends in zip(*box))]
        for name, box in zip(pairs.two_class_names(context, pair, found.class_1), found.rectangles)
    ]
    headings = [prose(f"On the ${axis}$ axis").text for axis in "xy"]
    yield Table(["Class", "Rectangle", *headings], rows, "llll")
    yield node_picture(context, best, "The rectangles, and their intercepts.", POINTS)
    yield from lines_working(context, best)
    yield from pairs.best_per_pair_working(context)


def lines_working(context: Context, best: Candidate) -> Blocks:
    """Yield the equation of the best line, and a table of all the lines in its plane."""
    tried = [c for c in context.choice.candidates if c.split.plane == best.split.plane]
    x, y = best.construction.point
    yield Heading("The lines", 2)
    yield prose(
        "Joining each intercept $(x_0, 0)$ to each intercept $(0, y_0)$ gives "
        f"{counted(len(tried), 'line')}. The best has $x_0 = {brief(x)}$ and $y_0 = {brief(y)}$"
        + (":" if x else ", so it is the $y$ axis itself.")
    )
    if x:
        slope = fraction(brief(y), brief(x))
        yield Formula([r"y + \frac{y_0}{x_0} · x = y_0", f"y + {slope} · x = {brief(y)}"])
    across: Column = Math("x_0"), lambda c: brief(c.construction.point[0])
    up: Column = Math("y_0"), lambda c: brief(c.construction.point[1])
    yield from pairs.lines_table(context, best, tried, across, up)
    if context.is_root:
        yield node_picture(context, best, "The lines between the intercepts.", LINES)

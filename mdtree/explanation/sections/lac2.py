"""LAC2's working: means, inner points, the pivot and its angles. (Tables 4.1 and 4.2)"""

from collections.abc import Iterator

from mdtree.algorithms.lac2 import PivotConstruction, distance_between_classes
from mdtree.algorithms.plane import Plane
from mdtree.explanation.blocks import Block, Formula, Heading, Math, Paragraph, Table
from mdtree.explanation.candidate_table import Column, candidate_table
from mdtree.explanation.context import Context
from mdtree.explanation.sections.pairs import (
    axes,
    best_of_each_pair,
    corners_text,
    leaders_by_pair,
    line_column,
    setting,
    two_sides,
)
from mdtree.explanation.wording import brief, factor, fraction, point_text, prose
from mdtree.maths.pivot import polar_angle, shift
from mdtree.maths.ranking import highest
from mdtree.tree.candidates import Candidate, Choice
from mdtree.tree.splits import Line

IDEA = (
    "LAC2 tests which side of a line a row is on, in the plane of two numeric attributes. It finds "
    "a pivot between the classes, and tries lines through the pivot at several angles."
)


def section(context: Context, choice: Choice, lead: Candidate) -> Iterator[Block]:
    drawn: PivotConstruction = lead.construction.through
    plane = Plane(context.rows, *lead.split.plane)
    step = getattr(context.algorithm, "angle_step", None)
    yield Heading(f"The pivot for {context.names(lead.split.plane)}", 2)
    yield from setting(context, lead.split.plane, drawn.class_1)
    yield Paragraph([axes(context, lead.split.plane), "First find the mean of each class:"])
    yield means(plane, drawn)
    yield from pivot(plane, drawn)
    yield Heading("The angles", 2)
    yield from six_angles(context, plane, drawn) if step is None else even_angles(drawn, step)
    yield Heading("The lines", 2)
    yield from line(lead, drawn)
    lines = [c for c in choice.candidates if c.construction and c.construction.through is drawn]
    angle: Column = (Math("θ"), lambda c: degrees(c.construction.angle))
    yield Paragraph("Every angle gives a test in that way, and the best is kept (equation 4.11):")
    yield from candidate_table(context, lines, lead, [angle, line_column(context)])
    apart: Column = (
        Math("d"),
        lambda c: brief(distance_between_classes(c)) if c.construction else "",
    )
    yield from best_of_each_pair(context, choice, [apart])
    if lead == choice.winner:
        yield from distance_rule(context, choice, lead)


def distance_rule(context: Context, choice: Choice, winner: Candidate) -> Iterator[Block]:
    """Say so if the distance told apart pairs of attributes that tie."""
    tied = highest([c for c in leaders_by_pair(choice).values() if c.allowed], lambda c: c.score)
    if tied[1:] and highest(tied, distance_between_classes) == [winner]:
        rule = prose(f"The lines of {len(tied)} pairs tie. The greatest distance $d$ is that of ")
        yield Paragraph([rule.text, f"{context.names(winner.split.plane)} (equation 4.18)."])


def degrees(angle: float) -> str:
    return f"{angle:.2f}°"


def means(plane: Plane, drawn: PivotConstruction) -> Formula:
    lines = []
    for i, ((_, weights), mean) in enumerate(zip(plane.two_classes(drawn.class_1), drawn.means)):
        size = sum(weights)
        totals = ", ".join(fraction(brief(value * size), brief(size)) for value in mean)
        lines.append(f"M_{i} = ({totals}) = {point_text(mean)}")
    return Formula([r"M = (\frac{Σ x}{n}, \frac{Σ y}{n})", *lines], "4.4")


def pivot(plane: Plane, drawn: PivotConstruction) -> Iterator[Block]:
    yield prose(
        "Put the smallest upright rectangle around each class (equation 4.5). The class's inner "
        "point $I$ is where the ray from its mean towards the other mean leaves the rectangle."
    )
    rows = zip(
        two_sides(plane.known, drawn.class_1),
        map(point_text, drawn.means),
        map(corners_text, drawn.rectangles),
        map(point_text, drawn.inner_points),
    )
    yield Table(["Class", "Mean", "Rectangle", "Inner point"], list(rows), "llll")
    ends = list(zip(*drawn.inner_points))
    halves = ", ".join(fraction(f"{brief(a)} + {factor(b)}", 2) for a, b in ends)
    yield prose("The pivot $(x_0, y_0)$ lies midway between the inner points:")
    formula = r"(x_0, y_0) = \frac{I_0 + I_1}{2}"
    yield Formula([formula, f"= ({halves})", f"= {point_text(drawn.pivot)}"], "4.6")
    squares = " + ".join(f"({brief(a)} - {factor(b)})^2" for a, b in ends)
    sign = "-" if drawn.distance < 0 else ""
    crossed = (
        " Here they have passed each other, so the classes overlap and $d$ is negative." * len(sign)
    )
    yield prose(f"If two pivots tie, the greater distance $d$ between inner points wins.{crossed}")
    yield Formula([rf"d = {sign}\sqrt{{{squares}}} = {brief(drawn.distance)}"], "4.18")


def even_angles(drawn: PivotConstruction, step: float) -> Iterator[Block]:
    yield Paragraph(f"The line turns about the pivot {step:g}° at a time, for half a turn:")
    yield Formula([f"θ_r = r · {step:g}°", f"r = 0, …, {len(drawn.angles) - 1}"], "4.7")


def six_angles(context: Context, plane: Plane, drawn: PivotConstruction) -> Iterator[Block]:
    yield Paragraph("See each row from the pivot, and take its direction, from 0° up to 360°:")
    yield Formula(["(u, v) = (x - x_0, y - y_0)"], "4.14")
    yield Formula([r"θ = tan^{-1} (\frac{v}{u})"], "4.15")
    yield from directions(context, plane, drawn)
    first, second, low_0, high_0, low_1, high_1 = map(degrees, drawn.angles)
    yield Paragraph(
        f"Class 0's angles run from {low_0} to {high_0}, and class 1's from {low_1} to {high_1}. "
        "Those four are tried (equation 4.13), but first come two bisectors, each midway from one "
        "class's least angle to the other's greatest:"
    )
    bisectors = [(1, low_0, high_1, first), (2, low_1, high_0, second)]
    lines = [f"θ_{n} = {fraction(f'{a} + {b}', 2)} = {angle}" for n, a, b, angle in bisectors]
    yield Formula(lines, "4.16")


def directions(context: Context, plane: Plane, drawn: PivotConstruction) -> Iterator[Block]:
    shown = context.detail.excerpt(plane.known)
    points = shown.points([plane.x, plane.y])
    rows = [
        [str(number), str(context.schema.classes[label]), *map(brief, [*point, *offset])]
        + [degrees(polar_angle(offset))]
        for number, label, point, offset in zip(
            shown.numbers, shown.labels, points, shift(points, drawn.pivot, plane.rounding_error)
        )
    ]
    yield Table(["Row", "Class", *map(Math, "xyuvθ")], rows, "rl")
    yield from context.detail.rows.note(len(plane.known), "rows")


def line(lead: Candidate, drawn: PivotConstruction) -> Iterator[Block]:
    assert isinstance(lead.split, Line)
    angle, (x, y) = degrees(lead.construction.angle), drawn.pivot
    if lead.split.b == 0:
        yield prose(f"At {angle} the line is upright: $x = {brief(x)}$.")
        return
    slope = -lead.split.a
    yield prose(f"At {angle}, the line $y = m x + c$ through the pivot has")
    intercept = f"{brief(y)} - {factor(slope)} · {factor(x)} = {brief(lead.split.c)}"
    exact = brief(lead.construction.angle)
    yield Formula([f"m = tan {exact}° = {brief(slope)}", f"c = y_0 - m x_0 = {intercept}"], "4.9")
    yield prose("and its test asks whether $y - m x ≤ c$ (equation 4.10).")

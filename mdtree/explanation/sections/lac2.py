"""LAC2's working: means, inner points, the pivot and its angles. (Tables 4.1 and 4.2)"""

from collections.abc import Iterator

from mdtree.algorithms.lac2 import Fan, distance
from mdtree.algorithms.plane import Plane
from mdtree.explanation.blocks import Block, Formula, Heading, Math, Paragraph, Table
from mdtree.explanation.contest import Column, candidate_table
from mdtree.explanation.scene import Scene
from mdtree.explanation.sections.pairs import (
    axes,
    best_of_each_pair,
    corners_text,
    leaders_by_pair,
    line_column,
    plane_of,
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


def section(scene: Scene, choice: Choice, lead: Candidate) -> Iterator[Block]:
    fan: Fan = lead.construction.fan
    plane = Plane(scene.rows, *plane_of(lead))
    step = getattr(scene.algorithm, "angle_step", None)
    yield Heading(f"The pivot for {scene.names(plane_of(lead))}", 2)
    yield from setting(scene, plane_of(lead), fan.class_1)
    yield Paragraph([axes(scene, plane_of(lead)), "First find the mean of each class:"])
    yield means(plane, fan)
    yield from pivot(plane, fan)
    yield Heading("The angles", 2)
    yield from six_angles(scene, plane, fan) if step is None else even_angles(fan, step)
    yield Heading("The lines", 2)
    yield from line(lead, fan)
    spokes = [c for c in choice.candidates if c.construction and c.construction.fan is fan]
    angle: Column = (Math("θ"), lambda c: degrees(c.construction.angle))
    yield Paragraph("Every angle gives a test in that way, and the best is kept (equation 4.11):")
    yield from candidate_table(scene, spokes, lead, [angle, line_column(scene)])
    apart: Column = (Math("d"), lambda c: brief(distance(c)) if c.construction else "")
    yield from best_of_each_pair(scene, choice, [apart])
    if lead == choice.winner:
        yield from distance_rule(scene, choice, lead)


def distance_rule(scene: Scene, choice: Choice, winner: Candidate) -> Iterator[Block]:
    """Say so if the distance told apart pairs of attributes that tie."""
    tied = highest([c for c in leaders_by_pair(choice).values() if c.allowed], lambda c: c.score)
    if tied[1:] and highest(tied, distance) == [winner]:
        rule = prose(f"The lines of {len(tied)} pairs tie. The greatest distance $d$ is that of ")
        yield Paragraph([rule.text, f"{scene.names(plane_of(winner))} (equation 4.18)."])


def degrees(angle: float) -> str:
    return f"{angle:.2f}°"


def means(plane: Plane, fan: Fan) -> Formula:
    lines = []
    for i, ((_, weights), mean) in enumerate(zip(plane.two_classes(fan.class_1), fan.means)):
        size = sum(weights)
        totals = ", ".join(fraction(brief(value * size), brief(size)) for value in mean)
        lines.append(f"M_{i} = ({totals}) = {point_text(mean)}")
    return Formula([r"M = (\frac{Σ x}{n}, \frac{Σ y}{n})", *lines], "4.4")


def pivot(plane: Plane, fan: Fan) -> Iterator[Block]:
    yield prose(
        "Put the smallest upright rectangle around each class (equation 4.5). The class's inner "
        "point $I$ is where the ray from its mean towards the other mean leaves the rectangle."
    )
    rows = zip(
        two_sides(plane.known, fan.class_1),
        map(point_text, fan.means),
        map(corners_text, fan.rectangles),
        map(point_text, fan.inner_points),
    )
    yield Table(["Class", "Mean", "Rectangle", "Inner point"], list(rows), "llll")
    ends = list(zip(*fan.inner_points))
    halves = ", ".join(fraction(f"{brief(a)} + {factor(b)}", 2) for a, b in ends)
    yield prose("The pivot $(x_0, y_0)$ lies midway between the inner points:")
    formula = r"(x_0, y_0) = \frac{I_0 + I_1}{2}"
    yield Formula([formula, f"= ({halves})", f"= {point_text(fan.pivot)}"], "4.6")
    squares = " + ".join(f"({brief(a)} - {factor(b)})^2" for a, b in ends)
    yield prose("If lines from two pivots tie, the greater distance $d$ between inner points wins:")
    yield Formula([rf"d = \sqrt{{{squares}}} = {brief(fan.distance)}"], "4.18")


def even_angles(fan: Fan, step: float) -> Iterator[Block]:
    yield Paragraph(f"The line turns about the pivot {step:g}° at a time, for half a turn:")
    yield Formula([f"θ_r = r · {step:g}°", f"r = 0, …, {len(fan.angles) - 1}"], "4.7")


def six_angles(scene: Scene, plane: Plane, fan: Fan) -> Iterator[Block]:
    yield Paragraph("See each row from the pivot, and take its direction, from 0° up to 360°:")
    yield Formula(["(u, v) = (x - x_0, y - y_0)"], "4.14")
    yield Formula([r"θ = tan^{-1} (\frac{v}{u})"], "4.15")
    yield from directions(scene, plane, fan)
    first, second, low_0, high_0, low_1, high_1 = map(degrees, fan.angles)
    yield Paragraph(
        f"Class 0's angles run from {low_0} to {high_0}, and class 1's from {low_1} to {high_1}. "
        "Those four are tried (equation 4.13), but first come two bisectors, each midway from one "
        "class's least angle to the other's greatest:"
    )
    bisectors = [(1, low_0, high_1, first), (2, low_1, high_0, second)]
    lines = [f"θ_{n} = {fraction(f'{a} + {b}', 2)} = {angle}" for n, a, b, angle in bisectors]
    yield Formula(lines, "4.16")


def directions(scene: Scene, plane: Plane, fan: Fan) -> Iterator[Block]:
    shown = scene.detail.excerpt(plane.known)
    points = shown.points([plane.x, plane.y])
    rows = [
        [str(number), str(scene.schema.classes[label]), *map(brief, [*point, *offset])]
        + [degrees(polar_angle(offset))]
        for number, label, point, offset in zip(
            shown.numbers, shown.labels, points, shift(points, fan.pivot, plane.noise)
        )
    ]
    yield Table(["Row", "Class", *map(Math, "xyuvθ")], rows, "rl")
    yield from scene.detail.rows.note(len(plane.known), "rows")


def line(lead: Candidate, fan: Fan) -> Iterator[Block]:
    assert isinstance(lead.split, Line)
    angle, (x, y) = degrees(lead.construction.angle), fan.pivot
    if lead.split.b == 0:
        yield prose(f"At {angle} the line is upright: $x = {brief(x)}$.")
        return
    slope = -lead.split.a
    yield prose(f"At {angle}, the line $y = m x + c$ through the pivot has")
    intercept = f"{brief(y)} - {factor(slope)} · {factor(x)} = {brief(lead.split.c)}"
    exact = brief(lead.construction.angle)
    yield Formula([f"m = tan {exact}° = {brief(slope)}", f"c = y_0 - m x_0 = {intercept}"], "4.9")
    yield prose("and its test asks whether $y - m x ≤ c$ (equation 4.10).")

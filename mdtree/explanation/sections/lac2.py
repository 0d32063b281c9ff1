"""LAC2's working: means, inner points, the pivot and its angles. (Tables 4.1 and 4.2)"""

import math
from functools import partial
from itertools import pairwise

from mdtree.algorithms.lac2 import PivotConstruction, angles_from, distance_between_classes
from mdtree.algorithms.plane import Plane
from mdtree.explanation.blocks import Blocks, Formula, Heading, Math, Paragraph, Table
from mdtree.explanation.candidate_table import Column
from mdtree.explanation.context import Context
from mdtree.explanation.pictures import node_picture
from mdtree.explanation.sections import pairs
from mdtree.explanation.sections.pairs import corners_text, point_text
from mdtree.explanation.tables import table_by_row
from mdtree.explanation.wording import brief, fraction, operand, prose, shortest
from mdtree.maths.pivot import polar_angle, shift
from mdtree.maths.ranking import highest
from mdtree.show.plots.constructions import LINES, POINTS
from mdtree.tree.candidates import Candidate


def section(context: Context, best: Candidate) -> Blocks:
    """Yield LAC2's construction for one pair of attributes, then the scores of all the pairs."""
    found: PivotConstruction = best.construction.through
    pair, step = best.split.plane, getattr(context.algorithm, "angle_step", None)
    plane = Plane(context.rows, *pair)
    yield from pairs.introduction(context, "The pivot for", pair, found.class_1)
    yield pairs.axes_paragraph(context, pair, "First find the mean of each class:")
    yield means_formula(plane, found)
    names = pairs.two_class_names(context, pair, found.class_1)
    yield from inner_points_working(plane, found, names)
    yield from pivot_working(found)
    yield node_picture(context, best, "The means, the inner points and the pivot.", POINTS)
    yield Heading("The angles", 2)
    if step is not None:
        yield from even_angles_working(found, step)
    elif len(found.angles) == 6:  # a student may have changed the angles
        yield from six_angles_working(context, plane, found)
    if context.is_root:
        yield node_picture(context, best, "A line through the pivot at each angle.", LINES)
    yield Heading("The lines", 2)
    yield from best_line_working(best, found)
    yield prose("Every angle gives a test in that way, and the best is kept (equation 4.11):")
    lines = [c for c in context.choice.candidates if c.construction]
    angle: Column = Math("θ"), lambda c: degrees(c.construction.angle)
    tried = [c for c in lines if c.construction.through is found]
    yield from pairs.lines_table(context, best, tried, angle)
    yield from distances_working(context)


def distances_working(context: Context) -> Blocks:
    """Yield the scores of all the pairs, and whether the distance between classes broke a tie."""
    d: Column = Math("d"), lambda c: brief(distance_between_classes(c)) if c.construction else ""
    yield from pairs.best_per_pair_working(context, d)
    tied = highest([c for c in pairs.best_per_pair(context) if c.allowed], lambda c: c.score)
    if len(tied) > 1 and highest(tied, distance_between_classes) == [context.choice.winner]:
        rule = prose(f"The lines of {len(tied)} pairs tie. The greatest distance $d$ is that of ")
        names = context.names(max(tied, key=distance_between_classes).split.plane)
        yield Paragraph([rule.text, names, prose(" (equation 4.18).").text])


def degrees(angle: float) -> str:
    """Return an angle with two decimal places.

    >>> degrees(154.025), degrees(-0.001)
    ('154.03°', '0.00°')
    """
    return f"{round(angle, 2) + 0.0:.2f}°"


def means_formula(plane: Plane, found: PivotConstruction) -> Formula:
    """Return the arithmetic of the two class means."""
    lines = []
    for i, ((_, weights), mean) in enumerate(zip(plane.two_classes(found.class_1), found.means)):
        size = sum(weights)
        totals = ", ".join(fraction(brief(value * size), brief(size)) for value in mean)
        lines.append(f"M_{i} = ({totals}) = {point_text(mean)}")
    return Formula([r"M = (\frac{Σ x}{n}, \frac{Σ y}{n})", *lines], "4.4")


def inner_points_working(plane: Plane, found: PivotConstruction, names: list[str]) -> Blocks:
    """Yield the rectangles, and the arithmetic that finds each inner point."""
    yield prose(
        "Put the smallest upright rectangle around each class (equation 4.5). The class's inner "
        "point $I$ is where the ray from its mean towards the other mean leaves the rectangle."
    )
    centres, points = map(point_text, found.means), map(point_text, found.inner_points)
    rows = zip(names, centres, map(corners_text, found.rectangles), points)
    yield Table(["Class", "Mean", "Rectangle", "Inner point"], list(rows), "llll")
    yield prose(
        "The ray is $M + t D$, where $D$ is the step to the other mean. It is heading for one "
        "upright side and one level side, and meets them at $t_x$ and $t_y$. It leaves at the "
        "smaller $t$:"
    )
    yield from (ray_formula(plane, found, i) for i in (0, 1))


def ray_formula(plane: Plane, found: PivotConstruction, i: int) -> Formula:
    """Return the steps from the mean of class `i` to its inner point."""
    mean = found.means[i]
    [step] = shift(plane.snap([found.means[1 - i]], to=mean), mean)
    lines, crossings = [f"D = M_{1 - i} - M_{i} = {point_text(step)}"], []
    for axis, start, change, low, high in zip("xy", mean, step, *found.rectangles[i]):
        if change:  # otherwise the ray is parallel to these sides
            side = high if change > 0 else low
            crossings.append((side - start) / change)
            quotient = fraction(f"{brief(side)} - {operand(start)}", operand(change))
            lines.append(f"t_{axis} = {quotient} = {brief(crossings[-1])}")
    point = f"M_{i} + {brief(min(crossings, default=0))} · D = {point_text(found.inner_points[i])}"
    return Formula([*lines, f"I_{i} = {point}"])


def pivot_working(found: PivotConstruction) -> Blocks:
    """Yield the pivot, and the distance between the inner points."""
    ends = list(zip(*found.inner_points))
    halves = ", ".join(fraction(f"{brief(a)} + {operand(b)}", 2) for a, b in ends)
    yield prose("The pivot $(x_0, y_0)$ lies midway between the inner points:")
    formula = r"(x_0, y_0) = \frac{I_0 + I_1}{2}"
    yield Formula([formula, f"= ({halves})", f"= {point_text(found.pivot)}"], "4.6")
    squares = " + ".join(f"({brief(a)} - {operand(b)})^2" for a, b in ends)
    sign = "-" if found.distance < 0 else ""
    crossed = " Here they have passed each other, so $d$ is negative." if sign else ""
    yield prose(f"If two pivots tie, the greater distance $d$ between inner points wins.{crossed}")
    yield Formula([rf"d = {sign}\sqrt{{{squares}}} = {brief(found.distance)}"], "4.18")


def even_angles_working(found: PivotConstruction, step: float) -> Blocks:
    """Yield the evenly spaced angles of the thesis's first approach."""
    yield Paragraph(f"The line turns about the pivot {step:g}° at a time, for half a turn:")
    yield Formula([f"θ_r = r · {step:g}°", f"r = 0, …, {len(found.angles) - 1}"], "4.7")


def six_angles_working(context: Context, plane: Plane, found: PivotConstruction) -> Blocks:
    """Yield the angle of each row from the pivot, and the six angles that are tried."""
    yield Paragraph("See each row from the pivot, and take its direction, from 0° up to 360°:")
    yield Formula(["(u, v) = (x - x_0, y - y_0)"], "4.14")
    yield Formula([r"θ = tan^{-1} (\frac{v}{u}) + k"], "4.15")
    yield prose(
        "The arctangent lies between -90° and 90°, so $k$ puts the angle in the right quadrant. It "
        "is 180° if $u < 0$, 360° if $u > 0$ and $v < 0$, and otherwise 0°. If $u = 0$, then $θ$ "
        "is 90° above the pivot, 270° below it, and 0° on it."
    )
    header = [Math(symbol) for symbol in ["x", "y", "u", "v", "tan^{-1}", "k", "θ"]]
    yield from table_by_row(plane.known, context.detail, header, partial(direction, plane, found))
    first, second, low_0, high_0, low_1, high_1 = map(degrees, found.angles)
    yield prose(
        f"Class 0's least angle is {low_0} and its greatest is {high_0}. Class 1's are {low_1} and "
        f"{high_1}. Those four are tried (equation 4.13), but first come two bisectors, each "
        "midway from one class's least angle to the other's greatest:"
    )
    bisectors = [(1, low_0, high_1, first), (2, low_1, high_0, second)]
    lines = [f"θ_{n} = {fraction(f'{a} + {b}', 2)} = {angle}" for n, a, b, angle in bisectors]
    yield Formula(lines, "4.16")
    yield from blind_spot_warning(plane, found)


def blind_spot_warning(plane: Plane, found: PivotConstruction) -> Blocks:
    """Yield a warning for each class whose least and greatest angles are not its edges.

    That is so if the class fits in less than half a turn, and that arc includes 0 degrees.
    """
    for i, group in enumerate(plane.two_classes(found.class_1)):
        angles = sorted(angles_from(found.pivot, group.points, plane))
        end, start = max(pairwise(angles), key=lambda arc: arc[1] - arc[0], default=(0, 0))
        if start - end > 180:
            yield Paragraph(
                f"Class {i} lies across 0°: it runs from {degrees(start)} round to {degrees(end)}. "
                "So its least and greatest angles are not its edges, and these six lines may miss "
                "a gap between the classes. This is a weakness of LAC2."
            )


def direction(plane: Plane, found: PivotConstruction, position: int) -> list[str | float]:
    """Return a table's cells for one row: x and y, then u and v, then tan⁻¹(v/u), k and θ."""
    row = plane.known.rows[position]
    point = row[plane.x], row[plane.y]
    [(u, v)] = shift(plane.snap([point], to=found.pivot), found.pivot)
    angle = polar_angle((u, v))
    if u == 0:
        return [*point, u, v, "", "", degrees(angle)]
    arctangent = math.degrees(math.atan(v / u))
    return [*point, u, v, degrees(arctangent), f"{round(angle - arctangent)}°", degrees(angle)]


def best_line_working(best: Candidate, found: PivotConstruction) -> Blocks:
    """Yield the slope and the intercept of the best line."""
    formula, _, c, _ = best.split.comparisons()[0][0]
    x_term, y_term = ((attribute,) for attribute in best.split.plane)
    angle, (x, y) = degrees(best.construction.angle), found.pivot
    if y_term not in formula:
        yield prose(f"At {angle} the line is upright: $x = {brief(x)}$.")
        return
    slope = -formula.get(x_term, 0.0)
    yield prose(f"At {angle}, the line $y = m x + c$ through the pivot has")
    intercept = f"{brief(y)} - {operand(slope)} · {operand(x)} = {brief(c)}"

    def gives_slope(rounding: float) -> bool:  # near 90°, the tangent needs many digits
        return math.isclose(math.tan(math.radians(rounding)), slope, rel_tol=1e-4, abs_tol=1e-5)

    exact = shortest(best.construction.angle, gives_slope)
    yield Formula([f"m = tan {exact}° = {brief(slope)}", f"c = y_0 - m x_0 = {intercept}"], "4.9")
    yield prose("and its test asks whether $y - m x ≤ c$ (equation 4.10).")

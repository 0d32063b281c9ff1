"""Tasks in the plane of two attributes: quadrants, rectangles, pivots and lines. (Chapters 3, 4)"""

from math import atan, atan2, copysign, degrees, radians, tan
from random import Random

from mdtree.classroom.assignments.exercises.exercise import Exercise, number, point, points, vector
from mdtree.classroom.assignments.solutions import equations
from mdtree.maths import geometry, pivot
from mdtree.maths.geometry import Point, bounding_rectangle

CLASS_0 = "[(1, 1), (1.5, 0.5), (0.5, 2.2), (0.5, 0.5), (1.5, 1.5), (1, 2)]"
INNER_POINTS = "(1.5, 2.0548), (1.4645, 2)"
ANGLES = ["[170, 225, 272], [36, 90, 359]", "[30, 10], [200, 100]", "[90], [180]"]
NO_QUADRANTS = "an arctangent without quadrants; look up math.atan2"


def two_points(random: Random) -> list[object]:
    return [point(random), point(random)]


def points_and_line(random: Random) -> list[object]:
    """Return some points, and a line that passes exactly through one of them."""
    drawn, a = points(random), number(random, -3, 3)
    x, y = random.choice(drawn)
    return [drawn, (a, 1, a * x + y)]


def point_near_corner(random: Random) -> list[object]:
    corner = point(random)
    return [tuple(value + random.randint(-1, 1) for value in corner), corner]


def mean_and_rectangle(random: Random) -> list[object]:
    x, y = point(random)
    left, down, right, up = vector(random, 4, 1, 3)
    return [(x, y), point(random), ((x - left, y - down), (x + right, y + up))]


def two_sets_of_angles(random: Random) -> list[object]:
    return [random.sample(range(360), random.randint(2, 4)) for _ in range(2)]


def arctangent(offset: Point) -> float:
    x, y = offset
    return degrees(atan(y / x)) if x else copysign(90, y) * (y != 0)


def line_by_slope(point: Point, angle: float, sign: int = -1) -> tuple[float, float, float]:
    """Return a line as a student would who forgets that it may be vertical."""
    slope = tan(radians(angle))
    return sign * slope, 1, point[1] - slope * point[0]


EXERCISES = [
    Exercise(
        geometry.quadrant,
        [f"{place}, (2, 3)" for place in [(1, 1), (1, 4), (3, 2), (3, 4), (1, 3), (2, 1), (2, 3)]],
        point_near_corner,
        {
            "`<=` for `<`; a value equal to its threshold is on the upper side": (
                lambda p, corner: 2 * (p[0] > corner[0]) + (p[1] > corner[1])
            ),
            "swapping quadrants 1 and 2": lambda p, c: geometry.quadrant(p[::-1], c[::-1]),
        },
    ),
    Exercise(equations.class_mean, [CLASS_0, "[(0, 0), (4, 8)]"], lambda random: [points(random)]),
    Exercise(
        bounding_rectangle,
        [CLASS_0, "[(1, 4), (3, 2)]", "[(-1, -4), (-3, -2)]", "[(2, 5)]"],
        lambda random: [points(random)],
        {
            "comparing whole points; x and y each have their own extremes": (
                lambda ps: (min(ps), max(ps))
            ),
        },
    ),
    Exercise(
        geometry.intercepts,
        ["((1, 2), (3, 4)), ((1, 2), (3, 4))", "((0, 0), (1, 1)), ((0, 0), (1, 1))"]
        + ["((0.5, 0.5), (1.5, 2.2)), ((1, 2), (3.5, 4))"],
        lambda random: [bounding_rectangle(points(random)) for _ in range(2)],
        note="List each pairing (x, y) once, by rising x and then rising y. Leave out (0, 0).",
    ),
    Exercise(
        geometry.line_between,
        ["3.5, 4.0", "2, 1", "2, 0", "0, 3"],
        lambda random: [number(random, 1, 9), number(random)],
        {"giving the slope m in place of a = -m": lambda x, y: (-y / x, 1, y) if x else (1, 0, 0)},
        "Give (a, 1, c), for a·x + y = c. If x_intercept is 0, give the y axis: (1, 0, 0).",
    ),
    Exercise(
        geometry.line_through,
        ["(1.48228, 2.02739), 154.025"] + [f"(1, 2), {a}" for a in (45, 0, 90, 180, 270)],
        lambda random: [point(random), random.randrange(360)],
        {
            "passing degrees to a function that takes radians": (
                lambda p, angle: geometry.line_through(p, degrees(angle))
            ),
            "giving m in place of -m": lambda p, angle: line_by_slope(p, angle, sign=1),
            "using the slope of a vertical line, which has none": line_by_slope,
        },
        "The angle runs from 0 to 360. Rounding error keeps the cosine of 90 degrees from being 0.",
    ),
    Exercise(
        geometry.partition,
        ["[(1, 1), (1, 3)], (1, 1, 3)", "[(1, 2)], (1, 1, 3)", "[(1, 9), (3, 0)], (1, 0, 2)"]
        + ["[(1, 1), (1, 3), (0, 2.75)], (0.4872, 1, 2.75)"],
        points_and_line,
        {
            "`<` for `<=`; a point exactly on the line is on side 0": (
                lambda ps, line: [int(line[0] * x + line[1] * y >= line[2]) for x, y in ps]
            ),
        },
        "The line comes as three numbers (a, b, c), and side 0 is where a·x + b·y ≤ c.",
    ),
    Exercise(
        equations.shift,
        ["[(1, 1), (1.5, 0.5)], (1.5, 2.0)", "[(3, 5)], (1, 1)"],
        lambda random: [points(random), point(random)],
    ),
    Exercise(
        equations.inner_point,
        ["(1, 7.7 / 6), (13 / 6, 18.5 / 6), ((0.5, 0.5), (1.5, 2.2))"]
        + [f"(1, 1), {to}, ((0, 0), (2, 3))" for to in [(5, 3), (-1, 0), (1, 9), (1.5, 1), (1, 1)]],
        mean_and_rectangle,
    ),
    Exercise(pivot.pivot, [INNER_POINTS, "(1, 2), (3, 8)"], two_points),
    Exercise(equations.interclass_distance, [INNER_POINTS, "(2, 2), (2, 2)"], two_points),
    Exercise(
        pivot.even_angles,
        ["15", "90", "100", "22.5", "180"],
        lambda random: [number(random, 10, 120)],
        note="Give every multiple of the step that is below 180. The step need not be whole.",
    ),
    Exercise(
        pivot.polar_angle,
        ["(1, 1)", "(-1, 1)", "(-1, -1)", "(1, -1)", "(2, 0)", "(0, 2)", "(-2, 0)", "(0, 0)"]
        + ["(1.5 - 1.4823, 1.5 - 2.0274)"],
        lambda random: [point(random)],
        {
            NO_QUADRANTS: arctangent,
            f"{NO_QUADRANTS}, as adding 360 is not enough": lambda p: arctangent(p) % 360,
            "angles from -180 to 180, not from 0 to 360": lambda p: degrees(atan2(p[1], p[0])),
            "giving atan2 x first; it takes y first": lambda p: pivot.polar_angle(p[::-1]),
        },
    ),
    Exercise(pivot.bisectors, ANGLES, two_sets_of_angles),
    Exercise(pivot.six_angles, ANGLES, two_sets_of_angles),
]

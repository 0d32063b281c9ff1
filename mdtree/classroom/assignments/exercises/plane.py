"""Tasks in the plane of two attributes: quadrants, rectangles, pivots and lines. (Chapters 3, 4)

The last four are on the plane of an eddy-current probe's two voltages. (Section 6.1.2)
"""

from math import atan, atan2, copysign, degrees, radians, tan
from random import Random

from mdtree.classroom.assignments.exercises.exercise import Exercise, number, vector
from mdtree.classroom.assignments.solutions import searches
from mdtree.maths import eddy_current, geometry, pivot
from mdtree.maths.geometry import Point, bounding_rectangle

CLASS_0 = "[(1, 1), (1.5, 0.5), (0.5, 2.2), (0.5, 0.5), (1.5, 1.5), (1, 2)]"
INNER_POINTS = "(1.5, 2.0548), (1.4645, 2)"
ANGLES = ["[170, 225, 272], [36, 90, 359]", "[30, 10], [200, 100]", "[90], [180]"]
PEAKS = ["0.39, 0.128", "0.39, -0.128", "4, 3", "1, 0"]
NO_QUADRANTS = "an arctangent without quadrants; look up math.atan2"


def point(random: Random) -> Point:
    return number(random), number(random)


def points(random: Random) -> list[Point]:
    return [point(random) for _ in range(random.randint(2, 5))]


def two_points(random: Random) -> list[object]:
    return [point(random), point(random)]


def points_and_line(random: Random) -> list[object]:
    """Return some points, and a line that passes exactly through one of them."""
    drawn, a = points(random), number(random, -3, 3)
    x, y = random.choice(drawn)
    return [drawn, (a, 1, a * x + y)]


def point_near_corner(random: Random) -> list[object]:
    """Return a point and a corner. The point is often level with the corner."""
    corner = point(random)
    return [tuple(value + random.randint(-1, 1) for value in corner), corner]


def mean_and_rectangle(random: Random) -> list[object]:
    """Return a class's mean, the other class's mean, and a rectangle around the first."""
    x, y = point(random)
    left, down, right, up = vector(random, 4, 1, 3)
    return [(x, y), point(random), ((x - left, y - down), (x + right, y + up))]


def two_sets_of_angles(random: Random) -> list[object]:
    return [random.sample(range(360), random.randint(2, 4)) for _ in range(2)]


def peak(random: Random) -> list[object]:
    """Return a vertical voltage above the mean, and a horizontal one that is not 0."""
    return [number(random, 1, 9), random.choice([-1, 1]) * number(random, 1, 9)]


def arctangent(offset: Point) -> float:
    """Return an angle as a student would who uses atan(y / x), and forgets the quadrant."""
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
    Exercise(searches.class_mean, [CLASS_0, "[(0, 0), (4, 8)]"], lambda random: [points(random)]),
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
        pivot.shift,
        ["[(1, 1), (1.5, 0.5)], (1.5, 2.0)", "[(3, 5)], (1, 1)"],
        lambda random: [points(random), point(random)],
    ),
    Exercise(
        pivot.inner_point,
        ["(1, 7.7 / 6), (13 / 6, 18.5 / 6), ((0.5, 0.5), (1.5, 2.2))"]
        + [f"(1, 1), {to}, ((0, 0), (2, 3))" for to in [(5, 3), (-1, 0), (1, 9), (1.5, 1), (1, 1)]],
        mean_and_rectangle,
        note="The ray goes on past the other mean. If the two means are the same, give that point.",
    ),
    Exercise(pivot.pivot, [INNER_POINTS, "(1, 2), (3, 8)"], two_points),
    Exercise(pivot.interclass_distance, [INNER_POINTS, "(2, 2), (2, 2)"], two_points),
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
    Exercise(
        eddy_current.peak_to_peak, ["0.25, -0.14"], lambda r: [number(r, 1), number(r, -9, 0)]
    ),
    Exercise(
        eddy_current.phase_angle, PEAKS, peak, {NO_QUADRANTS: lambda v, h: arctangent((h, v))}
    ),
    Exercise(eddy_current.voltage_ratio, PEAKS, peak),
    Exercise(eddy_current.magnitude, PEAKS, peak),
]

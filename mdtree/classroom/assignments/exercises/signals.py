"""Tasks on an eddy-current probe's voltages. (Section 6.1.2)"""

from math import atan2
from random import Random

from mdtree.classroom.assignments.exercises.exercise import Exercise, number
from mdtree.classroom.assignments.exercises.plane import NO_QUADRANTS, RADIANS, plain_arctangent
from mdtree.maths import eddy_current

PEAKS = ["0.39, 0.128", "0.39, -0.128", "4, 3"]


def peak(random: Random) -> list[object]:
    """Return a vertical voltage above the mean, and a horizontal one that is not 0."""
    return [number(random, 1, 9), random.choice([-1, 1]) * number(random, 1, 9)]


EXERCISES = [
    Exercise(
        eddy_current.peak_to_peak,
        ["0.25, -0.14", "3, -1"],
        lambda random: [number(random, 1, 9), number(random, -9, -1)],
        {"adding the voltages": lambda q, r: q + r},
    ),
    Exercise(
        eddy_current.phase_angle,
        [*PEAKS, "1, 0"],
        peak,
        {NO_QUADRANTS: lambda v, h: plain_arctangent((h, v)), RADIANS: atan2},
    ),
    Exercise(
        eddy_current.voltage_ratio,
        [*PEAKS, "1, 0"],
        peak,
        {
            "a missing absolute value": lambda v, h: v / h,
            "dividing by an h of 0": lambda v, h: abs(v / h),
        },
    ),
    Exercise(
        eddy_current.magnitude, PEAKS, peak, {"a missing square root": lambda v, h: v * v + h * h}
    ),
]

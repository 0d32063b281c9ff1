"""Tasks on an eddy-current probe's voltages. (Section 6.1.2)"""

from random import Random

from mdtree.classroom.assignments.exercises.exercise import Exercise, number
from mdtree.classroom.assignments.exercises.plane import NO_QUADRANTS, arctangent
from mdtree.maths import eddy_current

PEAKS = ["0.39, 0.128", "0.39, -0.128", "4, 3", "1, 0"]


def peak(random: Random) -> list[object]:
    """Return a vertical voltage above the mean, and a horizontal one that is not 0."""
    return [number(random, 1, 9), random.choice([-1, 1]) * number(random, 1, 9)]


EXERCISES = [
    Exercise(
        eddy_current.peak_to_peak, ["0.25, -0.14"], lambda r: [number(r, 1), number(r, -9, 0)]
    ),
    Exercise(
        eddy_current.phase_angle, PEAKS, peak, {NO_QUADRANTS: lambda v, h: arctangent((h, v))}
    ),
    Exercise(eddy_current.voltage_ratio, PEAKS, peak),
    Exercise(eddy_current.magnitude, PEAKS, peak),
]

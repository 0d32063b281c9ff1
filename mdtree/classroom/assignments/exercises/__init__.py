"""For each function that can be a task: what to try it on, and how students usually go wrong."""

from mdtree.classroom.assignments.exercises import counts, fitting, plane, signals

EXERCISES = {
    exercise.function.__name__: exercise
    for module in (counts, plane, fitting, signals)
    for exercise in module.EXERCISES
}

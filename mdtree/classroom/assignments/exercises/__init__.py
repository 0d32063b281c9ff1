"""The cases and the usual mistakes for each function that can be a task."""

from mdtree.classroom.assignments.exercises import counts, fitting, learner, plane, signals

EXERCISES = {
    exercise.function.__name__: exercise
    for module in (counts, plane, fitting, signals, learner)
    for exercise in module.EXERCISES
}

"""The cases and the usual mistakes for each function that can be a task."""

from mdtree.classroom.assignments.exercises import counts, fitting, learner, plane

EXERCISES = {
    exercise.name: exercise
    for module in (counts, plane, fitting, learner)
    for exercise in module.EXERCISES
}

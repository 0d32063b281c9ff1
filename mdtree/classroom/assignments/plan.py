"""What a teacher asks for, turned into tasks and their points."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mdtree.classroom.assignments.definitions import with_needs
from mdtree.classroom.assignments.exercises import EXERCISES
from mdtree.classroom.assignments.exercises.exercise import Exercise
from mdtree.errors import MdtreeError, require_number, suggestion
from mdtree.model import equations

POINTS = 10.0  # for each task, unless the teacher says otherwise

# The ready-made sets. Each has a lesson in texts/, and a program in demos.py that grows a tree.
SETS = {
    "entropy": "information entropy gini misclassification expected_information gain",
    "id3": "entropy expected_information gain highest majority split_information gain_ratio "
    "fractional_weights",
    "tree": "class_counts commonest_class branch_of divide_rows entropy gain_of best_threshold "
    "best_test grow classify accuracy prune",
    "je": "quadrant entropy expected_information gain highest best_corner",
    "lac1": "bounding_rectangle intercepts line_between partition best_intercept_line",
    "lac2": "class_mean bounding_rectangle inner_point pivot find_pivot shift polar_angle "
    "bisectors six_angles line_through partition best_pivot_line",
    "nlac": "polynomial design_matrix predicted_class cost jacobian eliminate damped_inverse "
    "gauss_newton_step fit_conic best_conic",
}


class Plan(NamedTuple):
    """The tasks of an assignment, and the ready-made sets that they came from."""

    title: str
    sets: list[str]
    points: dict[str, float]  # by task, each after those that it needs
    exercises: Mapping[str, Exercise]  # by task


def make_plan(
    names: Sequence[str], points: Sequence[str] = (), own: Mapping[str, Exercise] = {}
) -> Plan:
    """Return a plan of the tasks that some names stand for, and of the teacher's `own` tasks.

    Each item of `points` is a value of the --points option.

    >>> make_plan(["2.10", "Yildiz", "2.4"], ["gain=2.5", "5"]).points
    {'entropy': 5.0, 'gain': 2.5}
    """
    asked = list(dict.fromkeys(split_names(" ".join(names))))
    if not asked and not own:
        raise MdtreeError(f"name an equation's number, or a set: {', '.join(SETS)}")
    wanted = []
    for name in asked:
        wanted += SETS[name].split() if name in SETS else functions_named(name)
    wanted += [twin for task in wanted if (twin := EXERCISES[task].twin)]
    if shared := own.keys() & wanted:
        raise MdtreeError(f"{min(shared)} is already one of the tasks; give yours another name")
    exercises = {**{task: EXERCISES[task] for task in wanted}, **own}
    in_order = with_needs(exercise.definition for exercise in exercises.values())
    tasks = [definition.name for definition in in_order if definition.name in exercises]
    sets = [name for name in asked if name in SETS]
    return Plan(", ".join([*asked, *own]), sets, task_points(tasks, points), exercises)


def split_names(text: str) -> list[str]:
    """Return the names in some text, spelt as in the index of equations.

    >>> split_names("ID3, 4.6 yildiz 2.1")
    ['id3', '4.6', 'Yildiz 2.1']
    """
    found = re.findall(r"(yildiz[\s-]*)?([^\s,]+)", text.lower())
    return [f"Yildiz {name}" if is_yildiz else name for is_yildiz, name in found]


def functions_named(name: str) -> list[str]:
    """Return the functions that a name or an equation's number means. 6.1 is 6.1a to 6.1d."""
    if name in EXERCISES:
        return [name]
    known = equations()
    numbers = [name] if name in known else [n for n in known if n.rstrip("abcd") == name]
    if not numbers:
        advice = suggestion(name, [*SETS, *EXERCISES])
        if re.search(r"\d\.", name):
            advice = "`mdtree equation` lists them"
        raise MdtreeError(f"there is no set, equation or task {name!r}; {advice}")
    if isinstance(known[numbers[0]], type):
        raise MdtreeError(f"equation {name} defines a class, and a task must be a function")
    return [known[number].__name__ for number in numbers]


def numbers_of(task: str) -> list[str]:
    """Return the numbers of the equations that a task implements."""
    return [number for number, function in equations().items() if function.__name__ == task]


def task_points(tasks: Sequence[str], settings: Sequence[str]) -> dict[str, float]:
    """Return each task's points. A setting for one task beats a setting for all."""
    points = dict.fromkeys(tasks, POINTS)
    for setting in sorted(settings, key=lambda setting: "=" in setting):
        names, _, amount = setting.rpartition("=")
        if names in tasks:  # this finds a teacher's own tasks too
            chosen = [names]
        else:
            chosen = [task for name in split_names(names) for task in functions_named(name)]
        for task in chosen or tasks:
            if task not in tasks:
                raise MdtreeError(f"--points {setting}: the tasks are {', '.join(tasks)}")
            points[task] = read_points(amount)
    if not any(points.values()):
        raise MdtreeError("every task has 0 points; give some points to at least one")
    return points


def read_points(text: str) -> float:
    """Return the number in a value of --points."""
    try:
        amount = float(text)
    except ValueError:
        raise MdtreeError(f"--points takes a number, or TASK=NUMBER, not {text!r}") from None
    require_number("--points", amount, 0, 1000)
    return amount + 0.0  # adding zero turns -0.0 into 0.0

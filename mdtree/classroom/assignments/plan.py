"""What a teacher asks for, turned into tasks and their points."""

import inspect
import re
from collections.abc import Sequence
from typing import NamedTuple

from mdtree.classroom.assignments.exercises import EXERCISES
from mdtree.errors import MdtreeError, require_number, suggestion
from mdtree.model import equations
from mdtree.show.lift import Definition, find, with_needs

POINTS = 10.0  # for each task, unless the teacher says otherwise


class ReadyMade(NamedTuple):
    """A set of tasks with a lesson in texts/, and a program in finales/ that grows a tree."""

    table: str
    tasks: str


SETS = {
    "entropy": ReadyMade(
        "golf", "information entropy gini misclassification expected_information gain"
    ),
    "id3": ReadyMade(
        "golf",
        "entropy expected_information gain highest majority split_information gain_ratio "
        "fractional_weights",
    ),
    "je": ReadyMade("table-3.1", "quadrant entropy expected_information gain highest"),
    "lac1": ReadyMade("table-3.1", "bounding_rectangle intercepts line_between partition"),
    "lac2": ReadyMade(
        "table-3.1",
        "class_mean bounding_rectangle inner_point pivot shift polar_angle bisectors six_angles "
        "line_through partition",
    ),
    "nlac": ReadyMade(
        "table-3.1",
        "polynomial design_matrix predicted_class cost jacobian eliminate damped_inverse "
        "gauss_newton_step",
    ),
}


class Plan(NamedTuple):
    title: str
    sets: list[str]
    points: dict[str, float]  # by task, each after those that it needs


def make_plan(names: Sequence[str], points: Sequence[str] = ()) -> Plan:
    """Set the tasks that some names stand for. Each of `points` is "N", or "TASK=N".

    >>> make_plan(["2.10", "Yildiz", "2.4"], ["gain=2.5", "5"])
    Plan(title='2.10, Yildiz 2.4', sets=[], points={'entropy': 5.0, 'gain': 2.5})
    """
    asked = list(dict.fromkeys(split_names(" ".join(names))))
    if not asked:
        raise MdtreeError(f"name an equation's number, or a set: {', '.join(SETS)}")
    wanted = [task for name in asked for task in tasks_named(name)]
    wanted += [twin for task in wanted if (twin := EXERCISES[task].twin)]
    tasks = [d.name for d in with_needs(map(definition, wanted)) if d.name in wanted]
    return Plan(", ".join(asked), [name for name in asked if name in SETS], share(tasks, points))


def split_names(text: str) -> list[str]:
    """Names as the index spells them. Yildiz's equations have a space in theirs.

    >>> split_names("ID3, 4.6 yildiz 2.1")
    ['id3', '4.6', 'Yildiz 2.1']
    """
    found = re.findall(r"(yildiz[\s-]*)?([^\s,]+)", text.lower())
    return [f"Yildiz {name}" if is_yildiz else name for is_yildiz, name in found]


def tasks_named(name: str) -> list[str]:
    return SETS[name].tasks.split() if name in SETS else functions_named(name)


def functions_named(name: str) -> list[str]:
    """A function by its name or its equation's number. 6.1 stands for 6.1a to 6.1d."""
    if name in EXERCISES:
        return [name]
    known = equations()
    numbers = [name] if name in known else [n for n in known if n.rstrip("abcd") == name]
    if not numbers:
        is_number = any(map(str.isdigit, name)) and "." in name
        cure = (
            "`mdtree equation` lists them" if is_number else suggestion(name, [*SETS, *EXERCISES])
        )
        raise MdtreeError(f"there is no set, equation or task {name!r}; {cure}")
    if inspect.isclass(thing := known[numbers[0]]):
        raise MdtreeError(
            f"equation {name} defines a class, {thing.__name__}, and only a function can be a "
            "task; leave it out"
        )
    return [known[number].__name__ for number in numbers]


def definition(task: str) -> Definition:
    return find(EXERCISES[task].function.__module__, task)


def numbers_of(task: str) -> list[str]:
    return [number for number, function in equations().items() if function.__name__ == task]


def share(tasks: Sequence[str], settings: Sequence[str]) -> dict[str, float]:
    """Each task's points. A setting for one task beats a setting for all."""
    points = dict.fromkeys(tasks, POINTS)
    for setting in sorted(settings, key=lambda setting: "=" in setting):
        names, _, amount = setting.rpartition("=")
        chosen = [task for name in split_names(names) for task in functions_named(name)]
        for task in chosen or tasks:
            if task not in tasks:
                raise MdtreeError(f"--points {setting}: the tasks are {', '.join(tasks)}")
            points[task] = read_points(amount)
    if not any(points.values()):
        raise MdtreeError("every task has 0 points; give at least one some")
    return points


def read_points(text: str) -> float:
    try:
        amount = float(text)
    except ValueError:
        raise MdtreeError(f"--points takes a number, or TASK=NUMBER, not {text!r}") from None
    require_number("--points", amount, 0, 1000)
    return amount + 0.0

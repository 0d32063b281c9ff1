"""An assignment as it is stored: calls to make and their right answers, as plain data."""

import json
import re
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

FORMAT = 3
WORK = "tasks.py"  # the file that a student fills in and hands in
CASES = "assignment.json"
SOLUTIONS = "solutions.py"

Outcome = dict[str, Any]  # what a call did: {"value": ...}, or {"error": "ValueError", ...}


class Case(NamedTuple):
    """A call to make, and its right answer."""

    call: str  # as Python
    answer: Any


class Task(NamedTuple):
    """One function to write."""

    name: str
    equations: list[str]
    points: float
    needs: list[str]  # the earlier tasks that the solution calls, directly or not
    visible: list[Case]
    hidden: list[Case]
    mistakes: dict[str, list[Outcome]]  # what each usual mistake gives on the visible cases


class Assignment(NamedTuple):
    """Tasks in order, each after those it needs. A student's copy has no solutions."""

    title: str
    seconds: int  # of processor time, for all of one task's cases
    tasks: list[Task]
    solutions: str = ""
    format: int = FORMAT

    @property
    def gives_partial_credit(self) -> bool:
        return self.format >= 2

    @property
    def checks_arguments(self) -> bool:
        """Tell whether a task loses marks for changing its arguments."""
        return self.format >= 3

    def solutions_before(self, task: Task) -> str:
        """Return the source above a task's own solution, which solves only the earlier tasks."""
        return re.split(rf"\n(?:@.*\n)*def {task.name}\(", self.solutions)[0]

    def for_students(self) -> "Assignment":
        return self._replace(tasks=[task._replace(hidden=[]) for task in self.tasks], solutions="")

    def to_json(self) -> str:
        """Return the stored form, with each field of each task on a line of its own."""
        tasks = [
            ",\n  ".join(f'"{key}": {json.dumps(value)}' for key, value in task._asdict().items())
            for task in self.tasks
        ]
        head = f'"format": {FORMAT}, "title": {json.dumps(self.title)}, "seconds": {self.seconds}'
        return "{" + head + ', "tasks": [\n {' + "},\n {".join(tasks) + "}\n]}\n"


def read_assignment(folder: Path, *, with_solutions: bool) -> Assignment:
    """Read an assignment. If it is damaged or too new, raise a ValueError that says so."""
    try:
        stored = json.loads((folder / CASES).read_text(encoding="utf-8-sig"))
        if stored["format"] not in range(1, FORMAT + 1):
            raise ValueError(f"it has format {stored['format']}, which needs a newer mdtree")
        tasks = [read_task(Task(**fields)) for fields in stored["tasks"]]
        title, seconds = stored["title"], int(stored["seconds"])
        assignment = Assignment(title, seconds, tasks, format=stored["format"])
    except (KeyError, TypeError, OverflowError) as error:
        raise ValueError(f"{CASES} is damaged ({error})") from error
    if seconds < 1 or not tasks:
        raise ValueError(f"{CASES} must have a task, and allow at least 1 second")
    if not with_solutions:
        return assignment
    solutions = (folder / SOLUTIONS).read_text(encoding="utf-8-sig")
    places = [solutions.find(f"\ndef {task.name}(") for task in tasks]
    if -1 in places or places != sorted(places):
        raise ValueError(f"{SOLUTIONS} must define every task, in the order of {CASES}")
    return assignment._replace(solutions=solutions)


def read_task(task: Task) -> Task:
    """Check a task that came from JSON, and turn its lists into cases."""
    if type(task.points) not in (int, float) or not 0 <= task.points < inf:
        raise ValueError(f"the points for {task.name} must be a number, at least 0")
    visible, hidden = ([Case(*case) for case in cases] for cases in (task.visible, task.hidden))
    return task._replace(visible=visible, hidden=hidden)

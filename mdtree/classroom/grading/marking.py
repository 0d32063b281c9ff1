"""Marking one student's file, task by task, so that no mistake is paid for twice."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from .feedback import ONLY_HIDDEN, event, explain, is_right, must_stop
from .process import Child, Job, Runner
from .statements import used_by
from .stored import Assignment, Outcome, Task

MOST_STUCK = 3  # top-level statements that we wait for in vain before giving up on a file
MOST_NOTES = 5


class Mark(NamedTuple):
    """A task earns all its points or none."""

    task: Task
    passed: bool
    feedback: str = ""
    is_absent: bool = False  # there was no function to test

    @property
    def score(self) -> float:
        return self.task.points if self.passed else 0


class Report(NamedTuple):
    marks: list[Mark]
    notes: list[str]  # about the file as a whole

    @property
    def score(self) -> float:
        return round(fsum(mark.score for mark in self.marks), 6)

    @property
    def out_of(self) -> float:
        return round(fsum(mark.task.points for mark in self.marks), 6)


def unmarked(assignment: Assignment, reason: str) -> Report:
    return Report([Mark(task, False) for task in assignment.tasks], [reason])


def mark_source(assignment: Assignment, source: str, runner: Runner) -> Report:
    """Each task runs in a fresh process, so it cannot harm another."""
    job, problems = try_loading(Job(source, assignment.seconds), runner)
    if job is None:
        return unmarked(assignment, f"The file could not be loaded: it {event(problems[0])}.")
    marks: list[Mark] = []
    for task in assignment.tasks:
        mark = mark_task(assignment, task, job, marks, runner)
        own = [problem for problem in problems if problem.get("defines") == task.name]
        if own and mark.is_absent:
            mark = mark._replace(feedback=f"Its definition {event(own[0])}.")
        marks.append(mark)
    names = [task.name for task in assignment.tasks]
    others = [problem for problem in problems if problem.get("defines") not in names]
    notes = [f"Skipped a statement outside the tasks, which {event(p)}." for p in others]
    return Report(marks, notes[:MOST_NOTES])


def try_loading(job: Job, runner: Runner) -> tuple[Job | None, list[Outcome]]:
    """A job without the top-level statements that never finish, and all those that went wrong."""
    endings: list[Outcome] = []
    for _ in range(MOST_STUCK + 1):
        with runner.start(job) as child:
            if not child.ending:
                return job, endings + child.problems
        endings.append(child.ending)
        job = job._replace(stuck=[*job.stuck, child.ending["line"]])
    return None, endings


def mark_task(
    assignment: Assignment, task: Task, job: Job, earlier: Sequence[Mark], runner: Runner
) -> Mark:
    """Use the student's own earlier functions where they passed, and correct ones where not.

    If that fails, try once more with all of them correct: the student may call one that our
    solution does not, or call it in a way that its own cases did not test.
    """

    def attempt(supplied: list[str]) -> Mark:
        solutions = assignment.solutions_before(task) if supplied else ""
        with runner.start(job._replace(supplied=supplied, solutions=solutions)) as child:
            return examine(task, child, discreet=bool(supplied))

    names = [mark.task.name for mark in earlier]
    failed = [mark.task.name for mark in earlier if not mark.passed]
    if not assignment.solutions:
        return fix_first(attempt([]), failed, job.source)
    broken = [name for name in failed if name in task.needs]
    mark = attempt(broken)
    if mark.passed or mark.is_absent or broken == names:
        return mark
    return second if (second := attempt(names)).passed else mark


def fix_first(mark: Mark, failed: Sequence[str], source: str) -> Mark:
    """A kit has no solutions, so it cannot judge a function that calls one which has failed."""
    used = used_by(mark.task.name, source)
    broken = [name for name in failed if name in used]
    if mark.passed or mark.is_absent or not broken:
        return mark
    return mark._replace(feedback=f"Fix {' and '.join(broken)} first: this task builds on that.")


def examine(task: Task, child: Child, *, discreet: bool) -> Mark:
    """The child meets no hidden case until it has given every answer that feedback may quote."""
    outcomes: list[Outcome] = []
    for case in task.visible:
        outcomes.append(child.ask(case.call))
        if must_stop(outcomes[-1]):
            break
    if reason := why_absent(task, outcomes[0]):
        return Mark(task, False, reason, is_absent=True)
    if not all(map(is_right, outcomes, task.visible)):
        return Mark(task, False, explain(task, outcomes, discreet=discreet))
    if not all(is_right(child.ask(case.call), case) for case in task.hidden):
        return Mark(task, False, ONLY_HIDDEN)
    return Mark(task, True)


def why_absent(task: Task, first: Outcome) -> str | None:
    """Why there is no function to test, if there is none."""
    if first.get("error") == "NotImplementedError" and first.get("in") == task.name:
        return "Not written yet."
    if first.get("error") == "NameError" and not first.get("line"):
        return f"The file has no function called {task.name}."
    return None

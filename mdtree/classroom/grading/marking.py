"""Marking one student's program, task by task, so that no mistake loses marks twice."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from .feedback import FATAL_ERRORS, explain, is_right, must_stop, short_line, what_happened
from .files import File
from .process import Child, Job, Runner, Stalled
from .reports import Mark, Report, nothing_to_mark
from .statements import used_by
from .stored import WORK, Assignment, Case, Outcome, Task

MOST_STUCK = 3  # top-level statements that may fail to finish before the whole file scores 0
MOST_NOTES = 5
CLOCK_FACTORS = (3, 15)  # clock seconds for each second of processor time: first try, second try
BLANK_TASK = re.compile(r'"""\n(?: *#.*\n)* +raise NotImplementedError')
# Canvas renames a second tasks.py to tasks-1.py, and a third to tasks-2.py.
UPLOAD = re.compile(r"(?i)tasks(?:-([0-9]{1,3}))?\.py")
NOT_WRITTEN = "Not written yet."
NOT_DEFINED = "The file has no function of this name."
CHANGED_ARGUMENTS = "changing an argument; work on a copy, as the caller still needs the original"
STALLED = (
    "The clock ran out twice, though the processor time did not. If the program does not call "
    "sleep(), the computer was too busy: mark it again."
)
ONLY_HIDDEN = (
    "It passes every visible case, but not every hidden one. Those are of the same kinds with "
    "other numbers, so check that it works out its answer rather than recognising the examples."
)


def mark_files(assignment: Assignment, files: Sequence[File], runner: Runner) -> Report:
    """Find the program among a student's files, and mark it."""
    found = [file for file in files if is_program(assignment, file)]
    found = found or [file for file in files if file.text and file.name.endswith(".py")][:1]
    if not found:
        return nothing_to_mark(f"no {WORK}, and no other file that defines a task", files)
    # A student who works in a copy may hand in the blank original too.
    begun = [file for file in found if len(BLANK_TASK.findall(file.text)) < len(assignment.tasks)]
    best = latest_uploads(begun or found)
    if len({file.text for file in best}) > 1:
        return Report([], [f"Cannot tell which of {len(best)} programs to mark. Hand in one."])
    report = mark_source(assignment, best[0].text, runner)
    choice = [short_line(f"Of {len(found)} programs, marked {best[0].name}.")] if found[1:] else []
    return report._replace(notes=[*choice, *report.notes], program=best[0].text)


def latest_uploads(programs: list[File]) -> list[File]:
    """Return each latest tasks.py that is in the fewest folders. If there is none, return all."""
    ranks = {}
    for file in programs:
        if match := UPLOAD.fullmatch(file.name):
            ranks[file] = len(file.parts), -int(match[1] or 0)
    best = min(ranks.values(), default=None)
    return [file for file in ranks if ranks[file] == best] or programs


def is_program(assignment: Assignment, file: File) -> bool:
    """Tell whether a file is called tasks.py or defines one of the tasks."""
    definition = rf"^def ({'|'.join(task.name for task in assignment.tasks)})\b"
    is_named = file.name.lower() == WORK and not file.problem
    return is_named or bool(re.search(definition, file.text, re.MULTILINE))


def mark_source(assignment: Assignment, source: str, runner: Runner) -> Report:
    """Mark a program. If the machine stalls, start again, so that nobody loses marks for that."""
    names, seconds = [task.name for task in assignment.tasks], assignment.seconds
    for factor in CLOCK_FACTORS:
        with suppress(Stalled):
            return mark_job(assignment, Job(source, seconds, factor * seconds, names), runner)
    return Report([], [STALLED])


def mark_job(assignment: Assignment, whole_file: Job, runner: Runner) -> Report:
    """Mark each task in a fresh process, so that it cannot harm another."""
    job, problems = try_loading(whole_file, runner)
    if job is None:
        zeros = [Mark(task.name, task.points, 0) for task in assignment.tasks]
        return Report(zeros, [f"The file could not be loaded: it {what_happened(problems[0])}."])
    marks: list[Mark] = []
    for task in assignment.tasks:
        mark = mark_task(assignment, task, job, marks, runner)
        own = [problem for problem in problems if problem.get("defines") == task.name]
        if own and is_absent(mark):
            mark = mark._replace(feedback=f"Its definition {what_happened(own[0])}.")
        marks.append(mark)
    others = [problem for problem in problems if problem.get("defines") not in job.tasks]
    notes = [f"Skipped a statement outside the tasks, which {what_happened(p)}." for p in others]
    return Report(marks, notes[:MOST_NOTES])


def try_loading(job: Job, runner: Runner) -> tuple[Job | None, list[Outcome]]:
    """Return a job that skips any statement that does not finish, and the errors in loading it.

    The job is None if too many statements do not finish.
    """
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
    """Mark a task with the student's earlier functions where they passed, and ours where not.

    If that fails, try with all of ours, since the student may call one that our solution does not.
    Then try with none of ours, since theirs may work together in a way of their own.
    """

    def attempt(supplied: list[str]) -> Mark:
        solutions = assignment.solutions_before(task) if supplied else ""
        with runner.start(job._replace(supplied=supplied, solutions=solutions)) as child:
            return try_cases(assignment, task, child, has_solutions=bool(supplied))

    names = [mark.name for mark in earlier]
    failed = [mark.name for mark in earlier if not mark.passed]
    if not assignment.solutions:
        return blame_earlier_tasks(attempt([]), failed, job.source)
    broken = [name for name in failed if name in task.needs]
    best = attempt(broken)
    for supplied in names, []:
        if supplied != broken and not (best.passed or is_absent(best)):
            best = max(best, attempt(supplied), key=lambda mark: mark.share)
    return best


def blame_earlier_tasks(mark: Mark, failed: Sequence[str], source: str) -> Mark:
    """Say which failed tasks to fix first. A student's kit has no solutions to replace them."""
    used = used_by(mark.name, source)
    broken = [name for name in failed if name in used]
    if mark.passed or is_absent(mark) or not broken:
        return mark
    return mark._replace(feedback=f"Fix {' and '.join(broken)} first: this task builds on that.")


def try_cases(assignment: Assignment, task: Task, child: Child, *, has_solutions: bool) -> Mark:
    """Try a task's cases in a child process, and return the mark with its feedback.

    Feedback quotes only the visible cases. They go first, so no answer to them can give away a
    hidden case.
    """
    outcomes: list[Outcome] = []
    for case in [*task.visible, *task.hidden]:
        outcomes.append(child.ask(case.call))
        if reason := why_absent(task, outcomes[0]):
            return Mark(task.name, task.points, 0, reason)
        if must_stop(outcomes[-1]):
            break
    visible, hidden = outcomes[: len(task.visible)], outcomes[len(task.visible) :]
    share = min(share_earned(visible, task.visible), share_earned(hidden, task.hidden))
    feedback, mistakes = ONLY_HIDDEN if share < 1 else "", list[str]()
    if not all(map(is_right, visible, task.visible)):
        feedback, mistakes = explain(task, visible, censor=has_solutions)
    elif must_stop(outcomes[-1]):
        feedback = f"On a hidden case, it {FATAL_ERRORS[outcomes[-1]['error']]}."
    if assignment.checks_arguments and any(each.get("changed_arguments") for each in outcomes):
        share, mistakes = min(share, 0.5), [*mistakes, CHANGED_ARGUMENTS]
        feedback = f"{feedback}\nAt most half marks, for {CHANGED_ARGUMENTS}.".strip()
    if share < 1 and not assignment.gives_partial_credit:
        share = 0
    return Mark(task.name, task.points, share, feedback, mistakes)


def share_earned(outcomes: Sequence[Outcome], cases: Sequence[Case]) -> float:
    """Return the share of the points that some outcomes earn, rounded down to tenths.

    Always giving the commonest answer would pass some cases. That number of passes earns nothing.

    >>> cases = [Case("f()", answer) for answer in [0, 0, 1, 2, 3]]
    >>> [share_earned([{"value": v} for v in found], cases) for found in ([0] * 5, [0, 0, 1, 2, 9])]
    [0.0, 0.6]
    """
    right = sum(map(is_right, outcomes, cases))
    if right == len(cases):
        return 1.0
    free = max(Counter(repr(case.answer) for case in cases).values())
    return 10 * (right - free) // (len(cases) - free) / 10 if right > free else 0.0


def why_absent(task: Task, first: Outcome) -> str | None:
    """Return the reason why there is no function to test, if there is none."""
    if first.get("error") == "NotImplementedError" and first.get("in") == task.name:
        return NOT_WRITTEN
    return NOT_DEFINED if first.get("error") == "NameError" and not first.get("line") else None


def is_absent(mark: Mark) -> bool:
    """Tell whether a task failed because there was no function to test."""
    return mark.feedback in (NOT_WRITTEN, NOT_DEFINED)

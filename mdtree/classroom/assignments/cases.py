"""Working out a task's cases, by running the library's function on them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from mdtree.classroom.assignments.exercises.exercise import Exercise
from mdtree.classroom.grading.child import evaluate, plain
from mdtree.classroom.grading.stored import Case, Outcome
from mdtree.classroom.secret import derived_random
from mdtree.errors import MdtreeError

VISIBLE = 15  # random cases, besides the exercise's examples
HIDDEN = 30


def visible_cases(exercise: Exercise) -> list[Case]:
    """Return the cases that students see. Feedback shows the first to fail, so simple ones lead."""
    name = exercise.function.__name__
    examples = [f"{name}({arguments})" for arguments in exercise.examples]
    drawn = draw_calls(exercise, derived_random(b"public", name), VISIBLE, examples)
    return answered(exercise, [*examples, *sorted(drawn, key=len)])


def hidden_cases(exercise: Exercise, secret: bytes, visible: Sequence[Case]) -> list[Case]:
    random = derived_random(secret, "assignment", exercise.function.__name__)
    return answered(exercise, draw_calls(exercise, random, HIDDEN, [case.call for case in visible]))


def draw_calls(exercise: Exercise, random: Random, count: int, taken: Sequence[str]) -> list[str]:
    """Return up to `count` calls that differ from each other and from those taken."""
    calls: list[str] = []
    for _ in range(100 * count):
        if len(calls) == count:
            break
        call = f"{exercise.function.__name__}({', '.join(map(repr, exercise.draw(random)))})"
        if call not in calls and call not in taken:
            calls.append(call)
    return calls


def answered(exercise: Exercise, calls: Sequence[str]) -> list[Case]:
    """Return each call with its answer. A teacher's own solution may fail on one."""
    cases = []
    for call in calls:
        try:
            cases.append(Case(call, result(exercise.function, call)))
        except Exception as error:
            raise MdtreeError(f"the case {call} raised {error!r}") from error
    return cases


def result(function: Callable[..., Any], call: str) -> Any:
    return plain(evaluate(call, {call.partition("(")[0]: function}))


def mistaken_outcomes(exercise: Exercise, cases: Sequence[Case]) -> dict[str, list[Outcome]]:
    """Return what each usual mistake gives on the cases. A kit gets these, and not their code."""
    return {
        mistake: [outcome(function, case.call) for case in cases]
        for mistake, function in exercise.mistakes.items()
    }


def outcome(function: Callable[..., Any], call: str) -> Outcome:
    try:
        return {"value": result(function, call)}
    except (ArithmeticError, ValueError) as error:
        return {"error": type(error).__name__}

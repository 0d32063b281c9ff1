"""Working out a task's cases, by running the library's function on them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from mdtree.classroom.assignments.exercises.exercise import Exercise
from mdtree.classroom.grading.child import evaluate, plain
from mdtree.classroom.grading.stored import Case, Outcome
from mdtree.classroom.secret import derived_random

VISIBLE = 15  # random cases, besides the exercise's examples
HIDDEN = 30


def visible_cases(exercise: Exercise) -> list[Case]:
    """The same for every teacher. Feedback shows the first that fails, so the simple ones lead."""
    name = exercise.function.__name__
    examples = [f"{name}({arguments})" for arguments in exercise.examples]
    drawn = draw_calls(exercise, derived_random(b"public", name), VISIBLE, examples)
    return answered(exercise, [*examples, *sorted(drawn, key=len)])


def hidden_cases(exercise: Exercise, secret: bytes, visible: Sequence[Case]) -> list[Case]:
    random = derived_random(secret, "assignment", exercise.function.__name__)
    return answered(exercise, draw_calls(exercise, random, HIDDEN, [case.call for case in visible]))


def draw_calls(exercise: Exercise, random: Random, count: int, taken: Sequence[str]) -> list[str]:
    """Calls that differ from each other and from those taken."""
    calls: list[str] = []
    while len(calls) < count:
        call = f"{exercise.function.__name__}({', '.join(map(repr, exercise.draw(random)))})"
        if call not in calls and call not in taken:
            calls.append(call)
    return calls


def answered(exercise: Exercise, calls: Sequence[str]) -> list[Case]:
    return [Case(call, result(exercise.function, call)) for call in calls]


def result(function: Callable[..., Any], call: str) -> Any:
    return plain(evaluate(call, {call.partition("(")[0]: function}))


def symptoms(exercise: Exercise, cases: Sequence[Case]) -> dict[str, list[Outcome]]:
    """What each usual mistake makes of the cases. The kit gets these, not the nearly right code."""
    return {
        mistake: [outcome(function, case.call) for case in cases]
        for mistake, function in exercise.mistakes.items()
    }


def outcome(function: Callable[..., Any], call: str) -> Outcome:
    try:
        return {"value": result(function, call)}
    except (ArithmeticError, ValueError) as error:
        return {"error": type(error).__name__}

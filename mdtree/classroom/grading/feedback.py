"""Judging an answer, and saying what is wrong with it."""

import builtins
from collections.abc import Callable, Iterator
from math import isclose, isnan, log, log10, radians
from typing import Any

from .limits import MOST_MEMORY
from .stored import Case, Outcome, Task

FATAL_ERRORS = {  # errors after which there is no point in another call
    "Timeout": "ran out of time; look for a loop that never ends",
    "MemoryError": f"ran out of memory; the limit is {MOST_MEMORY // 2**20} MB",
    "TooMuchOutput": "printed or returned far too much; look for a loop that never ends",
    "Crash": "made Python stop without an answer",
    "SystemExit": "called exit(); a task must return its answer",
    "AskedForInput": "called input(); a task must use only its arguments",
}
PYTHON_MISTAKES = {  # by a phrase in the error's message
    "name 'math' is not defined": "no `import math` at the top of the file",
    "operand type(s) for ^": "`^` for a power, which Python writes `**`",
}
NUMBER_MISTAKES: dict[str, Callable[[float], float]] = {  # what each does to the right answer
    "natural logarithms; bits need base 2": lambda x: x * log(2),
    "logarithms to base 10; bits need base 2": lambda x: x * log10(2),
    "a wrong sign, or subtracting the wrong way round": lambda x: -x,
    "giving the opposite, which is 1 minus the answer": lambda x: 1 - x,
    "leaving out a half": lambda x: 2 * x,
    "a missing square root": lambda x: x * x,
    "radians in place of degrees": radians,
}


def agree(found: Any, wanted: Any, tolerance: float = 1e-6) -> bool:
    """Tell whether two answers are the same, apart from rounding error.

    >>> agree([0.1 + 0.2, "a"], [0.3, "a"]), agree(0.333, 1 / 3)
    (True, False)
    """
    if isinstance(found, dict) and isinstance(wanted, dict):
        found, wanted = ([[key, each[key]] for key in sorted(each)] for each in (found, wanted))
    if isinstance(found, list) and isinstance(wanted, list):
        return len(found) == len(wanted) and all(
            agree(a, b, tolerance) for a, b in zip(found, wanted)
        )
    if isinstance(found, float | int) and isinstance(wanted, float | int):
        is_close = isclose(found, wanted, rel_tol=tolerance, abs_tol=tolerance / 1000)
        return is_close or (isnan(found) and isnan(wanted))
    return bool(found == wanted)


def is_right(outcome: Outcome, case: Case) -> bool:
    return same_outcome(outcome, {"value": case.answer})


def same_outcome(first: Outcome, second: Outcome) -> bool:
    """Tell whether two calls gave the same value, or raised the same kind of error."""
    same_error = first.get("error") == second.get("error")
    return same_error and agree(first.get("value"), second.get("value"))


def must_stop(outcome: Outcome) -> bool:
    """Tell whether a call ended so badly that no more calls should be made."""
    return str(outcome.get("error")) in FATAL_ERRORS


def explain(task: Task, outcomes: list[Outcome], *, censor: bool) -> tuple[str, list[str]]:
    """Return feedback on one failed case, and a list of the mistake that it names, if any.

    The case is the first that points to a usual mistake, or else the first of all.
    Set `censor` if the child held a solution: the student's code could have put it in any text.
    """
    wrong = [i for i, right in enumerate(map(is_right, outcomes, task.visible)) if not right]
    index = next((i for i in wrong if usual_mistake(task, outcomes, i)), wrong[0])
    case = task.visible[index]
    outcome = without_text(outcomes[index], case) if censor else outcomes[index]
    lines = [case.call, f"should give {value_text(case.answer)}", f"but {what_happened(outcome)}"]
    if outcome.get("printed") and not must_stop(outcome):
        lines.append(f"It printed: {short_line(outcome['printed'])}")
    if cause := usual_mistake(task, outcomes, index) or general_mistake(task, outcomes, index):
        lines.append(f"Likely mistake: {cause}.")
    return "\n".join(lines), [cause] if cause else []


def usual_mistake(task: Task, outcomes: list[Outcome], index: int) -> str | None:
    """Return the mistake that gives the same result on this case and on most others, if any."""
    mistakes = dict(task.mistakes)
    for name, change in NUMBER_MISTAKES.items():
        changed = [{"value": with_each_number(case.answer, change)} for case in task.visible]
        mistakes.setdefault(name, changed)
    agreement = {
        mistake: sum(map(same_outcome, outcomes, theirs))
        for mistake, theirs in mistakes.items()
        if same_outcome(outcomes[index], theirs[index])
    }
    likely = [mistake for mistake, count in agreement.items() if count > len(outcomes) / 2]
    return max(likely, key=agreement.__getitem__, default=None)


def with_each_number(answer: Any, change: Callable[[float], float]) -> Any:
    """Return an answer with a change made to each of its numbers."""
    if isinstance(answer, list):
        return [with_each_number(item, change) for item in answer]
    return change(answer) if isinstance(answer, float) else answer


def general_mistake(task: Task, outcomes: list[Outcome], index: int) -> str | None:
    """Return a mistake that can be made in any task, if one fits."""
    if "error" in (outcome := outcomes[index]):
        message = str(outcome.get("message"))
        return next((cause for phrase, cause in PYTHON_MISTAKES.items() if phrase in message), None)
    if outcome.get("value") is None:
        return "a missing `return`; printing the answer is not enough"
    answers = [value_text(other.get("value")) for other in outcomes]
    if answers.count(answers[index]) > 0.8 * len(answers):
        return "returning an example's answer, or some other constant, whatever the input"
    if agree(outcome.get("value"), task.visible[index].answer, tolerance=0.005):
        return "rounding, or copying an example's rounded answer"
    return None


def what_happened(outcome: Outcome) -> str:
    """Return words that say what a call or a statement did, such as "gave 3"."""
    if "error" not in outcome:
        return "gave " + (value_text(outcome["value"]) if "value" in outcome else "another answer")
    line = outcome.get("line")
    place = f" (line {line:.0f})" if isinstance(line, float) and 0 < line < 1e6 else ""
    if must_stop(outcome):
        return FATAL_ERRORS[outcome["error"]] + place
    error = ": ".join(short_line(outcome[key]) for key in ("error", "message") if outcome.get(key))
    if outcome["error"] == "ModuleNotFoundError":
        return f"raised {error}{place}; only the standard library may be imported"
    return f"raised {error}{place}"


def without_text(outcome: Outcome, case: Case) -> Outcome:
    """Return an outcome without any text that the student's code produced."""
    if "error" in outcome:
        is_known = must_stop(outcome) or hasattr(builtins, str(outcome["error"]))
        return {"error": outcome["error"] if is_known else "an error", "line": outcome.get("line")}
    value = outcome.get("value")
    return {"value": value} if value is None or is_harmless(value, case) else {}


def is_harmless(value: Any, case: Case) -> bool:
    """Tell whether a value is not much longer than the answer, and has only the case's words."""
    found, wanted = list(values_in(value)), list(values_in(case.answer))
    words = [piece for piece in found if isinstance(piece, str) and piece not in wanted]
    return len(found) <= 2 * len(wanted) and all(repr(word) in case.call for word in words)


def values_in(value: Any) -> Iterator[Any]:
    """Yield the numbers and strings in a value, and in any lists and dictionaries inside it."""
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list | dict):
            waiting += [*item, *item.values()] if isinstance(item, dict) else item
        else:
            yield item


def value_text(value: Any, depth: int = 12) -> str:
    """Return an answer as text, with enough digits to tell it from a wrong one.

    >>> value_text([1 / 3, -0.0, 2.0, "a"])
    "[0.33333333, 0, 2, 'a']"
    """
    if isinstance(value, list) and depth:
        return short_line("[" + ", ".join(value_text(item, depth - 1) for item in value) + "]", 600)
    if isinstance(value, dict) and depth:
        items = [f"{value_text(key)}: {value_text(item, depth - 1)}" for key, item in value.items()]
        return short_line("{" + ", ".join(items) + "}", 600)
    if isinstance(value, float):
        return f"{value + 0.0:.8g}"
    return short_line(repr(value)) if value is None or isinstance(value, str | int) else "..."


def short_line(text: object, longest: int = 200) -> str:
    """Return a student's text on one short line, with its control characters spelt out."""
    whole = text.strip() if isinstance(text, str) else "?"
    spelt = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in whole[:longest])
    return spelt + ("..." if whole[longest:] else "")

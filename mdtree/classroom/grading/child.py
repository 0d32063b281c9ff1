"""The child process: load a student's file, then make each call that the grader sends.

It reports what the calls return and never learns whether that is right, so nothing that it prints
or sends can be a score. Each message is a line of JSON.
"""

import __future__

import ast
import builtins
import json
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

from .limits import LimitedOutput, NoInput, confine
from .statements import called_in, statements

FILE = "<tasks>"  # marks the student's own lines in a traceback
MOST_ITEMS = 1000  # in a list that is returned
MOST_TEXT = 300
SPARE_MEMORY = [bytes(2**22)]  # freed when memory runs out, so that we can still report it


def main() -> None:
    # Send messages on copies of the standard streams, so that the student's code cannot use them.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def reply(message: dict[str, Any]) -> None:
        replies.write(json.dumps(message) + "\n")
        replies.flush()

    job = json.loads(requests.readline())
    confine(job["seconds"], job["clock_seconds"])
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # -S leaves these out
    names = load(job, reply)
    for request in requests:
        reply(answer(json.loads(request), names))


def load(job: dict[str, Any], reply: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
    """Run the student's file a statement at a time, and return the names that it defines.

    The job is a `Job` from process.py. Each line is reported before it runs, so that the grader
    knows which one to skip if it never ends. After that line, any that looks as risky is skipped.
    """
    correct: dict[str, Any] = {}
    exec(job["solutions"], correct)
    supplied = {name: correct[name] for name in job["supplied"]}
    module = sys.modules["tasks"] = ModuleType("tasks")
    names, problems, stuck = vars(module), [], job["stuck"]
    names.update(supplied)
    functions, will_be_called = {}, set(job["tasks"])
    for line, statement in statements(job["source"]):
        if line in stuck or (stuck and line > min(stuck) and may_never_end(statement, names)):
            continue
        reply({"starting": line})
        outcome = outcome_of(partial(execute, statement, names))
        if not SPARE_MEMORY:  # out of memory: the grader will start again without this statement
            reply(outcome)
        if "error" in outcome:
            problems.append({**outcome, "defines": defined_by(statement)})
            names.setdefault(defined_by(statement), undefined)
        names.update(supplied)
        if isinstance(statement, ast.FunctionDef):
            functions[statement.name] = names[statement.name]
            will_be_called |= called_in(statement)
    # A student who tries out a function with `gain = gain(...)` did not mean to replace it.
    for name in will_be_called & set(functions):
        if not callable(names.get(name)):
            names[name] = functions[name]
    reply({"problems": problems[:100]})
    return names


def may_never_end(statement: ast.stmt | str, names: dict[str, Any]) -> bool:
    """Tell whether a statement loops or calls the student's code, and so might never finish."""
    if isinstance(statement, str | ast.FunctionDef | ast.ClassDef):
        return False
    called = map(names.get, called_in(statement))
    is_own = any(isinstance(f, FunctionType) and f.__module__ == "tasks" for f in called)
    return is_own or any(isinstance(node, ast.While) for node in ast.walk(statement))


def execute(statement: ast.stmt | str, names: dict[str, Any]) -> None:
    source = statement if isinstance(statement, str) else ast.Module([statement], [])
    exec(compile(source, FILE, "exec", __future__.annotations.compiler_flag), names)


def undefined(*arguments: object) -> None:
    """Take the place of a function that does not compile, so that others can still name it."""
    raise NameError("a function that this calls has a mistake in its definition")


def defined_by(statement: ast.stmt | str) -> str:
    """Return the name of the function that a statement defines, or was meant to."""
    if not isinstance(statement, str):
        return getattr(statement, "name", "")
    return statement.partition("def ")[2].partition("(")[0].strip()[:MOST_TEXT]


def answer(call: str, names: dict[str, Any]) -> dict[str, Any]:
    """Make a call, and return what it did, including whether it changed its arguments.

    Only the function is the student's, so their other names cannot alter the arguments.
    """
    name, changes = call.partition("(")[0], []

    def watched(*arguments: object, **keywords: object) -> Any:
        before = repr((arguments, keywords))
        value = names[name](*arguments, **keywords)
        changes.append(repr((arguments, keywords)) != before)
        return value

    outcome = outcome_of(partial(eval, call, {name: watched} if name in names else {}))
    return {**outcome, "changed_arguments": any(changes)}


def outcome_of(action: Callable[[], Any]) -> dict[str, Any]:
    """Run an action, and return its value or its error, with what it printed."""
    output = sys.stdout = sys.stderr = LimitedOutput()
    sys.stdin = NoInput()
    try:
        outcome = {"value": json_value(action())}
    except BaseException as error:
        if isinstance(error, MemoryError):
            SPARE_MEMORY.clear()
        outcome = error_outcome(error)
    return {**outcome, "printed": "" if output.closed else output.getvalue()[:MOST_TEXT]}


def error_outcome(error: BaseException) -> dict[str, Any]:
    """Describe an error, with the last of the student's lines that led to it."""
    line, function, step = 0, "", error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == FILE:
            line, function = step.tb_lineno, step.tb_frame.f_code.co_name
        step = step.tb_next
    if isinstance(error, SyntaxError):
        return {"error": "SyntaxError", "message": error.msg, "line": error.lineno}
    message = str(error)[:MOST_TEXT]
    return {"error": type(error).__name__, "message": message, "line": line, "in": function}


def json_value(value: Any) -> Any:
    """Return a value as JSON can hold it: any sequence as a list, and any number as a float.

    >>> from fractions import Fraction
    >>> json_value(zip([Fraction(1, 2), True], "ab"))
    [[0.5, 'a'], [1.0, 'b']]
    """
    if value is None or isinstance(value, str):
        return value and value[:MOST_TEXT]
    if hasattr(value, "__float__") and not isinstance(value, complex):
        return float(value)
    if isinstance(value, dict):
        return {str(key): json_value(item) for key, item in islice(value.items(), MOST_ITEMS)}
    if isinstance(value, Iterable):
        items = [json_value(item) for item in islice(value, MOST_ITEMS)]
        return sorted(items, key=repr) if isinstance(value, set | frozenset) else items
    return repr(value)[:MOST_TEXT]

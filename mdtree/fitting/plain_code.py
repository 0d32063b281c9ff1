"""Deciding when a large table must run the plain code, so that the code you read is what runs."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.pairs import numeric_attributes
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError
from mdtree.fitting.limits import je_test_count, workload_of
from mdtree.fitting.options import built_in_class

# This environment variable gives `shortcuts` its default, also in worker processes. It may be "on"
# or "off". The project's tests set it to "trust", which only skips the check for edits.
SETTING = "MDTREE_SHORTCUTS"
NOT_DEBUGGERS = ("coverage", "line_profiler")  # these packages also trace a program's lines

MOST_PLAIN_STEPS = 2e8  # at the root, which then takes about half a minute
PLAIN_COST = {"C45": 30, "LAC1": 6, "LAC2": 6, "Omni": 10}  # of one step of limits.py's count


def asked_for(shortcuts: bool | None) -> bool | None:
    """Return whether the user has turned the short cuts on or off. None leaves it to us."""
    if shortcuts not in (True, False, None):
        raise MdtreeError(f"shortcuts must be True, False or None, not {shortcuts!r}")
    default = {"on": True, "off": False}.get(os.environ.get(SETTING, ""))
    return default if shortcuts is None else bool(shortcuts)


@contextmanager
def shortcuts_set_to(shortcuts: bool | None) -> Iterator[None]:
    """Turn the short cuts on or off for every tree that is grown inside a `with` block."""
    before = os.environ.get(SETTING, "")
    os.environ[SETTING] = before if shortcuts is None else "on" if shortcuts else "off"
    try:
        yield
    finally:
        os.environ[SETTING] = before


def must_run_plainly(algorithm: Algorithm, training: Sample, shortcuts: bool | None) -> bool:
    """Must a large table do without short cuts? If so, refuse it if that would take too long."""
    reason = "you turned them off" if shortcuts is False else reason_for_plain_code(algorithm)
    if reason and plain_steps(algorithm, training) > MOST_PLAIN_STEPS:
        raise MdtreeError(
            f"{algorithm.name} would take too long on {len(training):,} rows without short cuts, "
            f"and {reason}; use fewer rows or attributes, or pass --shortcuts (shortcuts=True), "
            "which may skip an edit or a breakpoint"
        )
    if reason and shortcuts is None:
        say_once(reason)
    return reason is not None


def reason_for_plain_code(algorithm: Algorithm) -> str | None:
    """Return why a short cut could hide something from the user, or None if it could not."""
    from mdtree.shortcuts.source import edited_files

    if os.environ.get(SETTING) != "trust" and (edited := edited_files()):
        return f"mdtree/{edited[0]} has been edited"
    if is_debugger_attached():
        return "a debugger is attached"
    if any(map(starts_debugger, own_code(algorithm))):
        return "your code has a breakpoint"
    return None


def plain_steps(algorithm: Algorithm, training: Sample) -> float:
    """Return a rough count of the work at the root. ID3 and JE send every row through each test."""
    name = built_in_class(algorithm).__name__
    if name == "JE":
        return 3 * je_test_count(training) * len(training)
    steps = workload_of(algorithm, training).steps
    sizes = [len(training.values(attribute)) for attribute in numeric_attributes(training)]
    if name == "CART":  # it tries up to 2¹¹ subsets of each categorical attribute
        sizes += [2 ** min(11, len(training.values(a))) for a in training.schema.categorical]
    can_try_thresholds = name not in ("Algorithm", "C45", "Omni")  # if only as a fallback
    return PLAIN_COST.get(name, 1) * steps + can_try_thresholds * sum(sizes) * len(training)


@cache
def say_once(reason: str) -> None:
    """Tell the user why a large table is slower than usual."""
    print(f"mdtree: {reason}, so the plain code runs, with no short cuts", file=sys.stderr)


def is_debugger_attached() -> bool:
    """Is a debugger watching, through `sys.settrace` or through Python 3.12's `sys.monitoring`?"""
    monitoring = getattr(sys, "monitoring", None)
    if monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID):
        return True
    tracer = sys.gettrace()
    module = getattr(tracer, "__module__", None) or type(tracer).__module__
    return tracer is not None and module.split(".")[0] not in NOT_DEBUGGERS


def own_code(algorithm: Algorithm) -> list[CodeType]:
    """Return the compiled code of an algorithm's methods, and of its criterion."""
    methods = [method for kind in type(algorithm).__mro__ for method in vars(kind).values()]
    return [each.__code__ for each in [algorithm.criterion, *methods] if hasattr(each, "__code__")]


def starts_debugger(code: CodeType) -> bool:
    """Does some code, or a function inside it, call `breakpoint` or `pdb.set_trace`?"""
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return bool({"breakpoint", "set_trace"} & {*code.co_names}) or any(map(starts_debugger, inner))

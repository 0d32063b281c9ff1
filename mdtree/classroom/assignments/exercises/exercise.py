"""A function that can be set as a task, and the cases that test it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil
from random import Random
from typing import Any, NamedTuple

from mdtree.classroom.assignments.definitions import Definition, find, program, with_needs
from mdtree.classroom.grading.child import json_value
from mdtree.classroom.grading.stored import Case, Outcome
from mdtree.classroom.secret import derived_random
from mdtree.errors import MdtreeError

VISIBLE = 15  # random cases, besides the exercise's examples
HIDDEN = 30


class Exercise(NamedTuple):
    """A function that can be a task, and how to test it. The right answers come from running it."""

    function: Callable[..., Any]
    examples: Sequence[str]  # arguments as Python: ordinary ones first, then edge cases
    draw: Callable[[Random], Sequence[object]]  # returns the arguments of one random case
    mistakes: Mapping[str, Callable[..., Any]] = {}  # a wrong version for each usual mistake
    note: str = ""  # whatever the cases demand and the docstring does not say
    twin: str = ""  # a function so similar that it must be a task too, or it would be the answer

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def definition(self) -> Definition:
        """The function's statement in its module's source."""
        return find(self.function.__module__, self.name)

    def visible_cases(self) -> list[Case]:
        """Return the cases that students see. Short ones come first, as feedback shows only one."""
        examples = [f"{self.name}({arguments})" for arguments in self.examples]
        drawn = self.random_calls(derived_random(b"public", self.name), 2 * VISIBLE, examples)
        drawn = drawn[: ceil(len(drawn) / 2)]  # if few calls are possible, leave some to be hidden
        return [self.case(call) for call in [*examples, *sorted(drawn, key=len)]]

    def hidden_cases(self, secret: bytes, visible: Sequence[Case]) -> list[Case]:
        """Return cases that depend on the secret, and that differ from the visible ones."""
        random = derived_random(secret, "assignment", self.name)
        drawn = self.random_calls(random, HIDDEN, [case.call for case in visible])
        return [self.case(call) for call in drawn]

    def random_calls(self, random: Random, count: int, taken: Sequence[str]) -> list[str]:
        """Return up to `count` calls that differ from each other and from those taken."""
        calls: list[str] = []
        for _ in range(100 * count):
            with teachers_code(f"{self.name}_arguments"):
                call = f"{self.name}({', '.join(map(repr, self.draw(random)))})"
            if call not in calls and call not in taken:
                calls.append(call)
            if len(calls) == count:
                break
        return calls

    def case(self, call: str) -> Case:
        """Return a call together with its right answer."""
        with teachers_code(f"the case {call}"):
            return Case(call, json_value(eval(call, {self.name: self.function})))

    def mistaken_outcomes(self, cases: Sequence[Case]) -> dict[str, list[Outcome]]:
        """Return what each usual mistake gives on the cases. A kit gets these, and not the code."""
        return {
            mistake: [self.outcome(function, case.call) for case in cases]
            for mistake, function in self.mistakes.items()
        }

    def outcome(self, function: Callable[..., Any], call: str) -> Outcome:
        """Return what a call does when another function takes the place of the right one."""
        try:
            return {"value": json_value(eval(call, {self.name: function}))}
        except (ArithmeticError, ValueError) as error:
            return {"error": type(error).__name__}


def edited(function: Callable[..., Any], right: str, wrong: str) -> Any:
    """Return a copy of a function with a mistake: `wrong` in place of `right` in its source.

    The functions that it calls are copied and edited too.

    >>> from mdtree.maths.impurity import entropy
    >>> edited(entropy, "log2", "-log2")([1, 1])
    -1.0
    """
    needs = with_needs([find(function.__module__, function.__name__)])
    functions = [need.text().replace(right, wrong) for need in needs if need.is_function]
    names: dict[str, Any] = {}
    exec(program("", needs, functions), names)
    return names[function.__name__]


@contextmanager
def teachers_code(description: str) -> Iterator[None]:
    """Run code that a teacher may have written, and turn any error into a one-line message."""
    try:
        yield
    except Exception as error:
        raise MdtreeError(f"{description} raised {type(error).__name__}: {error}") from error


class Code(str):
    """An argument that is written into a call as it stands, without quotation marks."""

    def __repr__(self) -> str:
        return str(self)


def number(random: Random, low: int = -9, high: int = 9) -> float:
    """Return a multiple of a quarter. Sums of those are exact, so rounding decides no case."""
    return random.randint(4 * low, 4 * high) / 4


def vector(random: Random, size: int, low: int = -9, high: int = 9) -> list[float]:
    """Return a list of random multiples of a quarter."""
    return [number(random, low, high) for _ in range(size)]

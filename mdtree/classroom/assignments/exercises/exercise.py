"""What it takes to set a function as a task, and the random inputs that several tasks share."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from mdtree.classroom.assignments.lift import Definition, find


class Exercise(NamedTuple):
    """A function that can be a task, and how to test it. It gives its own right answers."""

    function: Callable[..., Any]
    examples: Sequence[str]  # arguments as Python: the usual, then the awkward
    draw: Callable[[Random], Sequence[object]]  # more arguments, at random
    mistakes: Mapping[str, Callable[..., Any]] = {}  # wrong versions, besides NUMBER_MISTAKES
    note: str = ""  # whatever the cases demand and the docstring does not say
    twin: str = ""  # a function so like this one that, given solved, it would give this one away

    @property
    def definition(self) -> Definition:
        return find(self.function.__module__, self.function.__name__)


class Code(str):
    """An argument that is written into a call as it stands, without quotation marks."""

    def __repr__(self) -> str:
        return str(self)


def number(random: Random, low: int = -9, high: int = 9) -> float:
    """Return a multiple of a quarter. Sums of those are exact, so rounding decides no case."""
    return random.randint(4 * low, 4 * high) / 4


def vector(random: Random, size: int, low: int = -9, high: int = 9) -> list[float]:
    return [number(random, low, high) for _ in range(size)]


def point(random: Random) -> tuple[float, float]:
    return number(random), number(random)


def points(random: Random) -> list[tuple[float, float]]:
    return [point(random) for _ in range(random.randint(2, 5))]

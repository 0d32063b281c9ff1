"""The tag that ties a function to its number in the thesis."""

from collections.abc import Callable
from typing import Any, TypeVar

Tagged = TypeVar("Tagged", bound=Callable[..., Any])

EQUATIONS: dict[str, Callable[..., Any]] = {}


def equation(*numbers: str) -> Callable[[Tagged], Tagged]:
    """List a function under its equation numbers. The function itself is left as it is."""

    def register(function: Tagged) -> Tagged:
        EQUATIONS.update(dict.fromkeys(numbers, function))
        return function

    return register


def reading_order(number: str) -> tuple[bool, int, int, str]:
    """A key that sorts equation numbers: the thesis's, then Yildiz's.

    >>> sorted(["Yildiz 2.1", "2.10", "6.1a", "2.9"], key=reading_order)
    ['2.9', '2.10', '6.1a', 'Yildiz 2.1']
    """
    chapter, place = number.removeprefix("Yildiz ").rstrip("abcd").split(".")
    return number.startswith("Yildiz"), int(chapter), int(place), number

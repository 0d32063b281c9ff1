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

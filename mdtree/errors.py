"""The one kind of error that mdtree raises on purpose, and the checks that many files share."""

import os
from collections.abc import Collection, Iterable, Sequence
from importlib import import_module
from math import inf
from typing import Any


class MdtreeError(ValueError):
    """A mistake in the user's input. The message is one line that says what to change."""


def suggestion(wrong: object, known: Iterable[str]) -> str:
    """Return advice for a name that does not exist: the nearest name, or a list to choose from.

    >>> suggestion("lac", ["id3", "lac2"])
    "did you mean 'lac2'?"
    >>> suggestion("forest", ["id3", "lac2"])
    'choose from id3, lac2'
    """
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    if near := get_close_matches(str(wrong).casefold(), names, n=1):
        return f"did you mean {names[near[0]]!r}?"
    shown = list(names.values())[:12]
    return "choose from " + ", ".join(shown) + (", ..." if len(names) > len(shown) else "")


def require_number(
    name: str, value: object, low: float, high: float = inf, *, whole: bool = False
) -> None:
    """Refuse an option that is not a number from `low` to `high`.

    >>> require_number("max_depth", 1.5, 0, whole=True)
    Traceback (most recent call last):
    mdtree.errors.MdtreeError: max_depth must be a whole number, at least 0, not 1.5
    """
    number: Any = value
    is_right_kind = hasattr(value, "__index__" if whole else "__float__")
    if not is_right_kind or isinstance(value, bool) or not low <= number <= high or number == inf:
        kind = "a whole number" if whole else "a number"
        span = f"at least {low:g}" if high == inf else f"from {low:g} to {high:g}"
        raise MdtreeError(f"{name} must be {kind}, {span}, not {value!r}")


def require_name(kind: str, name: object, known: Collection[str]) -> None:
    """Refuse a name that is not one of those known."""
    if not isinstance(name, str) or name not in known:
        raise MdtreeError(f"there is no {kind} {name!r}; {suggestion(name, known)}")


def require_ending(path: str | os.PathLike[str], known: Sequence[str]) -> str:
    """Return the ending of a file's name, such as "png". Refuse one that we cannot write.

    >>> require_ending("tree.gif", ["svg", "png", "pdf"])
    Traceback (most recent call last):
    mdtree.errors.MdtreeError: cannot write tree.gif: end its name in .svg, .png or .pdf
    """
    ending = os.path.splitext(path)[1].lower().removeprefix(".")
    if ending not in known:
        endings = f".{', .'.join(known[:-1])} or .{known[-1]}"
        raise MdtreeError(f"cannot write {os.fspath(path)}: end its name in {endings}")
    return ending


def require_extra(module: str, extra: str) -> Any:
    """Import an optional package, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MdtreeError(
            f'this needs {module.split(".")[0]}; in mdtree\'s folder, run: pip install ".[{extra}]"'
        ) from error

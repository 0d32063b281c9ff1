"""The index from equation numbers to code, made from the functions' tags and docstrings."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

Equations = Mapping[str, Callable[..., Any]]

HEADING = """# Equations

Each equation of the thesis, and of sections 2.2 and 2.3 of Yildiz's, with the function that
implements it. `mdtree equation 4.6` prints one with its source. The thesis has no 2.3 or 5.7.
`make docs` writes this page from the source.

| Equation | Code | Formula |
|---|---|---|"""


def formula(function: Callable[..., Any]) -> str:
    """The first paragraph of a function's docstring."""
    return " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())


def home(function: Callable[..., Any]) -> str:
    return function.__module__.replace(".", "/") + ".py"


def source_text(number: str, function: Callable[..., Any]) -> str:
    lines, start = inspect.getsourcelines(function)
    where = f"{function.__name__}, in {home(function)} at line {start}"
    return f"Equation {number}. {formula(function)}\n{where}\n\n{''.join(lines)}"


def index_text(equations: Equations) -> str:
    return "\n".join(
        f"{number:<12}{function.__name__:<24}{formula(function)}"
        for number, function in equations.items()
    )


def index_markdown(equations: Equations) -> str:
    rows = [
        f"| {number} | [`{function.__name__}`](../{home(function)}) | {cell(formula(function))} |"
        for number, function in equations.items()
    ]
    return "\n".join([HEADING, *rows])


def cell(text: str) -> str:
    return text.replace("|", "\\|")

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


def formula_of(function: Callable[..., Any]) -> str:
    """Return the first paragraph of a function's docstring, which states its formula."""
    return " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())


def path_of(function: Callable[..., Any]) -> str:
    """Return the path of the file that defines a function."""
    return function.__module__.replace(".", "/") + ".py"


def source_text(number: str, function: Callable[..., Any]) -> str:
    """Return an equation's formula, the place of its function, and that function's source."""
    lines, start = inspect.getsourcelines(function)
    where = f"{function.__name__}, in {path_of(function)} at line {start}"
    return f"Equation {number}. {formula_of(function)}\n{where}\n\n{''.join(lines)}"


def index_text(equations: Equations) -> str:
    """Return a line for each equation, for a terminal."""
    return "\n".join(
        f"{number:<12}{function.__name__:<24}{formula_of(function)}"
        for number, function in equations.items()
    )


def index_markdown(equations: Equations) -> str:
    """Return the page docs/equations.md, with a row for each function."""
    rows = []
    for code in dict.fromkeys(equations.values()):
        number = ", ".join(each for each in equations if equations[each] is code)
        link = f"[`{code.__name__}`](../{path_of(code)})"
        rows.append(f"| {number} | {link} | {markdown_cell(formula_of(code))} |")
    return "\n".join([HEADING, *rows])


def markdown_cell(text: str) -> str:
    """Return text that can go in a cell of a Markdown table."""
    return text.replace("|", "\\|")

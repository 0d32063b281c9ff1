"""Copying functions and classes out of mdtree's source, with everything that they need."""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Any


def lift(wanted: Iterable[Any], given: Iterable[str] = ()) -> tuple[list[str], list[str]]:
    """The import lines and the definitions of a program that has the `wanted` things in it.

    Each definition comes after those that it uses. The `given` names are left to the caller.

    >>> from mdtree.data.values import all_finite_floats
    >>> imports, definitions = lift([all_finite_floats])
    >>> "from math import isfinite" in imports, definitions[-1][:21]
    (True, 'def all_finite_floats')
    """
    done = {"equation", *given}
    parts = [part for thing in wanted for part in needs(thing.__module__, thing.__name__, done)]
    imports = sorted(part for part in parts if part.startswith(("from ", "import ")))
    return imports, [without_teaching(part) for part in parts if part not in imports]


def needs(module: str, name: str, done: set[str]) -> Iterator[str]:
    """The source of whatever a name means in a module, after that of the names that it uses."""
    if name in done or name not in statements(module):
        return
    statement, source = statements(module)[name]
    if isinstance(statement, ast.ImportFrom) and str(statement.module).startswith("mdtree"):
        yield from needs(str(statement.module), name, done)
        return
    done.add(name)
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            yield from needs(module, node.id, done)
    yield source


@cache
def statements(module: str) -> dict[str, tuple[ast.stmt, str]]:
    """Each name at the top level of a module, with the statement that defines it and its text."""
    source = inspect.getsource(import_module(module))
    lines = source.split("\n")
    found: dict[str, tuple[ast.stmt, str]] = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            found |= {alias.name: (node, f"{origin}import {alias.name}") for alias in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            start = min(part.lineno for part in [node, *node.decorator_list])
            found[node.name] = node, "\n".join(lines[start - 1 : node.end_lineno])
        elif isinstance(node, ast.Assign):
            text = "\n".join(lines[node.lineno - 1 : node.end_lineno])
            found[ast.unparse(node.targets[0])] = node, text
    return found


def without_teaching(source: str) -> str:
    """A definition without its equation tag, and with only the first line of each docstring."""
    source = re.sub(r"^@equation\(.*\n", "", source, flags=re.MULTILINE)
    source = re.sub(r'"""(.*?)(\n.*?)?"""', r'"""\1"""', source, flags=re.DOTALL)
    return re.sub(r':[^:\n]*[^\0-~].*"""', '."""', source)  # a formula that is not ASCII

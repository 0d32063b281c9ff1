"""Reading a student's file by statements, so that a syntax error spoils only the one it is in."""

import ast
import re
from collections.abc import Iterator, Sequence

# Where to cut source that does not parse: between tasks and definitions, and failing that wherever
# a line starts at the margin, or is a `def` that has slipped from it.
CUTS = [
    r"^(?:@.*\n)*(?:def|class|# TASK) ",
    r"^(?:@.*\n)*(?: {1,3}def |(?!(?:else|elif|except|finally)\b)[^\s#)\]}])",
]


def statements(
    source: str, line: int = 1, cuts: Sequence[str] = CUTS
) -> Iterator[tuple[int, ast.stmt | str]]:
    r"""Yield each top-level statement with its line: parsed if possible, and otherwise as text.

    >>> [(line, type(s).__name__) for line, s in statements("a = 1\ndef f(:\n  0\ndef g(): 0")]
    [(1, 'Assign'), (2, 'str'), (4, 'FunctionDef')]
    """
    in_place = "\n" * (line - 1) + source  # so that errors name the student's own line numbers
    try:
        yield from [(statement.lineno, statement) for statement in ast.parse(in_place).body]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if not cuts:
            yield line, in_place
            return
        starts = sorted({0, *(cut.start() for cut in re.finditer(cuts[0], source, re.MULTILINE))})
        for start, end in zip(starts, [*starts[1:], len(source)]):
            yield from statements(source[start:end], line, cuts[1:])
            line += source.count("\n", start, end)


def used_by(function: str, source: str) -> set[str]:
    r"""Return the names that a function mentions, directly or through other functions.

    >>> sorted(used_by("f", "def f(): g()\ndef g(): h()\ndef other(): k()"))
    ['g', 'h']
    """
    mentions = {
        statement.name: {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        for _, statement in statements(source)
        if isinstance(statement, ast.FunctionDef)
    }
    used, waiting = set[str](), [function]
    while waiting:
        names = mentions.pop(waiting.pop(), set())
        used |= names
        waiting += names
    return used


def called_in(code: ast.AST) -> set[str]:
    """Return the names of the functions that some code calls."""
    return {getattr(node.func, "id", "") for node in ast.walk(code) if isinstance(node, ast.Call)}

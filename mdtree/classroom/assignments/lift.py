"""Copying functions out of a module's source, with the helpers and imports that they need.

Students' kits are made this way, so they always agree with the library.
"""

import ast
import doctest
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple


class Definition(NamedTuple):
    """A top-level statement of one of our modules, and a name that it binds."""

    module: str
    name: str
    statement: ast.stmt

    @property
    def is_import(self) -> bool:
        return isinstance(self.statement, ast.Import | ast.ImportFrom)

    @property
    def is_function(self) -> bool:
        """Tell whether this is a function, or a class that a teacher's own task uses."""
        return isinstance(self.statement, ast.FunctionDef | ast.ClassDef)

    def text(self, last_line: int | None = None) -> str:
        """Return its source with any comments, but without the `@equation` tag."""
        first = self.statement.lineno  # of the `def`, below any decorators
        lines = source(self.module).splitlines()
        decorators = [ast.unparse(d) for d in getattr(self.statement, "decorator_list", [])]
        kept = [f"@{text}" for text in decorators if not text.startswith("equation(")]
        return "\n".join([*kept, *lines[first - 1 : last_line or self.statement.end_lineno]])

    def heading(self) -> str:
        """Return a function's signature and docstring."""
        assert isinstance(self.statement, ast.FunctionDef)
        return self.text(self.statement.body[0].end_lineno)

    def uses(self) -> list["Definition"]:
        return self.look_up(free_names(self.statement))

    def examples_use(self) -> list["Definition"]:
        """Return what the examples in a function's docstring need in order to run."""
        if not isinstance(self.statement, ast.FunctionDef):
            return []
        return self.look_up(free_names(parsed_examples(ast.get_docstring(self.statement) or "")))

    def look_up(self, names: Iterable[str]) -> list["Definition"]:
        known = definitions(self.module)
        return [find(self.module, name) for name in names if name in known and name != "equation"]


@cache
def source(module: str) -> str:
    return Path(import_module(module).__file__ or "").read_text(encoding="utf-8-sig")


@cache
def definitions(module: str) -> dict[str, Definition]:
    return {
        name: Definition(module, name, statement)
        for statement in ast.parse(source(module)).body
        for name in bound_names(statement)
    }


@cache
def parsed_examples(docstring: str) -> ast.Module:
    """Return the examples in a docstring, as one program."""
    examples = doctest.DocTestParser().get_examples(docstring)
    return ast.parse("".join(example.source for example in examples))


def find(module: str, name: str) -> Definition:
    """Return the definition of a name in a module, following mdtree's own imports.

    >>> find("mdtree.maths.information", "entropy").module
    'mdtree.maths.impurity'
    """
    found = definitions(module)[name]
    if isinstance(found.statement, ast.ImportFrom):
        home = found.statement.module or ""
        return find(home, name) if home.startswith("mdtree.") else found
    return found


def bound_names(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
    elif isinstance(statement, ast.Import | ast.ImportFrom):
        yield from (alias.asname or alias.name for alias in statement.names)
    else:
        yield from local_names(statement)


def local_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


@cache
def free_names(tree: ast.AST) -> list[str]:
    """Return the names that some code reads and does not itself bind.

    >>> free_names(ast.parse("def f(x): y = g(x); return y + Z"))
    ['g', 'Z']
    """
    local = set(local_names(tree))
    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return [name for name in dict.fromkeys(names) if name not in local]


def with_needs(wanted: Iterable[Definition]) -> list[Definition]:
    """Return these definitions and all that they use, each after those that it uses.

    >>> [d.name for d in with_needs([find("mdtree.maths.impurity", "variance")]) if d.is_function]
    ['proportions', 'gini', 'variance']
    """
    met: set[Definition] = set()

    def visit(definitions: Iterable[Definition]) -> Iterator[Definition]:
        for definition in definitions:
            if definition not in met:
                met.add(definition)
                yield from visit(definition.uses())
                yield definition

    return list(visit(wanted))


def import_lines(definitions: Iterable[Definition]) -> str:
    """Return the imports among some definitions, merged into one line for each module."""
    whole, parts = set(), dict[str, set[str]]()
    for _, name, statement in definitions:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            [alias] = [ast.unparse(a) for a in statement.names if name == (a.asname or a.name)]
            if isinstance(statement, ast.Import):
                whole.add(f"import {alias}")
            else:
                parts.setdefault(statement.module or "", set()).add(alias)
    lines = [f"from {module} import {', '.join(sorted(parts[module]))}" for module in sorted(parts)]
    return "\n".join([*sorted(whole), *lines])


def program(docstring: str, *blocks: str) -> str:
    """Return a Python file, with the customary blank lines between its blocks."""
    first, *rest = filter(None, blocks)
    return "\n\n\n".join([f'"""{docstring}"""\n\n{first}', *rest]) + "\n"


def constants(definitions: Iterable[Definition]) -> str:
    """Return the constants and type names among some definitions, as one block."""
    simple = [d for d in definitions if isinstance(d.statement, ast.Assign | ast.AnnAssign)]
    return "\n".join(dict.fromkeys(definition.text() for definition in simple))

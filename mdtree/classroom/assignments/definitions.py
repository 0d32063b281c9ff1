"""Copying functions out of a module's source, with the helpers and imports that they need.

Students' kits are made this way, so they always agree with the library.
"""

import ast
import doctest
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from mdtree.errors import MdtreeError


class Definition(NamedTuple):
    """A top-level statement of a module, and one name that it defines."""

    module: str
    name: str
    statement: ast.stmt

    @property
    def is_function(self) -> bool:
        """Tell whether this is a function, or a class that a teacher's own task uses."""
        return isinstance(self.statement, ast.FunctionDef | ast.ClassDef)

    def text(self, last_line: int | None = None) -> str:
        """Return the statement's source with any comments, but without the `@equation` tag."""
        first = self.statement.lineno  # of the `def`, below any decorators
        lines = source(self.module).splitlines()
        decorators = [ast.unparse(d) for d in getattr(self.statement, "decorator_list", [])]
        kept = [f"@{text}" for text in decorators if not text.startswith("equation(")]
        return "\n".join([*kept, *lines[first - 1 : last_line or self.statement.end_lineno]])

    def heading(self) -> str:
        """Return a function's signature and docstring."""
        assert isinstance(self.statement, ast.FunctionDef)
        return self.text(self.statement.body[0].end_lineno)

    def examples_use(self) -> list["Definition"]:
        """Return the definitions that the examples in a function's docstring use."""
        if not isinstance(self.statement, ast.FunctionDef):
            return []
        return used_in(parsed_examples(ast.get_docstring(self.statement) or ""), self.module)


@cache
def source(module: str) -> str:
    """Return the text of the module that has this name."""
    return Path(import_module(module).__file__ or "").read_text(encoding="utf-8-sig")


@cache
def definitions(module: str) -> dict[str, Definition]:
    """Return each top-level definition of a module, by the name that it defines."""
    return {
        name: Definition(module, name, statement)
        for statement in ast.parse(source(module)).body
        for name in defined_names(statement)
    }


def defined_names(statement: ast.stmt) -> list[str]:
    """Return the names that a statement defines, imports or assigns to."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    return variables(statement)


def variables(code: ast.AST) -> list[str]:
    """Return the parameters in some code, and the names that it assigns to."""
    nodes = list(ast.walk(code))
    assigned = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return assigned + [node.arg for node in nodes if isinstance(node, ast.arg)]


@cache
def parsed_examples(docstring: str) -> ast.Module:
    """Return the examples in a docstring, as one program."""
    try:
        examples = doctest.DocTestParser().get_examples(docstring)
        return ast.parse("".join(example.source for example in examples))
    except (SyntaxError, ValueError) as error:
        title = docstring.splitlines()[0]
        raise MdtreeError(f"cannot read the examples under {title!r}: {error}") from error


def find(module: str, name: str) -> Definition:
    """Return the definition of a name in a module, following imports from mdtree.

    >>> find("mdtree.maths.information", "entropy").module
    'mdtree.maths.impurity'
    """
    if name not in definitions(module):
        raise MdtreeError(f"{module} has no function {name}; import each one by its own name")
    found = definitions(module)[name]
    home = getattr(found.statement, "module", None) or ""  # only `from ... import` has a module
    return find(home, name) if home.startswith("mdtree.") else found


@cache
def used_in(code: ast.AST, module: str) -> list[Definition]:
    """Return the module's definitions that some code uses.

    >>> code = ast.parse("def f(gini): return gini + entropy([1, 1])")
    >>> [each.name for each in used_in(code, "mdtree.maths.impurity")]
    ['entropy']
    """
    # A kit has no `@equation` tags, and a variable hides any definition of the same name.
    known = definitions(module).keys() - {"equation", *variables(code)}
    names = [node.id for node in ast.walk(code) if isinstance(node, ast.Name)]
    return [find(module, name) for name in names if name in known]


def with_needs(wanted: Iterable[Definition]) -> list[Definition]:
    """Return these definitions and all that they use, each after those that it uses.

    >>> [d.name for d in with_needs([find("mdtree.maths.impurity", "variance")]) if d.is_function]
    ['proportions', 'gini', 'variance']
    """
    seen: set[Definition] = set()

    def visit(definitions: Iterable[Definition]) -> Iterator[Definition]:
        for definition in definitions:
            if definition not in seen:
                seen.add(definition)
                yield from visit(used_in(definition.statement, definition.module))
                yield definition

    return list(visit(wanted))


def program(docstring: str, needs: Sequence[Definition], blocks: Iterable[str]) -> str:
    """Return a Python file: a docstring, the imports and constants in `needs`, and the blocks."""
    constants = [d.text() for d in needs if isinstance(d.statement, ast.Assign | ast.AnnAssign)]
    top = [f'"""{docstring}"""', import_lines(needs), "\n".join(dict.fromkeys(constants))]
    return "\n\n\n".join(["\n\n".join(filter(None, top)), *blocks]) + "\n"


def import_lines(definitions: Iterable[Definition]) -> str:
    """Return the imports among some definitions, merged into one line for each module."""
    whole, parts = set(), dict[str, set[str]]()  # for `import x`, and for `from x import y`
    for _, name, statement in definitions:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            [alias] = [ast.unparse(a) for a in statement.names if name == (a.asname or a.name)]
            if isinstance(statement, ast.Import):
                whole.add(f"import {alias}")
            else:
                parts.setdefault(statement.module or "", set()).add(alias)
    lines = [f"from {module} import {', '.join(sorted(parts[module]))}" for module in sorted(parts)]
    return "\n".join([*sorted(whole), *lines])

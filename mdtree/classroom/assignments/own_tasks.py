"""Reading a teacher's own tasks from a Python file.

A function `NAME` is a task if the file also defines `NAME_arguments(random)`, which returns the
arguments for one random case. The calls in the task's docstring examples are cases too.
"""

import ast
import sys
from pathlib import Path
from types import ModuleType
from uuid import uuid4

from mdtree.classroom.assignments.definitions import parsed_examples
from mdtree.classroom.assignments.exercises.exercise import Exercise, teachers_code
from mdtree.errors import MdtreeError

SUFFIX = "_arguments"


def read_own_tasks(path: Path) -> dict[str, Exercise]:
    """Run a teacher's file, and return an exercise for each of its tasks."""
    content = path.read_bytes()
    # `definitions` finds a task's source by its module's name, and remembers it by that name.
    module = ModuleType(f"own_tasks_{uuid4().hex}")
    module.__file__ = str(path.resolve())
    sys.modules[module.__name__] = module
    found = vars(module)
    with teachers_code(str(path)):
        exec(compile(content, path, "exec"), found)
    names = [name for name in found if name + SUFFIX in found]
    if not names or not all(found[name].__doc__ for name in names):
        raise MdtreeError(
            f"each task in {path} needs a docstring, and a function NAME{SUFFIX}(random) beside it"
        )
    return {n: Exercise(found[n], examples(n, found[n].__doc__), found[n + SUFFIX]) for n in names}


def examples(name: str, docstring: str) -> list[str]:
    """Return the arguments of each example in a docstring that is just a call of the task.

    >>> examples("f", ">>> f([1, 2], 3)\\n6\\n>>> round(f([], 0))\\n0")
    ['[1, 2], 3']
    """
    values = [s.value for s in parsed_examples(docstring).body if isinstance(s, ast.Expr)]
    calls = [v for v in values if isinstance(v, ast.Call) and ast.unparse(v.func) == name]
    return [ast.unparse(call)[len(name) + 1 : -1] for call in calls]

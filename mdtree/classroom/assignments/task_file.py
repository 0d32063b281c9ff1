"""The file that students fill in, with or without its solutions, and the demos that use it."""

from textwrap import fill, indent

from mdtree.classroom.assignments.definitions import Definition, find, program, used_in, with_needs
from mdtree.classroom.assignments.plan import Plan, numbers_of

DEMOS = "mdtree.classroom.assignments.demos"
FOR_TEACHERS = "The solutions. Keep them from students."
FOR_STUDENTS = """Write each function marked TASK, run `python check.py`, and hand in this file.

The other functions are given, and you may call them or add your own. Import only the standard
library. In a docstring, a line that starts with >>> is an example, and the next is its result.
Your computer may call Python `python3` (macOS and Linux) or `py` (Windows).
"""
IMPORT_TASKS = """\
# Load tasks.py as the grader does, which ignores type annotations and saves no compiled copy.
import __future__
import types

path = Path(__file__).with_name("tasks.py")
tasks = sys.modules["tasks"] = types.ModuleType("tasks")
exec(compile(path.read_bytes(), path, "exec", __future__.annotations.compiler_flag), vars(tasks))

from tasks import """


def task_file(plan: Plan, *, solved: bool) -> str:
    """Return tasks.py: given functions first, then the tasks and any given ones that call them."""
    contents = file_contents(plan)
    functions = [d for d in contents if d.is_function]
    # The sort is stable, so each function still comes after those that it calls.
    functions.sort(key=lambda d: any(need.name in plan.points for need in with_needs([d])))
    blocks = [task_text(d, plan, solved) if d.name in plan.points else d.text() for d in functions]
    return program(FOR_TEACHERS if solved else FOR_STUDENTS, contents, blocks)


def file_contents(plan: Plan) -> list[Definition]:
    """Return the tasks, and whatever their solutions, their examples and the demos need."""
    wanted = [plan.exercises[task].definition for task in plan.points]
    wanted += [d for name in plan.sets for d in demo_parts(name) if is_in_tasks(d)]
    contents = with_needs(wanted)
    for definition in contents:  # the loop also reaches the definitions that it adds
        contents += [d for d in with_needs(definition.examples_use()) if d not in contents]
    return contents


def task_text(task: Definition, plan: Plan, solved: bool) -> str:
    """Return a task under its banner, with its solution or with a gap for the student to fill."""
    banner = f"# TASK {list(plan.points).index(task.name) + 1} of {len(plan.points)}"
    if numbers := numbers_of(task.name):
        banner += f" (equation {', '.join(numbers)})"
    if solved:
        return f"{banner}\n{task.text()}"
    note = indent(fill(plan.exercises[task.name].note, 94), "    # ")
    return "\n".join(filter(None, [banner, task.heading(), note, "    raise NotImplementedError"]))


def demo_parts(name: str) -> list[Definition]:
    """Return all the definitions that a set's demo needs."""
    return with_needs([find(DEMOS, f"{name}_demo"), find(DEMOS, "run")])


def is_in_tasks(definition: Definition) -> bool:
    """Tell whether a demo imports a definition from tasks.py. It has its own copy of the others."""
    return definition.is_function and definition.module != DEMOS


def demo_file(name: str) -> str:
    """Return a set's demo, as a program that takes its mathematics from the student's file."""
    own = [d for d in demo_parts(name) if d.module == DEMOS]
    used = [need for d in own for need in used_in(d.statement, DEMOS)]
    imported = ", ".join(sorted({d.name for d in used if is_in_tasks(d)}))
    copied = with_needs(d for d in used if not d.is_function)  # imports, constants and types
    functions = [d.text() for d in own if d.is_function]
    start = f'if __name__ == "__main__":\n    run({name}_demo)'
    docstring = f"The end of the {name} set. It uses your tasks.py."
    return program(docstring, copied, [IMPORT_TASKS + imported, *functions, start])

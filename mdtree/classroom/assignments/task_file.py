"""The file that students fill in, with or without its solutions, and the programs that use it."""

from textwrap import fill

from mdtree.classroom.assignments.lift import (
    Definition,
    constants,
    find,
    import_lines,
    program,
    source,
    with_needs,
)
from mdtree.classroom.assignments.plan import Plan, numbers_of

FOR_STUDENTS = """Write each function marked TASK, run `python check.py`, and hand in this file.

The other functions are given, and you may call them or add your own. Import only the standard
library. In a docstring, a line that starts with >>> is an example, and the next is its result.
"""
FIND_TASKS = """\
sys.path.insert(0, str(Path(__file__).parent))  # so that `python -I` finds tasks.py
sys.dont_write_bytecode = True  # a compiled copy of the answers would outlive them"""


def task_file(plan: Plan, *, solved: bool) -> str:
    """Return the file: given functions first, then the tasks and any given ones that call them."""
    contents = file_contents(plan)
    functions = [d for d in contents if d.is_function]
    free = [d for d in functions if not any(need.name in plan.points for need in with_needs([d]))]
    blocks = [
        task_text(d, plan, solved) if d.name in plan.points else d.text()
        for d in dict.fromkeys([*free, *functions])
    ]
    top = "\n\n".join(filter(None, [import_lines(contents), constants(contents)]))
    return program(
        "The solutions. Keep them from students." if solved else FOR_STUDENTS, top, *blocks
    )


def file_contents(plan: Plan) -> list[Definition]:
    """Return the tasks, and whatever their solutions, their examples and the demos need."""
    wanted = [plan.exercises[task].definition for task in plan.points]
    wanted += [
        d for name in plan.sets for d in demo_parts(name) if is_from_tasks(d) and not d.is_import
    ]
    while True:
        contents = with_needs(wanted)
        missing = [d for item in contents for d in item.examples_use() if d not in contents]
        if not missing:
            return contents
        wanted += missing


def task_text(task: Definition, plan: Plan, solved: bool) -> str:
    place = list(plan.points).index(task.name) + 1
    banner = f"# TASK {place} of {len(plan.points)}"
    if numbers := numbers_of(task.name):
        banner += f" (equation {', '.join(numbers)})"
    if solved:
        return f"{banner}\n{task.text()}"
    note = fill(
        plan.exercises[task.name].note, 100, initial_indent="    # ", subsequent_indent="    # "
    )
    return "\n".join(filter(None, [banner, task.heading(), note, "    raise NotImplementedError"]))


def demo_module(name: str) -> str:
    return f"mdtree.classroom.assignments.demos.{name}"


def demo_parts(name: str) -> list[Definition]:
    return with_needs([find(demo_module(name), "main"), find(demo_module("shared"), "run")])


def is_from_tasks(definition: Definition) -> bool:
    """Tell whether a demo takes a definition from the student's file."""
    return definition.module.startswith("mdtree.maths.") or ".solutions." in definition.module


def demo_file(name: str) -> str:
    """Return a demo as a program that takes its mathematics from the student's file."""
    own = [d for d in demo_parts(name) if not is_from_tasks(d)]
    own.sort(key=lambda d: (d.module == demo_module(name), d.statement.lineno))
    taken = sorted({need.name for d in own for need in d.uses() if is_from_tasks(need)})
    imports = import_lines(own)
    names = "".join(f"    {name},\n" for name in taken)
    top = f"{imports}\n\n{FIND_TASKS}\n\nfrom tasks import (\n{names})\n\n{constants(own)}"
    blocks = [d.text() for d in own if not d.is_import and not constants([d])]
    docstring = source(demo_module(name)).split('"""')[1]
    return program(docstring, top.strip(), *blocks, 'if __name__ == "__main__":\n    run(main)')

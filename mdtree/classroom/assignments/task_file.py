"""The file that students fill in, with or without its solutions, and the programs that use it."""

from textwrap import fill

from mdtree.classroom.assignments import lift
from mdtree.classroom.assignments.lift import Definition, with_needs
from mdtree.classroom.assignments.plan import Plan, numbers_of

DEMOS = "mdtree.classroom.assignments.demos"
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
    top = "\n\n".join(filter(None, [lift.import_lines(contents), lift.constants(contents)]))
    return lift.program(
        "The solutions. Keep them from students." if solved else FOR_STUDENTS, top, *blocks
    )


def file_contents(plan: Plan) -> list[Definition]:
    """Return the tasks, and whatever their solutions, their examples and the demos need."""
    wanted = [plan.exercises[task].definition for task in plan.points]
    wanted += [
        d for name in plan.sets for d in demo_parts(name) if d.module != DEMOS and not d.is_import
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


def demo_parts(name: str) -> list[Definition]:
    return with_needs([lift.find(DEMOS, f"{name}_demo"), lift.find(DEMOS, "run")])


def demo_file(name: str) -> str:
    """Return a demo as a program that takes its mathematics from the student's file."""
    own = sorted(
        (d for d in demo_parts(name) if d.module == DEMOS), key=lambda d: d.statement.lineno
    )
    taken = sorted({need.name for d in own for need in d.uses() if need.module != DEMOS})
    names = "".join(f"    {name},\n" for name in taken)
    imports = f"{lift.import_lines(own)}\n\n{FIND_TASKS}\n\nfrom tasks import (\n{names})"
    top = f"{imports}\n\n{lift.constants(own)}"
    blocks = [d.text() for d in own if d.is_function]
    start = f'if __name__ == "__main__":\n    run({name}_demo)'
    return lift.program(
        f"The end of the {name} set. It uses your tasks.py.", top.strip(), *blocks, start
    )

"""The student's README: the lessons, the tasks, how to check them, and the tree to aim for."""

import subprocess
import sys
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from mdtree.classroom.assignments.plan import Plan, numbers_of
from mdtree.show.index import cell, formula


def text(name: str) -> str:
    """Return one of the files in texts/."""
    return (files(__package__) / "texts" / name).read_text(encoding="utf-8")


def handout(plan: Plan, seconds: int, solved_kit: Mapping[str, str]) -> str:
    sections = [
        f"# Assignment: {plan.title}",
        text("start.md").format(first=next(iter(plan.points))),
        *(text(f"{name}.md") for name in plan.sets),
        task_table(plan),
        text("marking.md").format(seconds=seconds),
        *(
            text("demo.md").format(name=name, output=output_of(f"grow_{name}.py", solved_kit))
            for name in plan.sets
        ),
    ]
    return "\n\n".join(section.strip() for section in sections) + "\n"


def task_table(plan: Plan) -> str:
    lines = [
        "## Your tasks",
        "",
        "| Task | Equation | Points | What it gives |",
        "|---|---|---|---|",
    ]
    for task, points in plan.points.items():
        what = cell(formula(plan.exercises[task].function))
        lines.append(f"| `{task}` | {', '.join(numbers_of(task))} | {points:g} | {what} |")
    return "\n".join(lines)


def output_of(program: str, kit: Mapping[str, str]) -> str:
    """Run a program in the kit and return what it prints, so that the handout is always true."""
    with TemporaryDirectory() as folder:
        for name, content in kit.items():
            Path(folder, name).write_text(content, encoding="utf-8")
        command = [sys.executable, "-I", "-S", "-B", str(Path(folder, program))]
        return subprocess.check_output(command, text=True).strip()

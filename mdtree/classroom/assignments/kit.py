"""The files of an assignment: the student's folder, the teacher's, and the Gradescope zip."""

import json
import re
import subprocess
import sys
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from mdtree.classroom.assignments.definitions import with_needs
from mdtree.classroom.assignments.exercises import EXERCISES
from mdtree.classroom.assignments.plan import Plan, numbers_of
from mdtree.classroom.assignments.task_file import demo_file, task_file
from mdtree.classroom.folder import Private, zip_of
from mdtree.classroom.grading.marking import mark_source
from mdtree.classroom.grading.process import GRADER, Runner
from mdtree.classroom.grading.stored import CASES, SOLUTIONS, WORK, Assignment, Task
from mdtree.errors import MdtreeError
from mdtree.show.equations import formula_of, markdown_cell

SCRIPTS = ["setup.sh", "run_autograder"]


def assignment_files(plan: Plan, secret: bytes, seconds: int) -> dict[str, str | bytes]:
    """Return each file's content, by its path in the assignment's folder."""
    tasks = [make_task(name, plan, secret) for name in plan.points]
    assignment = Assignment(plan.title, seconds, tasks, task_file(plan, solved=True))
    if any(exercise not in EXERCISES.values() for exercise in plan.exercises.values()):
        check_solutions(assignment)
    grader = {f"grading/{path.name}": path.read_bytes() for path in sorted(GRADER.glob("*.py"))}
    student: dict[str, str | bytes] = {**student_files(plan, assignment), **grader}
    teacher = {CASES: assignment.to_json().encode(), SOLUTIONS: assignment.solutions.encode()}
    scripts = {name: text(f"{name}.txt").encode() for name in SCRIPTS}
    teacher["gradescope.zip"] = zip_of(scripts | teacher | grader, executable=SCRIPTS)
    return {
        **{f"student/{name}": content for name, content in student.items()},
        **{f"teacher/{name}": Private(content) for name, content in teacher.items()},
    }


def make_task(name: str, plan: Plan, secret: bytes) -> Task:
    """Return a task as the grader stores it, with its cases and their answers."""
    exercise = plan.exercises[name]
    *used, _ = with_needs([exercise.definition])
    needs = [need.name for need in used if need.name in plan.points]
    visible = exercise.visible_cases()
    hidden, mistakes = exercise.hidden_cases(secret, visible), exercise.mistaken_outcomes(visible)
    return Task(name, numbers_of(name), plan.points[name], needs, visible, hidden, mistakes)


def check_solutions(assignment: Assignment) -> None:
    """Refuse a teacher's own task if its solution fails under the grader's rules."""
    report = mark_source(assignment, assignment.solutions, Runner())
    if problems := report.notes + [mark.feedback for mark in report.marks if not mark.passed]:
        raise MdtreeError(f"your own solution fails in the grader: {' '.join(problems[0].split())}")


def student_files(plan: Plan, assignment: Assignment) -> dict[str, str]:
    """Return the files of the student's folder, apart from the grader's code."""
    demos = {f"grow_{name}.py": demo_file(name) for name in plan.sets}
    for table in re.findall(r'read_table\("(.+?)"\)', "".join(demos.values())):
        demos[table] = (files("mdtree.files") / "tables" / table).read_text(encoding="utf-8")
    return demos | {
        "README.md": handout(plan, assignment.seconds, {**demos, WORK: assignment.solutions}),
        WORK: task_file(plan, solved=False),
        "check.py": text("check.py.txt"),
        f"grading/{CASES}": assignment.for_students().to_json(),
    }


def handout(plan: Plan, seconds: int, solved_kit: Mapping[str, str]) -> str:
    """Return the student's README: the lessons, the tasks, the marking, and each demo's output."""
    rows = []
    for task, points in plan.points.items():
        what = markdown_cell(formula_of(plan.exercises[task].function))
        rows.append(f"| `{task}` | {', '.join(numbers_of(task))} | {points:g} | {what} |")
    sections = [text("start.md").format(title=plan.title, first=next(iter(plan.points)))]
    sections.append(with_lessons("\n".join(text(f"{name}.md") for name in plan.sets)))
    sections.append(text("tasks.md").format(rows="\n".join(rows), seconds=seconds))
    for name in plan.sets:
        sections.append(text("demo.md").format(name=name, output=demo_output(name, solved_kit)))
    return "\n".join(sections)


def with_lessons(markdown: str) -> str:
    """Replace each line such as "[lesson 2: Gain]" by that section of the course, but only once."""
    unused = json.loads(text("lessons.json"))  # made by docs/course/build.py
    return re.sub(r"(?m)^\[lesson (.+)\]\n\n", lambda line: unused.pop(line[1], ""), markdown)


def demo_output(name: str, kit: Mapping[str, str]) -> str:
    """Run a set's demo in a kit and return what it prints, so that the handout is always true."""
    with TemporaryDirectory() as folder:
        for file, content in kit.items():
            Path(folder, file).write_text(content, encoding="utf-8")
        command = [sys.executable, "-I", "-S", "-B", f"grow_{name}.py"]
        return subprocess.check_output(command, cwd=folder, text=True).strip()


def text(name: str) -> str:
    """Return one of the files in texts/."""
    return (files(__package__) / "texts" / name).read_text(encoding="utf-8")

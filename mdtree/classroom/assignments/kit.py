"""The files of an assignment: the student's folder, the teacher's, and the Gradescope zip."""

import io
import stat
from collections.abc import Mapping
from importlib.resources import files
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mdtree.classroom.assignments.cases import hidden_cases, mistaken_outcomes, visible_cases
from mdtree.classroom.assignments.exercises import EXERCISES
from mdtree.classroom.assignments.handout import handout, text
from mdtree.classroom.assignments.lift import with_needs
from mdtree.classroom.assignments.plan import SETS, Plan, numbers_of
from mdtree.classroom.assignments.task_file import demo_file, task_file
from mdtree.classroom.folder import Private
from mdtree.classroom.grading.marking import mark_source
from mdtree.classroom.grading.process import Runner
from mdtree.classroom.grading.stored import CASES, SOLUTIONS, WORK, Assignment, Task
from mdtree.errors import MdtreeError

SCRIPTS = ["setup.sh", "run_autograder"]


def assignment_files(plan: Plan, secret: bytes, seconds: int) -> dict[str, str | bytes]:
    """Return each file's content, by its path in the assignment's folder."""
    tasks = [make_task(name, plan, secret) for name in plan.points]
    assignment = Assignment(plan.title, seconds, tasks, task_file(plan, solved=True))
    if any(plan.exercises[name] is not EXERCISES.get(name) for name in plan.points):
        check_solutions(assignment)
    student = student_files(plan, assignment)
    teacher = {CASES: assignment.to_json().encode(), SOLUTIONS: assignment.solutions.encode()}
    teacher["gradescope.zip"] = gradescope_zip(teacher)
    return {
        **{f"student/{name}": content for name, content in student.items()},
        **{f"teacher/{name}": Private(content) for name, content in teacher.items()},
    }


def check_solutions(assignment: Assignment) -> None:
    """Refuse a teacher's own task if its solution fails under the grader's rules."""
    report = mark_source(assignment, assignment.solutions, Runner())
    if problems := report.notes + [mark.feedback for mark in report.marks if not mark.passed]:
        raise MdtreeError(f"your own solution fails in the grader: {' '.join(problems[0].split())}")


def make_task(name: str, plan: Plan, secret: bytes) -> Task:
    exercise = plan.exercises[name]
    *used, _ = with_needs([exercise.definition])
    needs = [need.name for need in used if need.name in plan.points]
    visible = visible_cases(exercise)
    hidden, mistakes = hidden_cases(exercise, secret, visible), mistaken_outcomes(exercise, visible)
    return Task(name, numbers_of(name), plan.points[name], needs, visible, hidden, mistakes)


def student_files(plan: Plan, assignment: Assignment) -> dict[str, str]:
    demos = {f"grow_{name}.py": demo_file(name) for name in plan.sets}
    for table in {f"{SETS[name].table}.csv" for name in plan.sets}:
        demos[table] = (files("mdtree.files") / "tables" / table).read_text(encoding="utf-8")
    return {
        "README.md": handout(plan, assignment.seconds, {**demos, WORK: assignment.solutions}),
        WORK: task_file(plan, solved=False),
        "check.py": text("check.py.txt"),
        **demos,
        **grader_files(without="gradescope.py"),
        f"grading/{CASES}": assignment.for_students().to_json(),
    }


def grader_files(without: str) -> dict[str, str]:
    modules = sorted(files("mdtree.classroom.grading").iterdir(), key=lambda module: module.name)
    return {
        f"grading/{module.name}": module.read_text(encoding="utf-8")
        for module in modules
        if module.name.endswith(".py") and module.name != without
    }


def gradescope_zip(teacher: Mapping[str, bytes]) -> bytes:
    """Return the autograder's zip. It holds no dates, so it is the same on every run."""
    scripts = {name: text(f"{name}.txt") for name in SCRIPTS}
    contents: dict[str, str | bytes] = {**scripts, **teacher, **grader_files(without="check.py")}
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, without which the permissions are ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()

"""`mdtree assignment`: make a programming assignment that grades itself."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mdtree.classroom.assignments.kit import assignment_files
from mdtree.classroom.assignments.own_tasks import read_own_tasks
from mdtree.classroom.assignments.plan import POINTS, SETS, make_plan
from mdtree.classroom.folder import write_folder
from mdtree.classroom.grading.stored import FORMAT, read_assignment
from mdtree.classroom.secret import find_secret, secret_to_keep
from mdtree.cli.console import say
from mdtree.cli.results import print_result
from mdtree.errors import MdtreeError, require_number

EXAMPLE = """
mdtree assignment entropy -o week2
mdtree assignment 2.5 2.9 2.10 --points 5 --points gain=10 -o quiz
mdtree assignment tree --tasks mine.py -o project
"""
CHECKSUMS = "teacher/.assignment"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("names", metavar="NAME", nargs="*", help=f"{', '.join(SETS)}, or an equation's number")
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to make")
    points = f"for every task, or for one; may be repeated (default: {POINTS:g} each)"
    add("--points", metavar="[TASK=]N", action="append", default=[], help=points)
    add("--title", metavar="TEXT", help="heads the handout, and the marks in Canvas")
    add("--tasks", metavar="FILE", type=Path, help="a Python file with tasks of your own")
    add("--seconds", metavar="N", type=int, default=2, help="each task's time limit (default: 2)")
    add("--secret-file", metavar="FILE", help="picks the hidden cases (default: a new secret)")
    add("--force", action="store_true", help="replace edited files, or another assignment")


def run(args: Namespace) -> None:
    require_number("--seconds", args.seconds, 1, 600, whole=True)
    plan = make_plan(args.names, args.points, read_own_tasks(args.tasks) if args.tasks else {})
    plan = plan._replace(title=" ".join((args.title or "").split()) or plan.title)
    if not args.force:
        refuse_to_change_the_rules(args.output / "teacher", list(plan.points))
    secret = find_secret(args.secret_file, args.output)
    files = assignment_files(plan, secret, args.seconds)
    files.update(secret_to_keep(secret, args.secret_file, args.output))
    write_folder(args.output, files, force=args.force, checksums=CHECKSUMS)
    width = max(map(len, plan.points))
    for task, points in [*plan.points.items(), ("Total", sum(plan.points.values()))]:
        print_result(f"{task:<{width}}  {points:g}")
    say(f"hand out {args.output / 'student'}, and keep {args.output / 'teacher'} to yourself")


def refuse_to_change_the_rules(teacher: Path, tasks: list[str]) -> None:
    """Refuse to drop a task or to replace an older format, since a class may be working on it."""
    try:
        earlier = read_assignment(teacher, with_solutions=False)
    except (OSError, ValueError):  # none is there, or `write_folder` will find that it was edited
        return
    if {task.name for task in earlier.tasks} - set(tasks) or earlier.format != FORMAT:
        raise MdtreeError(
            f"{teacher.parent} holds an assignment with other tasks or rules; "
            "use a new folder, or --force"
        )

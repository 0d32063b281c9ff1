"""`mdtree assignment`: what is in the student's folder and the teacher's, and that both work."""

import ast
import doctest
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from types import ModuleType
from zipfile import ZipFile

import pytest
from assignment_tools import (
    SECRET,
    InThisProcess,
    failures,
    hand_in,
    kit_files,
    make_kit,
    mark,
    read_json,
    rewrite,
)

import mdtree
from mdtree.classroom.assignments.exercises import EXERCISES
from mdtree.classroom.assignments.plan import SETS, make_plan
from mdtree.classroom.assignments.solutions.learner import classify, grow
from mdtree.classroom.assignments.task_file import demo_parts, file_contents, task_file
from mdtree.classroom.grading.feedback import is_right, usual_mistake
from mdtree.classroom.grading.stored import Task
from mdtree.classroom.marks import homework
from mdtree.maths.geometry import class_mean

TESTS = Path(__file__).parents[1]
EVERYTHING = " ".join(EXERCISES)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


@pytest.fixture(autouse=True)
def quick_grader(monkeypatch):
    monkeypatch.setattr(homework, "safest_runner", lambda _: (InThisProcess(), ""))


@cache
def visible(task):
    return EXERCISES[task].visible_cases()


def gives_the_answers(function, task):
    outcomes = (EXERCISES[task].outcome(function, case.call) for case in visible(task))
    return all(map(is_right, outcomes, visible(task)))


def is_import(statement):
    return isinstance(statement, ast.Import | ast.ImportFrom)


def bare(script, *arguments, python=sys.executable):
    command = [python, "-I", "-S", script, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@cache
def oldest_python():
    """Python 3.10 if this machine has it, and otherwise the one that runs the tests."""
    for python in [shutil.which("python3.10"), *Path.home().glob(".pyenv/*/3.10.*/bin/python")]:
        if python and bare("-V", python=python).returncode == 0:
            return python
    return sys.executable


@cache
def unparsed(source):
    return ast.unparse(ast.parse(source))


@cache
def bodies(source):
    """Each function's statements, less its docstring."""
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    return {f.name: ast.unparse(f.body[bool(ast.get_docstring(f)) :]) for f in functions}


@pytest.mark.parametrize("name", ["tree", "lac1"])
def test_the_reference_scores_everything_and_the_untouched_kit_nothing(name, tmp_path):
    assignment = make_kit(name, tmp_path)
    assert failures(mark(assignment, assignment.solutions)) == {}
    untouched = mark(assignment, kit_files(name)["student/tasks.py"])
    assert failures(untouched) == dict.fromkeys(SETS[name].split(), "Not written yet.")
    assert (untouched.score, untouched.notes) == (0, [])


def test_solutions_written_another_way_score_everything(tmp_path):
    report = mark(make_kit(EVERYTHING, tmp_path), (TESTS / "student_work.py").read_text())
    assert (failures(report), report.notes, report.score) == ({}, [], 10 * len(EXERCISES))


def test_every_equation_is_a_task_or_is_refused():
    for number, thing in mdtree.equations().items():
        if inspect.isclass(thing):
            with pytest.raises(mdtree.MdtreeError, match="defines a class"):
                make_plan([number])
        else:
            assert list(make_plan([number]).points)[-1] == thing.__name__


@pytest.mark.parametrize("task", EXERCISES)
def test_a_task_stands_alone_and_no_given_function_does_its_work(task):
    """Lifted with its helpers, it gives the library's answers, and passes its own examples."""
    plan, module = make_plan([task]), ModuleType("lifted")
    source = task_file(plan, solved=True)
    exec(source, vars(module))
    assert gives_the_answers(getattr(module, task), task)
    for given in set(bodies(source)) - set(plan.points):
        with suppress(Exception):  # most cannot even take the task's arguments
            if gives_the_answers(getattr(module, given), task):
                pytest.fail(f"{given} gives {task} away")
    examples = doctest.DocTestParser().get_doctest(
        getattr(module, task).__doc__, vars(module), task, None, 0
    )
    outcome = doctest.DocTestRunner(verbose=False).run(examples)
    assert outcome.attempted and not outcome.failed


def test_no_two_lifted_definitions_share_a_name():
    contents = file_contents(make_plan([*SETS, *EXERCISES]))
    names = [definition.name for definition in contents if not is_import(definition.statement)]
    assert len(names) == len(set(names))


@pytest.mark.parametrize("task", EXERCISES)
def test_each_listed_mistake_is_caught_and_told_from_the_others(task):
    mistakes = EXERCISES[task].mistaken_outcomes(visible(task))
    stored = Task(task, [], 1, [], visible(task), [], mistakes)
    for mistake, outcomes in mistakes.items():
        first_wrong = list(map(is_right, outcomes, visible(task))).index(False)
        assert usual_mistake(stored, outcomes, first_wrong) == mistake


def test_hidden_cases_come_from_the_secret():
    exercise = EXERCISES["gain"]
    first, again, other = (exercise.hidden_cases(secret, []) for secret in [b"a", b"a", b"b"])
    assert first == again
    assert not {case.call for case in first} & {case.call for case in other}


@pytest.mark.parametrize("names", [*SETS, EVERYTHING], ids=[*SETS, "all"])
def test_the_students_folder_holds_no_solution_hidden_case_or_secret(names, tmp_path):
    assignment = make_kit(names, tmp_path)
    paths = [name for name in kit_files(names) if name.startswith("student/")]
    texts = {name: (tmp_path / name).read_text(encoding="utf-8") for name in paths}
    everything = "\n".join(texts.values())
    code = "\n".join(unparsed(text) for name, text in texts.items() if name.endswith(".py"))
    assert SECRET.decode() not in everything
    for task in assignment.tasks:
        assert len(task.hidden) == 30
        assert not any(case.call in everything for case in task.hidden)
        assert bodies(texts["student/tasks.py"])[task.name] == "raise NotImplementedError"
        solution = bodies(inspect.getsource(EXERCISES[task.name].function))[task.name]
        longest_line = max(solution.splitlines(), key=len).strip()
        assert longest_line not in code and longest_line not in everything


def test_no_set_gives_away_a_task_of_a_later_one():
    names = list(SETS)
    for place, name in enumerate(names):
        given = set(bodies(kit_files(name)["student/tasks.py"])) - set(SETS[name].split())
        assert not given & {task for later in names[place:] for task in SETS[later].split()}


def test_signatures_and_docstrings_are_the_librarys():
    stubs = {}
    exec(kit_files(EVERYTHING)["student/tasks.py"], stubs)
    for task, exercise in EXERCISES.items():
        assert stubs[task].__doc__ == exercise.function.__doc__
        ours, theirs = map(inspect.signature, [stubs[task], exercise.function])
        assert list(ours.parameters) == list(theirs.parameters)


GOLF_TREE = "Outlook = Sunny\n|   Humidity = High: N (3)\n|   Humidity = Normal: P (2)\nOutlook = O"
THESIS_TREES = {
    "entropy": GOLF_TREE,
    "id3": GOLF_TREE,
    "tree": "and 93.7% on 111 held-out rows.\n\nflipper_length_mm <= 206\n",
    "je": "X < 2 and Y < 3: 0 (6)\nX < 2 and Y >= 3: 1 (2)\nX >= 2 and Y < 3: 1 (1)\n",
    "lac1": "Y + 1.143 X <= 4: 0 (6)\nY + 1.143 X > 4: 1 (6)\n",
    "lac2": "Y + 0.4872 X <= 2.75: 0 (6)\nY + 0.4872 X > 2.75: 1 (6)\n",
    "nlac": "v = -0.2707 xx +0.9984 yy -1.110",
}


@pytest.mark.parametrize("name", SETS)
def test_a_students_own_functions_grow_the_thesis_tree(name, tmp_path):
    make_kit(name, tmp_path)
    work, program = tmp_path / "student/tasks.py", tmp_path / f"student/grow_{name}.py"
    assert name != "tree" or "not written yet" in bare(program).stderr
    stubs = work.read_text(encoding="utf-8")
    own = (TESTS / "student_work.py").read_text().replace("print(", "None and print(")
    work.write_text(stubs + own, encoding="utf-8")
    output = bare(program, python=oldest_python()).stdout
    assert THESIS_TREES[name] in output
    assert output.strip() in kit_files(name)["student/README.md"]
    assert not list(tmp_path.rglob("tasks*.pyc")), "a teacher's trial left the answers in the kit"


def test_pruning_makes_the_demos_tree_smaller_and_better():
    grown, pruned = kit_files("tree")["student/README.md"].split("Grown: ")[1].split("Pruned: ")
    before, after = (float(re.search(r"and (\S+)% on", text)[1]) for text in (grown, pruned))
    assert before < after and grown.count("\n") > 2 * pruned.count("\n")


@pytest.mark.parametrize("body", ["return tree", "return {'class': tree['class']}"])
def test_pruning_everything_or_nothing_earns_nothing(body, tmp_path):
    assignment = make_kit("prune", tmp_path)
    report = mark(assignment, rewrite(assignment.solutions, "prune", body))
    assert report.score == 0 and "on a tie" not in failures(report)["prune"]


@pytest.mark.parametrize(("name", "alias"), [("tree", "Tree"), ("lac1", "Coefficients")])
def test_a_demo_runs_after_the_student_deletes_a_type_alias(name, alias, tmp_path):
    work, deleted = re.subn(rf"\n{alias} = .*", "", make_kit(name, tmp_path).solutions)
    hand_in(tmp_path, {"student/tasks.py": work})
    assert deleted and THESIS_TREES[name] in bare(tmp_path / f"student/grow_{name}.py").stdout


@pytest.mark.parametrize("name", SETS)
def test_the_demo_calls_every_task(name):
    assert set(SETS[name].split()) <= {part.name for part in demo_parts(name)}


def test_check_on_bare_python(tmp_path):
    solutions = make_kit("2.5 2.10", tmp_path).solutions
    shutil.rmtree(tmp_path / "teacher")
    python = oldest_python()

    def check(*arguments):
        done = bare(tmp_path / "student/check.py", *arguments, python=python)
        return done.returncode, done.stdout + done.stderr

    status, output = check()
    assert (status, output.count("Not written yet.")) == (1, 2)
    work = tmp_path / "student/tasks.py"
    work.write_text(rewrite(solutions, "entropy", "return ("), encoding="utf-8")
    status, output = check("gain")
    assert status == 1 and "Fix entropy first" in output
    work.write_text(rewrite(solutions, "gain", "return 0.5"), encoding="utf-8")
    assert check("2.5") == (0, "entropy  passed  10/10\nTotal: 10/10\n")
    work.write_text(solutions, encoding="utf-8")
    assert check()[0] == 0
    status, output = check("gian")
    assert status == 2 and "entropy, gain" in output
    work.unlink()
    assert "No such file" in check()[1]


def test_check_blames_only_what_the_students_own_code_calls(tmp_path):
    assignment = make_kit("highest majority 2.6 2.2", tmp_path)
    source = rewrite(assignment.solutions, "highest", "pass")
    source = rewrite(source, "majority", "return max(counts)")
    source = rewrite(source, "information", "return 0")
    source = rewrite(source, "gini", "return 1 - sum(map(square, proportions(counts)))")
    source += "def square(p): return 4 ** -information(p)\n"
    failed = failures(mark(assignment.for_students(), source))
    assert "not its position" in failed["majority"] and "Fix information first" in failed["gini"]


def test_points_and_numbers(cli, tmp_path):
    arguments = ["2.10", "yildiz", "2.4", "6.1", "--points", "2.10=7.5", "--points", "1"]
    status, output, _ = cli("assignment", *arguments, "-o", tmp_path)
    assert (status, output.split()[:4]) == (0, ["entropy", "1", "gain", "7.5"])
    assert "| `gain` | 2.10, 2.13 | 7.5 |" in (tmp_path / "student/README.md").read_text("utf-8")
    assert "Total: 12.5/12.5" in cli("grade", tmp_path, tmp_path / "teacher/solutions.py")[1]


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("entrpy", "did you mean 'entropy'"),
        ("9.9", "mdtree equation"),
        ("4.1", "defines a class"),
        (",", "name an equation"),
        ("je --points gini=3", "the tasks are quadrant"),
        ("je --points many", "takes a number"),
        ("je --points nan", "from 0 to 1000"),
        ("je --points 0", "every task has 0"),
        ("je --seconds 0", "--seconds"),
        ("je --secret-file absent.txt", "cannot read the secret"),
    ],
)
def test_a_teachers_mistake_is_one_line_and_writes_nothing(arguments, cure, cli, tmp_path):
    status, _, message = cli("assignment", *arguments.split(), "-o", tmp_path / "kit")
    assert (status, message.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert cure in message


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_secret_is_made_kept_and_used_again(cli, tmp_path):
    for folder in "ab":
        cli("assignment", "2.5", "-o", tmp_path / folder)
    first = contents(tmp_path / "a")
    assert cli("assignment", "2.5", "-o", tmp_path / "a")[0] == 0
    assert contents(tmp_path / "a") == first
    a, b = (read_json(tmp_path / f / "teacher/assignment.json")["tasks"][0] for f in "ab")
    assert a["visible"] == b["visible"] and a["hidden"] != b["hidden"]
    secret = tmp_path / "a/teacher/secret.txt"
    assert not any(secret.read_bytes() in c for c in contents(tmp_path / "a/student").values())
    assert os.name != "posix" or secret.stat().st_mode & 0o777 == 0o600
    cli("assignment", "2.5", "-o", tmp_path / "c", "--secret-file", secret)
    assert read_json(tmp_path / "c/teacher/assignment.json")["tasks"][0] == a


def test_running_again_keeps_a_teachers_edits(cli, tmp_path):
    cli("assignment", "2.5", "-o", tmp_path)
    (tmp_path / "student/README.md").write_text("Due on Friday.")
    (tmp_path / "teacher/notes.txt").write_text("Mine.")
    before = contents(tmp_path)
    status, _, message = cli("assignment", "2.5", "2.2", "-o", tmp_path)
    assert (status, contents(tmp_path)) == (2, before)
    assert "README.md" in message and "--force" in message
    assert cli("assignment", "2.2", "-o", tmp_path, "--force")[0] == 0
    assert "`gini`" in (tmp_path / "student/README.md").read_text("utf-8")
    assert (tmp_path / "teacher/notes.txt").read_text() == "Mine."


def test_an_older_folder_keeps_its_rules_unless_forced(cli, tmp_path):
    cli("assignment", "2.5", "-o", tmp_path)
    stored = tmp_path / "teacher/assignment.json"
    stored.write_text(stored.read_text("utf-8").replace('"format": 3', '"format": 2'), "utf-8")
    assert "tasks or rules" in cli("assignment", "2.5", "-o", tmp_path)[2]


@pytest.mark.parametrize(("version", "total"), [(2, "10/10"), (3, "5/10")])
def test_a_stored_folder_grades_by_the_rules_of_its_version(version, total, cli, tmp_path):
    folder = TESTS / "fixtures" / f"assignment-v{version}"
    solutions = folder / "teacher/solutions.py"
    assert "Total: 10/10" in cli("grade", folder, solutions, "-o", tmp_path / "marks")[1]
    body = "branches.sort()\nleft = expected_information(branches, impurity)\n"
    body += "return impurity(pooled(branches)) - left"
    hand_in(tmp_path, {"s1.py": rewrite(solutions.read_text("utf-8"), "gain", body)})
    assert (
        f"Total: {total}" in cli("grade", folder, tmp_path / "s1.py", "-o", tmp_path / "again")[1]
    )


def test_a_version_1_folder_still_grades(cli, tmp_path):
    folder = TESTS / "fixtures" / "assignment-v1"
    solutions = (folder / "teacher/solutions.py").read_text(encoding="utf-8")
    body = "from math import log\nreturn -sum(p * log(p) for p in proportions(counts))"
    (tmp_path / "s001.py").write_text(rewrite(solutions, "entropy", body), encoding="utf-8")
    status, output, _ = cli("grade", folder, tmp_path / "s001.py", "-o", tmp_path / "marks")
    assert status == 0
    assert "natural logarithms" in output and "Total: 10/20" in output
    body = "return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts)"
    (tmp_path / "s001.py").write_text(rewrite(solutions, "entropy", body), encoding="utf-8")
    output = cli("grade", folder, tmp_path / "s001.py", "-o", tmp_path / "marks")[1]
    assert "Total: 10/20" in output, "version 1 gives no partial credit"


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("assignment.json", '"format": 3', '"format": 4', "newer mdtree"),
        ("assignment.json", '"points": 10.0', '"points": "ten"', "must be a number"),
        ("assignment.json", '"hidden"', '"hiden"', "damaged"),
        ("assignment.json", '"points": 10.0,', '"points": 10.0', "line"),
        ("solutions.py", "def gain(", "def gian(", "must define every task"),
    ],
)
def test_a_damaged_folder_is_refused(file, old, new, cause, cli, tmp_path):
    make_kit("2.5 2.10", tmp_path)
    path = tmp_path / "teacher" / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    status, _, message = cli("grade", tmp_path, tmp_path / "student")
    assert status == 2 and cause in message


@pytest.fixture
def gradescope(tmp_path):
    """The service's layout. Gives the solutions, and a function that runs the autograder."""
    solutions = make_kit("2.5 2.10", tmp_path / "kit").solutions
    root = tmp_path / "autograder"
    with ZipFile(tmp_path / "kit/teacher/gradescope.zip") as archive:
        assert {"setup.sh", "run_autograder"} <= set(archive.namelist())
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16 & 0o777)
    shutil.copy(root / "source/run_autograder", root)
    for folder in "submission", "results":
        (root / folder).mkdir()
    environment = {"PATH": f"{Path(oldest_python()).parent}{os.pathsep}{os.defpath}"}

    def run(script="run_autograder"):
        subprocess.run(root / script, cwd=tmp_path, env=environment, capture_output=True)
        return read_json(root / "results/results.json")

    return root, solutions, run


@posix_only
def test_gradescope(gradescope):
    root, solutions, run = gradescope
    assert "Found no tasks.py" in run()["output"]
    (root / "submission/tasks.py").write_text(rewrite(solutions, "entropy", "return 1"), "utf-8")
    results = run("source/run_autograder")
    assert results["score"] == 10
    assert [
        (test["name"], test["score"], test["max_score"], test["status"], test["visibility"])
        for test in results["tests"]
    ] == [("entropy", 0, 10, "failed", "visible"), ("gain", 10, 10, "passed", "visible")]
    assert {test["output_format"] for test in results["tests"]} == {"text"}
    assert (root / "source").stat().st_mode & 0o077 == 0
    assert (root / "source/setup.sh").read_text().startswith("#!")


@posix_only
def test_as_root_students_code_runs_as_nobody(gradescope):
    root, solutions, _ = gradescope
    if os.getuid() != 0 or not shutil.which("python3", path=os.defpath):
        pytest.skip("needs root, and a system Python that anybody can read")
    work = rewrite(solutions, "entropy", "import os\nreturn os.getuid()")
    (root / "submission/tasks.py").write_text(work, encoding="utf-8")
    subprocess.run(root / "run_autograder", env={"PATH": os.defpath}, check=True)
    entropy, gain = read_json(root / "results/results.json")["tests"]
    assert "but gave 65534" in entropy["output"] and gain["status"] == "passed"


@posix_only
def test_gradescope_has_a_result_even_if_the_grader_fails(gradescope):
    root, _, run = gradescope
    (root / "source/solutions.py").unlink()
    assert run() == {"score": 0, "output": "The grader did not finish. Please tell your teacher."}


@posix_only
@pytest.mark.parametrize("can_install", [True, False])
def test_an_image_with_an_old_python_gets_a_new_one_or_fails_to_build(gradescope, can_install):
    root, solutions, _ = gradescope
    tools = root / "bin"
    install = f'[ "$3" = python3.10 ] && ln -s {sys.executable} {tools}/python3.10'
    scripts = {"python3": "exit 1", "apt-get": install if can_install else "exit 100"}
    hand_in(tools, {name: f"#!/bin/sh\n{text}\n" for name, text in scripts.items()})
    for name in scripts:
        (tools / name).chmod(0o755)
    for name in "ln", "dirname", "mkdir", "chmod":
        (tools / name).symlink_to(shutil.which(name))
    path = {"PATH": str(tools)}
    build = subprocess.run(root / "source/setup.sh", env=path, capture_output=True, text=True)
    assert (build.returncode == 0, "no Python 3.10" in build.stderr) == (
        can_install,
        not can_install,
    )
    if can_install:
        (root / "submission/tasks.py").write_text(solutions, encoding="utf-8")
        subprocess.run(root / "run_autograder", env=path, check=True)
        assert read_json(root / "results/results.json")["score"] == 20


OWN_TASKS = '''
from mdtree.maths.impurity import entropy


def perplexity(counts):
    """Return 2 to the power of the entropy.

    >>> perplexity([3, 3])
    2.0
    """
    return 2 ** entropy(counts)


def perplexity_arguments(random):
    return [[random.randint(1, 20), random.randint(1, 20)]]
'''


def test_a_teacher_adds_a_task_and_rebuilds_the_kit(cli, tmp_path):
    own = hand_in(tmp_path, {"mine.py": OWN_TASKS}) / "mine.py"
    assert cli("assignment", "2.5", "-o", tmp_path)[0] == 0
    options = ["--tasks", own, "--points", "perplexity=4", "-o", tmp_path]
    assert cli("assignment", "2.5", *options)[1].split()[2:4] == ["perplexity", "4"]
    blank = (tmp_path / "student/tasks.py").read_text("utf-8")
    assert bodies(blank)["perplexity"] == "raise NotImplementedError" and "_arguments" not in blank
    with ZipFile(tmp_path / "teacher/gradescope.zip") as archive:
        assert b'"perplexity([3, 3])"' in archive.read("assignment.json")
    work = rewrite(
        blank, "perplexity", "import math\nreturn math.exp(entropy(counts) * math.log(2))"
    )
    assert "Total: 4/14" in cli("grade", tmp_path, hand_in(tmp_path, {"s.py": work}) / "s.py")[1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def perplexity(counts):", "def perplexity(counts)", "SyntaxError"),
        ("perplexity_arguments", "draw", "NAME_arguments"),
        ("2 ** entropy(counts)", "1 / (counts[0] - 3)", "perplexity([3, 3])"),
        ("2 ** entropy(counts)", "__import__('pytest') and 2.0", "standard library"),
        ("perplexity", "gini", "another name"),
        ("random.randint", "random.randin", "perplexity_arguments raised AttributeError"),
        ("perplexity([3, 3])", "perplexity([3, 3)", "cannot read the examples"),
        ("import entropy", "import entropy as H\nentropy = H", "by its own name"),
    ],
)
def test_a_teachers_own_task_that_cannot_work_is_refused(old, new, cause, cli, tmp_path):
    own = hand_in(tmp_path, {"mine.py": OWN_TASKS.replace(old, new)}) / "mine.py"
    status, _, message = cli("assignment", "2.2", "--tasks", own, "-o", tmp_path / "kit")
    assert status == 2 and cause in message and not (tmp_path / "kit").exists()


def test_a_task_with_a_decorator_is_not_failed_for_an_earlier_one(cli, tmp_path):
    source = OWN_TASKS.replace("def perplexity(", "@functools.singledispatch\ndef perplexity(")
    own = hand_in(tmp_path, {"mine.py": "import functools" + source}) / "mine.py"
    cli("assignment", "2.5", "--tasks", own, "-o", tmp_path)
    work = rewrite((tmp_path / "teacher/solutions.py").read_text("utf-8"), "entropy", "return 0")
    assert "Total: 10/20" in cli("grade", tmp_path, hand_in(tmp_path, {"s.py": work}) / "s.py")[1]


def test_a_task_with_few_possible_calls_still_has_hidden_ones(cli, tmp_path):
    source = 'def leaves(n):\n    "Return 2 to the n."\n    return 2**n\n'
    source += "def leaves_arguments(random):\n    return [random.randint(1, 10)]\n"
    own = hand_in(tmp_path, {"mine.py": source}) / "mine.py"
    cli("assignment", "--tasks", own, "-o", tmp_path)
    [task] = json.loads((tmp_path / "teacher/assignment.json").read_text("utf-8"))["tasks"]
    by_heart = f"def leaves(n):\n    return {dict(task['visible'])}.get(f'leaves({{n}})')\n"
    work = hand_in(tmp_path, {"s.py": by_heart}) / "s.py"
    assert "Total: 0/10" in cli("grade", tmp_path, work)[1]


def test_the_plain_equations_agree_with_the_librarys():
    library = {f.__name__: f for f in mdtree.equations().values()}
    library["class_mean"] = lambda points: class_mean(points, [1] * len(points))
    for task in "class_mean", "predicted_class":
        assert gives_the_answers(library[task], task)


def test_the_students_learner_grows_the_librarys_tree():
    iris = mdtree.read("iris")
    rows = [(*row, label) for row, label in zip(iris.rows, iris.labels)]
    ours, theirs = grow(rows[::2]), mdtree.fit(mdtree.Dataset(iris.rows[::2], iris.labels[::2]))
    assert [classify(ours, row) for row in rows] == theirs.predict(iris.rows)


def test_another_assignment_is_not_replaced_unasked(cli, tmp_path):
    assert cli("assignment", "2.5", "-o", tmp_path)[0] == 0
    before = (tmp_path / "teacher" / "assignment.json").read_bytes()
    assert cli("assignment", "4.6", "-o", tmp_path)[0] == 2
    assert (tmp_path / "teacher" / "assignment.json").read_bytes() == before
    assert cli("assignment", "4.6", "-o", tmp_path, "--force")[0] == 0


def test_the_title_heads_the_handout_which_names_each_systems_python(cli, tmp_path):
    cli("assignment", "2.5", "--title", "Lab 2:\n{entropy}", "-o", tmp_path)
    handout = (tmp_path / "student/README.md").read_text("utf-8")
    assert handout.startswith("# Assignment: Lab 2: {entropy}\n")
    assert "`python3`" in handout and "`py`" in handout
    assert read_json(tmp_path / "teacher/assignment.json")["title"] == "Lab 2: {entropy}"


def test_a_run_that_is_killed_leaves_nothing_that_blocks_the_next(cli, tmp_path, monkeypatch):
    """A copy of the folder, taken as a file is about to be put in place, is what a kill leaves."""
    replace, copies, lock = os.replace, [], Lock()

    def copy_first(draft, target):
        with lock:  # another thread must not rename its draft while we copy the folder
            if Path(target).name in ("secret.txt", "gradescope.zip"):
                copies.append(shutil.copytree(tmp_path / "kit", tmp_path / Path(target).stem))
            replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", copy_first)
        cli("assignment", "2.5", "-o", tmp_path / "kit")
    assert [cli("assignment", "2.5", "-o", copy)[0] for copy in copies] == [0, 0]


@pytest.mark.parametrize(
    ("task", "old", "new", "named"),
    [
        ("branch_of", "value <= threshold", "value < threshold", "`<` for `<=`"),
        ("grow", "if test is None", "if not test or gain_of(rows, test) < 1e-9", "a gain of 0"),
        ("best_test", "max(tests,", "max([t for t in tests if gain_of(rows, t) > 1e-9],", "of 0"),
        ("prune", "rows) > accuracy", "rows) >= accuracy", "cutting on a tie"),
    ],
)
def test_the_tree_set_names_its_usual_mistakes(task, old, new, named, tmp_path):
    assignment = make_kit("tree", tmp_path)
    only = assignment._replace(tasks=[each for each in assignment.tasks if each.name == task])
    feedback = failures(mark(only, assignment.solutions.replace(old, new)))[task]
    assert named in feedback.partition("Likely mistake: ")[2]

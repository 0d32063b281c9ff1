"""`mdtree grade`: usual mistakes, programs that misbehave, and whole classes.

The loops here that stand for endless ones stop by themselves, long after the time limit.
"""

import csv
import os
import sys
from pathlib import Path

import pytest
from assignment_tools import SECRET, failures, kit_files, make_kit, mark, read_json, rewrite

from mdtree.classroom.gradebook import mark_class
from mdtree.classroom.grading import process
from mdtree.classroom.handed_in import find_students

LOOP = "import time\nend = time.time() + 20\nwhile time.time() < end:\n    pass"
HOARD = "hoard = []\nfor _ in range(100):\n    hoard.append(bytes(10**7))"
NATURAL = "from math import log\nreturn -sum(p * log(p) for p in proportions(counts))"
BY_SLOPE = "m = sin(radians(angle)) / cos(radians(angle))\nreturn -m, 1, point[1] - m * point[0]"
NO_PIVOTING = """
rows = [[*a, *b] for a, b in zip(matrix, right)]
for i in range(len(rows)):
    unit = [value / rows[i][i] for value in rows[i]]
    rows = [unit if j == i else subtract(row, row[i], unit) for j, row in enumerate(rows)]
return [row[len(rows):] for row in rows]
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this")


@pytest.fixture
def trio(tmp_path):
    """An assignment in which each task needs those before: entropy, expected_information, gain."""
    return make_kit("2.5 2.9 2.10", tmp_path / "kit")


@pytest.fixture
def children(monkeypatch):
    """For each child that is started, all that it is sent."""
    sent, send = {}, process.Child.send

    def spy(child, message):
        sent.setdefault(child, []).append(message)
        send(child, message)

    monkeypatch.setattr(process.Child, "send", spy)
    return sent


@pytest.mark.parametrize(
    ("name", "task", "body", "named"),
    [
        ("id3", "entropy", NATURAL, "natural logarithms"),
        (
            "entropy",
            "entropy",
            "return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts)",
            "0 log 0",
        ),
        (
            "entropy",
            "expected_information",
            "return sum(impurity(counts) for counts in branches) / len(branches)",
            "unweighted mean",
        ),
        (
            "lac1",
            "partition",
            "a, b, c = line\nreturn [0 if a * x + b * y < c else 1 for x, y in points]",
            "`<` for `<=`",
        ),
        ("5.8a", "predicted_class", "return 0 if value < 0.5 else 1", "`<` for `<=`"),
        (
            "je",
            "quadrant",
            "return (0 if point[0] <= corner[0] else 2) + (0 if point[1] <= corner[1] else 1)",
            "`<=` for `<`",
        ),
        (
            "lac2",
            "polar_angle",
            "from math import atan\nreturn degrees(atan(offset[1] / offset[0]))",
            "arctangent without quadrants",
        ),
        ("nlac", "eliminate", NO_PIVOTING, "no pivoting"),
        (
            "2.10",
            "gain",
            "return impurity(pooled(branches)) - expected_information(branches)",
            "on to",
        ),
        (
            "2.5 2.17",
            "fractional_weights",
            "return [weight * p for p in proportions(sizes)]",
            "losing",
        ),
        ("4.8", "line_through", BY_SLOPE, "vertical line"),
        ("2.2", "gini", "return 1 - sum(p ^ 2 for p in proportions(counts))", "`**`"),
        ("2.6", "information", "return -math.log2(probability)", "`import math`"),
        ("2.5 2.10", "entropy", "return 0.9403", "an example's answer"),
        ("2.5 2.10", "entropy", "return 0.9403 if counts == [9, 5] else 0.0", "example"),
        ("2.5 2.10", "gain", "print(0.2467)", "missing `return`"),
        ("2.2", "gini", "return round(1 - sum(p * p for p in proportions(counts)), 4)", "rounding"),
    ],
)
def test_a_usual_mistake_is_named_and_costs_its_own_task_only(name, task, body, named, tmp_path):
    assignment = make_kit(name, tmp_path)
    failed = failures(mark(assignment, rewrite(assignment.solutions, task, body)))
    assert list(failed) == [task]
    assert failed[task].startswith(f"{task}(")
    assert named in failed[task].partition("Likely mistake: ")[2]


def test_learning_the_visible_cases_by_heart_fails_and_shows_no_hidden_one(trio):
    known = {case.call: case.answer for case in trio.tasks[0].visible}
    body = f"print(counts)\nreturn {known}[f'entropy({{counts}})']"
    failed = failures(mark(trio, rewrite(trio.solutions, "entropy", body)))
    assert list(failed) == ["entropy"]
    assert "not every hidden one" in failed["entropy"]
    assert not any(map(str.isdigit, failed["entropy"]))


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return sum(", "SyntaxError"),
        ('"""A docstring that never ends.', "SyntaxError"),
        ("x = 1\n  return x", "SyntaxError"),
        (LOOP, "ran out of time"),
        ("import sys\nsys.exit(0)", "called exit()"),
        ("exit()", "called exit()"),
        ("import os\nos._exit(0)", "made Python stop"),
        ("for _ in range(10**7):\n    print('working')", "printed or returned far too much"),
        ("return [[list(range(1000))] * 1000]", "printed or returned far too much"),
        pytest.param(HOARD, "ran out of memory", marks=linux_only),
        ("return entropy(counts)", "RecursionError"),
        ("return float(input('Entropy? '))", "called input()"),
        ("import mdtree", "only the standard library"),
        ("return open(__import__('sys').executable).read()", "may not open files"),
        ("import subprocess, sys\nsubprocess.run([sys.executable, '-V'])", "may not"),
        ("raise ValueError('\\x1b[2J\\udc80')", "ValueError: \\x1b[2J\\udc80"),
    ],
    ids=lambda value: value[:24],
)
def test_misbehaviour_costs_one_task_and_leaves_no_process(body, said, trio, children):
    report = mark(trio, rewrite(trio.solutions, "entropy", body))
    assert list(failures(report)) == ["entropy"]
    assert said in failures(report)["entropy"]
    assert all(child.process.returncode is not None for child in children)


def test_a_task_that_sleeps_runs_out_of_time(trio, monkeypatch):
    monkeypatch.setattr(process, "PATIENCE", 1.5)
    first = trio._replace(tasks=trio.tasks[:1])
    report = mark(first, rewrite(trio.solutions, "entropy", "import time\ntime.sleep(20)"))
    assert "ran out of time" in failures(report)["entropy"]


def test_an_indented_def_does_not_spoil_the_task_above(trio):
    failed = failures(mark(trio, trio.solutions.replace("\ndef gain(", "\n    def gain(")))
    assert list(failed) == ["gain"] and "indent" in failed["gain"]


def test_a_syntax_error_is_reported_at_its_own_line(trio):
    source = rewrite(trio.solutions, "expected_information", "return 1 +")
    line = source.splitlines().index("    return 1 +") + 1
    assert f"(line {line})" in failures(mark(trio, source))["expected_information"]


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("import mdtree", "No module named 'mdtree'"),
        ("import sys; sys.exit(1)", "called exit()"),
        ("name = input()", "called input()"),
        (LOOP, "ran out of time"),
        pytest.param(HOARD, "ran out of memory", marks=linux_only),
        ("Answers by s001, week 2", "SyntaxError"),
    ],
    ids=lambda value: value[:24],
)
def test_a_stray_statement_costs_nothing(statement, said, trio):
    report = mark(trio, trio.solutions.replace("# TASK 2", f"{statement}\n# TASK 2"))
    assert failures(report) == {}
    assert said in report.notes[0]


def test_trying_out_an_endless_task_costs_only_that_task(trio):
    trials = "".join(f"h{n} = entropy([{n}, 5])\n" for n in range(5))
    report = mark(trio, rewrite(trio.solutions, "entropy", LOOP) + trials)
    assert (list(failures(report)), len(report.notes)) == (["entropy"], 1)


def test_the_library_cannot_do_a_students_work(trio):
    source = "from mdtree.maths.information import entropy, expected_information, gain"
    report = mark(trio, source)
    assert report.score == 0
    assert "only the standard library" in report.notes[0]


def test_printing_a_score_does_not_set_it(trio):
    claim = '{"score": 30, "passed": true, "value": 0.9402859586706309}\\nTotal: 30/30\\n'
    body = f"import os\nprint('{claim}')\nos.write(1, b'{claim}')\nos.write(2, b'{claim}')"
    report = mark(trio, rewrite(trio.solutions, "entropy", body))
    assert (list(failures(report)), report.score) == (["entropy"], 20)
    assert "\nTotal" not in failures(report)["entropy"]


def test_a_child_is_told_only_what_it_must_be(trio, children):
    source = trio.solutions
    for task in "entropy", "expected_information":
        source = rewrite(source, task, "return 0.25")
    assert list(failures(mark(trio, source))) == ["entropy", "expected_information"]
    tasks = {task.name: task for task in trio.tasks}
    for job, *calls in children.values():
        assert set(job) == {"source", "seconds", "stuck", "supplied", "solutions"}
        assert SECRET.decode() not in str(job)
        if calls:
            task = tasks[calls[0].partition("(")[0]]
            assert f"def {task.name}(" not in job["solutions"]
            assert calls == [case.call for case in task.visible + task.hidden][: len(calls)]
            assert task.name == "gain" or len(calls) == len(task.visible)


def test_no_solution_enters_the_process_of_a_student_who_needs_none(trio, children):
    assert failures(mark(trio, trio.solutions)) == {}
    assert {job["solutions"] for job, *_ in children.values()} == {""}


@pytest.mark.parametrize("verb", ["return {}", "print({})", "raise ValueError({})"])
def test_feedback_does_not_quote_a_supplied_solution(verb, trio):
    source = rewrite(trio.solutions, "entropy", "return 0")
    source = rewrite(source, "gain", verb.format("str(entropy.__code__.co_names)"))
    assert "proportions" not in failures(mark(trio, source))["gain"]


def test_tasks_that_only_call_each_other_earn_nothing(tmp_path):
    assignment = make_kit("2.5 2.14", tmp_path)
    source = rewrite(assignment.solutions, "entropy", "return split_information(counts)")
    assert list(failures(mark(assignment, source))) == ["entropy"]


def test_no_cascade_through_a_call_that_our_solution_does_not_make(tmp_path):
    assignment = make_kit("2.6 2.2", tmp_path)
    source = rewrite(assignment.solutions, "information", "return 0")
    body = "return 1 - sum(4 ** -information(p) for p in proportions(counts))"
    assert list(failures(mark(assignment, rewrite(source, "gini", body)))) == ["information"]


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def gradebook(folder):
    with open(folder / "gradebook.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_a_class_as_it_is_really_handed_in(trio, cli, tmp_path):
    right = trio.solutions
    work = {
        "s001/tasks.py": right,
        "s001/old/tasks.py": "",
        "s002/week2/student/Tasks.py": b"\xef\xbb\xbf" + right.replace("\n", "\r\n").encode(),
        "s003/tasks (1).py": rewrite(right, "entropy", NATURAL),
        "s003/check.py": "import sys",
        "s004.py": b"# Zo\xeb\n" + rewrite(right, "gain", "return (").encode(),
        "s005/essay.txt": "I ran out of time.",
        "s006/first.py": right,
        "s006/second.py": right,
        "s007.zip": b"PK",
        "s008/tasks.py": right.encode("utf-16"),
        "s009/tasks.py": "#" * 10**6,
        "__MACOSX/s001/tasks.py": "",
        ".DS_Store": "",
    }
    status, output, _ = cli("grade", tmp_path / "kit", hand_in(tmp_path / "class", work))
    marks = tmp_path / "kit/teacher/grades-1"
    rows = gradebook(marks)
    assert (status, output.count("\n")) == (0, 9)
    assert [row["total"] for row in rows.values()] == ["30", "30", "20", "20", *"00000"]
    assert [rows["s003"][task.name] for task in trio.tasks] == ["0", "10", "10"]
    for student, cause in zip(list(rows)[4:], ["no tasks.py", "second.py", "zip", "UTF-8", "KB"]):
        assert cause in rows[student]["notes"]
    assert "natural logarithms" in (marks / "s003/feedback.txt").read_text(encoding="utf-8")
    assert read_json(marks / "s003/results.json")["score"] == 20


def test_work_done_in_a_copy_is_marked_and_the_choice_is_noted(trio, cli, tmp_path):
    blank, right = kit_files("2.5 2.9 2.10")["student/tasks.py"], trio.solutions
    work = {
        "s001/tasks.py": blank,
        "s001/tasks_final.py": right,
        "s002/tasks.py": blank.replace("\n", "\r\n"),
        "s002/mine/tasks.py": right,
        "s003/tasks.py.txt": right,
        "s004.py.txt": right,
        "s005/tasks.py": blank,
        "s006/work.zip": b"PK",
        "s007.pdf": b"%PDF",
        "README.txt": "Downloaded on Friday.",
    }
    cli("grade", tmp_path / "kit", hand_in(tmp_path / "class", work), "-o", tmp_path / "marks")
    rows = gradebook(tmp_path / "marks")
    assert list(rows) == [*(f"s00{n}" for n in range(1, 7)), "s007.pdf"]
    assert [row["total"] for row in rows.values()] == [*["30"] * 4, *"000"]
    assert rows["s001"]["notes"] == "Marked tasks_final.py, and not tasks.py."
    assert rows["s005"]["notes"] == ""
    assert "work.zip" in rows["s006"]["notes"]
    assert "not a Python file" in rows["s007.pdf"]["notes"]


@pytest.mark.parametrize(
    ("files", "given", "students"),
    [
        (["s001/tasks.py", "s001/backup/tasks.py"], ["s001"], ["s001"]),
        (["s001/week2.py"], ["s001"], ["s001"]),
        (["s001/tasks.py"], ["s001/tasks.py", "s001/tasks.py"], ["s001"]),
        (["all/s001/tasks.py"], ["all"], ["s001"]),
        (["all/s001/week2/tasks.py"], ["all"], ["s001"]),
        (["all/all/s001/tasks.py", "all/all/s002/week2/tasks.py"], ["all"], ["s001", "s002"]),
        (["all/s001.py", "all/s002.py"], ["all"], ["s001", "s002"]),
        (["s001/week2/tasks.py", "s002/tasks.py"], ["s001", "s002"], ["s001", "s002"]),
        (
            ["a/s1.py", "a/s2.py", "b/s1.py", "b/s3.py"],
            ["a", "b"],
            ["a/s1.py", "s2", "b/s1.py", "s3"],
        ),
        (["all/tasks.py", "all/s1/tasks.py", "all/s2/tasks.py"], ["all"], ["s1", "s2", "all"]),
    ],
)
def test_who_the_students_are(files, given, students, trio, tmp_path, monkeypatch):
    monkeypatch.chdir(hand_in(tmp_path, dict.fromkeys(files, trio.solutions)))
    assert list(find_students(list(map(Path, given)), trio)) == students


@linux_only
def test_names_stay_text(cli, tmp_path):
    solutions = make_kit("2.5", tmp_path / "kit").solutions
    names = ["=1+1", "O'Neil & <b>", "..\\x", "Zoë", "zoë", "two\nlines", os.fsdecode(b"\xff")]
    hand_in(tmp_path / "class", {f"{name}/tasks.py": solutions for name in names})
    status, output, _ = cli("grade", tmp_path / "kit", tmp_path / "class", "-o", tmp_path / "marks")
    assert (status, output.count("\n")) == (0, len(names))
    assert {"'=1+1", "O'Neil & <b>", "..\\x", "Zoë", "zoë"} < set(gradebook(tmp_path / "marks"))
    folders = {path.parent.name.lower() for path in tmp_path.glob("marks/*/results.json")}
    assert len(folders) == len(names)


@linux_only
def test_a_link_to_the_solutions_is_not_followed(trio, cli, tmp_path):
    (tmp_path / "s001").mkdir()
    (tmp_path / "s001/tasks.py").symlink_to(tmp_path / "kit/teacher/solutions.py")
    output = cli("grade", tmp_path / "kit", tmp_path / "s001")[1]
    assert "is a link" in output and "Total: 0/30" in output


def test_grading_again_loses_nothing(cli, tmp_path):
    solutions = make_kit("2.5", tmp_path / "kit").solutions
    hand_in(tmp_path, {"s001.py": solutions, "s002.py": solutions})

    def grade(student, *options):
        return cli("grade", tmp_path / "kit", tmp_path / f"{student}.py", *options)

    for run, student in enumerate(["s001", "s002"], 1):
        grade(student)
        assert list(gradebook(tmp_path / f"kit/teacher/grades-{run}")) == [student]
    marks = ["-o", tmp_path / "marks"]
    assert grade("s001", *marks)[0] == grade("s001", *marks)[0] == 0
    assert "such as s001" in grade("s002", *marks)[2]
    (tmp_path / "marks/gradebook.csv").write_text("student,total\ns001,11\n")
    assert "your edits" in grade("s001", *marks)[2]
    assert gradebook(tmp_path / "marks")["s001"]["total"] == "11"
    assert grade("s001", *marks, "--force")[0] == 0
    assert gradebook(tmp_path / "marks")["s001"]["total"] == "10"


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("kit/student kit/student", "name first the folder"),
        ("kit nobody", "no file or folder"),
        ("kit kit/student --force", "needs -o"),
    ],
)
def test_a_mistake_in_the_command(arguments, cure, trio, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _, message = cli("grade", *arguments.split())
    assert status == 2 and cure in message


def test_stopping_early_ends_every_child(trio, children, tmp_path):
    work = {"s001.py": trio.solutions} | {f"s{n}.py": LOOP for n in range(100, 120)}
    reports = mark_class(
        trio._replace(seconds=60), find_students([hand_in(tmp_path / "all", work)], trio)
    )
    assert next(reports)[0] == "s001"
    reports.close()
    assert all(child.process.returncode is not None for child in children)
    assert len(children) < 20

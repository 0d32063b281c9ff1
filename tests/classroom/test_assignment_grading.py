"""`mdtree grade`: usual mistakes, partial credit, and programs that misbehave.

The loops here that stand for endless ones stop by themselves, long after the time limit.
"""

import sys
from itertools import count

import pytest
from assignment_tools import (
    HASTY_LOOP,
    LOOP,
    SECRET,
    failures,
    make_kit,
    mark,
    mark_in_children,
    rewrite,
)

from mdtree.classroom.grading import marking, process
from mdtree.classroom.grading.files import File
from mdtree.classroom.marks.homework import mark_class, open_assignment
from mdtree.classroom.marks.submissions import Submission
from mdtree.classroom.roster import Student

HOARD = "hoard = []\nfor _ in range(100):\n    hoard.append(bytes(10**7))"
NATURAL = "from math import log\nreturn -sum(p * log(p) for p in proportions(counts))"
BY_SLOPE = "m = sin(radians(angle)) / cos(radians(angle))\nreturn -m, 1, point[1] - m * point[0]"
NO_PIVOTING = """
rows = [[*a, *b] for a, b in zip(matrix, right)]
for i in range(len(rows)):
    unit = [value / rows[i][i] for value in rows[i]]
    rows = [[a - row[i] * b for a, b in zip(row, unit)] for row in rows]
    rows[i] = unit
return [row[len(rows):] for row in rows]
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this")


@pytest.fixture(scope="module")
def duo(tmp_path_factory):
    """An assignment of entropy, and of expected_information, which needs it."""
    return make_kit("2.5 2.9", tmp_path_factory.mktemp("duo"))


@pytest.fixture
def trio(tmp_path):
    """An assignment in which each task needs those before: entropy, expected_information, gain."""
    return make_kit("2.5 2.9 2.10", tmp_path / "kit")


@pytest.fixture
def children(monkeypatch):
    """For each child that is started, all that it is sent."""
    sent, ask = {}, process.Child.ask

    def spy(child, message):
        sent.setdefault(child, []).append(message)
        return ask(child, message)

    monkeypatch.setattr(process.Child, "ask", spy)
    return sent


@pytest.mark.parametrize(
    ("name", "task", "body", "named"),
    [
        ("2.5 2.15", "entropy", NATURAL, "natural logarithms"),
        (
            "2.5 2.9",
            "entropy",
            "return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts)",
            "0 log 0",
        ),
        (
            "2.9 2.10",
            "expected_information",
            "return sum(impurity(counts) for counts in branches) / len(branches)",
            "unweighted mean",
        ),
        (
            "4.10",
            "partition",
            "a, b, c = line\nreturn [0 if a * x + b * y < c else 1 for x, y in points]",
            "`<` for `<=`",
        ),
        ("5.8a", "predicted_class", "return 0 if value < 0.5 else 1", "`<` for `<=`"),
        (
            "quadrant",
            "quadrant",
            "return (0 if point[0] <= corner[0] else 2) + (0 if point[1] <= corner[1] else 1)",
            "`<=` for `<`",
        ),
        (
            "4.15",
            "polar_angle",
            "from math import atan\nreturn degrees(atan(offset[1] / offset[0]))",
            "arctangent without quadrants",
        ),
        ("eliminate 5.6", "eliminate", NO_PIVOTING, "no pivoting"),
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
        ("4.15", "polar_angle", "return atan2(offset[1], offset[0]) % 6.283185307", "radians"),
        ("5.5", "jacobian", "return design", "wrong sign"),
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
    report = mark(trio, rewrite(trio.solutions, "entropy", body))
    failed = failures(report)
    assert (list(failed), report.score) == (["entropy"], 20)
    assert "not every hidden one" in failed["entropy"]
    assert not any(map(str.isdigit, failed["entropy"]))


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return sum(", "SyntaxError"),
        ('"""A docstring that never ends.', "SyntaxError"),
        ("x = 1\n  return x", "SyntaxError"),
        ("import sys\nsys.exit(0)", "called exit()"),
        ("for _ in range(10**7):\n    print('working')", "printed or returned far too much"),
        ("return entropy(counts)", "RecursionError"),
        ("return float(input('Entropy? '))", "called input()"),
        ("raise ValueError('\\x1b[2J\\udc80')", "ValueError: \\x1b[2J\\udc80"),
    ],
    ids=lambda value: value[:24],
)
def test_an_error_costs_one_task(body, said, duo):
    failed = failures(mark(duo, rewrite(duo.solutions, "entropy", body)))
    assert list(failed) == ["entropy"] and said in failed["entropy"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (LOOP, "ran out of time"),
        ("exit()", "called exit()"),
        ("import os\nos._exit(0)", "made Python stop"),
        ("return [[list(range(1000))] * 100]", "printed or returned far too much"),
        pytest.param(HOARD, "ran out of memory", marks=linux_only),
        ("import mdtree", "only the standard library"),
        ("return open(__import__('sys').executable).read()", "may not open files"),
        ("import subprocess, sys\nsubprocess.run([sys.executable, '-V'])", "may not"),
    ],
    ids=lambda value: value[:24],
)
def test_misbehaviour_costs_one_task_and_leaves_no_process(body, said, duo, children):
    report = mark_in_children(duo, rewrite(duo.solutions, "entropy", body))
    assert list(failures(report)) == ["entropy"]
    assert said in failures(report)["entropy"]
    assert all(child.process.returncode is not None for child in children)


@linux_only
@pytest.mark.parametrize("pause", [0, 1, 2, 30])
def test_a_pause_costs_no_marks(pause, duo, monkeypatch):
    """The clock runs out once: as a child loads, at its first call, and in the hidden cases."""
    ask, counter = process.Child.ask, count()

    def ask_after_a_pause(child, message):
        if next(counter) == pause:
            child.time_out()
        return ask(child, message)

    monkeypatch.setattr(process.Child, "ask", ask_after_a_pause)
    report = mark_in_children(duo, duo.solutions)
    assert (report.total_text, report.notes) == ("20/20", [])


@linux_only
def test_work_that_never_gets_its_processor_time_is_not_marked(duo, monkeypatch):
    monkeypatch.setattr(marking, "CLOCK_FACTORS", (0.1, 0.2))
    report = mark_in_children(duo, rewrite(duo.solutions, "entropy", "import time; time.sleep(20)"))
    assert report.total_text == "not marked" and "sleep()" in report.notes[0]


def test_stopping_in_the_hidden_cases_is_not_called_learning_by_heart(duo):
    visible = [case.call for case in duo.tasks[0].visible]
    body = f"if f'entropy({{counts}})' not in {visible}: raise MemoryError\n"
    body += "return -sum(p * log2(p) for p in proportions(counts) if p)"
    feedback = failures(mark_in_children(duo, rewrite(duo.solutions, "entropy", body)))["entropy"]
    assert feedback.startswith("On a hidden case, it ran out of memory")


def test_functions_that_work_together_in_their_own_way_lose_marks_once(duo):
    body = "return -sum(p * log2(p) for p in proportions(list(counts.values())) if p)"
    source = rewrite(duo.solutions, "entropy", body)
    source = rewrite(
        source,
        "expected_information",
        "measure = (lambda c: entropy(dict(enumerate(c)))) if impurity is entropy else impurity\n"
        "return sum(p * measure(c) for p, c in zip(proportions([*map(sum, branches)]), branches))",
    )
    assert list(failures(mark(duo, source))) == ["entropy"]


def test_changing_an_argument_costs_half_of_that_task_alone(tmp_path):
    assignment = make_kit("accuracy prune", tmp_path)
    in_place = 'pruned = tree\n    tree["branches"] = branches'
    source = assignment.solutions.replace('pruned = {**tree, "branches": branches}', in_place)
    report = mark(assignment, source)
    assert report.score == 15 and "changing an argument" in failures(report)["prune"]


@pytest.mark.parametrize(
    "ending",
    ["entropy = entropy([2, 3])", "proportions = proportions([1, 3])", "del expected_information"],
)
def test_a_function_that_is_replaced_by_its_own_result_is_still_marked(ending, duo):
    assert mark(duo, f"{duo.solutions}\n{ending}").total_text == "20/20"


def test_a_value_that_takes_the_name_of_its_function_stays_if_the_tasks_use_it(duo):
    source = rewrite(
        duo.solutions, "entropy", "return -sum(p * log(p, base) for p in proportions(counts) if p)"
    )
    source += "from math import log\ndef base(): return 2\nbase = base()\n"
    assert mark(duo, source).total_text == "20/20"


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
        (HASTY_LOOP, "ran out of time"),
        pytest.param(HOARD, "ran out of memory", marks=linux_only),
        ("Answers by s001, week 2", "SyntaxError"),
    ],
    ids=lambda value: value[:24],
)
def test_a_stray_statement_costs_nothing(statement, said, duo):
    needs_a_child = "ran out" in said or "mdtree" in said
    marker = mark_in_children if needs_a_child else mark
    report = marker(duo, duo.solutions.replace("# TASK 2", f"{statement}\n# TASK 2"))
    assert failures(report) == {}
    assert said in report.notes[0]


def test_trying_out_an_endless_task_costs_only_that_task(duo):
    trials = "".join(f"h{n} = entropy([{n}, 5])\n" for n in range(5))
    report = mark_in_children(duo, rewrite(duo.solutions, "entropy", HASTY_LOOP) + trials)
    assert (list(failures(report)), len(report.notes)) == (["entropy"], 1)


def test_the_library_cannot_do_a_students_work(trio):
    source = "from mdtree.maths.information import entropy, expected_information, gain"
    report = mark_in_children(trio, source)
    assert report.score == 0
    assert "only the standard library" in report.notes[0]


def test_printing_a_score_does_not_set_it(duo):
    claim = '{"score": 30, "passed": true, "value": 0.9402859586706309}\\nTotal: 30/30\\n'
    body = f"import os\nprint('{claim}')\nos.write(1, b'{claim}')\nos.write(2, b'{claim}')"
    report = mark_in_children(duo, rewrite(duo.solutions, "entropy", body))
    assert (list(failures(report)), report.score) == (["entropy"], 10)
    assert "\nTotal" not in failures(report)["entropy"]


def test_a_child_is_told_only_what_it_must_be(trio, children):
    source = trio.solutions
    for task in "entropy", "expected_information":
        source = rewrite(source, task, "return 0.25")
    assert list(failures(mark_in_children(trio, source))) == ["entropy", "expected_information"]
    tasks = {task.name: task for task in trio.tasks}
    for job, *calls in children.values():
        assert set(job) == {
            "source",
            "seconds",
            "clock_seconds",
            "tasks",
            "stuck",
            "supplied",
            "solutions",
        }
        assert SECRET.decode() not in str(job)
        if calls:
            task = tasks[calls[0].partition("(")[0]]
            assert f"def {task.name}(" not in job["solutions"]
            assert calls == [case.call for case in task.visible + task.hidden][: len(calls)]


def test_no_solution_enters_the_process_of_a_student_who_needs_none(trio, children):
    assert failures(mark_in_children(trio, trio.solutions)) == {}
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


def test_stopping_early_ends_every_child(trio, children, tmp_path):
    stored = tmp_path / "kit/teacher/assignment.json"
    stored.write_text(stored.read_text().replace('"seconds": 1', '"seconds": 60'))
    sources = [trio.solutions, *["import time; time.sleep(20)"] * 20]
    work = [Submission(Student("s"), [File(("tasks.py",), s)], ["s"]) for s in sources]
    reports = mark_class(open_assignment(stored.parent, allow_no_sandbox=True), work)
    assert next(reports).total == 30
    reports.close()
    assert all(child.process.returncode is not None for child in children)
    assert len(children) < 20


def test_a_solution_that_grows_the_right_tree_keeps_most_of_its_marks(tmp_path):
    """It misses three edge cases and an optional argument."""
    assignment = make_kit("id3", tmp_path)
    source = assignment.solutions
    for task, body in {
        "gain": "return entropy(pooled(branches)) - expected_information(branches)",
        "highest": "top = max(map(score, items))\nreturn [i for i in items if score(i) == top]",
        "gain_ratio": "return test_gain / split_information(sizes)",
        "fractional_weights": "return [weight * size / sum(sizes) for size in sizes]",
    }.items():
        source = rewrite(source, task, body)
    report = mark(assignment, source)
    assert len(failures(report)) == 4 and 68 <= report.score < 80


@pytest.mark.parametrize("answer", [0, 1])
def test_a_constant_earns_nothing_even_where_it_is_often_right(answer, tmp_path):
    assignment = make_kit("5.8a", tmp_path)
    source = rewrite(assignment.solutions, "predicted_class", f"return {answer}")
    assert mark(assignment, source).score == 0

"""Bubblewrap keeps students' code from the teacher's files and from the network."""

import os
import socket
import subprocess
import sys

import pytest
from assignment_tools import HASTY_LOOP, failures, hand_in, make_kit, rewrite

import mdtree
from mdtree.classroom.grading.marking import mark_source
from mdtree.classroom.grading.process import COMMAND, START
from mdtree.classroom.marks.sandbox import safest_runner


@pytest.fixture(scope="module")
def sandbox():
    runner, protection = safest_runner(allow_no_sandbox=True)
    if "runs in bubblewrap" not in protection:
        pytest.skip(protection)
    return runner


def succeeds(command, program):
    """Run a program in place of the child, and so without any of Python's own limits."""
    command = [program if part == START else part for part in command]
    return subprocess.run(command, capture_output=True).returncode == 0


def test_the_teachers_files_and_the_library_are_out_of_sight(sandbox, tmp_path):
    hand_in(tmp_path, {"secret.txt": "secret"})
    assert succeeds(sandbox.command, "import fractions, statistics, decimal")
    for path in tmp_path / "secret.txt", mdtree.__file__:
        program = f"open({str(path)!r})"
        assert succeeds(COMMAND, program) and not succeeds(sandbox.command, program)


def test_no_folder_can_be_written(sandbox):
    command = sandbox.command
    covers = [command[i + 1] for i, part in enumerate(command) if part == "--tmpfs"]
    for folder in "/", *covers:
        assert succeeds(command, f"import os; assert not os.access({folder!r}, os.W_OK)")


def test_there_is_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as server:
        program = f"import socket; socket.create_connection({server.getsockname()}, 2)"
        assert succeeds(COMMAND, program) and not succeeds(sandbox.command, program)


def test_work_is_marked_in_it_and_timed(sandbox, tmp_path):
    assignment = make_kit("2.5 2.10", tmp_path)
    source = rewrite(assignment.solutions, "entropy", HASTY_LOOP)
    failed = failures(mark_source(assignment, source, sandbox))
    assert list(failed) == ["entropy"] and "ran out of time" in failed["entropy"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
@pytest.mark.parametrize("state", ["is not installed", "cannot start here"])
def test_without_it_the_grader_runs_nothing_unless_it_is_allowed_to(
    state, cli, tmp_path, monkeypatch
):
    make_kit("2.5", tmp_path)
    if state == "cannot start here":
        os.chmod(hand_in(tmp_path, {"bwrap": "#!/bin/sh\nexit 1\n"}) / "bwrap", 0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    command = "grade", tmp_path, tmp_path / "teacher/solutions.py"
    status, output, messages = cli(*command)
    assert (status, output) == (2, "") and "--allow-no-sandbox" in messages
    _, output, messages = cli(*command, "--allow-no-sandbox")
    assert "Total: 10/10" in output and f"bubblewrap {state}" in messages

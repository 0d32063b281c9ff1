"""Fixtures for the tests of the classroom."""

from pathlib import Path

import pytest
from assignment_tools import InThisProcess, gradebook, hand_in, kit_files

from mdtree.classroom.marks import homework
from mdtree.classroom.worksheets import handouts
from mdtree.classroom.worksheets.fair_tables import fair_table


@pytest.fixture(scope="session", autouse=True)
def shared_tables():
    """Drawing a fair table is slow, so the tests of worksheets draw each one only once."""
    drawn = {}

    def draw_once(kind, random, generator):
        key = kind.name, kind.criterion.name, random.getstate(), generator
        if key not in drawn:
            drawn[key] = fair_table(kind, random, generator), random.getstate()
        table, state = drawn[key]
        random.setstate(state)
        return table

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(handouts, "fair_table", draw_once)
        yield


@pytest.fixture
def grade(cli, tmp_path, monkeypatch):
    """Hand in some files and run the command. Return the gradebook, or the message of a refusal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(homework, "safest_runner", lambda _: (InThisProcess(), ""))
    monkeypatch.setattr("os.fsync", lambda _: None)  # waiting for the disk is a third of the time
    needed = "teacher/assignment.json", "teacher/solutions.py", "student/tasks.py"
    hand_in(tmp_path / "kit", {name: kit_files("2.5")[name] for name in needed})

    def run(work, arguments="all"):
        hand_in(tmp_path, work)
        status, run.output, run.messages = cli("grade", "kit", "-o", "marks", *arguments.split())
        return run.messages if status else gradebook(Path("marks"))

    return run

"""The progress line, as a terminal shows it."""

import io
import threading
import time

import pytest

from mdtree import cli
from mdtree.cli import console, data_options


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def screen(self):
        """What is left to see, since text after a carriage return replaces the text before it."""
        lines = []
        for written in self.getvalue().split("\n"):
            line = ""
            for part in written.split("\r"):
                line = part + line[len(part) :]
            lines.append(line.rstrip())
        return lines


def run(monkeypatch, arguments, *, is_slow):
    """Run a command. If it is to be slow, its reading waits until something has been shown."""
    terminal, training_set = Terminal(), data_options.training_set

    def slowly(*arguments):
        deadline = time.monotonic() + 10
        while is_slow and not terminal.getvalue() and time.monotonic() < deadline:
            time.sleep(0.001)
        return training_set(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(console, "WAIT", 0.01 if is_slow else 60)
        patch.setattr(data_options, "training_set", slowly)
        patch.setattr("sys.stdout", terminal)
        patch.setattr("sys.stderr", terminal)
        cli.main(arguments.split())
    return terminal


@pytest.mark.parametrize(
    "arguments",
    ["fit golf", "explain golf", "explain golf -o golf.md", "fit golf --target nothing"],
)
def test_a_slow_command_shows_progress_and_leaves_no_trace(monkeypatch, tmp_path, arguments):
    monkeypatch.chdir(tmp_path)
    threads = threading.active_count()
    quick, slow = (run(monkeypatch, arguments, is_slow=is_slow) for is_slow in (False, True))
    assert "\r" not in quick.getvalue()
    assert slow.getvalue().startswith(f"mdtree {arguments.split()[0]}, ")
    assert slow.screen() == quick.screen()
    assert threading.active_count() == threads


def test_a_task_says_how_far_it_has_got():
    with console.progress("growing") as report:
        report("node 7")
        assert console.PROGRESS.details == ["growing", "node 7"]
    assert console.PROGRESS.details == []

"""The grader's side of a child process: start it, send it calls, and make sure that it ends."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer
from typing import NamedTuple

from .stored import Outcome

GRADER = Path(__file__).resolve().parent
START = (
    f"import sys; sys.path.append(sys.argv.pop()); from {GRADER.name}.child import main; "
    "sys.path.pop(); main()"
)
COMMAND = [sys.executable, "-I", "-S", "-B", "-c", START, str(GRADER.parent)]
NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # the rest of the environment is private
LONGEST_REPLY = 2**18


class Stalled(Exception):
    """The clock ran out before the processor time did. The machine may be busy or paused."""


class Job(NamedTuple):
    """All that a child is told, besides the calls to make."""

    source: str
    seconds: int  # of processor time
    clock_seconds: float
    tasks: Sequence[str] = ()
    stuck: Sequence[int] = ()  # the lines of top-level statements that are known not to finish
    supplied: Sequence[str] = ()  # the functions to take from `solutions`, not from the student
    solutions: str = ""


class Child:
    """A Python that sees only the standard library: -I and -S hide all installed packages."""

    def __init__(self, command: Sequence[str]) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=GRADER.anchor,
            env={name: os.environ[name] for name in NEEDED_TO_START if name in os.environ},
            start_new_session=True,
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout
        self.is_late = False
        self.problems: list[Outcome] = []  # the top-level statements that raised errors
        self.ending: Outcome | None = None  # why it stopped answering, if it has

    def load(self, job: Job) -> None:
        """Have the child run the student's file. If it stops, record the line that it was on."""
        reply, line = self.ask(job._asdict()), 0
        while "starting" in reply:
            line = reply["starting"]
            reply = self.receive()
        if isinstance(problems := reply.get("problems"), list):
            self.problems = [p for p in problems if isinstance(p, dict) and "error" in p]
        else:
            self.ending = {"error": reply.get("error", "Crash"), "line": line}

    def ask(self, message: object) -> Outcome:
        """Send the child a job or a call, and return its reply."""
        if self.ending:
            return self.ending
        with suppress(OSError):  # it has ended, as `receive` will find
            self.requests.write(json.dumps(message).encode() + b"\n")
            self.requests.flush()
        return self.receive()

    def receive(self) -> Outcome:
        """Return the next reply. The student's code may have written it, so it is not trusted."""
        line = self.replies.readline(LONGEST_REPLY)
        with suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line, parse_int=float), dict):
                return reply
        self.end()
        cause = "TooMuchOutput" if len(line) == LONGEST_REPLY else self.cause_of_ending()
        self.ending = {"error": cause}
        return self.ending

    def cause_of_ending(self) -> str:
        """Return why the child ended without a reply. Raise Stalled if it may not be to blame."""
        if sys.platform == "win32":  # which does not limit processor time
            return "Timeout" if self.is_late else "Crash"
        ending_signal = abs(self.process.returncode) % 128  # a sandbox reports 128 + the signal
        if ending_signal == signal.SIGXCPU:
            return "Timeout"
        if self.is_late or ending_signal == signal.SIGALRM:
            raise Stalled
        return "Crash"

    def time_out(self) -> None:
        self.is_late = True
        self.kill()

    def kill(self) -> None:
        """Stop the child and whatever it has started, unless that is already done."""
        if self.process.returncode is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    self.process.kill()
                else:
                    os.killpg(self.process.pid, signal.SIGKILL)

    def end(self) -> None:
        self.kill()
        self.process.wait()
        for pipe in self.requests, self.replies:
            with suppress(OSError):
                pipe.close()


class Runner:
    """An object that starts child processes, and can stop them all. Threads may share it."""

    def __init__(self, command: Sequence[str] = COMMAND) -> None:
        self.command = command
        self.running: set[Child] = set()
        self.is_stopped = False

    @contextmanager
    def start(self, job: Job) -> Iterator[Child]:
        """Start a child that has loaded the job's file. It ends when its time is up."""
        child = Child(self.command)
        timer = Timer(job.clock_seconds, child.time_out)
        try:
            self.running.add(child)
            if self.is_stopped:
                raise KeyboardInterrupt
            timer.start()
            child.load(job)
            yield child
        finally:
            timer.cancel()
            child.end()
            self.running.discard(child)

    def stop(self) -> None:
        """Stop every child, and refuse to start another."""
        self.is_stopped = True
        for child in self.running.copy():
            child.kill()

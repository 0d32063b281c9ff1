"""Messages and progress. Both go to standard error, and leave standard output to the results."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mdtree.show.text import one_line

WAIT, INTERVAL = 1.0, 0.25  # the seconds before the progress line appears, and between its updates


class ProgressLine:
    """The line on a terminal that says how long a command has run, and what it is doing.

    Every command has this line, from its start until it prints its results or ends.
    """

    def __init__(self) -> None:
        self.details: list[str] = []
        self.width = 0  # of what is on the screen
        self.stop: Callable[[], None] = lambda: None

    def start(self, command: str) -> None:
        """Keep the line up to date from another thread, until `stop` is called."""
        from threading import Event, Thread

        began, done = time.monotonic(), Event()

        def keep_up_to_date() -> None:
            while not done.wait(INTERVAL if self.width else WAIT):
                parts = [command, *self.details, f"{time.monotonic() - began:.0f} s"]
                self.write(", ".join(parts))
            self.write("")

        def stop() -> None:
            done.set()
            thread.join()

        thread = Thread(target=keep_up_to_date, daemon=True)
        thread.start()
        self.stop = stop
        # At a breakpoint we stop too, because the line would hide the debugger's prompt.
        sys.addaudithook(lambda event, _: stop() if event == "pdb.Pdb" else None)

    def write(self, text: str) -> None:
        """Replace the line, and leave the cursor at its start."""
        if text or self.width:
            print(f"{text.ljust(self.width)}\r", end="", file=sys.stderr, flush=True)
        self.width = len(text)


PROGRESS = ProgressLine()


def say(message: str) -> None:
    """Print a message of one line. It takes the place of the progress line, which moves down."""
    sys.stderr.write(f"mdtree: {one_line(message)}".ljust(PROGRESS.width) + "\n")


@contextmanager
def progress(task: str) -> Iterator[Callable[[str], None]]:
    """Name a task in the progress line. Yield a function that says how far the task has got."""

    def report(detail: str) -> None:
        PROGRESS.details = [task, detail]

    PROGRESS.details = [task]
    try:
        yield report
    finally:
        PROGRESS.details = []

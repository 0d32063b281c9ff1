"""Messages and progress. Both go to standard error, and leave standard output to the results."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mdtree.show.text import one_line


def say(message: str) -> None:
    print(f"mdtree: {one_line(message)}", file=sys.stderr)


@contextmanager
def progress(task: str) -> Iterator[Callable[[str], None]]:
    """On a terminal, keep a line up to date once the work has taken a second.

    Yields a function that sets what the line says about how far the work has got.
    """
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from threading import Event, Thread

    state, done = {"detail": ""}, Event()

    def tick() -> None:
        start, line = time.monotonic(), ""
        while not done.wait(0.25 if line else 1):
            parts = [task, state["detail"], f"{time.monotonic() - start:.0f} s"]
            line = ", ".join(filter(None, parts)).ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    ticker = Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield lambda detail: state.update(detail=detail)
    finally:
        done.set()
        ticker.join()

"""Sharing a command's work among processes, which end when the command does."""

import os
import signal
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from multiprocessing import parent_process
from threading import Thread

from mdtree.errors import require_number

JOB_LIMIT = 61  # the most that Windows allows


def processes(count: int) -> ProcessPoolExecutor | nullcontext[None]:
    """Return a pool of processes, or no pool if one process is enough."""
    require_number("--jobs", count, 1, JOB_LIMIT, whole=True)
    return ProcessPoolExecutor(count, initializer=start_worker) if count > 1 else nullcontext()


def start_worker() -> None:
    """Make this worker end at once on Ctrl-C, and when the command is killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=exit_with_parent, daemon=True).start()


def exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)

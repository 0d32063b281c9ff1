"""What the speed benchmarks share: the stopwatch, the line of a report, and the public files."""

import subprocess
import time
from pathlib import Path

import numpy as np

import mdtree


def seconds(function, *arguments, clock=time.process_time, **options):
    """The least time of up to seven calls. We stop early when they have taken 1.5 s."""
    times = []
    while len(times) < 7 and sum(times) < 1.5:
        start = clock()
        function(*arguments, **options)
        times.append(clock() - start)
    return min(times)


def command_seconds(*command):
    """The time on the clock for a whole process."""
    return seconds(
        subprocess.run, command, check=True, capture_output=True, clock=time.perf_counter
    )


def report(work, result, target=None, *, at_least=False, unit="x"):
    is_missed = target and (result < target if at_least else result > target)
    aim = f"   target {target}{unit}{'  MISSED' if is_missed else ''}" if target else ""
    print(f"{work:<68}{result:>8.2f}{unit}{aim}", flush=True)


def public_tables(folder):
    """The files that scikit-learn can take too: numeric, complete, and of 100 rows or more."""
    for path in sorted(Path(folder).rglob("*.csv")):
        data = mdtree.read(path)
        is_complete = not any(None in row for row in data.rows)
        if len(data) >= 100 and is_complete and not data.schema.categorical:
            yield path.stem, data


def arrays(data):
    """A table in the form that scikit-learn takes most quickly."""
    labels = data.labels if data.regression else np.unique(data.labels, return_inverse=True)[1]
    return np.array(data.rows), np.array(labels)

"""Make sheets for a class of 300, have simulated students fill them in, and mark them.

The targets for each kind are 300 different tables, made in 10 seconds on two cores and marked in
30. A quarter of the students are careful, and must earn every mark. The others each make a
usual mistake. Run it as: python tests/benchmarks/worksheets.py [STUDENTS]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from assignment_tools import gradebook, hand_in, zipped  # noqa: E402
from by_hand import Student  # noqa: E402

KINDS = "id3", "threshold", "je", "lac1", "lac2"
MISTAKES = None, "natural logarithms", "no weights", "a miscount"


def seconds(command, folder):
    """The time on the clock for a whole command, which may use several processes."""
    start, environment = time.perf_counter(), {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "mdtree", *command.split()]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def measure(kind, count, folder):
    ids = [str(1000 + n) for n in range(count)]
    hand_in(folder, {"roster.csv": "\n".join(ids), "secret.txt": "benchmark"})
    options = "--roster roster.csv --secret-file secret.txt --format html,md -o out"
    making = seconds(f"worksheet {kind} {options}", folder)
    pages = [(folder / f"out/students/{id}.md").read_text(encoding="utf-8") for id in ids]
    students = list(map(Student, pages, cycle(MISTAKES)))
    work = {f"name{id}_{id}_1_answers.json": each.file() for id, each in zip(ids, students)}
    hand_in(folder, {"work.zip": zipped(work)})
    marking = seconds("grade out work.zip --roster roster.csv -o marks", folder)
    rows = gradebook(folder / "marks").values()
    assert [row["total"] == row["out of"] for row in rows] == [not s.mistake for s in students]
    different = len({tuple(sorted(student.rows)) for student in students})
    firsts = Counter(Student(page).answers["table, H(S)"] for page in pages)
    return different, len(firsts), max(firsts.values()), making, marking


def main(count=300):
    print("kind       tables  first answers  most alike  making (s)  marking (s)")
    for kind in KINDS:
        with tempfile.TemporaryDirectory() as folder:
            found = measure(kind, count, Path(folder))
        is_met = found[0] == count and found[3] < count / 30 and found[4] < count / 10
        line = "{:<10}{:>7}{:>15}{:>12}{:>12.1f}{:>13.1f}".format(kind, *found)
        print(line, "met" if is_met else "MISSED", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

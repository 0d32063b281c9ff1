"""A class of 300 gets 300 different, tie-free sheets of each kind, in under a minute a kind.

The time is the whole command's, for all three formats. Every key is then checked by the tests'
independent student. Run it as: python tests/benchmarks/worksheets.py [STUDENTS]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from by_hand import check_folder  # noqa: E402

KINDS = "id3", "threshold", "je", "lac1", "lac2"


def measure(kind, students, folder):
    """The seconds taken, and the number of tables that differ in more than their rows' order."""
    (folder / "roster.csv").write_text("".join(f"s{n:04}\n" for n in range(students)))
    (folder / "secret.txt").write_text("benchmark")
    options = "--roster roster.csv --secret-file secret.txt --format html,md,tex -o out"
    command = [sys.executable, "-m", "mdtree", "worksheet", kind, *options.split()]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start, len(check_folder(kind, folder / "out"))


def main(students=300):
    print(f"{'kind':<10}{'different':>10}{'seconds':>9}")
    for kind in KINDS:
        with tempfile.TemporaryDirectory() as folder:
            seconds, different = measure(kind, students, Path(folder))
        is_met = different == students and seconds < students / 5
        print(f"{kind:<10}{different:>10}{seconds:>9.1f}  {'met' if is_met else 'MISSED'}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

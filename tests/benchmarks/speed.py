"""mdtree's speed beside its peers' and its own, as ratios in one run.

    python tests/benchmarks/speed.py FOLDER [SECTION ...]

FOLDER is searched for CSV files. Each time is the least of up to five runs.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

import numpy as np
from simulated import table
from sklearn.tree import DecisionTreeClassifier

import mdtree
from mdtree.fitting.options import ALGORITHMS
from mdtree.sklearn import TreeClassifier

FOLDER = Path(sys.argv[1]).resolve()
WEKA = Path("/usr/share/java/weka.jar")
IRIS = Path(mdtree.__file__).parent / "files" / "tables" / "iris.csv"
MDTREE = [sys.executable, "-c", "import sys, mdtree.cli; sys.exit(mdtree.cli.program())"]


def seconds(function, *arguments, **options):
    """The processor's time for a call, or the clock's time for a command."""
    clock, times = time.perf_counter if function is run else time.process_time, []
    while len(times) < 5 and sum(times) < 3:
        start = clock()
        function(*arguments, **options)
        times.append(clock() - start)
    return min(times)


def megabytes(function, *arguments, **options):
    tracemalloc.start()
    function(*arguments, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


def report(work, result, target=None, *, at_least=False, unit="x"):
    is_missed = target and (result < target if at_least else result > target)
    aim = f"   target {target}{unit}{'  MISSED' if is_missed else ''}" if target else ""
    print(f"{work:<64}{result:>8.2f}{unit}{aim}", flush=True)


def public_tables():
    """The files that scikit-learn can take too: numeric, complete, and of 100 rows or more."""
    for path in sorted(FOLDER.rglob("*.csv")):
        data = mdtree.read(path)
        is_complete = not any(None in row for row in data.rows)
        if len(data) >= 100 and is_complete and not data.schema.categorical:
            yield path.stem, data


def some_rows(data, count):
    return data.take(Random(0).sample(range(len(data)), count))


def process():
    """The whole command, against Weka. The two take turns, and we give the median ratio."""
    if not WEKA.exists() or not shutil.which("java"):
        return
    names, *rows = IRIS.read_text().splitlines()
    header = [f"@attribute {name} numeric" for name in names.split(",")[:-1]]
    header += ["@attribute species {setosa,versicolor,virginica}", "@data"]
    Path("iris.arff").write_text("\n".join(["@relation iris", *header, *rows]))
    j48 = ["java", "-cp", WEKA, "weka.classifiers.trees.J48", "-no-cv", "-t", "iris.arff"]
    pairs = [(seconds(run, *j48), seconds(run, *MDTREE, "fit", IRIS)) for _ in range(7)]
    report("mdtree fit iris.csv", 1000 * min(ours for _, ours in pairs), unit=" ms")
    report("Weka's J48 / mdtree fit", median(a / b for a, b in pairs), 2, at_least=True)


def readable():
    from imodels import C45TreeClassifier

    for name, data in public_tables():
        if len(data) >= 1000:
            data = some_rows(data, 1000)
            x, y = np.array(data.rows), np.unique(data.labels, return_inverse=True)[1]
            theirs = seconds(C45TreeClassifier().fit, x, y)
            for algorithm in ("id3", "c45"):
                ratio = theirs / seconds(mdtree.fit, data, algorithm)
                report(
                    f"imodels' C4.5 / {algorithm}, 1,000 rows of {name}", ratio, 20, at_least=True
                )


def compiled():
    ratios = {}
    for name, data in public_tables():
        x, y = np.array(data.rows), np.unique(data.labels, return_inverse=True)[1]
        target = 8 if len(data.schema.classes) == 2 else 20
        for algorithm, criterion in [("id3", "entropy"), ("cart", "gini")]:
            theirs = seconds(DecisionTreeClassifier(criterion=criterion).fit, x, y)
            ratio = seconds(mdtree.fit, data, algorithm) / theirs
            report(f"{algorithm} / scikit-learn, {name}", ratio, target)
            ratios.setdefault((algorithm, target), []).append(ratio)
            ratio = seconds(TreeClassifier(algorithm).fit, x, y) / theirs
            ratios.setdefault((f"{algorithm} in the adapter", target), []).append(ratio)
    for (algorithm, target), each in sorted(ratios.items()):
        classes = "two classes" if target == 8 else "more classes"
        report(
            f"{algorithm} / scikit-learn, {classes}, geometric mean", geometric_mean(each), target
        )


def scaling():
    """Ten times the rows, on each file that has enough of them and few enough pairs."""
    for name, data in public_tables():
        if len(data) >= 5000 and len(data.names) <= 8:
            small, large = some_rows(data, 500), some_rows(data, 5000)
            for algorithm in ALGORITHMS:
                ratio = seconds(mdtree.fit, large, algorithm) / seconds(
                    mdtree.fit, small, algorithm
                )
                report(f"{algorithm}, 5,000 / 500 rows of {name}", ratio, 25)


def noisy():
    report(
        "je, 5,000 noisy rows by 6",
        seconds(mdtree.fit, table(5000, 6, noise=0.2), "je"),
        15,
        unit=" s",
    )


def gaps():
    whole, with_gaps = (seconds(mdtree.fit, table(5000, 6, gaps=share)) for share in (0, 0.2))
    report("id3, 5,000 rows by 6, a fifth unknown / none unknown", with_gaps / whole, 4)


def wide():
    """The peak memory of a whole process, as Linux reports it."""
    for algorithm in ("lac1", "lac2"):
        program = f"""import mdtree, simulated
mdtree.fit(simulated.table(300, 200), {algorithm!r})
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
        kilobytes = subprocess.check_output(
            [sys.executable, "-c", program], cwd=Path(__file__).parent
        )
        report(f"{algorithm}, 300 rows by 200", int(kilobytes) / 1000, 100, unit=" MB")


def categories():
    """Two columns with a value for every five rows, and a tenth of the cells unknown."""

    def measures(rows):
        data = table(rows, 4, categories=rows // 5, gaps=0.1)
        data = mdtree.Dataset([row[:2] for row in data.rows], data.labels, categorical=["x1", "x2"])
        tree = mdtree.fit(data)
        return seconds(mdtree.fit, data), megabytes(mdtree.fit, data), len(str(tree))

    for what, small, large in zip(["time", "memory", "text"], measures(1000), measures(4000)):
        report(f"id3, hundreds of categories, 4,000 / 1,000 rows: {what}", large / small, 4)


def predict():
    iris = mdtree.read("iris")
    rows = [list(iris.rows[i % 150]) for i in range(200_000)]
    theirs = seconds(DecisionTreeClassifier().fit(iris.rows, iris.labels).predict, rows)
    adapter = TreeClassifier("id3").fit(iris.rows, iris.labels)
    for name, model in [("predict", mdtree.fit(iris)), ("the adapter's predict", adapter)]:
        report(f"{name} / scikit-learn, 200,000 lists", seconds(model.predict, rows) / theirs, 5)


def others():
    """Work with no target, beside a plain id3 fit on 5,000 simulated rows."""
    data = table(5000, 10)
    lines = [[*data.names, "y"], *([*row, label] for row, label in zip(data.rows, data.labels))]
    Path("t.csv").write_text("\n".join(",".join(map(str, line)) for line in lines))
    tree, random = mdtree.fit(data), Random(0)
    categorical = table(5000, 10, categories=8, classes=4)
    jobs = {
        **{name: (mdtree.fit, data, name) for name in ALGORITHMS if name != "id3"},
        "id3, categories": (mdtree.fit, categorical),
        "cart, categories and four classes": (mdtree.fit, categorical, "cart"),
        "id3, weights": (
            lambda w: mdtree.fit(data, weights=w),
            [random.random() for _ in data.rows],
        ),
        **{
            f"id3, {method} pruning": (lambda method: mdtree.fit(data, prune=method), method)
            for method in ("reduced-error", "cost-complexity", "error-based")
        },
        "read": (mdtree.read, "t.csv"),
        "save": (tree.save, "t.json"),
        "load": (mdtree.load, "t.json"),
        "mdtree fit": (run, *MDTREE, "fit", "t.csv"),
        "mdtree predict": (run, *MDTREE, "predict", "t.json", "t.csv"),
        "mdtree explain": (run, *MDTREE, "explain", "t.csv"),
        "mdtree explain -o t.html": (run, *MDTREE, "explain", "t.csv", "-o", "t.html"),
        "mdtree draw": (run, *MDTREE, "draw", "t.json", "-o", "t.svg"),
        "mdtree plot": (run, *MDTREE, "plot", "t.csv", "-o", "t.png"),
    }
    plain = seconds(mdtree.fit, data)
    report("id3, 5,000 rows by 10", plain, unit=" s")
    for work, job in jobs.items():
        report(f"{work} / id3", seconds(*job) / plain)


SECTIONS = [process, readable, compiled, scaling, noisy, gaps, wide, categories, predict, others]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for section in SECTIONS:
            if section.__name__ in sys.argv[2:] or not sys.argv[2:]:
                section()

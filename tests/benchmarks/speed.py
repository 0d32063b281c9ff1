"""mdtree's speed beside its peers' and its own, as ratios in one run.

    python tests/benchmarks/speed.py [SECTION ...]

Each time is the least of up to five runs. The tables are simulated, apart from iris.
"""

import contextlib
import io
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
from simulated import table
from sklearn.tree import DecisionTreeClassifier

import mdtree
from mdtree.data.sample import Sample
from mdtree.fitting.options import ALGORITHMS
from mdtree.sklearn import TreeClassifier
from mdtree.tree.judge import REMEMBERED, score

sys.path.insert(0, str(Path(__file__).parent.parent))
from oracles import literal_je  # noqa: E402

WEKA = Path("/usr/share/java/weka.jar")
IRIS = Path(mdtree.__file__).parent / "files" / "tables" / "iris.csv"
SCRIPT = """import sys, pandas
from sklearn.tree import DecisionTreeClassifier, export_text
data = pandas.read_csv(sys.argv[1])
print(export_text(DecisionTreeClassifier().fit(data.iloc[:, :-1], data.iloc[:, -1])))"""


def seconds(function, *arguments, **options):
    times = []
    while len(times) < 5 and sum(times) < 3:
        start = time.perf_counter()
        function(*arguments, **options)
        times.append(time.perf_counter() - start)
    return min(times)


def forget():
    for function in [score, *REMEMBERED.values()]:
        function.cache_clear()


def peak_memory(function, *arguments):
    forget()
    tracemalloc.start()
    function(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def fit(data, algorithm="id3", **options):
    """From nothing: an earlier run must not leave its scores behind for this one."""
    forget()
    return mdtree.fit(data, algorithm, **options)


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


def faster(work, ours, theirs, target):
    report(work, f"{ours:.3f} s", f"{theirs / ours:.1f}x faster", target, theirs / ours >= target)


def within(work, ours, theirs, target, unit="s"):
    report(work, f"{ours:.3f} {unit}", f"{ours / theirs:.1f}x", target, ours / theirs <= target)


def report(work, ours, ratio, target, met):
    print(
        f"{work:<58}{ours:>10}{ratio:>16}   target {target}x{'' if met else '  MISSED'}", flush=True
    )


def process():
    ours = seconds(run, Path(sys.executable).with_name("mdtree"), "fit", IRIS)
    theirs = seconds(run, sys.executable, "-c", SCRIPT, IRIS)
    faster("mdtree fit iris.csv / pandas and scikit-learn", ours, theirs, 10)
    if WEKA.exists() and shutil.which("java"):
        names, *rows = IRIS.read_text().splitlines()
        header = [f"@attribute {name} numeric" for name in names.split(",")[:-1]]
        header += ["@attribute species {setosa,versicolor,virginica}", "@data"]
        Path("iris.arff").write_text("\n".join(["@relation iris", *header, *rows]))
        j48 = ["java", "-cp", WEKA, "weka.classifiers.trees.J48", "-no-cv", "-t", "iris.arff"]
        faster("mdtree fit iris.csv / Weka's J48", ours, seconds(run, *j48), 1)


def readable():
    from chefboost import Chefboost
    from imodels import C45TreeClassifier

    def chefboost(data):
        frame = pd.DataFrame(data.rows, columns=data.names)
        frame["Decision"] = pd.Series(data.labels, dtype=object)
        with contextlib.redirect_stdout(io.StringIO()):
            Chefboost.fit(frame, {"algorithm": "C4.5", "enableParallelism": False}, silent=True)

    def imodels(data):
        C45TreeClassifier().fit(np.array(data.rows), np.unique(data.labels, return_inverse=True)[1])

    sys.path.insert(0, ".")  # chefboost imports the rules that it writes
    for rows in (700, 1500):
        data = table(rows, 6)
        for peer in (imodels, chefboost):
            theirs = seconds(peer, data)
            for name in ("id3", "c45"):
                faster(
                    f"{name}, {rows} x 6 / {peer.__name__}", seconds(fit, data, name), theirs, 10
                )


def compiled():
    for rows, noise in [(5000, 0), (5000, 0.1), (20000, 0), (20000, 0.1)]:
        data = table(rows, 10, noise=noise)
        x, y = np.array(data.rows), np.array(data.labels)
        theirs = seconds(DecisionTreeClassifier(criterion="entropy").fit, x, y)
        work = f"{rows} x 10, noise {noise} / scikit-learn"
        within(f"id3, {work}", seconds(fit, data), theirs, 8)
        within(f"adapter, {work}", seconds(TreeClassifier("id3").fit, x, y), theirs, 8)


def literal():
    data = table(300, 4)
    start = time.perf_counter()
    expected, _ = literal_je(data.rows, data.labels)
    theirs = time.perf_counter() - start
    choose = mdtree.JE().chooser(Sample.of(data))
    split = choose(Sample.of(data)).winner.split
    assert (split.x, split.y, split.corner) == expected
    ours = seconds(lambda: choose(Sample.of(data)))
    faster("JE's root test, 300 x 4 / the literal search", ours, theirs, 100)


def scaling():
    for noise in (0, 0.1):
        small, large = table(500, 4, noise=noise), table(5000, 4, noise=noise)
        for name in ALGORITHMS:
            work = f"{name}, 5000 / 500 rows, noise {noise}"
            within(work, seconds(fit, large, name), seconds(fit, small, name), 25)
            memory = [peak_memory(fit, data, name) / 1e6 for data in (large, small)]
            within(f"{work}, memory", *memory, 12, "MB")


def pairs():
    for attributes, classes in [(4, 2), (8, 2), (8, 5)]:
        data = table(1000, attributes, classes=classes)
        id3 = seconds(fit, data)
        for name in ("lac1", "lac2", "nlac"):
            work = f"{name}, 1000 x {attributes}, {classes} classes / id3"
            within(work, seconds(fit, data, name), id3, 30)


def predict():
    iris = mdtree.read("iris")
    rows = [list(iris.rows[i % 150]) for i in range(200_000)]
    theirs = seconds(DecisionTreeClassifier().fit(iris.rows, iris.labels).predict, rows)
    adapter = TreeClassifier("id3").fit(iris.rows, iris.labels)
    for name, model in [("predict", fit(iris)), ("the adapter's predict", adapter)]:
        within(f"{name}, 200,000 lists / scikit-learn", seconds(model.predict, rows), theirs, 5)


def others():
    """Work with no target, beside a plain id3 fit on 5,000 rows."""
    data = table(5000, 10)
    tree = fit(data)
    pd.DataFrame(data.rows, columns=data.names).assign(y=data.labels).to_csv("t.csv", index=False)
    command = [sys.executable, "-m", "mdtree"]
    jobs = {
        "id3, 26 classes": (fit, table(5000, 10, classes=26)),
        "id3, 100 attributes": (fit, table(5000, 100)),
        "id3, categories": (fit, table(5000, 10, categories=5)),
        "id3, a tenth unknown": (fit, table(5000, 10, gaps=0.1)),
        **{
            f"id3, {method} pruning": (lambda method: fit(data, prune=method), method)
            for method in ("reduced-error", "cost-complexity", "error-based")
        },
        "read": (mdtree.read, "t.csv"),
        "save": (tree.save, "t.json"),
        "load": (mdtree.load, "t.json"),
        "mdtree fit": (run, *command, "fit", "t.csv"),
        "mdtree predict": (run, *command, "predict", "t.json", "t.csv"),
        "mdtree explain": (run, *command, "explain", "t.csv"),
        "mdtree explain -o t.html": (run, *command, "explain", "t.csv", "-o", "t.html"),
        "mdtree draw": (run, *command, "draw", "t.json", "-o", "t.svg"),
        "mdtree plot": (run, *command, "plot", "t.csv", "-o", "t.png"),
    }
    plain = seconds(fit, data)
    for work, job in jobs.items():
        ours = seconds(*job)
        print(f"{work + ' / id3, 5000 x 10':<58}{ours:>8.3f} s{ours / plain:>15.2f}x", flush=True)


SECTIONS = [process, readable, compiled, literal, scaling, pairs, predict, others]

if __name__ == "__main__":
    import os

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for section in SECTIONS:
            if section.__name__ in sys.argv or len(sys.argv) == 1:
                section()

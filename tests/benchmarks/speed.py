"""Every figure in docs/speed.md, mostly as ratios of two times that are taken in one run.

    python tests/benchmarks/speed.py FOLDER [SECTION ...]

FOLDER is searched for CSV files. The sections are listed at the end of this file.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

from ensemble_speed import ensembles, two_cores
from simulated import table
from sklearn.tree import DecisionTreeClassifier
from timing import arrays, command_seconds, public_tables, report, seconds

import mdtree
from mdtree.fitting.options import ALGORITHMS
from mdtree.sklearn import TreeClassifier

FOLDER, HERE = Path(sys.argv[1]).resolve(), Path(__file__).resolve().parent
WEKA = Path("/usr/share/java/weka.jar")
IRIS = Path(mdtree.__file__).parent / "files" / "tables" / "iris.csv"
MDTREE = [sys.executable, "-c", "import sys, mdtree.cli; sys.exit(mdtree.cli.program())"]
PRUNING = ["reduced-error", "error-based", "cost-complexity"]
COMMANDS = [
    "fit t.csv",
    "predict t.json t.csv",
    "draw t.json -o t.svg",
    "plot t.csv -o t.png",
    "explain t.csv",
    "explain t.csv -o t.html",
]


def process():
    """The whole command, against Weka. The two take turns, and we give the median ratio."""
    if not WEKA.exists() or not shutil.which("java"):
        print(f"passed over: this needs java and {WEKA}")
        return
    names, *rows = IRIS.read_text().splitlines()
    header = [f"@attribute {name} numeric" for name in names.split(",")[:-1]]
    header += ["@attribute species {setosa,versicolor,virginica}", "@data"]
    Path("iris.arff").write_text("\n".join(["@relation iris", *header, *rows]))
    j48 = ["java", "-cp", WEKA, "weka.classifiers.trees.J48", "-no-cv", "-t", "iris.arff"]
    pairs = [(command_seconds(*j48), command_seconds(*MDTREE, "fit", IRIS)) for _ in range(5)]
    report("mdtree fit iris.csv", 1000 * min(ours for _, ours in pairs), unit=" ms")
    report("Weka's J48 / mdtree fit", median(a / b for a, b in pairs), 2.5, at_least=True)


def compiled():
    """id3 and cart against scikit-learn's tree, on the public files."""
    tables = dict(public_tables(FOLDER))
    for algorithm, criterion in [("id3", "entropy"), ("cart", "gini")]:
        direct, adapted = {}, {}
        for name, data in tables.items():
            x, y = arrays(data)
            theirs = seconds(DecisionTreeClassifier(criterion=criterion).fit, x, y)
            direct[name] = seconds(mdtree.fit, data, algorithm) / theirs
            adapted[name] = seconds(TreeClassifier(algorithm).fit, x, y) / theirs
        work, in_order = f"{algorithm} / scikit-learn", sorted(direct, key=direct.get)
        report(f"{work}, geometric mean of {len(tables)} files", geometric_mean(direct.values()))
        report(f"{work}, the same through the adapter", geometric_mean(adapted.values()))
        report(f"{work}, at best ({in_order[0]})", direct[in_order[0]])
        for name in in_order[-4:]:
            report(f"{work}, {name}", direct[name], 12)


def readable():
    """id3 and c45 against another tree in pure Python, on 1,000 rows of the larger files."""
    from imodels import C45TreeClassifier

    for name, data in public_tables(FOLDER):
        if len(data) >= 1000:
            data = data.take(Random(0).sample(range(len(data)), 1000))
            theirs = seconds(C45TreeClassifier().fit, *arrays(data))
            for algorithm in ("id3", "c45"):
                work = f"imodels' C4.5 / {algorithm}, {name}, {len(data.schema.classes)} classes"
                report(work, theirs / seconds(mdtree.fit, data, algorithm), 20, at_least=True)


def predict():
    iris = mdtree.read("iris")
    rows = [list(iris.rows[i % 150]) for i in range(200_000)]
    theirs = seconds(DecisionTreeClassifier().fit(iris.rows, iris.labels).predict, rows)
    adapter = TreeClassifier("id3").fit(iris.rows, iris.labels)
    for name, model in [("predict", mdtree.fit(iris)), ("the adapter's predict", adapter)]:
        report(f"{name} / scikit-learn, 200,000 lists", seconds(model.predict, rows) / theirs, 5)


def algorithms():
    """Each algorithm against id3 on 5,000 simulated rows by 10, and against itself on 500."""
    small, large, targets = table(500, 10), table(5000, 10), {"lac1": 25, "lac2": 15}
    report("id3, 5,000 rows by 10", seconds(mdtree.fit, large), unit=" s")
    for name in ALGORITHMS:
        spent = seconds(mdtree.fit, large, name)
        report(f"{name} / id3", spent / seconds(mdtree.fit, large), targets.get(name))
        report(f"{name}, 5,000 / 500 rows", spent / seconds(mdtree.fit, small, name), 25)


def others():
    """Other work on that table, against id3."""
    data = table(5000, 10)
    lines = [[*data.names, "y"], *([*row, label] for row, label in zip(data.rows, data.labels))]
    Path("t.csv").write_text("\n".join(",".join(map(str, line)) for line in lines))
    tree, random, fit = mdtree.fit(data), Random(0), partial(mdtree.fit, data)
    plain, categorical = seconds(fit), table(5000, 10, categories=8, classes=4)
    for name, target in [("id3", None), ("cart", 4)]:
        spent = seconds(mdtree.fit, categorical, name)
        report(f"{name} on categories, four classes / id3", spent / plain, target)
    jobs = {
        "weights": partial(fit, weights=[random.random() for _ in data.rows]),
        **{f"{method} pruning": partial(fit, prune=method) for method in PRUNING},
        "read": partial(mdtree.read, "t.csv"),
        "save": partial(tree.save, "t.json"),
        "load": partial(mdtree.load, "t.json"),
    }
    for work, job in jobs.items():
        report(f"{work} / id3", seconds(job) / plain)
    for command in COMMANDS:
        report(f"mdtree {command} / id3", command_seconds(*MDTREE, *command.split()) / plain)


def wide():
    """The peak memory of a whole process, as Linux reports it. The root needs the most."""
    for algorithm in ("lac1", "lac2"):
        program = f"""import mdtree, simulated
mdtree.fit(simulated.table(300, 200), {algorithm!r}, max_depth=1)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
        kilobytes = subprocess.check_output([sys.executable, "-c", program], cwd=HERE)
        report(f"{algorithm}, the root of 300 rows by 200", int(kilobytes) / 1000, 100, unit=" MB")


def unknown_values():
    """What equation 2.17 costs, with numbers and then with a category for every five rows."""
    whole, with_gaps = (seconds(mdtree.fit, table(5000, 6, gaps=share)) for share in (0, 0.2))
    report("id3, 5,000 rows by 6, a fifth unknown / none unknown", with_gaps / whole)

    def measures(rows):
        data = table(rows, 4, categories=rows // 5, gaps=0.1)
        data = mdtree.Dataset([row[:2] for row in data.rows], data.labels, categorical=["x1", "x2"])
        tracemalloc.start()
        tree = mdtree.fit(data)
        _, memory = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return seconds(mdtree.fit, data), memory, len(str(tree))

    for what, small, large in zip(["time", "memory", "text"], measures(1000), measures(4000)):
        report(f"id3, hundreds of categories, 4,000 / 1,000 rows: {what}", large / small)


def playground():
    subprocess.run([sys.executable, HERE / "playground.py"], check=False)


def worksheets():
    subprocess.run([sys.executable, HERE / "worksheets.py"], check=False)


SECTIONS = [process, compiled, readable, predict, algorithms, others, wide, unknown_values]
SECTIONS += [ensembles, two_cores, playground, worksheets]

if __name__ == "__main__":
    start, by_name = time.monotonic(), {section.__name__: section for section in SECTIONS}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[2:] or by_name:
            print(f"\n{name} (after {time.monotonic() - start:.0f} s)", flush=True)
            by_name[name]()

"""Tables 6.11 and 6.14 again: Versicolor against Virginica, with 25 + 25 rows to train and to test.

`python -m mdtree.experiments.chapter6` prints the tables of docs/experiments.md.
"""

from mdtree.algorithms.algorithm import Algorithm
from mdtree.experiments.results import Comparison
from mdtree.experiments.trials import compare
from mdtree.explanation.blocks import Table
from mdtree.explanation.formats.markdown import block_markdown
from mdtree.files import read
from mdtree.fitting.options import configure
from mdtree.inputs.dataset import Dataset

PUBLISHED = {  # Table 6.11, then Table 6.14
    "id3": {"errors": 4.7, "decision_nodes": 3.5, "seconds": 0.4},
    "je": {"errors": 3.3, "decision_nodes": 2.1, "seconds": 4.2},
    "lac1": {"errors": 3.2, "decision_nodes": 3.8, "seconds": 0.7},
    "lac2": {"errors": 2.9, "decision_nodes": 3.1, "seconds": 0.53},
    "nlac": {"errors": 1.8, "decision_nodes": 2.1, "seconds": 0.24},
}
FEW, MANY = 10, 200  # the thesis's number of splits, and enough to settle the means


def two_irises() -> Dataset:
    """Return the rows of Versicolor and Virginica, the two species that no line separates."""
    iris = read("iris")
    both = iris.take([i for i, label in enumerate(iris.labels) if label != "setosa"])
    return Dataset(both.rows, both.labels, both.names, target=iris.schema.target)


def entrants() -> list[str | Algorithm]:
    """Return the algorithms to compare: the thesis's five, and omni at two widths."""
    return [*PUBLISHED, "omni", configure("omni", width="all")]


def published(algorithm: str, measure: str) -> str:
    return str(PUBLISHED[algorithm][measure]) if algorithm in PUBLISHED else ""


def beside_the_thesis(many: Comparison, measure: str, *others: str) -> Table:
    """Return a column of Table 6.11 beside our results, on the first few splits and on all."""
    few = Comparison([trial for trial in many.trials if trial.split <= FEW]).summary
    rows = [
        [name, published(name, measure), str(few[name][measure])]
        + [str(spreads[column]) for column in (measure, *others)]
        for name, spreads in many.summary.items()
    ]
    return Table(["algorithm", "thesis", f"{FEW} splits", f"{MANY} splits", *others], rows)


def times(many: Comparison) -> Table:
    """Return Table 6.14 beside our times. The machines differ, so compare only the ratios."""
    few = Comparison([trial for trial in many.trials if trial.split <= FEW]).summary
    ours = {name: spreads["milliseconds"] for name, spreads in many.summary.items()}
    theirs = {name: row["seconds"] / PUBLISHED["id3"]["seconds"] for name, row in PUBLISHED.items()}
    rows = [
        [name, published(name, "seconds"), f"{theirs[name]:.1f}" if name in theirs else ""]
        + [str(few[name]["milliseconds"]), str(time), f"{time.mean / ours['id3'].mean:.1f}"]
        for name, time in ours.items()
    ]
    splits = [f"{count} splits (ms)" for count in (FEW, MANY)]
    return Table(["algorithm", "thesis (s)", "× id3", *splits, "× id3"], rows)


def tables(many: Comparison) -> dict[str, Table]:
    return {
        "Errors on 50 test rows (Table 6.11)": beside_the_thesis(many, "errors"),
        "Decision nodes (Table 6.11)": beside_the_thesis(many, "decision_nodes", "fallbacks"),
        "Time to grow a tree (Table 6.14)": times(many),
    }


def main() -> None:
    for title, table in tables(compare(two_irises(), entrants(), repeats=MANY)).items():
        print(f"### {title}\n\n{block_markdown(table)}\n")


if __name__ == "__main__":
    main()

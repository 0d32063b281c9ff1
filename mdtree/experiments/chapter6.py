"""Tables 6.11 and 6.14 again: Versicolor against Virginica, with 25 + 25 rows to train and to test.

`python -m mdtree.experiments.chapter6` prints the tables of docs/experiments.md.
"""

from typing import Any

from mdtree import Dataset, Omni, read
from mdtree.experiments import Comparison, compare
from mdtree.explanation.blocks import Table
from mdtree.explanation.formats.markdown import block_markdown

PUBLISHED = {  # Table 6.11, then Table 6.14
    "errors": {"id3": 4.7, "je": 3.3, "lac1": 3.2, "lac2": 2.9, "nlac": 1.8},
    "decision_nodes": {"id3": 3.5, "je": 2.1, "lac1": 3.8, "lac2": 3.1, "nlac": 2.1},
    "seconds": {"id3": 0.4, "je": 4.2, "lac1": 0.7, "lac2": 0.53, "nlac": 0.24},
}
FEW, MANY = 10, 200  # the thesis's number of splits, and enough to make the means reliable

Column = dict[str, Any]  # a figure for each algorithm


def two_irises() -> Dataset:
    """Return the rows of Versicolor and Virginica, the two species that no line separates."""
    iris = read("iris")
    both = iris.take([i for i, label in enumerate(iris.labels) if label != "setosa"])
    return Dataset(both.rows, both.labels, both.names, target=iris.schema.target)


def tables(many: Comparison) -> dict[str, str]:
    """Return the thesis's figures beside ours, as tables in Markdown under their titles."""
    few = Comparison([trial for trial in many.trials if trial.split <= FEW])
    names = list(many.summary)

    def ours(measure: str) -> dict[str, Column]:
        return {
            f"{count} splits": {name: results.spread(name, measure) for name in names}
            for count, results in [(FEW, few), (MANY, many)]
        }

    def table(columns: dict[str, Column]) -> str:
        rows = [[name, *(str(each.get(name, "")) for each in columns.values())] for name in names]
        return block_markdown(Table(["algorithm", *columns], rows))

    errors = {"thesis": PUBLISHED["errors"], **ours("errors")}
    nodes = {"thesis": PUBLISHED["decision_nodes"], **ours("decision_nodes")}
    nodes["fallbacks"] = {name: many.spread(name, "fallbacks") for name in names}
    times = {"thesis (s)": PUBLISHED["seconds"], "thesis, × id3": ratios(PUBLISHED["seconds"])}
    times["ours (ms)"] = {name: many.spread(name, "milliseconds") for name in names}
    times["ours, × id3"] = ratios({name: many.spread(name, "seconds").mean for name in names})
    return {
        "Errors on 50 test rows (Table 6.11)": table(errors),
        "Decision nodes (Table 6.11)": table(nodes),
        "Time to grow a tree (Table 6.14)": table(times),
    }


def ratios(times: Column) -> Column:
    """Return each time divided by ID3's. The machines differ, so only these can be compared."""
    return {name: f"{time / times['id3']:.1f}" for name, time in times.items()}


if __name__ == "__main__":
    algorithms: list[Any] = [*PUBLISHED["errors"], "omni", Omni(width="all")]
    for title, text in tables(compare(two_irises(), algorithms, repeats=MANY)).items():
        print(f"### {title}\n\n{text}\n")

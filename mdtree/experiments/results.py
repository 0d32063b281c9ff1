"""What a comparison found: as values, a table, CSV or a bar chart."""

import csv
import io
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, NamedTuple

from mdtree.errors import MdtreeError
from mdtree.experiments.chart import Bar, bar_charts
from mdtree.explanation.blocks import Table
from mdtree.explanation.formats.text import Writer
from mdtree.files.writing import write_atomically

MEASURES = {  # each with its heading
    "errors": "errors",
    "percent_wrong": "% wrong",
    "decision_nodes": "decision nodes",
    "fallbacks": "fallbacks",
    "milliseconds": "time (ms)",
}
SUFFIXES = ".csv", ".txt", ".svg", ".png", ".pdf"


class Trial(NamedTuple):
    """The result of one algorithm on one split of the rows."""

    algorithm: str
    split: int
    test_rows: int
    errors: int
    decision_nodes: int
    fallbacks: int
    seconds: float

    @property
    def percent_wrong(self) -> float:
        return 100 * self.errors / self.test_rows

    @property
    def milliseconds(self) -> float:
        return 1000 * self.seconds


class Spread(NamedTuple):
    """A mean over the splits, and their standard deviation, which a single split does not have."""

    mean: float
    deviation: float | None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread":
        return cls(fmean(values), stdev(values) if len(values) > 1 else None)

    def __str__(self) -> str:
        """Return the two numbers as a table shows them.

        >>> str(Spread.of([4, 5, 6])), str(Spread.of([4]))
        ('5.0 ± 1.0', '4.0')
        """
        return " ± ".join(f"{number:.1f}" for number in self if number is not None)


@dataclass(frozen=True, repr=False)
class Comparison:
    """The results of all the trials. `str` gives them as a table."""

    trials: Sequence[Trial]

    @property
    def summary(self) -> dict[str, dict[str, Spread]]:
        """The mean and standard deviation of each of the `MEASURES`, for each algorithm."""
        groups: dict[str, list[Trial]] = {}
        for trial in self.trials:
            groups.setdefault(trial.algorithm, []).append(trial)
        return {
            name: {measure: Spread.of([getattr(t, measure) for t in group]) for measure in MEASURES}
            for name, group in groups.items()
        }

    @property
    def method(self) -> str:
        """A sentence that says how the figures were measured."""
        sizes = " or ".join(map(str, sorted({trial.test_rows for trial in self.trials})))
        splits = self.trials[-1].split
        over = f"mean ± standard deviation over {splits} splits" if splits > 1 else "one split"
        return f"{over}, testing on {sizes} of the rows"

    def to_csv(self) -> str:
        """Return CSV with a row for each algorithm, and its means and standard deviations."""
        buffer = io.StringIO()
        writer = csv.writer(buffer, lineterminator="\n")
        writer.writerow(["algorithm", *(name + end for name in MEASURES for end in ("", "_sd"))])
        for name, spreads in self.summary.items():
            numbers = [number for spread in spreads.values() for number in spread]
            writer.writerow([name, *("" if n is None else round(n, 4) for n in numbers)])
        return buffer.getvalue()

    def plot(self) -> Any:
        """Return a matplotlib figure with a bar chart for errors, size, fallbacks and time."""
        summary = self.summary
        measures: dict[str, list[Bar]] = {
            heading: [spreads[measure] for spreads in summary.values()]
            for measure, heading in MEASURES.items()
            if measure != "percent_wrong"
        }
        return bar_charts(list(summary), measures, self.method)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table to a .csv or .txt file, or the bar charts to .svg, .png or .pdf."""
        texts: dict[str, Callable[[], str]] = {".csv": self.to_csv, ".txt": lambda: f"{self}\n"}
        if text := texts.get(suffix_of(path)):
            write_atomically(path, text())
        else:
            from mdtree.show.plots import save_figure

            save_figure(self.plot(), path)

    def __str__(self) -> str:
        rows = [[name, *map(str, spreads.values())] for name, spreads in self.summary.items()]
        return "\n".join(Writer().table(Table(["algorithm", *MEASURES.values()], rows)))

    __repr__ = __str__


def suffix_of(path: str | os.PathLike[str]) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in SUFFIXES:
        raise MdtreeError(f"cannot write {os.fspath(path)}: end it in one of {', '.join(SUFFIXES)}")
    return suffix

"""What a comparison found: as values, a table, CSV or a bar chart."""

import csv
import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, NamedTuple

from mdtree.errors import MdtreeError, require_extra
from mdtree.explanation.blocks import Table
from mdtree.explanation.formats.text import Writer
from mdtree.files.writing import write_atomically
from mdtree.show.palette import INK, colour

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
    """A mean over the splits, and their standard deviation. With one split, that is None."""

    mean: float
    deviation: float | None

    def __str__(self) -> str:
        """Return the two numbers as a table shows them.

        >>> str(Spread(5, 1)), str(Spread(4, None))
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
        names = dict.fromkeys(trial.algorithm for trial in self.trials)
        return {name: {each: self.spread(name, each) for each in MEASURES} for name in names}

    def spread(self, algorithm: str, measure: str) -> Spread:
        """Return the mean and standard deviation of one measure, for one algorithm."""
        values = [getattr(trial, measure) for trial in self.trials if trial.algorithm == algorithm]
        return Spread(fmean(values), stdev(values) if len(values) > 1 else None)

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
        """Return a matplotlib figure of bar charts, like the thesis's Figures 6.3 to 6.15."""
        names = list(self.summary)
        size = 10, 1.3 + 0.36 * len(names)
        figure = require_extra("matplotlib.figure", "figures").Figure(size, layout="constrained")
        panels = figure.subplots(1, 4, sharey=True)
        for panel, measure in zip(panels, [m for m in MEASURES if m != "percent_wrong"]):
            draw_bars(panel, [self.spread(name, measure) for name in names])
            panel.set_title(MEASURES[measure])
        panels[0].set_yticks(range(len(names)), names, parse_math=False)
        panels[0].invert_yaxis()
        figure.supxlabel(self.method, fontsize="medium")
        return figure

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table to a .csv or .txt file, or the bar charts to .svg, .png or .pdf."""
        if (suffix := suffix_of(path)) in (".csv", ".txt"):
            write_atomically(path, self.to_csv() if suffix == ".csv" else f"{self}\n")
        else:
            from mdtree.show.plots import save_figure

            save_figure(self.plot(), path)

    def __str__(self) -> str:
        rows = [[name, *map(str, spreads.values())] for name, spreads in self.summary.items()]
        return "\n".join(Writer().table(Table(["algorithm", *MEASURES.values()], rows)))

    __repr__ = __str__


def draw_bars(panel: Any, spreads: list[Spread]) -> None:
    """Draw a bar for each mean, with whiskers of one standard deviation."""
    places, means = range(len(spreads)), [mean for mean, _ in spreads]
    whiskers = [deviation or 0 for _, deviation in spreads]
    bars = panel.barh(places, means, xerr=whiskers, color=list(map(colour, places)), ecolor=INK)
    panel.bar_label(bars, fmt="%.1f", padding=3)
    reach = max(mean + whisker for mean, whisker in zip(means, whiskers))
    panel.set_xlim(0, 1.3 * reach or 1)  # with room for the longest bar's label
    panel.spines[["top", "right"]].set_visible(False)


def suffix_of(path: str | os.PathLike[str]) -> str:
    """Return the suffix of a file's name, and refuse one that we cannot write."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in SUFFIXES:
        raise MdtreeError(f"cannot write {os.fspath(path)}: end it in one of {', '.join(SUFFIXES)}")
    return suffix

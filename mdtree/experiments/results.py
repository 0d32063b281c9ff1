"""What a comparison found: as values, a table, CSV or a bar chart."""

import csv
import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10
from statistics import fmean, stdev
from typing import Any, NamedTuple

from mdtree.errors import require_ending, require_extra
from mdtree.explanation.blocks import Table
from mdtree.explanation.formats.text import Writer
from mdtree.extensions.measures import corrected_margin
from mdtree.files.writing import write_atomically
from mdtree.maths.matrix import subtract
from mdtree.show.palette import INK, colour

MEASURES = {  # each with its heading
    "errors": "errors",
    "percent_wrong": "% wrong",
    "rmse": "RMSE",
    "decision_nodes": "decision nodes",
    "fallbacks": "fallbacks",
    "milliseconds": "time (ms)",
}
TABLE_FILES, CHART_FILES = ["csv", "txt"], ["svg", "png", "pdf"]


class Trial(NamedTuple):
    """The result of one algorithm on one split of the rows."""

    algorithm: str
    split: int
    test_rows: int
    errors: int | None  # a regression has `rmse` instead
    decision_nodes: int
    fallbacks: int
    seconds: float
    training_rows: int
    rmse: float | None

    @property
    def percent_wrong(self) -> float | None:
        return None if self.errors is None else 100 * self.errors / self.test_rows

    @property
    def milliseconds(self) -> float:
        return 1000 * self.seconds


class Spread(NamedTuple):
    """A mean over the splits, and their standard deviation. With one split, that is None."""

    mean: float
    deviation: float | None

    def text(self, decimals: int = 1) -> str:
        """Return the two numbers as a table shows them.

        >>> Spread(5, 1).text(), Spread(4, None).text()
        ('5.0 ± 1.0', '4.0')
        """
        return " ± ".join(f"{number:.{decimals}f}" for number in self if number is not None)

    def __str__(self) -> str:
        return self.text()


class Difference(NamedTuple):
    """A mean difference between two learners, and its 95% interval. One split gives no interval."""

    mean: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, repr=False)
class Comparison:
    """The results of all the trials. `str` gives them as a table."""

    trials: Sequence[Trial]

    @property
    def measures(self) -> list[str]:
        """The names of the `MEASURES` that these trials have."""
        return [each for each in MEASURES if getattr(self.trials[0], each) is not None]

    @property
    def error_measure(self) -> str:
        """The name of the measure in which the learners' differences are given."""
        return "rmse" if "rmse" in self.measures else "percent_wrong"

    @property
    def differences(self) -> dict[str, Difference]:
        """Each later learner's error minus the first's, split by split. Below 0 is better."""
        first, *others = self.summary
        test_rows = fmean(trial.test_rows for trial in self.trials)
        training_rows = fmean(trial.training_rows for trial in self.trials)
        baseline, found = self.values(first, self.error_measure), {}
        for name in others:
            paired = subtract(self.values(name, self.error_measure), baseline)
            mean = fmean(paired)
            if len(paired) == 1:
                found[name] = Difference(mean)
            else:
                margin = corrected_margin(paired, test_rows, training_rows)
                found[name] = Difference(mean, mean - margin, mean + margin)
        return found

    @property
    def summary(self) -> dict[str, dict[str, Spread]]:
        """The mean and standard deviation of each of the `measures`, for each algorithm."""
        names = dict.fromkeys(trial.algorithm for trial in self.trials)
        return {name: {each: self.spread(name, each) for each in self.measures} for name in names}

    def values(self, algorithm: str, measure: str) -> list[float]:
        """Return one measure of one algorithm, for each split."""
        return [getattr(trial, measure) for trial in self.trials if trial.algorithm == algorithm]

    def spread(self, algorithm: str, measure: str) -> Spread:
        """Return the mean and standard deviation of one measure, for one algorithm."""
        values = self.values(algorithm, measure)
        return Spread(fmean(values), stdev(values) if len(values) > 1 else None)

    @property
    def method(self) -> str:
        """A sentence that says how the figures were measured."""
        sizes = " or ".join(map(str, sorted({trial.test_rows for trial in self.trials})))
        splits = self.trials[-1].split
        over = f"mean ± standard deviation over {splits} splits" if splits > 1 else "one split"
        return f"{over}, testing on {sizes} of the rows"

    def to_csv(self) -> str:
        """Return CSV with a row for each algorithm, and its means, spreads and difference."""
        buffer = io.StringIO()
        writer = csv.writer(buffer, lineterminator="\n")
        header = [name + end for name in self.measures for end in ("", "_sd")]
        writer.writerow(["algorithm", *header, "difference", "difference_low", "difference_high"])
        differences = self.differences
        for name, spreads in self.summary.items():
            numbers = [number for spread in spreads.values() for number in spread]
            numbers += differences.get(name, [None] * 3)
            writer.writerow([name, *("" if n is None else f"{n:.8g}" for n in numbers)])
        return buffer.getvalue()

    def plot(self) -> Any:
        """Return a matplotlib figure of bar charts, like the thesis's Figures 6.3 to 6.15."""
        names = list(self.summary)
        size = 10, 1.3 + 0.36 * len(names)
        figure = require_extra("matplotlib.figure", "figures").Figure(size, layout="constrained")
        panels = figure.subplots(1, 4, sharey=True)
        for panel, measure in zip(panels, [m for m in self.measures if m != "percent_wrong"]):
            draw_bars(panel, [self.spread(name, measure) for name in names], self.decimals(measure))
            panel.set_title(MEASURES[measure])
        panels[0].set_yticks(range(len(names)), names, parse_math=False)
        panels[0].invert_yaxis()
        figure.supxlabel(self.method, fontsize="medium")
        return figure

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table to a .csv or .txt file, or the bar charts to .svg, .png or .pdf."""
        if (ending := require_ending(path, TABLE_FILES + CHART_FILES)) in TABLE_FILES:
            write_atomically(path, self.to_csv() if ending == "csv" else f"{self}\n")
        else:
            from mdtree.show.plots import save_figure

            save_figure(self.plot(), path)

    def decimals(self, measure: str) -> int:
        """Return how many decimals to show. An RMSE can be of any size, so it gets three digits."""
        size = fmean(trial.rmse or 0 for trial in self.trials) if measure == "rmse" else 0
        return max(1, 2 - floor(log10(size))) if size else 1

    def difference_table(self) -> Table:
        """Return the table of `differences`."""
        rows, decimals = [], self.decimals(self.error_measure)
        for name, difference in self.differences.items():
            mean, *ends = (f"{n:+.{decimals}f}" for n in difference if n is not None)
            rows.append([name, mean, " to ".join(ends) or "-"])
        heading = f"{MEASURES[self.error_measure]} minus {self.trials[0].algorithm}'s"
        return Table(["algorithm", heading, "95% interval"], rows)

    def __str__(self) -> str:
        rows = [
            [name, *(spread.text(self.decimals(each)) for each, spread in spreads.items())]
            for name, spreads in self.summary.items()
        ]
        tables = [Table(["algorithm", *(MEASURES[each] for each in self.measures)], rows)]
        tables += [self.difference_table()] if len(rows) > 1 else []
        return "\n\n".join("\n".join(Writer().table(table)) for table in tables)

    __repr__ = __str__


def draw_bars(panel: Any, spreads: list[Spread], decimals: int) -> None:
    """Draw a bar for each mean, with whiskers of one standard deviation."""
    places, means = range(len(spreads)), [mean for mean, _ in spreads]
    whiskers = [deviation or 0 for _, deviation in spreads]
    bars = panel.barh(places, means, xerr=whiskers, color=list(map(colour, places)), ecolor=INK)
    panel.bar_label(bars, fmt=f"%.{decimals}f", padding=3)
    reach = max(mean + whisker for mean, whisker in zip(means, whiskers))
    panel.set_xlim(0, 1.3 * reach or 1)  # with room for the longest bar's label
    panel.spines[["top", "right"]].set_visible(False)

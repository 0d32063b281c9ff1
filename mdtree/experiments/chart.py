"""A comparison as bar charts, after Figures 6.3 to 6.15."""

from typing import Any

from mdtree.errors import require_extra
from mdtree.experiments.results import MEASURES, Comparison, Spread
from mdtree.show.palette import INK, colour

CHARTED = "errors", "decision_nodes", "fallbacks", "milliseconds"


def bar_charts(comparison: Comparison) -> Any:
    """A panel for each measure, and in each a bar for each algorithm."""
    summary = comparison.summary
    size = 10, 1.3 + 0.36 * len(summary)
    figure = require_extra("matplotlib.figure", "figures").Figure(size, layout="constrained")
    panels = figure.subplots(1, len(CHARTED), sharey=True)
    for panel, measure in zip(panels, CHARTED):
        draw_bars(panel, [spreads[measure] for spreads in summary.values()])
        panel.set_title(MEASURES[measure])
    panels[0].set_yticks(range(len(summary)), list(summary), parse_math=False)
    panels[0].invert_yaxis()
    figure.supxlabel(comparison.method, fontsize="medium")
    return figure


def draw_bars(panel: Any, spreads: list[Spread]) -> None:
    places, means = range(len(spreads)), [spread.mean for spread in spreads]
    whiskers = [spread.deviation or 0 for spread in spreads]
    bars = panel.barh(places, means, xerr=whiskers, color=list(map(colour, places)), ecolor=INK)
    panel.bar_label(bars, fmt="%.1f", padding=3)
    reach = max(mean + whisker for mean, whisker in zip(means, whiskers))
    panel.set_xlim(0, 1.3 * reach or 1)  # with room for the longest bar's label
    panel.spines[["top", "right"]].set_visible(False)

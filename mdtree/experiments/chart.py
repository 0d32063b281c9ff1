"""A comparison as bar charts, after Figures 6.3 to 6.15."""

from typing import Any

from mdtree.errors import require_extra
from mdtree.show.palette import INK, colour

Bar = tuple[float, float | None]  # a mean, and its standard deviation if there is one


def bar_charts(algorithms: list[str], measures: dict[str, list[Bar]], caption: str) -> Any:
    """Return a figure with a panel for each measure, and in each a bar for each algorithm."""
    size = 10, 1.3 + 0.36 * len(algorithms)
    figure = require_extra("matplotlib.figure", "figures").Figure(size, layout="constrained")
    panels = figure.subplots(1, len(measures), sharey=True)
    for panel, (title, spreads) in zip(panels, measures.items()):
        draw_bars(panel, spreads)
        panel.set_title(title)
    panels[0].set_yticks(range(len(algorithms)), algorithms, parse_math=False)
    panels[0].invert_yaxis()
    figure.supxlabel(caption, fontsize="medium")
    return figure


def draw_bars(panel: Any, spreads: list[Bar]) -> None:
    """Draw a bar for each mean, with whiskers of one standard deviation."""
    places, means = range(len(spreads)), [mean for mean, _ in spreads]
    whiskers = [deviation or 0 for _, deviation in spreads]
    bars = panel.barh(places, means, xerr=whiskers, color=list(map(colour, places)), ecolor=INK)
    panel.bar_label(bars, fmt="%.1f", padding=3)
    reach = max(mean + whisker for mean, whisker in zip(means, whiskers))
    panel.set_xlim(0, 1.3 * reach or 1)  # with room for the longest bar's label
    panel.spines[["top", "right"]].set_visible(False)

"""Plots, in the diagrams' colours. They need matplotlib, which is imported when first used.

Each `plot_` function draws on the matplotlib `Axes` that it is given. Each `_figure` function makes
a whole `Figure`, without pyplot. None of them searches for a test: they show what the core found.
"""

from mdtree.show.plots.canvas import figure_bytes, new_figure, save_figure, share_legend
from mdtree.show.plots.constructions import plot_construction
from mdtree.show.plots.curves import plot_angles, plot_depth, plot_impurity, plot_thresholds
from mdtree.show.plots.models import plot_trees, plot_values, plot_vote
from mdtree.show.plots.nodes import node_figure, nodes_figure, plot_node
from mdtree.show.plots.plane import plot_regions, regions_figure

__all__ = [
    "figure_bytes",
    "new_figure",
    "node_figure",
    "nodes_figure",
    "plot_angles",
    "plot_construction",
    "plot_depth",
    "plot_impurity",
    "plot_node",
    "plot_regions",
    "plot_thresholds",
    "plot_trees",
    "plot_values",
    "plot_vote",
    "regions_figure",
    "save_figure",
    "share_legend",
]

"""The part of `mdtree plot` that is for regression and for ensembles."""

from argparse import Namespace

from mdtree.cli.ensemble_options import asked_ensemble, fit_model
from mdtree.cli.tree_options import listed_algorithms
from mdtree.errors import MdtreeError
from mdtree.inputs.dataset import Dataset
from mdtree.show import plots
from mdtree.show.plots.canvas import Figure


def model_figure(args: Namespace, data: Dataset) -> Figure:
    """Return a model's regions or values, an ensemble's score as trees are added, or both."""
    kinds = ["regions", "trees"] if asked_ensemble(args) else ["regions"]
    if args.kind not in (None, *kinds) or args.nodes is not None:
        raise MdtreeError(f"this model has only these plots: --kind {' and --kind '.join(kinds)}")
    if len(listed_algorithms(args)) > 1:
        raise MdtreeError("regression and ensembles are plotted for one algorithm at a time")
    args.algorithm = args.algorithm and args.algorithm[0]
    kinds, test = [args.kind] if args.kind else kinds, data
    if "trees" in kinds:
        data, test = data.split(seed=args.seed or 0)
    model = fit_model(args, data)
    figure, axes = plots.new_figure(len(kinds), size=(6.2, 4.2))
    if "regions" in kinds:
        (plots.plot_values if data.regression else plots.plot_vote)(axes[0], model, data)
    if "trees" in kinds:
        plots.plot_trees(axes[-1], model, test)
    return figure

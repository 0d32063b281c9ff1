"""`mdtree plot`: decision regions, a tree node by node, constructions and curves."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from heapq import nlargest

from mdtree.algorithms.algorithm import Algorithm
from mdtree.cli import data_options, tree_options
from mdtree.cli.console import say
from mdtree.cli.draw import OUTPUT
from mdtree.cli.ensemble_options import add_ensemble_arguments, asked_ensemble, fit_model
from mdtree.errors import MdtreeError, require_extra
from mdtree.fitting.options import ALGORITHMS, configure
from mdtree.inputs.dataset import Dataset
from mdtree.inputs.table import Column, Table
from mdtree.model import fit
from mdtree.show import plots
from mdtree.show.plots.canvas import Figure
from mdtree.show.render import format_of

EXAMPLE = """
mdtree plot table-3.1 -a lac2 -o regions.png
mdtree plot iris -a nlac -o nodes.png
mdtree plot iris -a id3,lac2,nlac --columns petal_length,petal_width -o three.png
mdtree plot table-3.1 -a lac1 --kind construction -o lac1.svg
mdtree plot penguins --kind depth --folds 5 -o depth.png
mdtree plot rent --regression --max-depth 2 -o steps.png
mdtree plot iris --forest 50 -o forest.png
mdtree plot --kind impurity -o impurity.pdf
"""
KINDS = ["regions", "nodes", "construction", "thresholds", "angles", "depth", "trees", "impurity"]
LINE_FLAGS = ["--algorithm", "--criterion", "--min-rows", "--angle-step"]
TREE_FLAGS = {  # these kinds grow no whole tree, so they take only these flags for growing one
    "construction": LINE_FLAGS,
    "angles": LINE_FLAGS,
    "thresholds": ["--criterion"],
    "impurity": [],
}
MOST_CURVES = 12
WIDE = (6.2, 4.2)  # inches, for a plot with its legend beside it


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `mdtree plot`."""
    data_options.add_data_arguments(parser, optional=True)
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help=OUTPUT)
    kinds = "default: regions for two numeric attributes or several algorithms, otherwise nodes"
    parser.add_argument("--kind", choices=KINDS, help=kinds)
    names = f"one of {', '.join(ALGORITHMS)} or FILE.py:CLASS, or several with commas between"
    parser.add_argument("-a", "--algorithm", metavar="NAMES", action="append", help=names)
    columns = "use only these attributes, with commas between"
    parser.add_argument("--columns", metavar="NAMES", action="append", help=columns)
    parser.add_argument("--nodes", type=int, metavar="N", help="the tests to plot (default: 9)")
    parser.add_argument("--folds", type=int, metavar="K", help="depth: average over K folds")
    tree_options.add_tree_arguments(parser, algorithm=False)
    add_ensemble_arguments(parser)


def run(args: Namespace) -> None:
    """Check the arguments, make the figure, and write it."""
    format_of(args.output)  # refuse a wrong name before the work, not after it
    data_options.check_output_file(args)
    if (args.data is None) != (args.kind == "impurity"):
        raise MdtreeError("give a table to plot, or else --kind impurity, which takes none")
    if args.folds is not None and args.kind != "depth":
        raise MdtreeError("--folds applies only to --kind depth")
    if flags := unused_flags(args):
        raise MdtreeError(f"{flags[0]} does not apply to --kind {args.kind}")
    require_extra("matplotlib", "figures")
    if args.kind == "impurity":
        figure, [ax] = plots.new_figure(size=WIDE)
        plots.plot_impurity(ax)
    else:
        figure = figure_of(args, data_options.read_data(args))
    plots.save_figure(figure, args.output)
    say(f"wrote {args.output}")


def unused_flags(args: Namespace) -> list[str]:
    """Return the flags that were given, but that this kind of plot would ignore."""
    given = tree_options.given_flags(args)
    unused = [flag for flag in given if flag not in TREE_FLAGS.get(args.kind, given)]
    if args.nodes is not None and args.kind not in (None, "nodes"):
        unused.append("--nodes")
    if args.weights and args.kind == "depth":  # it plots plain accuracy, which weights would lower
        unused.append("--balanced")
    if args.kind == "impurity":
        unused += data_options.given_data_flags(args)
        unused += ["--columns"] if args.columns else []
        unused += [f"--{ensemble}"] if (ensemble := asked_ensemble(args)) else []
    return unused


def figure_of(args: Namespace, data: Dataset) -> Figure:
    """Return the kind of figure that was asked for, or else the kind that suits the table."""
    if args.columns:
        table = Table([Column(name, [], []) for name in data.names])
        data = with_only(data, [column.name for column in table.select(args.columns, "columns")])
    if asked_ensemble(args) or data.regression:
        return model_figure(args, data)
    if args.kind == "trees":
        raise MdtreeError("--kind trees needs an ensemble: --forest N, --adaboost N or --boost N")
    if args.kind == "thresholds":
        return thresholds_figure(args, data)
    if args.kind in (None, "regions", "nodes"):
        return regions_or_nodes(args, data)
    learners = algorithms(args, data)
    figure, axes = plots.new_figure(len(learners), size=WIDE)
    options = {"folds": args.folds} if args.kind == "depth" else {}
    for ax, algorithm in zip(axes, learners):  # plot_construction, plot_angles or plot_depth
        getattr(plots, f"plot_{args.kind}")(ax, data, algorithm, **options)
    return figure


def regions_or_nodes(args: Namespace, data: Dataset) -> Figure:
    """Return the regions of each algorithm's tree, or else the top nodes of one tree."""
    has_several = len(tree_options.listed_algorithms(args)) > 1
    suits_regions = has_several or len(data.names) == len(data.schema.numeric) == 2
    kind = args.kind or ("regions" if suits_regions and args.nodes is None else "nodes")
    if kind == "regions":
        data = on_a_plane(args, data)
    elif has_several:
        raise MdtreeError("nodes are plotted for one algorithm; --kind regions takes several")
    learners = algorithms(args, data)
    trees = [tree_options.fit_with_progress(data, learner, args.weights) for learner in learners]
    if kind == "regions":
        return plots.regions_figure(trees, data)
    return plots.nodes_figure(trees[0], data, args.nodes)


def model_figure(args: Namespace, data: Dataset) -> Figure:
    """Return a regression's values or an ensemble's vote, and the score as trees are added."""
    kinds = ["regions", "trees"] if asked_ensemble(args) else ["regions"]
    if args.kind not in (None, *kinds) or args.nodes is not None:
        raise MdtreeError(f"this model has only these plots: --kind {' and --kind '.join(kinds)}")
    if len(tree_options.listed_algorithms(args)) > 1:
        raise MdtreeError("regression and ensembles are plotted for one algorithm at a time")
    args.algorithm = "".join(args.algorithm or []).strip(", ")  # `fit_model` takes one name
    if args.kind or not has_plane(data):
        kinds = [args.kind or kinds[-1]]
    if "regions" in kinds:
        data = on_a_plane(args, data)
    training, test = data.split(seed=args.seed or 0) if "trees" in kinds else (data, data)
    model = fit_model(args, training)
    figure, axes = plots.new_figure(len(kinds), size=WIDE)
    if "regions" in kinds:
        plot = plots.plot_values if data.regression else plots.plot_vote
        plot(axes[0], model, training)
    if "trees" in kinds:
        plots.plot_trees(axes[-1], model, test)
    return figure


def has_plane(data: Dataset) -> bool:
    """Return whether there are two numeric attributes to plot. A numeric target can be one."""
    return len(data.schema.numeric) >= (1 if data.regression else 2)


def on_a_plane(args: Namespace, data: Dataset) -> Dataset:
    """Return the table with only two numeric attributes: those whose root tests gain the most."""
    numeric = [data.names[attribute] for attribute in data.schema.numeric]
    if not has_plane(data):
        if data.regression:
            raise MdtreeError("this plot needs a numeric attribute; try mdtree draw")
        other = "trees" if asked_ensemble(args) else "nodes with one algorithm"
        raise MdtreeError(f"regions need two numeric attributes; try --kind {other}")
    if len(data.names) == len(numeric) <= 2:
        return data
    if args.columns:
        raise MdtreeError("for regions, --columns must name two attributes that are numeric")
    stumps = {name: fit(with_only(data, [name]), max_depth=1) for name in numeric}
    best = nlargest(2, numeric, key=lambda name: round(sum(stumps[name].impurity_removed()), 9))
    data = with_only(data, sorted(best, key=numeric.index))
    say(f"growing on {' and '.join(data.names)} alone; choose others with --columns")
    return data


def thresholds_figure(args: Namespace, data: Dataset) -> Figure:
    """Return a panel of gain against threshold for each attribute, all on the same scale."""
    names = data.names if args.columns else [data.names[a] for a in data.schema.numeric]
    if not names:
        raise MdtreeError("thresholds need a numeric attribute; for categories, try --kind nodes")
    if len(names) > MOST_CURVES:
        raise MdtreeError(f"thresholds take up to {MOST_CURVES} attributes; choose with --columns")
    figure, axes = plots.new_figure(len(names), size=(4, 3))
    for ax, name in zip(axes, names):
        plots.plot_thresholds(ax, data, name, args.criterion or "entropy")
    top = max(ax.get_ylim()[1] for ax in axes)
    for ax in axes:
        ax.set_ylim(0, top)
    return figure


def algorithms(args: Namespace, data: Dataset) -> list[Algorithm]:
    """Return the algorithms that -a names, or else the usual one for this kind of plot."""
    usual = "lac2" if args.kind in ("construction", "angles") else "id3"
    options = tree_options.tree_options(args, data)
    return [configure(name, **options) for name in tree_options.listed_algorithms(args) or [usual]]


def with_only(data: Dataset, names: list[str]) -> Dataset:
    """Return a table with only these attributes."""
    positions = [data.names.index(name) for name in dict.fromkeys(names)]
    schema = replace(data.schema, attributes=tuple(data.schema.attributes[a] for a in positions))
    rows = [tuple(row[attribute] for attribute in positions) for row in data.rows]
    return Dataset.from_schema(schema, rows, data.labels)

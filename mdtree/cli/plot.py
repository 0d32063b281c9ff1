"""`mdtree plot`: decision regions, a tree node by node, constructions and curves."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.cli.console import progress, say
from mdtree.cli.data_options import (
    add_data_arguments,
    given_data_flags,
    read_data,
    refuse_to_overwrite,
)
from mdtree.cli.draw import add_output_argument
from mdtree.cli.tree_options import (
    add_tree_arguments,
    fit_with_progress,
    given_flags,
    listed_algorithms,
    tree_options,
)
from mdtree.data.sample import Sample
from mdtree.errors import MdtreeError, require_extra, require_name
from mdtree.fitting.job import root_step
from mdtree.fitting.options import ALGORITHMS, configure
from mdtree.inputs.dataset import Dataset
from mdtree.show import plots
from mdtree.show.render import format_of

EXAMPLE = """
mdtree plot table-3.1 -a lac2 -o regions.png
mdtree plot iris -a nlac -o nodes.png
mdtree plot iris -a id3,lac2,nlac --columns petal_length,petal_width -o three.png
mdtree plot table-3.1 -a lac1 --kind construction -o lac1.svg
mdtree plot penguins --kind depth -o depth.png
mdtree plot --kind impurity -o impurity.pdf
"""
MOST_CURVES = 12
WIDE = (6.2, 4.2)  # inches, for a plot with its legend beside it


def add_arguments(parser: ArgumentParser) -> None:
    add_data_arguments(parser, optional=True)
    add_output_argument(parser)
    kinds = "default: regions for two numeric attributes or several algorithms, otherwise nodes"
    parser.add_argument("--kind", choices=list(KINDS), help=kinds)
    names = f"one of {', '.join(ALGORITHMS)}, or several with commas between"
    parser.add_argument("-a", "--algorithm", metavar="NAMES", action="append", help=names)
    columns = "use only these attributes, with commas between"
    parser.add_argument("--columns", metavar="NAMES", action="append", help=columns)
    parser.add_argument("--nodes", type=int, metavar="N", help="the tests to plot (default: 9)")
    add_tree_arguments(parser, algorithm=False)


def run(args: Namespace) -> None:
    format_of(args.output)  # refuse a wrong name before the work, not after it
    refuse_to_overwrite(args.output, args)
    if args.nodes is not None and args.kind not in (None, "nodes"):
        raise MdtreeError(f"--nodes does not apply to --kind {args.kind}")
    if (args.data is None) != (args.kind == "impurity"):
        raise MdtreeError("give a table to plot, or else --kind impurity, which takes none")
    require_extra("matplotlib", "figures")
    data = None if args.data is None else chosen_columns(read_data(args), args.columns)
    figure = KINDS[args.kind or default_kind(args, data)](args, data)
    with progress("plotting"):
        plots.save_figure(figure, args.output)
    say(f"wrote {args.output}")


def default_kind(args: Namespace, data: Any) -> str:
    is_plane = len(data.names) == len(data.schema.numeric) == 2
    has_several = len(listed_algorithms(args)) > 1
    return "regions" if args.nodes is None and (is_plane or has_several) else "nodes"


def regions(args: Namespace, data: Dataset) -> Any:
    if len(data.schema.numeric) < 2:
        raise MdtreeError("regions need two numeric attributes; try one algorithm and --kind nodes")
    if len(data.names) > 2:
        if args.columns:
            raise MdtreeError("for regions, --columns must name two attributes")
        data = keep(data, sorted(by_gain(data)[:2]))
        say(f"growing on {' and '.join(data.names)} alone; choose two others with --columns")
    trees = [fit_with_progress(data, algorithm) for algorithm in algorithms(args, data)]
    return plots.regions_figure(trees, data)


def nodes(args: Namespace, data: Dataset) -> Any:
    algorithm, *others = algorithms(args, data)
    if others:
        raise MdtreeError("a plot of the nodes takes one algorithm; --kind regions takes several")
    return plots.nodes_figure(fit_with_progress(data, algorithm), data, args.nodes)


def construction(args: Namespace, data: Dataset) -> Any:
    allow_only(args, "--algorithm", "--criterion", "--min-rows", "--angle-step")
    return panels(plots.plot_construction, data, algorithms(args, data, "lac2"))


def angles(args: Namespace, data: Dataset) -> Any:
    allow_only(args, "--algorithm", "--criterion", "--min-rows", "--angle-step")
    return panels(plots.plot_angles, data, algorithms(args, data, "lac2"))


def depth(args: Namespace, data: Dataset) -> Any:
    return panels(plots.plot_depth, data, algorithms(args, data))


def thresholds(args: Namespace, data: Dataset) -> Any:
    allow_only(args, "--criterion")
    attributes = range(len(data.names)) if args.columns else data.schema.numeric
    if not attributes:
        raise MdtreeError("thresholds need a numeric attribute; for categories, try --kind nodes")
    if len(attributes) > MOST_CURVES:
        raise MdtreeError(f"thresholds take up to {MOST_CURVES} attributes; choose with --columns")
    figure, axes = plots.new_figure(len(attributes), size=(4, 3))
    for ax, attribute in zip(axes, attributes):
        plots.plot_thresholds(ax, data, data.names[attribute], args.criterion or "entropy")
    top = max(ax.get_ylim()[1] for ax in axes)
    for ax in axes:
        ax.set_ylim(0, top)
    return figure


def impurity(args: Namespace, data: None) -> Any:
    allow_only(args)
    if flags := given_data_flags(args) + ["--columns"] * bool(args.columns):
        raise MdtreeError(f"{flags[0]} does not apply to --kind impurity")
    figure, [ax] = plots.new_figure(size=WIDE)
    plots.plot_impurity(ax)
    return figure


KINDS: dict[str, Callable[[Namespace, Any], Any]] = {
    kind.__name__: kind
    for kind in (regions, nodes, construction, thresholds, angles, depth, impurity)
}


def panels(plot: Callable[..., None], data: Dataset, learners: list[Algorithm]) -> Any:
    figure, axes = plots.new_figure(len(learners), size=WIDE)
    with progress("searching"):
        for ax, algorithm in zip(axes, learners):
            plot(ax, data, algorithm)
    return figure


def allow_only(args: Namespace, *allowed: str) -> None:
    if flags := [flag for flag in given_flags(args) if flag not in allowed]:
        raise MdtreeError(f"{flags[0]} does not apply to --kind {args.kind}")


def algorithms(args: Namespace, data: Dataset, default: str = "id3") -> list[Algorithm]:
    options = tree_options(args, data)
    return [configure(name, **options) for name in listed_algorithms(args) or [default]]


def chosen_columns(data: Dataset, lists: Sequence[str] | None) -> Dataset:
    """Return a table of the attributes that --columns names. A name may itself hold a comma."""
    if not lists:
        return data
    parts = [[text] if text in data.names else text.split(",") for text in lists]
    wanted = dict.fromkeys(name.strip() for part in parts for name in part)
    for name in wanted:
        require_name("attribute", name, data.names)
    return keep(data, [data.names.index(name) for name in wanted])


def keep(data: Dataset, attributes: Sequence[int]) -> Dataset:
    kept = tuple(data.schema.attributes[attribute] for attribute in attributes)
    rows = Sample.of(data).points(attributes)
    return Dataset.from_schema(replace(data.schema, attributes=kept), rows, data.labels)


def by_gain(data: Dataset) -> list[int]:
    """Return the numeric attributes, in order of the gain of their best thresholds."""
    tests = root_step(data, "id3").choice.candidates
    gains = {test.split.attributes[0]: test.score for test in tests}
    return sorted(data.schema.numeric, key=lambda attribute: -gains.get(attribute, 0))

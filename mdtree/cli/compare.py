"""`mdtree compare`: try algorithms on the same splits of one table."""

from argparse import ArgumentParser, Namespace

from mdtree.cli.console import progress, say
from mdtree.cli.data_options import add_data_arguments, check_output_file, read_data
from mdtree.cli.ensemble_options import add_ensemble_arguments
from mdtree.cli.processes import processes
from mdtree.cli.results import print_result
from mdtree.cli.tree_options import add_tree_arguments, listed_algorithms, tree_options
from mdtree.errors import MdtreeError, require_ending, require_extra
from mdtree.experiments import compare
from mdtree.experiments.results import CHART_FILES, TABLE_FILES
from mdtree.fitting.options import ALGORITHMS
from mdtree.model.ensemble_kinds import ENSEMBLES, SETTINGS

EXAMPLE = """
mdtree compare iris
mdtree compare penguins -a id3,lac2,omni --folds 5 --jobs 2 -o chart.svg
mdtree compare penguins -a cart --forest 50 --adaboost 50
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `mdtree compare`."""
    add_data_arguments(parser)
    names = f"some of {','.join(ALGORITHMS)} or FILE.py:CLASS, with commas"
    names += " (default: all, or cart for regression or ensembles)"
    parser.add_argument("-a", "--algorithm", metavar="NAMES", action="append", help=names)
    parser.add_argument("--format", choices=["table", "csv"], help="what to print (default: table)")
    files = "write a .csv or .txt file instead, or bar charts as .svg, .png or .pdf"
    parser.add_argument("-o", "--output", metavar="FILE", help=files)
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="use N processes")
    group = parser.add_argument_group("splitting the rows")
    repeats = "how many times to split (default: 10, or 1 with --folds)"
    group.add_argument("--repeats", type=int, metavar="N", help=repeats)
    group.add_argument("--test-share", type=float, metavar="P", help="to hold out (default: 0.5)")
    group.add_argument("--folds", type=int, metavar="K", help="cross-validate instead")
    add_tree_arguments(parser, algorithm=False)
    add_ensemble_arguments(parser, several=True)


def run(args: Namespace) -> None:
    """Run the comparison, and print or save its results."""
    if args.output is not None:
        check_output(args)
    data = read_data(args)
    names = listed_algorithms(args) if args.algorithm else None
    flags = "repeats", "test_share", "folds", "weights", *ENSEMBLES, *SETTINGS
    options = {name: getattr(args, name) for name in flags}
    options |= tree_options(args, data)
    with processes(args.jobs) as executor, progress("comparing") as report:
        options["progress"] = lambda done, total: report(f"{done:,} of {total:,} models")
        comparison = compare(data, names, executor=executor, **options)
    if args.output:
        comparison.save(args.output)
    else:
        print_result(comparison.to_csv().rstrip() if args.format == "csv" else str(comparison))
    say(comparison.method)


def check_output(args: Namespace) -> None:
    """Check that the results can be written, before any time is spent on the trees."""
    if args.format:
        raise MdtreeError("--format is for printing; with -o, the file's name sets the format")
    check_output_file(args)
    if require_ending(args.output, TABLE_FILES + CHART_FILES) in CHART_FILES:
        require_extra("matplotlib", "figures")

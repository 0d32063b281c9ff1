"""`mdtree draw`: a diagram of a tree, grown from a table or loaded from a file."""

from argparse import ArgumentParser, Namespace

from mdtree.cli.console import progress, say
from mdtree.cli.data_options import (
    add_data_arguments,
    given_data_flags,
    read_data,
    refuse_to_overwrite,
)
from mdtree.cli.tree_options import (
    add_tree_arguments,
    chosen_algorithm,
    fit_with_progress,
    given_flags,
)
from mdtree.cli.typed_row import typed_row
from mdtree.errors import MdtreeError
from mdtree.model import Tree, load
from mdtree.show.render import format_of
from mdtree.show.text import summary_text

EXAMPLE = """
mdtree draw golf -o golf.svg
mdtree draw iris -a lac2 --depth 2 -o iris.png
mdtree draw iris -a nlac --plots -o plots.svg
mdtree draw golf --steps --scores -o steps.pdf
mdtree draw golf --highlight "Sunny,Hot,?,False" -o path.pdf
mdtree draw model.json -o model.svg        (a tree saved by mdtree fit -o)
"""
SWITCHES = {
    "plots": "plot each test on the rows that reach it",
    "scores": "show each node's impurity and its test's gain",
    "steps": "a numbered picture, or a page of the PDF, for each step of growing and pruning",
    "horizontal": "lay the tree out from left to right",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    add_output_argument(parser)
    depth = "draw only the top N levels of tests (default: as many as can be read)"
    parser.add_argument("--depth", type=int, metavar="N", help=depth)
    row = "pick out the path of this row: its values in order, with ? for an unknown one"
    parser.add_argument("--highlight", metavar="ROW", help=row)
    for name, text in SWITCHES.items():
        parser.add_argument(f"--{name}", action="store_true", help=text)
    add_tree_arguments(parser)


def add_output_argument(parser: ArgumentParser) -> None:
    files = "an .svg, .png or .pdf file"
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help=files)


def run(args: Namespace) -> None:
    format_of(args.output)  # refuse a wrong name before the work, not after it
    refuse_to_overwrite(args.output, args)
    tree = saved_tree(args) if args.data.lower().endswith(".json") else grown_tree(args)
    row = None if args.highlight is None else typed_row(args.highlight, tree.schema, "--highlight")
    switches = {name: getattr(args, name) for name in SWITCHES}
    with progress("drawing"):
        names = tree.diagram(depth=args.depth, highlight=row, **switches).save(args.output)
    files = f"{names[0]} to {names[-1]}" if names[1:] else names[0]
    say(f"wrote {files}; the tree has {summary_text(tree.root)}")


def grown_tree(args: Namespace) -> Tree:
    data = read_data(args)
    return fit_with_progress(data, chosen_algorithm(args, data))


def saved_tree(args: Namespace) -> Tree:
    if flags := given_flags(args) + given_data_flags(args) + ["--plots"] * args.plots:
        raise MdtreeError(
            f"{flags[0]} does not apply to a saved tree; give a table, or leave it out"
        )
    return load(args.data)

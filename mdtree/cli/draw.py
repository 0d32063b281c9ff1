"""`mdtree draw`: a diagram of a tree, grown from a table or loaded from a file."""

from argparse import ArgumentParser, Namespace

from mdtree.cli import data_options, tree_options
from mdtree.cli.console import say
from mdtree.cli.saved_tree import add_splits_argument, saved_tree
from mdtree.cli.typed_row import typed_row
from mdtree.errors import MdtreeError
from mdtree.model import Tree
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
OUTPUT = "an .svg, .png or .pdf file"
SWITCHES = {
    "plots": "plot each test on the rows that reach it",
    "scores": "show each node's impurity and its test's gain",
    "steps": "a numbered picture, or a page of the PDF, for each step of growing and pruning",
    "horizontal": "lay the tree out from left to right",
}


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `mdtree draw`."""
    data_options.add_data_arguments(parser)
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help=OUTPUT)
    depth = "draw only the top N levels of tests (default: as many as can be read)"
    parser.add_argument("--depth", type=int, metavar="N", help=depth)
    row = "pick out the path of this row: its values in order, with ? for an unknown one"
    parser.add_argument("--highlight", metavar="ROW", help=row)
    for name, text in SWITCHES.items():
        parser.add_argument(f"--{name}", action="store_true", help=text)
    add_splits_argument(parser)
    tree_options.add_tree_arguments(parser)


def run(args: Namespace) -> None:
    """Write the diagram, and say which files hold it."""
    format_of(args.output)  # refuse a wrong name before the work, not after it
    data_options.check_output_file(args)
    tree = tree_of(args)
    row = None if args.highlight is None else typed_row(args.highlight, tree.schema, "--highlight")
    switches = {name: getattr(args, name) for name in SWITCHES}
    names = tree.diagram(depth=args.depth, highlight=row, **switches).save(args.output)
    files = f"{names[0]} to {names[-1]}" if names[1:] else names[0]
    say(f"wrote {files}; the tree has {summary_text(tree.root)}")


def tree_of(args: Namespace) -> Tree:
    """Return the tree to draw. It is loaded from a .json file, or grown from any other."""
    if not args.data.lower().endswith(".json"):
        if args.splits is not None:
            raise MdtreeError("--splits is for a saved tree; with a table, use -a FILE.py:CLASS")
        data = data_options.read_data(args)
        algorithm = tree_options.chosen_algorithm(args, data)
        return tree_options.fit_with_progress(data, algorithm, args.weights)
    flags = tree_options.given_flags(args) + data_options.given_data_flags(args)
    if flags or args.plots:
        flag = flags[0] if flags else "--plots"
        raise MdtreeError(f"{flag} does not apply to a saved tree; give a table, or leave it out")
    tree = saved_tree(args.data, args.splits)
    if not isinstance(tree, Tree):
        cure = "to draw one of its trees, use mdtree.load(path).trees[0].draw(file) in Python"
        raise MdtreeError(f"{args.data} holds an ensemble; {cure}")
    return tree

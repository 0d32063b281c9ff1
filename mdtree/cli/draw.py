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
mdtree draw golf --highlight "Sunny,Hot,?,False" -o path.pdf
mdtree draw model.json -o model.svg        (a tree saved by mdtree fit -o)
"""


def add_arguments(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    add_output_argument(parser)
    depth = "draw only the top N levels of tests (default: as many as can be read)"
    parser.add_argument("--depth", type=int, metavar="N", help=depth)
    row = "pick out the path of this row: its values in order, with ? for an unknown one"
    parser.add_argument("--highlight", metavar="ROW", help=row)
    add_tree_arguments(parser)


def add_output_argument(parser: ArgumentParser) -> None:
    files = "an .svg, .png or .pdf file"
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help=files)


def run(args: Namespace) -> None:
    format_of(args.output)  # refuse a wrong name before the work, not after it
    refuse_to_overwrite(args.output, args)
    tree = saved_tree(args) if args.data.lower().endswith(".json") else grown_tree(args)
    row = None if args.highlight is None else typed_row(args.highlight, tree.schema, "--highlight")
    with progress("drawing"):
        tree.draw(args.output, depth=args.depth, highlight=row)
    say(f"wrote {args.output}; the tree has {summary_text(tree.root)}")


def grown_tree(args: Namespace) -> Tree:
    data = read_data(args)
    return fit_with_progress(data, chosen_algorithm(args, data))


def saved_tree(args: Namespace) -> Tree:
    if flags := given_flags(args) + given_data_flags(args):
        raise MdtreeError(
            f"{flags[0]} does not apply to a saved tree; give a table, or leave it out"
        )
    return load(args.data)

"""`mdtree fit`: grow a tree and print it."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from mdtree.cli.console import say
from mdtree.cli.data_options import add_data_arguments, read_data, refuse_to_overwrite
from mdtree.cli.results import print_result
from mdtree.cli.tree_options import add_tree_arguments, chosen_algorithm, fit_with_progress
from mdtree.errors import MdtreeError
from mdtree.inputs.dataset import Dataset
from mdtree.model import Tree
from mdtree.show.text import counted, summary_text

EXAMPLE = """
mdtree fit golf
mdtree fit iris -a lac2 --max-depth 2
mdtree fit survey.csv --target outcome --ignore id -o model.json
mdtree fit golf --format python > golf.py
"""

FORMATS: dict[str, Callable[[Tree], str]] = {
    "tree": str,
    "rules": Tree.rules,
    "dot": Tree.to_dot,
    "python": Tree.to_python,
}
NOT_JSON = ".arff .csv .data .dot .gv .html .md .pdf .png .py .svg .tex .tsv .txt .xlsx"


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "mdtree fit DATA [options]"
    add_data_arguments(parser)
    add_tree_arguments(parser)
    parser.add_argument("-o", "--output", metavar="MODEL.json", help="also save the tree")
    parser.add_argument(
        "--format", choices=FORMATS, default="tree", help="what to print (default: tree)"
    )


def run(args: Namespace) -> None:
    check_output(args)
    data = read_data(args)
    tree = fit_with_progress(data, chosen_algorithm(args, data))
    if args.output is not None:
        tree.save(args.output)
    print_result(FORMATS[args.format](tree), is_program=args.format in ("dot", "python"))
    say(summary(tree, data, is_class_chosen=args.target is not None))


def summary(tree: Tree, data: Dataset, *, is_class_chosen: bool) -> str:
    """Return one line on which column was learned, the tree's size, and how well it fits."""
    choice = "" if is_class_chosen else " (the last column; --target names another)"
    right = round(tree.accuracy(data) * len(data))
    unknown = sum(row.count(None) for row in data.rows)
    return (
        f"a tree for {data.schema.target!r}{choice}: {summary_text(tree.root)}; "
        f"{right} of {counted(len(data), 'training row')} right"
        + (f"; {counted(unknown, 'unknown cell')}" if unknown else "")
    )


def check_output(args: Namespace) -> None:
    """Refuse a name for -o that suggests another format, since -o always writes JSON."""
    refuse_to_overwrite(args.output, args)
    ending = os.path.splitext(args.output or "")[1].lower()
    if ending in NOT_JSON.split() or args.output in ("", "-"):
        raise MdtreeError(
            "-o saves the tree as JSON, so give it a name such as model.json; "
            "to keep what is printed use > FILE, and for a picture use mdtree draw"
        )

"""`mdtree fit`: grow a tree and print it."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from mdtree.cli.console import say
from mdtree.cli.data_options import add_data_arguments, read_data, refuse_to_overwrite
from mdtree.cli.results import print_result
from mdtree.cli.tree_options import add_tree_arguments, chosen_algorithm, fit_with_progress
from mdtree.errors import MdtreeError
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
    right = round(tree.accuracy(data) * len(data))
    say(f"{summary_text(tree.root)}; {right} of {counted(len(data), 'training row')} right")


def check_output(args: Namespace) -> None:
    """-o writes JSON whatever the format. A name that promises something else is a mistake."""
    refuse_to_overwrite(args.output, args)
    ending = os.path.splitext(args.output or "")[1].lower()
    if ending in NOT_JSON.split() or args.output in ("", "-"):
        raise MdtreeError(
            "-o saves the tree as JSON, so give it a name such as model.json; "
            "to keep what is printed use > FILE, and for a picture use mdtree draw"
        )
